use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64, Ordering};

use super::{ChangedRanges, Changes};
use crate::slot::NodeSlot;

/// A pipeline's place in a scene's history. The default is in no history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark(u64);

impl Bookmark {
    fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Everything that has changed since the last frame.
pub struct Journal {
    by_slot: Vec<Changes>,
    all: Changes,
    /// Each changed slot once, until there are so many that a sweep finds them faster.
    listed: Vec<NodeSlot>,
    overflowed: bool,
    /// The changes that need no note beyond the slot's own: `all`, once the list has overflowed.
    /// `take_dirty` empties it, so that the next change is noted.
    routine: AtomicU16,
    removed: Vec<NodeSlot>,
    /// Whether anything was marked since [`take_dirty`](Self::take_dirty).
    is_dirty: AtomicBool,
    /// The slots that were, if earlier changes were taken and these are few. Queries between edits
    /// then go through each edit once.
    recent: Vec<NodeSlot>,
    lists_recent: bool,
    /// The states before and after these changes.
    before: Bookmark,
    after: Bookmark,
}

impl Clone for Journal {
    /// The copy has a history of its own, which no pipeline has followed.
    fn clone(&self) -> Self {
        Self {
            by_slot: self.by_slot.clone(),
            listed: self.listed.clone(),
            removed: self.removed.clone(),
            all: self.all,
            overflowed: self.overflowed,
            ..Self::new()
        }
    }
}

impl Journal {
    pub(crate) fn new() -> Self {
        Self {
            by_slot: Vec::new(),
            all: Changes::empty(),
            listed: Vec::new(),
            overflowed: false,
            routine: AtomicU16::new(0),
            removed: Vec::new(),
            is_dirty: AtomicBool::new(true),
            recent: Vec::new(),
            lists_recent: false,
            before: Bookmark::unique(),
            after: Bookmark::unique(),
        }
    }

    pub(crate) fn add_slot(&mut self) {
        super::push(&mut self.by_slot, Changes::empty());
    }

    #[inline]
    pub(crate) fn mark(&mut self, slot: NodeSlot, changes: Changes) {
        let own = &mut self.by_slot[slot];
        let before = std::mem::replace(own, *own | changes);
        if !self.is_routine(changes) {
            self.note(slot, changes, before.is_empty());
        }
    }

    /// Every slot's changes, for marking [routine](Self::is_routine) ones in bulk.
    #[inline]
    pub(super) fn routine_marks(&mut self) -> &mut [Changes] {
        &mut self.by_slot
    }

    /// Whether anything was marked since this was last asked.
    pub(crate) fn take_dirty(&self) -> bool {
        let is_dirty = self.is_dirty.load(Ordering::Relaxed);
        if is_dirty {
            self.routine.store(0, Ordering::Relaxed);
            self.is_dirty.store(false, Ordering::Relaxed);
        }
        is_dirty
    }

    /// The slots that were marked then, if they are known apart from the rest. Some may come twice.
    pub(crate) fn recent(&self) -> Option<&[NodeSlot]> {
        self.lists_recent.then_some(&self.recent)
    }

    /// Whether marking these changes takes no more than setting a slot's bits.
    #[inline]
    pub(super) fn is_routine(&mut self, changes: Changes) -> bool {
        Changes::from_bits_retain(*self.routine.get_mut()).contains(changes)
    }

    #[cold]
    #[inline]
    fn note(&mut self, slot: NodeSlot, changes: Changes, was_clean: bool) {
        let most = 64 + self.by_slot.len() / 8;
        if !std::mem::replace(self.is_dirty.get_mut(), true) {
            self.recent.clear();
            self.lists_recent = !self.all.is_empty();
        }
        if self.lists_recent {
            self.recent.push(slot);
            self.lists_recent = self.recent.len() <= most;
        }
        self.all |= changes;
        if !self.overflowed && was_clean {
            self.listed.push(slot);
            self.overflowed = self.listed.len() > most;
        } else if self.overflowed && !self.lists_recent {
            *self.routine.get_mut() = self.all.bits();
        }
    }

    /// A node that no frame has seen needs no undoing, which also bounds the list.
    pub(crate) fn mark_removed(&mut self, slot: NodeSlot) {
        if !self.of(slot).contains(Changes::ADDED) {
            self.removed.push(slot);
        }
    }

    pub(crate) fn clear(&mut self) {
        if self.is_empty() {
            return;
        }
        if std::mem::take(&mut self.overflowed) {
            self.by_slot.fill(Changes::empty());
        } else {
            self.listed.iter().for_each(|slot| self.by_slot[*slot] = Changes::empty());
        }
        *self.routine.get_mut() = 0;
        self.listed.clear();
        self.removed.clear();
        self.all = Changes::empty();
        self.before = self.after;
        self.after = Bookmark::unique();
    }

    /// Moves a bookmark past these changes. Returns `false` if it has missed earlier ones, so that
    /// whatever was derived from the tree must be built again.
    pub fn catch_up(&self, bookmark: &mut Bookmark) -> bool {
        let now = if self.is_empty() { self.before } else { self.after };
        std::mem::replace(bookmark, now) == self.before
    }

    /// Whether nothing has changed.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty() && self.removed.is_empty()
    }

    /// The changes of one slot. A slot that has since been emptied keeps its marks.
    #[inline]
    pub fn of(&self, slot: NodeSlot) -> Changes {
        self.by_slot[slot]
    }

    /// The changes of every slot.
    #[inline]
    pub fn by_slot(&self) -> &[Changes] {
        &self.by_slot
    }

    /// The changes of all slots together.
    #[inline]
    pub fn all(&self) -> Changes {
        self.all
    }

    /// The changed slots, or `None` when there are too many to list.
    #[inline]
    pub fn few(&self) -> Option<&[NodeSlot]> {
        (!self.overflowed).then_some(&self.listed)
    }

    /// The slots with any of these changes.
    #[inline]
    pub fn slots_with(&self, changes: Changes) -> impl Iterator<Item = NodeSlot> {
        let slots = self.ranges_with(changes).flatten().map(NodeSlot::from_index);
        slots.filter(move |slot| self.of(*slot).intersects(changes))
    }

    /// Short ranges of slots that hold all those with any of these changes.
    #[inline]
    pub fn ranges_with(&self, changes: Changes) -> ChangedRanges<'_> {
        let is_any = self.all.intersects(changes);
        ChangedRanges::new(
            if is_any { &self.by_slot } else { &[] },
            self.few().filter(|_| is_any),
            changes,
        )
    }

    /// The slots whose nodes were removed. Some may hold a new node by now.
    pub fn removed(&self) -> &[NodeSlot] {
        &self.removed
    }
}
