use super::context::undrawable;
use crate::slot::NodeSlot;
use crate::tree::Tree;
use crate::{Assembler, Error};

/// The most quads that a scene's tiled sprites, text, tiles, particles and shapes may come to.
pub const MAX_SCENE_QUADS: usize = 1 << 24;

/// The quads of the drawables with needs: only those can turn a few bytes into many.
#[derive(Clone, Default)]
pub(super) struct QuadTotal {
    by_slot: Vec<u32>,
    total: u64,
}

impl QuadTotal {
    /// Counts a slot's quads, in place of those that it had.
    pub fn count(&mut self, tree: &Tree, slot: NodeSlot) {
        let quads = match tree.bodies[slot].needs.is_empty() {
            true => 0,
            false => tree.drawable(slot).quad_count(tree.bounds(slot)),
        };
        let quads = u32::try_from(quads).unwrap_or(u32::MAX);
        tree.fit_column(&mut self.by_slot, 0);
        self.total -= u64::from(std::mem::replace(&mut self.by_slot[slot], quads));
        self.total += u64::from(quads);
    }

    /// The error names the node that takes the total past the limit.
    pub fn check(&self, tree: &Tree) -> Result<(), Error> {
        let limit = MAX_SCENE_QUADS as u64;
        if self.total <= limit {
            return Ok(());
        }
        let mut found = 0;
        let passes = |quads: &u32| {
            found += u64::from(*quads);
            found > limit
        };
        let slot = self.by_slot.iter().position(passes).expect("the counts add up to the total");
        Err(undrawable(
            tree,
            NodeSlot::from_index(slot),
            Error::Limit { what: "quads of a scene", found, limit },
        ))
    }
}
