//! Hands changes down to descendants: by a walk below each where they are few, and else by one sweep
//! through all slots.

use std::ops::Range;

use twinpipe_core::pipeline::{ChangedRanges, Changes, NodeSlot, Tree};
use twinpipe_shared::{Ancestry, Delta};

/// Walking to a node costs about as much as sweeping past this many.
const WALK_COST: usize = 8;
/// A sweep looks at this many slots together, in case they are siblings.
const ROW: usize = 32;

/// Something that a node works out from its parent's and its own.
pub(super) trait Inherited {
    /// The changes that outdate it.
    const CAUSES: Changes;

    /// `changes` has the node's own and its ancestors'. It has `POSITION` if an ancestor has any.
    fn update(&mut self, slot: NodeSlot, parent: NodeSlot, changes: Changes);

    /// Updates some siblings together if that is faster, and returns whether it did. `changes` has
    /// those of them all.
    fn update_siblings(
        &mut self,
        _slots: Range<usize>,
        _parent: NodeSlot,
        _changes: Changes,
    ) -> bool {
        false
    }
}

/// Whose children the slots of a row are.
#[derive(Clone, Copy)]
enum Row {
    Unknown,
    Empty,
    /// All are children of one node in an earlier row.
    Siblings {
        parent: NodeSlot,
    },
    Mixed,
}

impl Row {
    fn of(tree: &Tree, slots: Range<usize>) -> Self {
        let parent = tree.parent(NodeSlot::from_index(slots.start));
        match parent {
            _ if slots.start == 0 || !tree.parents(slots.clone()).all(|own| own == parent) => {
                Self::Mixed
            }
            NodeSlot::NONE => Self::Empty,
            _ if parent.index() < slots.start => Self::Siblings { parent },
            _ => Self::Mixed,
        }
    }
}

#[derive(Default)]
pub(super) struct Propagation {
    rows: Vec<Row>,
    /// By slot, what it was given in this frame.
    changes: Vec<Changes>,
    /// The slots that have any, unless all were swept.
    walked: Vec<NodeSlot>,
    is_swept: bool,
    /// How many slots have any.
    pub count: usize,
    ancestry: Ancestry,
    tops: Vec<NodeSlot>,
}

impl Propagation {
    #[inline]
    pub fn of(&self, slot: NodeSlot) -> Changes {
        self.changes[slot]
    }

    /// Ranges of slots that hold all those that were given any of these changes.
    pub fn ranges(&self, changes: Changes) -> ChangedRanges<'_> {
        ChangedRanges::new(&self.changes, (!self.is_swept).then_some(&self.walked), changes)
    }

    pub fn run<T: Inherited>(&mut self, delta: Delta, target: &mut T) {
        let tree = delta.tree;
        let most_walked = 64 + tree.slot_count() / WALK_COST;
        let had_many = std::mem::take(&mut self.count) > most_walked;
        if std::mem::take(&mut self.is_swept) {
            self.changes.fill(Changes::empty());
            self.walked.clear();
        }
        self.walked.drain(..).for_each(|slot| self.changes[slot] = Changes::empty());
        tree.fit_column(&mut self.changes, Changes::empty());
        self.rows.resize(tree.slot_count().div_ceil(ROW), Row::Unknown);
        let mut forget_row = |slot: NodeSlot| self.rows[slot.index() / ROW] = Row::Unknown;
        delta.removed().iter().copied().for_each(&mut forget_row);
        delta.each(Changes::ADDED | Changes::PARENT, forget_row);
        if !delta.all().intersects(T::CAUSES) {
            return;
        }
        if !had_many && !delta.is_many() {
            self.tops.clear();
            delta.each(T::CAUSES, |slot| self.tops.push(slot));
            self.keep_topmost(delta, |_, slot| delta.of(slot).intersects(T::CAUSES));
            if self.walk(delta, target, most_walked) {
                self.count = self.walked.len();
                return;
            }
        }
        self.sweep(delta, target);
    }

    fn keep_topmost(&mut self, delta: Delta, is_top: impl Fn(&[Changes], NodeSlot) -> bool) {
        let is_top = |slot: NodeSlot| is_top(&self.changes, slot);
        self.ancestry.clear(delta.tree);
        self.tops.retain(|slot| is_top(*slot) && !self.ancestry.any(delta.tree, *slot, is_top));
    }

    /// Returns `false` once it has been to more nodes than `most`.
    fn walk<T: Inherited>(&mut self, delta: Delta, target: &mut T, most: usize) -> bool {
        let tree = delta.tree;
        self.tops.iter().flat_map(|top| tree.subtree(*top)).all(|slot| {
            let parent = tree.parent(slot);
            let above = self.changes.get(parent.index()).copied().unwrap_or_default();
            let changes = combined::<T>(delta.of(slot), above);
            self.changes[slot] = changes;
            target.update(slot, parent, changes);
            self.walked.push(slot);
            self.walked.len() <= most
        })
    }

    /// Most parents are in earlier slots than their children. The others' subtrees are walked after.
    fn sweep<T: Inherited>(&mut self, delta: Delta, target: &mut T) {
        let tree = delta.tree;
        self.is_swept = true;
        self.tops.clear();
        let mut count = 0;
        for first in (0..tree.slot_count()).step_by(ROW) {
            let slots = first..tree.slot_count().min(first + ROW);
            let row = &mut self.rows[first / ROW];
            if let Row::Unknown = row {
                *row = Row::of(tree, slots.clone());
            }
            let together = match *row {
                Row::Empty => Some(0),
                Row::Siblings { parent } if !delta.is_everything() => {
                    self.sweep_siblings(delta, target, slots.clone(), parent)
                }
                _ => None,
            };
            count += together.unwrap_or_else(|| self.sweep_row(delta, target, slots));
        }
        self.keep_topmost(delta, |given, slot| {
            let parent = tree.parent(slot);
            let is_late = parent > slot && parent != NodeSlot::NONE;
            is_late && !combined::<T>(delta.of(slot), given[parent]).is_empty()
        });
        self.walked.clear();
        self.walk(delta, target, usize::MAX);
        self.count = count + self.tops.len();
    }

    #[inline]
    fn sweep_siblings<T: Inherited>(
        &mut self,
        delta: Delta,
        target: &mut T,
        slots: Range<usize>,
        parent: NodeSlot,
    ) -> Option<usize> {
        let above = self.changes[parent];
        let mut all = Changes::empty();
        let mut count = 0u16;
        let own = &delta.tree.journal().by_slot()[slots.clone()];
        for (changes, own) in self.changes[slots.clone()].iter_mut().zip(own) {
            *changes = combined::<T>(*own, above);
            all |= *changes;
            count += u16::from(!changes.is_empty());
        }
        (count == 0 || target.update_siblings(slots, parent, all)).then_some(count.into())
    }

    #[inline]
    fn sweep_row<T: Inherited>(
        &mut self,
        delta: Delta,
        target: &mut T,
        slots: Range<usize>,
    ) -> usize {
        let extra = if delta.is_everything() { Changes::all() } else { Changes::empty() };
        let own = &delta.tree.journal().by_slot()[slots.clone()];
        let given = &mut self.changes[..];
        let mut count = 0;
        for ((own, parent), slot) in own.iter().zip(delta.tree.parents(slots.clone())).zip(slots) {
            let is_in_turn = parent.index() < slot;
            if !is_in_turn && slot > 0 {
                self.tops.extend((parent != NodeSlot::NONE).then_some(NodeSlot::from_index(slot)));
                continue;
            }
            let above = if is_in_turn { given[parent] } else { Changes::empty() };
            let changes = combined::<T>(*own | extra, above);
            given[slot] = changes;
            if !changes.is_empty() {
                target.update(NodeSlot::from_index(slot), parent, changes);
                count += 1;
            }
        }
        count
    }
}

#[inline]
fn combined<T: Inherited>(own: Changes, above: Changes) -> Changes {
    let moved = if above.is_empty() { above } else { above | Changes::POSITION };
    (own | moved) & T::CAUSES
}
