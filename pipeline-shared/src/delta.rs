use std::ops::Range;

use twinpipe_core::pipeline::{Bookmark, Changes, NodeSlot, Tree};

/// What a tuned pipeline has to catch up with: the journal or, if it missed any changes, all nodes.
#[derive(Clone, Copy)]
pub struct Delta<'a> {
    /// The nodes as they are now.
    pub tree: &'a Tree,
    is_everything: bool,
}

impl<'a> Delta<'a> {
    /// From where a bookmark is, which it moves to the present.
    pub(crate) fn since(bookmark: &mut Bookmark, tree: &'a Tree) -> Self {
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
    pub fn of(self, slot: NodeSlot) -> Changes {
        if self.is_everything { Changes::all() } else { self.tree.journal().of(slot) }
    }

    /// The slots whose nodes were removed. Some may hold a new node by now.
    pub fn removed(self) -> &'a [NodeSlot] {
        if self.is_everything { &[] } else { self.tree.journal().removed() }
    }

    /// Visits the nodes with any of these changes.
    #[inline(always)]
    pub fn each(self, changes: Changes, mut visit: impl FnMut(NodeSlot)) {
        for slots in self.ranges(changes) {
            self.each_in(slots, changes, &mut visit);
        }
    }

    /// Adds the nodes with any of these changes whose element of a column passes a test. Few of
    /// many changed nodes are found much faster this way.
    #[inline]
    pub fn select<T: Copy>(
        self,
        changes: Changes,
        column: &[T],
        test: impl Fn(T) -> bool,
        selected: &mut Vec<NodeSlot>,
    ) {
        for slots in self.ranges(changes) {
            if column[slots.clone()].iter().fold(false, |any, element| any | test(*element)) {
                self.each_in(slots, changes, &mut |slot| {
                    selected.extend(test(column[slot]).then_some(slot));
                });
            }
        }
    }

    /// Ranges of slots that hold all those with any of these changes.
    #[inline(always)]
    pub fn ranges(self, changes: Changes) -> impl Iterator<Item = Range<usize>> {
        let mut whole = self.is_everything.then_some(0..self.tree.slot_count());
        let wanted = if self.is_everything { Changes::empty() } else { changes };
        let mut marked = self.tree.journal().ranges_with(wanted);
        std::iter::from_fn(move || marked.next().or_else(|| whole.take()))
    }

    /// How many slots have any of these changes.
    pub fn count(self, changes: Changes) -> usize {
        if self.is_everything {
            return self.tree.node_count();
        }
        let count_in = |slots: Range<usize>| {
            let marks = self.tree.journal().by_slot()[slots].iter();
            usize::from(marks.map(|own| u16::from(own.intersects(changes))).sum::<u16>())
        };
        self.ranges(changes).map(count_in).sum()
    }

    #[inline(always)]
    fn each_in(self, slots: Range<usize>, changes: Changes, visit: &mut impl FnMut(NodeSlot)) {
        let marks = &self.tree.journal().by_slot()[slots.clone()];
        for (own, slot) in marks.iter().zip(slots.start as u32..) {
            let slot = NodeSlot::new(slot);
            if (own.intersects(changes) || self.is_everything) && self.tree.is_live(slot) {
                visit(slot);
            }
        }
    }
}
