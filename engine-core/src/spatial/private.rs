use super::SpatialIndex;
use crate::tree::{Bookmark, Tree};

/// An index for one pipeline alone. Where several draw each frame, the first to search the scene's
/// own index would pay for the others.
#[derive(Default)]
pub struct PrivateIndex {
    index: SpatialIndex,
    bookmark: Bookmark,
}

impl PrivateIndex {
    pub(crate) fn begin_frame(&mut self, tree: &Tree) -> &mut SpatialIndex {
        if !tree.journal().catch_up(&mut self.bookmark) {
            self.index = SpatialIndex::default();
        }
        self.index.forget_if_idle(tree);
        if !tree.journal().is_empty() {
            self.index.follow(tree, None);
        }
        &mut self.index
    }
}
