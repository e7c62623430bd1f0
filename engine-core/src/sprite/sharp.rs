//! Keeps a sprite of a vector texture sharp, by drawing a copy that suits its size on the screen.

use twinpipe_gfx::{Paint, Rect, Texture2D};

use super::{Sprite, SpriteMode, Style};
use crate::{Assembler, Redraw};

/// What is drawn in place of one texture.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SharpCopy {
    /// The sprite may have gone on to another texture since.
    original: u64,
    copy: Texture2D,
}

impl Sprite {
    /// `density` is the pixels that one unit of its node takes.
    pub(super) fn sharpen(&mut self, density: f32, bounds: Rect) -> Redraw {
        let stretch = match self.current_mode() {
            SpriteMode::Sliced(_) | SpriteMode::Tiled => 1.0,
            _ => (bounds.size() / self.natural_size()).abs().max_element(),
        };
        let original = self.texture().id();
        let copy = self.texture().sharp_copy(density * stretch);
        let sharp = copy.map(|copy| SharpCopy { original, copy });
        let style = self.style.as_deref().cloned().unwrap_or_default();
        let has_changed = style.sharp != sharp;
        self.restyle(Style { sharp, ..style });
        Redraw::all_if(has_changed)
    }

    /// A paint of its own texture, with the copy in place of that.
    #[inline]
    pub(super) fn sharpened<'a>(&'a self, paint: Paint<'a>) -> Paint<'a> {
        let sharp = self.style.as_ref().and_then(|style| style.sharp.as_ref());
        let Some(SharpCopy { copy, .. }) = sharp.filter(|it| it.original == paint.texture.id())
        else {
            return paint;
        };
        let scale = copy.size() / paint.texture.size();
        let side = |index: usize| (f32::from(paint.frame[index]) * scale[index % 2]).round() as u16;
        Paint { texture: copy, frame: std::array::from_fn(side), ..paint }
    }
}
