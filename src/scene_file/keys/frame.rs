//! The part of a texture that a sprite or an image mask shows.

use glam::Vec2;

use super::*;
use crate::{FrameLayout, Rect, SpriteFrame, Texture2D};

object! {
    /// What a texture packer did to the picture in `rect`.
    PackingKeys as "Packing" {
        optional {
            /// Whether it is stored a quarter turn clockwise.
            turned: bool,
            /// Its size before transparent edges were trimmed.
            size: Numbers<2>,
            /// Where the stored part begins within that size, from the top left.
            offset: Numbers<2>,
            /// The anchor that it gives a node.
            pivot: Numbers<2>,
            /// The nine-slice borders that came with it. A sprite is cut by its own `slice`.
            borders: Numbers<4>,
        }
    }
}

/// The frame that the keys `rect` and `packing` cut from a texture; `None` for all of it.
pub fn load(
    texture: &Texture2D,
    rect: &Key<Numbers<4>>,
    packing: &Key<PackingKeys>,
) -> Outcome<Option<SpriteFrame>> {
    let Some(rect) = rect.get::<Rect>() else {
        return require(packing.is_absent(), "packing", "it needs a `rect`").map(|()| None);
    };
    require(rect.size().min_element() >= 0.0, "rect", "its width and height cannot be negative")?;
    let layout = packing.0.as_ref().map_or(FrameLayout::new(rect), |keys| {
        let turned = keys.turned.or(false);
        FrameLayout {
            rect,
            turned,
            size: keys.size.or(upright_size(rect, turned)),
            offset: keys.offset.or(Vec2::ZERO),
            pivot: keys.pivot.get(),
            borders: keys.borders.get(),
        }
    });
    Ok(Some(SpriteFrame::with(texture, layout, None)))
}

/// The keys `rect` and `packing` of a frame.
pub fn save(frame: Option<&SpriteFrame>) -> (Key<Numbers<4>>, Key<PackingKeys>) {
    let Some(layout) = frame.filter(|frame| !frame.is_whole()).map(SpriteFrame::layout) else {
        return Default::default();
    };
    let FrameLayout { rect, turned, size, offset, pivot, borders } = layout;
    let packing = (layout != FrameLayout::new(rect)).then(|| PackingKeys {
        turned: Key::unless(turned, false),
        size: Key::unless(size, upright_size(rect, turned)),
        offset: Key::unless(offset, Vec2::ZERO),
        pivot: Key::maybe(pivot),
        borders: Key::maybe(borders),
    });
    (Key::of(rect.into()), Key(packing))
}

fn upright_size(rect: Rect, turned: bool) -> Vec2 {
    let size = rect.size();
    if turned { Vec2::new(size.y, size.x) } else { size }
}
