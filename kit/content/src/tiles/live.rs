//! Keeps extruded tiles like the textures that they were cut from.

use std::sync::Arc;

use glam::UVec2;
use twinpipe_gfx::{Image, Texture2D, TextureWatcher};

use super::pages::{BORDER, Pages};

/// A texture, and where its tiles were copied to.
pub(super) struct LiveSource {
    pub texture: Texture2D,
    copies: Vec<TileCopy>,
}

struct TileCopy {
    /// Its top left in the source.
    from: UVec2,
    page: Texture2D,
    /// Its top left in the page, inside its border.
    to: UVec2,
    size: UVec2,
}

impl LiveSource {
    /// Each tile is an id in `pages`, and its top left in `texture`.
    pub fn watch(
        texture: &Texture2D,
        tiles: impl IntoIterator<Item = (u32, UVec2)>,
        pages: &Pages,
    ) -> Arc<Self> {
        let copy = |(id, from)| {
            let picture = pages.pictures[&id];
            let page = pages.textures[picture.page].clone();
            let to = (picture.uv.min * page.size()).round().as_uvec2();
            TileCopy { from, page, to, size: picture.size.as_uvec2() }
        };
        let copies = tiles.into_iter().map(copy).collect();
        let source = Arc::new(Self { texture: texture.clone(), copies });
        texture.watch(Arc::<Self>::downgrade(&source));
        source
    }
}

impl PartialEq for LiveSource {
    fn eq(&self, other: &Self) -> bool {
        self.texture == other.texture
    }
}

impl TextureWatcher for LiveSource {
    fn overwrite(&self, corner: UVec2, patch: &Image) {
        self.copies.iter().for_each(|copy| copy.overwrite(corner, patch));
    }
}

impl TileCopy {
    fn overwrite(&self, corner: UVec2, patch: &Image) {
        let min = corner.max(self.from);
        let end = (corner + UVec2::from(patch.size())).min(self.from + self.size);
        if min.cmpge(end).any() {
            return;
        }
        // A tile that is alone in its page has no border.
        let border = self.to.min(UVec2::splat(BORDER));
        let before = UVec2::select(min.cmpeq(self.from), border, UVec2::ZERO);
        let after = UVec2::select(end.cmpeq(self.from + self.size), border, UVec2::ZERO);
        let size = before + end - min + after;
        let extruded = Image::from_fn(size.x, size.y, |x, y| {
            let source = (min + UVec2::new(x, y).saturating_sub(before)).min(end - 1) - corner;
            patch.pixel(source.x, source.y)
        });
        let at = self.to + min - self.from - before;
        // This fails only if the program has swapped the page for a smaller one of its own.
        _ = extruded.and_then(|extruded| self.page.update(at.x, at.y, &extruded));
    }
}
