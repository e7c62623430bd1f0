use glam::Mat4;
use rustc_hash::FxHashMap;

use crate::tree::{NO_SLOT, Tree};

/// Where a node is in the world, and whether it is shown.
#[derive(Clone, Copy)]
pub(super) struct World {
    pub matrix: Mat4,
    pub is_shown: bool,
}

impl World {
    const TOP: Self = Self { matrix: Mat4::IDENTITY, is_shown: true };

    #[inline]
    fn child(&self, tree: &Tree, slot: u32) -> Self {
        let is_shown = self.is_shown && tree.opacity(slot) > 0.0;
        Self { matrix: self.matrix * tree.local_matrix(slot), is_shown }
    }
}

/// The worlds of the parents that have been asked for, so that many drawables deep in one tree
/// cost one walk.
#[derive(Clone, Default)]
pub(super) struct WorldCache {
    known: FxHashMap<u32, World>,
    /// Siblings tend to be asked for in a row.
    last: Option<(u32, World)>,
    unknown: Vec<u32>,
}

impl WorldCache {
    pub fn clear(&mut self) {
        // Clearing costs the capacity, which one large frame must not leave high.
        let used = self.known.len();
        self.known.clear();
        self.known.shrink_to(4 * used + 64);
        self.last = None;
    }

    #[inline]
    pub fn of(&mut self, tree: &Tree, slot: u32) -> World {
        self.parent_of(tree, slot).child(tree, slot)
    }

    #[inline]
    pub fn parent_of(&mut self, tree: &Tree, slot: u32) -> World {
        match self.last {
            Some((parent, world)) if parent == tree.parent(slot) => world,
            _ => self.find(tree, tree.parent(slot)),
        }
    }

    fn find(&mut self, tree: &Tree, parent: u32) -> World {
        let mut above = parent;
        while above != NO_SLOT && !self.known.contains_key(&above) {
            self.unknown.push(above);
            above = tree.parent(above);
        }
        let mut world = self.known.get(&above).copied().unwrap_or(World::TOP);
        for slot in self.unknown.drain(..).rev() {
            world = world.child(tree, slot);
            self.known.insert(slot, world);
        }
        self.last = Some((parent, world));
        world
    }
}
