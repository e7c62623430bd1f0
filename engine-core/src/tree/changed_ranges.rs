use std::ops::Range;

use super::Changes;
use crate::slot::NodeSlot;

/// A sweep passes over this many unchanged slots at once.
const RANGE_LEN: usize = 128;

/// Finds short ranges of slots that hold all those with some changes: single slots from a list if
/// there is one, and else by a sweep.
pub struct ChangedRanges<'a> {
    by_slot: &'a [Changes],
    listed: Option<std::slice::Iter<'a, NodeSlot>>,
    changes: Changes,
    next: usize,
}

impl<'a> ChangedRanges<'a> {
    /// From every slot's changes, and the slots that have any if those are known.
    #[inline]
    pub fn new(by_slot: &'a [Changes], listed: Option<&'a [NodeSlot]>, changes: Changes) -> Self {
        Self { by_slot, listed: listed.map(<[NodeSlot]>::iter), changes, next: 0 }
    }
}

impl Iterator for ChangedRanges<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if let Some(listed) = &mut self.listed {
            let mut slots = listed.map(|slot| slot.index());
            return slots
                .find(|slot| self.by_slot[*slot].intersects(self.changes))
                .map(|slot| slot..slot + 1);
        }
        while self.next < self.by_slot.len() {
            let slots = self.next..self.by_slot.len().min(self.next + RANGE_LEN);
            self.next = slots.end;
            let all = self.by_slot[slots.clone()].iter().fold(0, |all, own| all | own.bits());
            if all & self.changes.bits() != 0 {
                return Some(slots);
            }
        }
        None
    }
}
