use glam::Mat4;

use crate::slot::NodeSlot;
use crate::tree::{ParentCache, Tree};

/// Where a node is in the world, and how opaque.
#[derive(Clone, Copy)]
pub(super) struct World {
    pub matrix: Mat4,
    /// Its own times its ancestors'.
    pub opacity: f32,
}

impl World {
    const TOP: Self = Self { matrix: Mat4::IDENTITY, opacity: 1.0 };

    #[inline]
    pub fn is_shown(&self) -> bool {
        self.opacity > 0.0
    }

    #[inline]
    fn child(&self, tree: &Tree, slot: NodeSlot) -> Self {
        // However faint, what no ancestor hides counts as shown.
        let is_shown = self.is_shown() && tree.opacity(slot) > 0.0;
        let opacity =
            if is_shown { (self.opacity * tree.opacity(slot)).max(f32::MIN_POSITIVE) } else { 0.0 };
        Self { matrix: self.matrix * tree.local_matrix(slot), opacity }
    }
}

/// The worlds of the nodes that have been asked for in one pass.
#[derive(Clone, Default)]
pub(super) struct WorldCache(ParentCache<World>);

impl WorldCache {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn of(&mut self, tree: &Tree, slot: NodeSlot) -> World {
        self.parent_of(tree, slot).child(tree, slot)
    }

    #[inline]
    pub fn parent_of(&mut self, tree: &Tree, slot: NodeSlot) -> World {
        self.0.inherited(tree, slot, World::TOP, |world, slot| world.child(tree, slot))
    }
}
