//! Who is whose child, and in what order.

use twinpipe_gfx::index_types;

use super::holes::Holes;
use super::{Changes, KeySort, NodeFlags, Subtree, Tree, float_key, push};
use crate::slot::NodeSlot;

index_types! {
    /// Names the children of one parent.
    pub(crate) struct FamilyIndex;
}

impl FamilyIndex {
    const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    parent: NodeSlot,
    /// Its index in the parent's `arrived`.
    place: u32,
    /// The index of its own children among the families.
    family: FamilyIndex,
}

impl Link {
    pub const DETACHED: Self = Self { parent: NodeSlot::NONE, place: 0, family: FamilyIndex::NONE };
}

/// Orders siblings: by `z_index`, then from high to low where the parent sorts by y, then by
/// arrival. Keys compare only with those taken since the tree was last edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SiblingKey {
    /// Rises with `z_index`.
    pub z_index: u32,
    /// Rises as y falls; 0 unless the parent sorts by y.
    pub y: u32,
    /// Rises with each arrival.
    pub place: u32,
}

#[derive(Clone, Default)]
pub(super) struct Family {
    parent: NodeSlot,
    /// Every layer that a descendant is on, or ever was.
    layers: u32,
    /// Children in the order that they were added. A removal leaves `NodeSlot::NONE`, so that it
    /// costs nothing among a million siblings.
    arrived: Vec<NodeSlot>,
    holes: Holes,
    /// Whether a child has a `z_index`, or ever had.
    has_z_index: bool,
    /// The draw order as last sorted. Empty where no child had a sort key of its own.
    sorted: Vec<NodeSlot>,
    is_unsorted: bool,
}

impl Family {
    #[inline]
    fn in_draw_order(&self) -> &[NodeSlot] {
        if self.sorted.is_empty() { &self.arrived } else { &self.sorted }
    }
}

impl Tree {
    #[inline]
    fn family(&self, slot: NodeSlot) -> Option<&Family> {
        self.families.get(self.links[slot].family.index())
    }

    /// A small number that no other parent has, for arrays beside the families; `None` for a node
    /// that never had children.
    #[inline]
    pub(crate) fn family_index(&self, slot: NodeSlot) -> Option<FamilyIndex> {
        let family = self.links[slot].family;
        (family != FamilyIndex::NONE).then_some(family)
    }

    /// A node's parent; [`NodeSlot::NONE`] for the root.
    #[inline]
    pub fn parent(&self, slot: NodeSlot) -> NodeSlot {
        self.links[slot].parent
    }

    /// The parents of some slots; [`NodeSlot::NONE`] for the root and for empty slots.
    #[inline]
    pub fn parents(&self, slots: std::ops::Range<usize>) -> impl Iterator<Item = NodeSlot> + Clone {
        self.links[slots].iter().map(|link| link.parent)
    }

    /// How many children a node has.
    #[inline]
    pub fn child_count(&self, slot: NodeSlot) -> usize {
        self.family(slot).map_or(0, |family| family.arrived.len() - family.holes.count())
    }

    /// A node's children by arrival, with [`NodeSlot::NONE`] where one has left.
    #[inline]
    pub fn arrivals(&self, slot: NodeSlot) -> &[NodeSlot] {
        self.family(slot).map_or(&[], |family| &family.arrived)
    }

    /// A node's children in draw order. This holds while a classic pipeline draws a frame: a tuned
    /// one sorts only what it shows, by [`sibling_key`](Self::sibling_key).
    #[inline]
    pub fn children(&self, slot: NodeSlot) -> impl DoubleEndedIterator<Item = NodeSlot> {
        let children = self.family(slot).map_or(&[][..], Family::in_draw_order);
        children.iter().copied().filter(|child| *child != NodeSlot::NONE)
    }

    /// As [`children`](Self::children), with [`NodeSlot::NONE`] where one has left.
    #[inline]
    pub fn child_slots(&self, slot: NodeSlot) -> &[NodeSlot] {
        self.family(slot).map_or(&[], Family::in_draw_order)
    }

    /// Whether a node sorts its children by y.
    #[inline]
    pub fn sorts_by_y(&self, slot: NodeSlot) -> bool {
        self.has(slot, NodeFlags::SORTS_BY_Y)
    }

    /// Whether a node's children are sure to be drawn in the order that they arrived.
    #[inline]
    pub fn keeps_arrival_order(&self, slot: NodeSlot) -> bool {
        !self.sorts_by_y(slot) && !self.has_z_indices(slot)
    }

    /// Whether any of a node's children may have a `z_index`.
    #[inline]
    fn has_z_indices(&self, slot: NodeSlot) -> bool {
        self.family(slot).is_some_and(|family| family.has_z_index)
    }

    /// Where a node other than the root comes among its siblings.
    #[inline]
    pub fn sibling_key(&self, slot: NodeSlot) -> SiblingKey {
        let Link { parent, place, .. } = self.links[slot];
        let y = if self.sorts_by_y(parent) { self.y_key(slot) } else { 0 };
        SiblingKey { z_index: self.z_index_key(slot), y, place }
    }

    /// A node's index among its parent's [`arrivals`](Self::arrivals).
    #[inline]
    pub fn place(&self, slot: NodeSlot) -> u32 {
        self.links[slot].place
    }

    /// A number that rises as a node's y falls.
    #[inline]
    fn y_key(&self, slot: NodeSlot) -> u32 {
        !float_key(self.positions[slot].y)
    }

    /// A number that rises with a node's `z_index`.
    #[inline]
    fn z_index_key(&self, slot: NodeSlot) -> u32 {
        self.bodies[slot].z_index.abs_diff(i32::MIN)
    }

    /// The layers that a node's descendants are on, and perhaps more.
    #[inline]
    pub fn layers_below(&self, slot: NodeSlot) -> u32 {
        self.family(slot).map_or(0, |family| family.layers)
    }

    /// Adds the layers of a subtree to what its ancestors have below them.
    pub(crate) fn raise_layers(&mut self, top: NodeSlot) {
        let layers = self.layers(top) | self.layers_below(top);
        let mut above = self.parent(top);
        while above != NodeSlot::NONE && self.layers_below(above) & layers != layers {
            self.families[self.links[above].family].layers |= layers;
            above = self.parent(above);
        }
    }

    /// As [`arrivals`](Self::arrivals), without the gaps.
    #[inline]
    pub fn children_by_arrival(&self, slot: NodeSlot) -> impl DoubleEndedIterator<Item = NodeSlot> {
        self.arrivals(slot).iter().copied().filter(|child| *child != NodeSlot::NONE)
    }

    /// How many of a node's siblings arrived before it.
    pub(crate) fn place_among_siblings(&self, slot: NodeSlot) -> usize {
        let Link { parent, place, .. } = self.links[slot];
        let before =
            |family: &Family| family.holes.children_before(&family.arrived, place as usize);
        self.family(parent).map_or(0, before)
    }

    /// The child that `index` of its siblings arrived before.
    pub(crate) fn nth_child(&self, parent: NodeSlot, index: usize) -> Option<NodeSlot> {
        let family = self.family(parent)?;
        family.holes.nth_child(&family.arrived, index)
    }

    /// A node, its parent, and so on up to the root.
    #[inline]
    pub fn lineage(&self, slot: NodeSlot) -> impl Iterator<Item = NodeSlot> {
        std::iter::successors(Some(slot), |slot| {
            Some(self.parent(*slot)).filter(|p| *p != NodeSlot::NONE)
        })
    }

    /// A node and its descendants: parents first, siblings by arrival.
    pub fn subtree(&self, top: NodeSlot) -> Subtree<'_> {
        Subtree::new(self, top)
    }

    pub(crate) fn attach(&mut self, slot: NodeSlot, parent: NodeSlot) {
        if self.family(parent).is_none() {
            self.links[parent].family = self.free_families.pop().unwrap_or_else(|| {
                push(&mut self.families, Family::default());
                FamilyIndex::from_index(self.families.len() - 1)
            });
        }
        let family = &mut self.families[self.links[parent].family];
        family.parent = parent;
        let link = &mut self.links[slot];
        link.parent = parent;
        link.place = family.arrived.len() as u32;
        family.arrived.push(slot);
        family.is_unsorted = true;
        family.has_z_index |= self.bodies[slot].z_index != 0;
        self.raise_layers(slot);
        self.journal.mark(parent, Changes::CHILDREN);
        self.note_children(parent);
    }

    pub(crate) fn detach(&mut self, slot: NodeSlot) {
        let Link { parent, place, .. } = self.links[slot];
        self.links[slot].parent = NodeSlot::NONE;
        let family = &mut self.families[self.links[parent].family];
        family.arrived[place as usize] = NodeSlot::NONE;
        family.holes.add(place);
        if family.holes.count() > family.arrived.len() / 4 {
            family.arrived.retain(|child| *child != NodeSlot::NONE);
            family.holes = Holes::default();
            for (child, place) in family.arrived.iter().zip(0..) {
                self.links[*child].place = place;
            }
        }
        family.is_unsorted = true;
        self.journal.mark(parent, Changes::CHILDREN);
        self.note_children(parent);
    }

    /// Unlinks a node that is being removed, and adds its children to the free slots.
    pub(super) fn unlink(&mut self, slot: NodeSlot) {
        let link = std::mem::replace(&mut self.links[slot], Link::DETACHED);
        let Some(family) = self.families.get_mut(link.family.index()) else { return };
        let children = std::mem::take(family).arrived;
        self.free_slots.extend(children.into_iter().filter(|child| *child != NodeSlot::NONE));
        self.free_families.push(link.family);
    }

    /// Notes that a node has another `z_index`.
    pub(crate) fn mark_z_index(&mut self, slot: NodeSlot) {
        let has_z_index = self.bodies[slot].z_index != 0;
        if let Some(family) = self.family_mut(self.parent(slot)) {
            family.is_unsorted = true;
            family.has_z_index |= has_z_index;
        }
    }

    /// Notes that a node began or stopped sorting its children by y.
    pub(crate) fn mark_y_sort(&mut self, slot: NodeSlot) {
        if let Some(family) = self.family_mut(slot) {
            family.is_unsorted = true;
        }
    }

    fn family_mut(&mut self, slot: NodeSlot) -> Option<&mut Family> {
        self.families.get_mut(self.links.get(slot.index())?.family.index())
    }

    /// Brings every family's draw order up to date.
    pub(crate) fn sort_families(&mut self) {
        let mut sort = KeySort::default();
        let has_missed_moves = !self.journal.catch_up(&mut self.sorted_at);
        let has_moved = |tree: &Self, child| tree.journal.of(child).contains(Changes::POSITION);
        for index in 0..self.families.len() {
            let Family { parent, is_unsorted, ref arrived, .. } = self.families[index];
            let is_outdated = is_unsorted
                || !arrived.is_empty()
                    && self.sorts_by_y(parent)
                    && (has_missed_moves
                        || self.children_by_arrival(parent).any(|child| has_moved(self, child)));
            if !is_outdated {
                continue;
            }
            let mut sorted = std::mem::take(&mut self.families[index].sorted);
            sorted.clear();
            if !self.keeps_arrival_order(parent) {
                sorted.extend(self.children_by_arrival(parent));
                self.sort_siblings(parent, &mut sorted, |child| child, &mut sort);
            }
            self.families[index].sorted = sorted;
            self.families[index].is_unsorted = false;
        }
    }

    /// Puts some siblings into the order that they arrived in.
    pub fn sort_by_arrival(&self, siblings: &mut [NodeSlot]) {
        if !siblings.is_sorted_by_key(|slot| self.place(*slot)) {
            KeySort::default().sort(siblings, |slot| self.place(slot));
        }
    }

    /// Puts items that stand for some of a node's children, given by arrival, into draw order.
    #[inline]
    pub fn sort_siblings<T: bytemuck::Pod>(
        &self,
        parent: NodeSlot,
        items: &mut [T],
        child: impl Fn(T) -> NodeSlot,
        sort: &mut KeySort,
    ) {
        if self.sorts_by_y(parent) {
            sort.sort(items, |item| self.y_key(child(item)));
        }
        if self.has_z_indices(parent) {
            sort.sort(items, |item| self.z_index_key(child(item)));
        }
    }
}
