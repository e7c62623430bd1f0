use twinpipe_core::{Assembler, BatchItem, SpriteBatch};
use twinpipe_gfx::Rect;

use super::*;

object! {
    /// Many plain quads of one texture.
    BatchKeys as "SpriteBatch" {
        required {
            /// What the quads are cut from.
            texture: TextureKey,
        }
        optional {
            /// How they cover what is under them.
            blend: BlendKey,
            /// Packed pictures, for items to name by their index.
            frames: Vec<frame::PictureKeys>,
            /// In draw order.
            items: Vec<ItemKeys>,
        }
    }
}

object! {
    /// One quad of a sprite batch.
    ItemKeys as "BatchItem" {
        optional {
            /// Its middle or its frame's pivot, in the node's coordinates.
            position: Numbers<2>,
            /// In degrees, counter-clockwise.
            rotation: f32,
            /// Negative values mirror.
            scale: Numbers<2>,
            /// Its part of the texture: x, y, width and height, in pixels from the top left.
            rect: Numbers<4>,
            /// Which of the batch's `frames` it shows in place of `rect`, counted from 0.
            frame: Whole<u16>,
            /// Its tint and opacity.
            color: Hex,
        }
    }
}

impl Keys for BatchKeys {
    type Value = SpriteBatch;

    fn load(&self, loader: &mut Loader) -> Outcome<SpriteBatch> {
        let usual = BatchItem::at([0.0, 0.0]);
        let items = self.items.items().iter().map(|keys| BatchItem {
            position: keys.position.or(usual.position),
            rotation: keys.rotation.or(usual.rotation),
            scale: keys.scale.or(usual.scale),
            rect: keys.rect.get(),
            frame: keys.frame.0.map(|index| index.0),
            color: keys.color.or(usual.color),
        });
        let batch = SpriteBatch::new(&self.texture.load(loader).at("texture")?, items);
        let batch = batch.frames(self.frames.load(loader).at("frames")?.unwrap_or_default());
        batch.check(Rect::UNIT).at("items")?;
        Ok(SpriteBatch { blend: self.blend.or(batch.blend), ..batch })
    }

    fn save(batch: &SpriteBatch, saver: &mut Saver) -> Outcome<Self> {
        let usual = BatchItem::at([0.0, 0.0]);
        let items = batch.items.iter().map(|item| ItemKeys {
            position: Key::unless(item.position, usual.position),
            rotation: Key::unless(item.rotation, usual.rotation),
            scale: Key::unless(item.scale, usual.scale),
            rect: Key::maybe(item.rect),
            frame: Key::maybe(item.frame),
            color: Key::unless(item.color, usual.color),
        });
        Ok(Self {
            texture: TextureKey::save(&batch.texture, saver)?,
            blend: Key::unless(batch.blend, Blend::Alpha),
            frames: Key::list(Keys::save(&batch.frames, saver)?),
            items: Key::list(items.collect()),
        })
    }

    fn weight(&self) -> usize {
        self.items.items().len() + self.frames.items().len()
    }
}
