use std::ops::Range;

use crate::tree::{Bookmark, Changes, Tree};

/// What a tuned pipeline has to catch up with: the journal or, if it missed any changes, all nodes.
#[derive(Clone, Copy)]
pub struct Delta<'a> {
    /// The nodes as they are now.
    pub tree: &'a Tree,
    is_everything: bool,
}

impl<'a> Delta<'a> {
    /// From where a bookmark is, which it moves to the present.
    pub(super) fn since(bookmark: &mut Bookmark, tree: &'a Tree) -> Self {
        Self { tree, is_everything: !tree.journal().catch_up(bookmark) }
    }

    /// Whether every node counts as new, and all that was derived from the tree is void.
    pub fn is_everything(self) -> bool {
        self.is_everything
    }

    /// Whether so many nodes changed that a sweep finds them faster than a list.
    pub fn is_many(self) -> bool {
        self.is_everything || self.tree.journal().few().is_none()
    }

    /// The changes of all nodes together.
    #[inline]
    pub fn all(self) -> Changes {
        if self.is_everything { Changes::all() } else { self.tree.journal().all() }
    }

    /// The changes of one node.
    #[inline]
    pub fn of(self, slot: u32) -> Changes {
        if self.is_everything { Changes::all() } else { self.tree.journal().of(slot) }
    }

    /// The slots whose nodes were removed. Some may hold a new node by now.
    pub fn removed(self) -> &'a [u32] {
        if self.is_everything { &[] } else { self.tree.journal().removed() }
    }

    /// Visits the nodes with any of these changes.
    #[inline]
    pub fn each(self, changes: Changes, mut visit: impl FnMut(u32)) {
        self.each_stretch(changes, |slots| self.each_in(slots, changes, &mut visit));
    }

    /// As [`each`](Self::each), for the nodes whose element of a column passes a test. Few of many
    /// changed nodes are found much faster this way. The test is made before any visit.
    #[inline]
    pub fn select<T: Copy>(
        self,
        changes: Changes,
        column: &[T],
        test: impl Fn(T) -> bool,
        selected: &mut Vec<u32>,
    ) {
        self.each_stretch(changes, |slots| {
            if column[slots.clone()].iter().fold(false, |any, element| any | test(*element)) {
                self.each_in(slots, changes, &mut |slot| {
                    selected.extend(test(column[slot as usize]).then_some(slot));
                });
            }
        });
    }

    /// Visits stretches of slots that hold all those with any of these changes.
    #[inline]
    pub fn each_stretch(self, changes: Changes, mut visit: impl FnMut(Range<usize>)) {
        if self.is_everything {
            visit(0..self.tree.slot_count());
        } else {
            self.tree.journal().each_stretch_with(changes, visit);
        }
    }

    /// How many slots have any of these changes.
    pub fn count(self, changes: Changes) -> usize {
        if self.is_everything {
            return self.tree.node_count();
        }
        let mut count = 0;
        self.each_stretch(changes, |slots| {
            let marks = self.tree.journal().by_slot()[slots].iter();
            count += usize::from(marks.map(|own| u16::from(own.intersects(changes))).sum::<u16>());
        });
        count
    }

    #[inline]
    fn each_in(self, slots: Range<usize>, changes: Changes, visit: &mut impl FnMut(u32)) {
        for slot in slots.start as u32..slots.end as u32 {
            if self.of(slot).intersects(changes) && self.tree.is_live(slot) {
                visit(slot);
            }
        }
    }
}
