use glam::Vec2;
use twinpipe_core::{Fill, Sprite, SpriteMode};

use super::*;

with_picture_keys! {
    /// A picture that covers its node's box.
    SpriteKeys as "Sprite" {
        /// Mirrors it horizontally and vertically: about its frame's pivot, or else inside the box.
        flip: [bool; 2],
        /// Nine-slice borders in pixels: left, top, right and bottom. `null` drops an atlas's.
        slice: Option<Numbers<4>>,
        /// Whether the picture is repeated at its own size.
        tiled: bool,
        /// Shows only a part.
        fill: Box<FillKeys>,
        /// How it covers what is under it.
        blend: BlendKey,
        /// Whether it is picked only where it is at least half opaque.
        pick_opaque: bool,
        /// A name in `materials`, or a material's keys.
        material: Named<MaterialKeys>,
    }
}

impl SpriteKeys {
    /// An atlas's borders slice a sprite that is neither tiled nor filled.
    fn usual_slice(&self, sprite: &Sprite) -> Option<[f32; 4]> {
        let is_stretched = !self.tiled.or(false) && self.fill.is_absent();
        sprite.sprite_frame()?.layout().borders.filter(|_| self.atlas.is_present() && is_stretched)
    }

    /// The texture, if it shows all of one. That is most sprites, and takes no `SpriteFrame`.
    fn whole_texture(&self) -> Option<&texture::TextureKey> {
        let parts = presence!(self => rect, packing, atlas, frame);
        self.texture.0.as_ref().filter(|_| parts.iter().all(|(_, is_present)| !is_present))
    }
}

impl Keys for SpriteKeys {
    type Value = Sprite;

    fn load(&self, loader: &mut Loader) -> Outcome<Sprite> {
        let mut sprite = match self.whole_texture() {
            Some(texture) => Sprite::new(&texture.load(loader).at("texture")?),
            None => Sprite::from_frame(&self.load_picture(loader)?),
        };
        sprite.flip = self.flip.or(sprite.flip);
        sprite.blend = self.blend.or(sprite.blend);
        sprite.pick_opaque = self.pick_opaque.or(sprite.pick_opaque);
        let slice = self.slice.nullable_or(self.usual_slice(&sprite));
        let tiled = self.tiled.or(false);
        let fill = self.fill.load(loader).at("fill")?;
        at_most_one(&[("slice", slice.is_some()), ("tiled", tiled), ("fill", fill.is_some())])?;
        let is_negative = slice.iter().flatten().any(|border| *border < 0.0);
        require(!is_negative, "slice", "a border cannot be negative")?;
        let mode = slice.map(SpriteMode::Sliced).or(fill.map(SpriteMode::Filled));
        sprite.set_mode(if tiled { SpriteMode::Tiled } else { mode.unwrap_or_default() });
        sprite.set_material(self.material.load(loader).at("material")?.as_ref());
        Ok(sprite)
    }

    fn save(sprite: &Sprite, saver: &mut Saver) -> Outcome<Self> {
        let (slice, tiled, fill) = match sprite.current_mode() {
            SpriteMode::Simple => (None, false, None),
            SpriteMode::Sliced(borders) => (Some(borders), false, None),
            SpriteMode::Tiled => (None, true, None),
            SpriteMode::Filled(fill) => (None, false, Some(fill)),
        };
        let shown = match sprite.sprite_frame() {
            Some(frame) => Self::of_picture(frame, saver)?,
            None => Self { texture: Key::save(Some(sprite.texture()), saver)?, ..Self::default() },
        };
        let keys = Self {
            flip: Key::unless(sprite.flip, [false; 2]),
            tiled: Key::unless(tiled, false),
            fill: Key::save(fill.as_ref(), saver)?,
            blend: Key::unless(sprite.blend, Blend::Alpha),
            pick_opaque: Key::unless(sprite.pick_opaque, false),
            material: Key::save(sprite.current_material(), saver)?,
            ..shown
        };
        Ok(Self { slice: Key::nullable(slice, keys.usual_slice(sprite)), ..keys })
    }
}

object! {
    /// The part of a sprite that shows.
    FillKeys as "Fill" {
        required {
            /// Rightwards, upwards or counter-clockwise.
            direction: Direction,
            /// From 0 to 1; a negative one fills backwards.
            amount: f32,
        }
        optional {
            /// A fraction of the side or, for a radial fill, degrees from the right.
            start: f32,
            /// What a radial fill turns round, in fractions of the box.
            center: Numbers<2>,
        }
    }
}

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Horizontal,
    Vertical,
    Radial,
}

const MIDDLE: Vec2 = Vec2::splat(0.5);

impl Keys for FillKeys {
    type Value = Fill;

    fn load(&self, _: &mut Loader) -> Outcome<Fill> {
        let is_radial = self.direction == Direction::Radial;
        require(is_radial || self.center.is_absent(), "center", "only a radial fill has one")?;
        let start = self.start.or(0.0);
        let amount = self.amount;
        Ok(match self.direction {
            Direction::Horizontal => Fill::Horizontal { start, amount },
            Direction::Vertical => Fill::Vertical { start, amount },
            Direction::Radial => Fill::Radial { center: self.center.or(MIDDLE), start, amount },
        })
    }

    fn save(fill: &Fill, _: &mut Saver) -> Outcome<Self> {
        let (direction, center, start, amount) = match *fill {
            Fill::Horizontal { start, amount } => (Direction::Horizontal, MIDDLE, start, amount),
            Fill::Vertical { start, amount } => (Direction::Vertical, MIDDLE, start, amount),
            Fill::Radial { center, start, amount } => (Direction::Radial, center, start, amount),
        };
        let start = Key::unless(start, 0.0);
        let center = Key::unless(center, MIDDLE);
        Ok(Self { direction, amount, start, center })
    }
}
