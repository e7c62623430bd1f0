//! The gaps that removed children leave among their parent's arrivals.

use crate::slot::NodeSlot;

/// How many places share a count.
const BLOCK: usize = 256;

/// Counts the holes in a list of arrivals, so that a child's place among its siblings takes no
/// scan of them all.
#[derive(Clone, Default)]
pub(super) struct Holes {
    count: u32,
    /// For the blocks after the first, as far as they have any. The first has the rest, so a small
    /// family allocates nothing.
    later_blocks: Box<[u16]>,
}

impl Holes {
    #[inline]
    pub fn count(&self) -> usize {
        self.count as usize
    }

    #[inline]
    pub fn add(&mut self, place: u32) {
        self.count += 1;
        let Some(later) = (place as usize / BLOCK).checked_sub(1) else { return };
        if later >= self.later_blocks.len() {
            self.grow(2 * (later + 1));
        }
        self.later_blocks[later] += 1;
    }

    #[cold]
    fn grow(&mut self, blocks: usize) {
        let mut counts = std::mem::take(&mut self.later_blocks).into_vec();
        counts.resize(blocks, 0);
        self.later_blocks = counts.into();
    }

    /// How many there are in the blocks after this one.
    fn after(&self, block: usize) -> usize {
        let counts = self.later_blocks.get(block..).unwrap_or_default();
        counts.iter().map(|count| u32::from(*count)).sum::<u32>() as usize
    }

    /// How many children come before a place.
    pub fn children_before(&self, arrivals: &[NodeSlot], place: usize) -> usize {
        if self.count == 0 {
            return place;
        }
        let block = place / BLOCK;
        let rest_of_block = &arrivals[place..arrivals.len().min((block + 1) * BLOCK)];
        let in_rest = rest_of_block.iter().filter(|child| **child == NodeSlot::NONE).count();
        place - (self.count() - self.after(block) - in_rest)
    }

    /// The child that has `index` others before it.
    pub fn nth_child(&self, arrivals: &[NodeSlot], mut index: usize) -> Option<NodeSlot> {
        if self.count == 0 {
            return arrivals.get(index).copied();
        }
        let later = self.later_blocks.iter().map(|count| usize::from(*count));
        let counts = std::iter::once(self.count() - self.after(0)).chain(later);
        for (block, holes) in arrivals.chunks(BLOCK).zip(counts.chain(std::iter::repeat(0))) {
            match index.checked_sub(block.len() - holes) {
                Some(rest) => index = rest,
                None => {
                    return block
                        .iter()
                        .copied()
                        .filter(|child| *child != NodeSlot::NONE)
                        .nth(index);
                }
            }
        }
        None
    }
}
