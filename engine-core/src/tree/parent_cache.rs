use rustc_hash::FxHashMap;

use super::Tree;
use crate::slot::NodeSlot;

/// What the parents that have been asked for hand down, so that many nodes deep in one tree cost one
/// walk.
#[derive(Clone)]
pub struct ParentCache<T> {
    known: FxHashMap<NodeSlot, T>,
    /// Siblings tend to be asked for in a row.
    last: Option<(NodeSlot, T)>,
    unknown: Vec<NodeSlot>,
}

impl<T> Default for ParentCache<T> {
    fn default() -> Self {
        Self { known: FxHashMap::default(), last: None, unknown: Vec::new() }
    }
}

impl<T: Copy> ParentCache<T> {
    /// Forgets all, for when the tree may have changed.
    pub fn clear(&mut self) {
        // Clearing costs the capacity, which one large frame must not leave high.
        let used = self.known.len();
        self.known.clear();
        self.known.shrink_to(4 * used + 64);
        self.last = None;
    }

    /// What a node inherits. The root inherits `top`, and `hand_down` gives what a node makes of its
    /// own inheritance.
    #[inline]
    pub fn inherited(
        &mut self,
        tree: &Tree,
        slot: NodeSlot,
        top: T,
        hand_down: impl FnMut(&T, NodeSlot) -> T,
    ) -> T {
        match self.last {
            Some((parent, value)) if parent == tree.parent(slot) => value,
            _ => self.find(tree, tree.parent(slot), top, hand_down),
        }
    }

    fn find(
        &mut self,
        tree: &Tree,
        parent: NodeSlot,
        top: T,
        mut hand_down: impl FnMut(&T, NodeSlot) -> T,
    ) -> T {
        let mut above = parent;
        while above != NodeSlot::NONE && !self.known.contains_key(&above) {
            self.unknown.push(above);
            above = tree.parent(above);
        }
        let mut value = self.known.get(&above).copied().unwrap_or(top);
        for slot in self.unknown.drain(..).rev() {
            value = hand_down(&value, slot);
            self.known.insert(slot, value);
        }
        self.last = Some((parent, value));
        value
    }
}
