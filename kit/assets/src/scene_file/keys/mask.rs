use twinpipe_core::{Mask, MaskShape};

use super::*;

with_picture_keys! {
    /// Clips a node's descendants.
    MaskKeys as "Mask" {
        /// What it lets through, stretched over the node's box.
        shape: MaskShapeKey,
        /// Whether it lets the outside through instead.
        inverted: bool,
        /// Whether it multiplies them by its alpha, where a hard one cuts. A `drawn` one always does.
        soft: bool,
        /// An image mask lets through where its alpha is above this, from 0 to 1.
        threshold: f32,
    }
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "MaskShape", rename_all = "snake_case")]
pub enum MaskShapeKey {
    Rect,
    Ellipse,
    Image,
    Drawn,
}

const THRESHOLD: f32 = 0.5;

impl Keys for MaskKeys {
    type Value = Mask;

    fn load(&self, loader: &mut Loader) -> Outcome<Mask> {
        let image_keys = presence!(self => texture, rect, packing, atlas, frame, threshold);
        let of_image = image_keys.iter().any(|(_, is_present)| *is_present);
        let kind = self.shape.or(if of_image { MaskShapeKey::Image } else { MaskShapeKey::Rect });
        only_if(kind == MaskShapeKey::Image, image_keys, "only an `image` mask has one")?;
        let shape = match kind {
            MaskShapeKey::Rect => MaskShape::Rect,
            MaskShapeKey::Ellipse => MaskShape::Ellipse,
            MaskShapeKey::Drawn => MaskShape::Drawn,
            MaskShapeKey::Image => {
                let threshold = self.threshold.or(THRESHOLD);
                require((0.0..=1.0).contains(&threshold), "threshold", "it must be from 0 to 1")?;
                MaskShape::Image { frame: self.load_picture(loader)?, threshold }
            }
        };
        Ok(Mask { shape, inverted: self.inverted.or(false), soft: self.soft.or(false) })
    }

    fn save(mask: &Mask, saver: &mut Saver) -> Outcome<Self> {
        let (kind, rest) = match &mask.shape {
            MaskShape::Rect => (MaskShapeKey::Rect, Self::default()),
            MaskShape::Ellipse => (MaskShapeKey::Ellipse, Self::default()),
            MaskShape::Drawn => (MaskShapeKey::Drawn, Self::default()),
            MaskShape::Image { frame, threshold } => {
                let threshold = Key::unless(*threshold, THRESHOLD);
                (MaskShapeKey::Image, Self { threshold, ..Self::of_picture(frame, saver)? })
            }
        };
        Ok(Self {
            shape: Key::of(kind),
            inverted: Key::unless(mask.inverted, false),
            soft: Key::unless(mask.soft, false),
            ..rest
        })
    }
}
