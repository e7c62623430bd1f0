//! A scene's indices, which queries bring up to date through a shared reference.

use parking_lot::{Mutex, MutexGuard};
use twinpipe_gfx::Texture2D;

use super::{Measure, SpatialIndex};
use crate::tree::Tree;

#[derive(Default)]
pub(crate) struct SharedIndex(Mutex<Indices>);

/// One that is never searched holds nothing.
pub(crate) struct Indices {
    pub drawn: SpatialIndex,
    pub hit_boxes: SpatialIndex,
    /// [`Texture2D::resize_count`] at the last frame or query.
    resize_count: u64,
}

impl Default for Indices {
    fn default() -> Self {
        let hit_boxes = SpatialIndex { measures: Measure::HitBoxes, ..SpatialIndex::default() };
        Self { drawn: SpatialIndex::default(), hit_boxes, resize_count: 0 }
    }
}

impl Indices {
    #[inline]
    fn follow(&mut self, tree: &Tree) {
        if tree.journal().take_dirty() {
            self.drawn.follow(tree, tree.journal().recent());
            self.hit_boxes.follow(tree, tree.journal().recent());
        }
    }
}

impl Clone for SharedIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl SharedIndex {
    #[inline]
    pub fn lock(&self, tree: &Tree) -> MutexGuard<'_, Indices> {
        let mut indices = self.0.lock();
        // Only the next frame finds out which nodes a resized texture has changed.
        let resize_count = Texture2D::resize_count();
        if indices.resize_count != resize_count {
            *indices = Indices { resize_count, ..Indices::default() };
        }
        indices.follow(tree);
        indices
    }

    /// Takes in a frame's changes, before the journal forgets them.
    pub fn begin_frame(&mut self, tree: &Tree) {
        let indices = self.0.get_mut();
        indices.resize_count = Texture2D::resize_count();
        indices.drawn.forget_if_idle(tree);
        indices.hit_boxes.forget_if_idle(tree);
        indices.follow(tree);
    }

    /// That of what nodes draw, for a frame that has begun.
    pub fn drawn(&mut self) -> &mut SpatialIndex {
        &mut self.0.get_mut().drawn
    }
}
