use super::frame::PackingKeys;
use super::*;
use crate::{Mask, MaskShape};

object! {
    /// Clips a node's descendants, with a hard edge.
    #[derive(Default)]
    MaskKeys as "Mask" {
        optional {
            /// What it lets through, stretched over the node's box.
            shape: Figure,
            /// Whether it lets the outside through instead.
            inverted: bool,
            /// The picture of an image mask.
            texture: TextureKey,
            /// Its part of that texture: x, y, width and height, in pixels from the top left.
            rect: Numbers<4>,
            /// How that part was turned and trimmed.
            packing: PackingKeys,
            /// An image mask lets through where its alpha is above this, from 0 to 1.
            threshold: f32,
        }
    }
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "MaskShape", rename_all = "snake_case")]
pub enum Figure {
    Rect,
    Ellipse,
    Image,
}

const THRESHOLD: f32 = 0.5;

impl Keys for MaskKeys {
    type Value = Mask;

    fn load(&self, loader: &mut Loader) -> Outcome<Mask> {
        let Self { shape, inverted, texture, rect, packing, threshold } = self;
        let of_image = texture.is_present() || threshold.is_present();
        let of_image = of_image || rect.is_present() || packing.is_present();
        let shape = match shape.or(if of_image { Figure::Image } else { Figure::Rect }) {
            Figure::Image => {
                let texture = texture.load(loader).at("texture")?;
                let texture = texture.ok_or("an image mask needs a `texture`")?;
                let frame = frame::load(&texture, rect, packing)?.unwrap_or((&texture).into());
                let threshold = threshold.or(THRESHOLD);
                require((0.0..=1.0).contains(&threshold), "threshold", "it must be from 0 to 1")?;
                MaskShape::Image { frame, threshold }
            }
            _ if of_image => {
                let rule = "only `image` takes a `texture`, `rect`, `packing` or `threshold`";
                return Err(rule).at("shape");
            }
            Figure::Rect => MaskShape::Rect,
            Figure::Ellipse => MaskShape::Ellipse,
        };
        Ok(Mask { shape, inverted: inverted.or(false) })
    }

    fn save(mask: &Mask, saver: &mut Saver) -> Outcome<Self> {
        let inverted = Key::unless(mask.inverted, false);
        let plain = |shape| Self { shape: Key::of(shape), inverted, ..Self::default() };
        Ok(match &mask.shape {
            MaskShape::Rect => plain(Figure::Rect),
            MaskShape::Ellipse => plain(Figure::Ellipse),
            MaskShape::Image { frame, threshold } => {
                let (rect, packing) = frame::save(Some(frame));
                let texture = Key::save(Some(frame.texture()), saver)?;
                let threshold = Key::unless(*threshold, THRESHOLD);
                Self { texture, rect, packing, threshold, ..plain(Figure::Image) }
            }
        })
    }
}
