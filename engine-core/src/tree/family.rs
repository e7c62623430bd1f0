//! Who is whose child, and in what order.

use super::{Changes, NO_SLOT, Traits, Tree, push, sortable};

#[derive(Clone, Copy)]
pub(super) struct Link {
    parent: u32,
    /// Its index in the parent's `arrived`.
    place: u32,
    /// The index of its own children among the families.
    family: u32,
}

impl Link {
    pub const DETACHED: Self = Self { parent: NO_SLOT, place: 0, family: NO_SLOT };
}

#[derive(Clone, Default)]
pub(super) struct Family {
    /// Children in the order that they were added. A removal leaves `NO_SLOT`, so that it costs
    /// nothing among a million siblings.
    arrived: Vec<u32>,
    holes: u32,
    /// The draw order as last sorted. Empty where no child had a sort key of its own.
    sorted: Vec<u32>,
    is_unsorted: bool,
}

impl Family {
    #[inline]
    fn in_draw_order(&self) -> &[u32] {
        if self.sorted.is_empty() { &self.arrived } else { &self.sorted }
    }
}

impl Tree {
    #[inline]
    fn family(&self, slot: u32) -> Option<&Family> {
        self.families.get(self.links[slot as usize].family as usize)
    }

    /// A node's parent; [`NO_SLOT`] for the root.
    #[inline]
    pub fn parent(&self, slot: u32) -> u32 {
        self.links[slot as usize].parent
    }

    /// How many children a node has.
    #[inline]
    pub fn child_count(&self, slot: u32) -> usize {
        self.family(slot).map_or(0, |family| family.arrived.len() - family.holes as usize)
    }

    /// A node's children in draw order, with [`NO_SLOT`] where one has left. This holds while a
    /// frame is being drawn.
    #[inline]
    pub fn child_slots(&self, slot: u32) -> &[u32] {
        self.family(slot).map_or(&[], Family::in_draw_order)
    }

    /// As [`child_slots`](Self::child_slots), without the gaps.
    #[inline]
    pub fn children(&self, slot: u32) -> impl DoubleEndedIterator<Item = u32> {
        self.child_slots(slot).iter().copied().filter(|child| *child != NO_SLOT)
    }

    /// The children that a node has gained since the last frame, in draw order, provided that it
    /// is not marked [`Changes::RESORTED`].
    pub fn new_children(&self, slot: u32) -> impl Iterator<Item = u32> {
        let is_old = |child: &u32| *child != NO_SLOT && !self.is_new(*child);
        let children = self.child_slots(slot);
        let first = children.iter().rposition(is_old).map_or(0, |last| last + 1);
        children[first..].iter().copied().filter(|child| *child != NO_SLOT)
    }

    /// Whether a slot's node was added since the last frame.
    #[inline]
    pub fn is_new(&self, slot: u32) -> bool {
        self.journal.of(slot).contains(Changes::ADDED)
    }

    pub(crate) fn children_by_arrival(&self, slot: u32) -> impl DoubleEndedIterator<Item = u32> {
        let arrived = self.family(slot).map_or(&[][..], |family| &family.arrived);
        arrived.iter().copied().filter(|child| *child != NO_SLOT)
    }

    /// How many of a node's siblings arrived before it.
    pub(super) fn place_among_siblings(&self, slot: u32) -> usize {
        let Link { parent, place, .. } = self.links[slot as usize];
        match self.family(parent) {
            Some(family) if family.holes > 0 => {
                family.arrived[..place as usize].iter().filter(|child| **child != NO_SLOT).count()
            }
            _ => place as usize,
        }
    }

    /// A node, its parent, and so on up to the root.
    pub fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(slot), |slot| Some(self.parent(*slot)).filter(|p| *p != NO_SLOT))
    }

    /// Goes through a node's descendants in draw order. `visit` says whether to go on to a node's
    /// children, or gives `None` to stop, and then this returns `false`. So it
    /// does once it has used up `budget`, a count of nodes. `stack` is scratch space.
    #[inline]
    pub fn walk_below(
        &self,
        top: u32,
        (stack, budget): (&mut Vec<u32>, &mut usize),
        mut visit: impl FnMut(u32) -> Option<bool>,
    ) -> bool {
        stack.clear();
        for child in self.children(top) {
            let mut next = Some(child);
            while let Some(slot) = next {
                *budget = budget.saturating_sub(1);
                match visit(slot).filter(|_| *budget > 0) {
                    Some(true) => stack.extend(self.children(slot).rev()),
                    Some(false) => {}
                    None => return false,
                }
                next = stack.pop();
            }
        }
        true
    }

    /// A node and its descendants: parents first, siblings by arrival.
    pub(crate) fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        let mut pending = vec![top];
        std::iter::from_fn(move || {
            let slot = pending.pop()?;
            pending.extend(self.children_by_arrival(slot).rev());
            Some(slot)
        })
    }

    pub(crate) fn attach(&mut self, slot: u32, parent: u32) {
        if self.family(parent).is_none() {
            self.links[parent as usize].family = self.free_families.pop().unwrap_or_else(|| {
                push(&mut self.families, Family::default());
                self.families.len() as u32 - 1
            });
        }
        let family = &mut self.families[self.links[parent as usize].family as usize];
        let link = &mut self.links[slot as usize];
        (link.parent, link.place) = (parent, family.arrived.len() as u32);
        family.arrived.push(slot);
        let is_sorted = !family.sorted.is_empty() || self.has(parent, Traits::SORTS_BY_Y);
        if is_sorted || self.bodies[slot as usize].z_index != 0 {
            self.mark_unsorted(parent);
        }
        self.journal.mark(parent, Changes::CHILDREN);
    }

    pub(crate) fn detach(&mut self, slot: u32) {
        let Link { parent, place, .. } = self.links[slot as usize];
        self.links[slot as usize].parent = NO_SLOT;
        let family = &mut self.families[self.links[parent as usize].family as usize];
        family.arrived[place as usize] = NO_SLOT;
        family.holes += 1;
        if family.holes as usize > family.arrived.len() / 4 {
            family.arrived.retain(|child| *child != NO_SLOT);
            family.holes = 0;
            for (child, place) in family.arrived.iter().zip(0..) {
                self.links[*child as usize].place = place;
            }
        }
        if !family.sorted.is_empty() {
            self.mark_unsorted(parent);
        }
    }

    /// Unlinks a node that is being removed, and adds its children to the free slots.
    pub(super) fn disband(&mut self, slot: u32) {
        let link = std::mem::replace(&mut self.links[slot as usize], Link::DETACHED);
        let Some(family) = self.families.get_mut(link.family as usize) else { return };
        let children = std::mem::take(family).arrived;
        self.free_slots.extend(children.into_iter().filter(|child| *child != NO_SLOT));
        self.free_families.push(link.family);
    }

    pub(crate) fn mark_unsorted(&mut self, parent: u32) {
        let link = self.links.get(parent as usize);
        let Some(family) = link.and_then(|link| self.families.get_mut(link.family as usize)) else {
            return;
        };
        if !std::mem::replace(&mut family.is_unsorted, true) {
            self.unsorted.push(parent);
        }
        // Parents may come and go for ever in a scene that is never drawn.
        if self.unsorted.len() > 2 * self.links.len() {
            self.unsorted.sort_unstable();
            self.unsorted.dedup();
        }
    }

    /// Brings every family's draw order up to date, and marks those where old children changed
    /// places or a new one came before them.
    pub(crate) fn sort_families(&mut self, scratch: &mut Vec<(u32, u32)>) {
        while let Some(parent) = self.unsorted.pop() {
            let Some(family) = self.family(parent).filter(|family| family.is_unsorted) else {
                continue;
            };
            let has_keys = self.sort_children(parent, scratch);
            let is_kept = |child: &&u32| {
                **child != NO_SLOT && self.parent(**child) == parent && !self.is_new(**child)
            };
            let kept = family.in_draw_order().iter().filter(is_kept);
            if kept.zip(&*scratch).any(|(old, (_, new))| old != new) {
                self.journal.mark(parent, Changes::RESORTED);
            }
            let family = &mut self.families[self.links[parent as usize].family as usize];
            family.is_unsorted = false;
            family.sorted.clear();
            if has_keys {
                family.sorted.extend(scratch.iter().map(|(_, child)| child));
            }
        }
    }

    /// Fills `order` with a node's children in draw order, each after a sort key. Returns whether
    /// anything but their arrival had a say.
    pub(crate) fn sort_children(&self, parent: u32, order: &mut Vec<(u32, u32)>) -> bool {
        let (by_y, z_index) = (self.has(parent, Traits::SORTS_BY_Y), |child: u32| {
            self.bodies[child as usize].z_index
        });
        let by_z_index = self.children_by_arrival(parent).any(|child| z_index(child) != 0);
        order.clear();
        order.extend(self.children_by_arrival(parent).map(|child| (0, child)));
        if by_y {
            sort_by(order, |child| falling(self.positions[child as usize].y));
        }
        if by_z_index {
            sort_by(order, |child| z_index(child).abs_diff(i32::MIN));
        }
        by_y || by_z_index
    }
}

/// Stable.
fn sort_by(order: &mut [(u32, u32)], key: impl Fn(u32) -> u32) {
    order.iter_mut().for_each(|entry| entry.0 = key(entry.1));
    if order.len() < 256 {
        order.sort_by_key(|(key, _)| *key);
    } else {
        radsort::sort_by_key(order, |(key, _)| *key);
    }
}

/// Bits that fall as the number rises.
fn falling(value: f32) -> u32 {
    let bits = sortable(value).to_bits();
    if bits >> 31 == 1 { bits } else { !bits & (u32::MAX >> 1) }
}
