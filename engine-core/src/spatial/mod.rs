//! Finds the children of a node that reach into a rectangle, for culling, picking and overlap queries.
//!
//! Each family is indexed in its parent's coordinates, so moving a subtree changes one entry. Nothing
//! is measured until it is asked for, and a change only marks what it outdates.

mod box_grid;
mod box_tree;
mod hit_boxes;
mod private;
mod shared;

use rustc_hash::FxHashMap;
use twinpipe_gfx::Rect;

use crate::slot::NodeSlot;
use crate::tree::{Changes, Tree, transform_bounds};
use crate::{Assembler, DrawKind, NodeId};
use box_grid::BoxGrid;
use box_tree::BoxTree;
pub use private::PrivateIndex;
pub(crate) use shared::SharedIndex;

/// A family of no more children than this is searched one by one.
const SMALL_FAMILY: usize = 32;
/// Packing a family costs about as much as searching it one by one this many times.
const PACKING_COST: usize = 4;
/// After this many frames without a question, it is not worth a sweep to keep measurements.
const IDLE_FRAMES: u32 = 4;
const PACKED: u32 = u32::MAX;

/// What an index takes a node to reach.
#[derive(Clone, Copy, Default, PartialEq)]
enum Measure {
    /// All that it draws.
    #[default]
    Drawn,
    /// Its hit box.
    HitBoxes,
}

/// Where each subtree draws.
///
/// If a family's measure is outdated, so are those of its ancestors up to the next 3D transform,
/// and none of those nodes is packed.
#[derive(Default)]
pub struct SpatialIndex {
    measures: Measure,
    /// By the tree's family index.
    families: Vec<Family>,
    /// For each child of a packed family: [`PACKED`], or its index among the loose ones.
    entries: Vec<u32>,
    /// For each child of a packed family: its place in that family's grid.
    places: Vec<u32>,
    packed_families: usize,
    /// The reach of drawables that must go through all their quads to find it.
    batches: FxHashMap<NodeId, Rect>,
    /// Until it is, nothing needs measurements kept: all that was measured was in view.
    was_searched: bool,
    idle_frames: u32,
    outdated: Vec<NodeSlot>,
}

#[derive(Default)]
struct Family {
    parent: Option<NodeId>,
    /// Round all its children's subtrees; `None` while it is outdated.
    measure: Option<Rect>,
    packing: Option<Box<Packing>>,
    /// How many children have been looked at one by one since it was last packed.
    scanned: usize,
    /// How many times over that must cover the family before it is packed again.
    patience: usize,
}

struct Packing {
    /// Only hit boxes have one.
    grid: Option<BoxGrid>,
    /// The rest.
    boxes: BoxTree,
    /// The children that have changed or arrived since, and some that have left.
    loose: Vec<NodeSlot>,
    /// Of hit boxes. Those that have paid for their packing are packed again at once.
    searches: usize,
}

impl Packing {
    fn bounds(&self) -> Rect {
        self.boxes.bounds().union(self.grid.as_ref().map_or(Rect::NOTHING, BoxGrid::bounds))
    }

    #[inline]
    fn stray_count(&self) -> usize {
        self.grid.as_ref().map_or(0, BoxGrid::stray_count)
    }
}

impl SpatialIndex {
    fn forget_if_idle(&mut self, tree: &Tree) {
        self.idle_frames = self.idle_frames.saturating_add(1);
        let is_useful = self.packed_families > 0 || self.idle_frames <= IDLE_FRAMES;
        if !self.was_searched || !is_useful && tree.journal().few().is_none() {
            self.families = Vec::new();
            self.outdated = Vec::new();
        }
    }

    /// Takes in the journal's changes, or only those to the `recent` slots if it has seen the rest.
    fn follow(&mut self, tree: &Tree, recent: Option<&[NodeSlot]>) {
        let is_edited = |slot: NodeSlot| tree.journal().of(slot).contains(Changes::CONTENT);
        self.batches.retain(|id, _| tree.slot_of(*id).is_ok_and(|slot| !is_edited(slot)));
        if self.families.is_empty() {
            return;
        }
        let changes = Changes::TRANSFORM | Changes::DESCENT | Changes::CONTENT | Changes::CHILDREN;
        // A parent that has nothing left to outdate.
        let mut spent = NodeSlot::NONE;
        let outdate = |slot| {
            if tree.journal().of(slot).contains(Changes::CHILDREN)
                && let Some(family) = find_mut(&mut self.families, tree, slot)
            {
                family.measure = None;
            }
            if tree.parent(slot) != spent && !self.outdate_ancestors(tree, slot) {
                spent = tree.parent(slot);
            }
        };
        match recent {
            None => tree.journal().slots_with(changes).for_each(outdate),
            Some(recent) => (recent.iter().copied())
                .filter(|slot| tree.journal().of(*slot).intersects(changes))
                .for_each(outdate),
        }
    }

    /// Returns whether a change to a sibling could outdate anything more.
    fn outdate_ancestors(&mut self, tree: &Tree, changed: NodeSlot) -> bool {
        let mut has_packed_siblings = false;
        for slot in tree.lineage(changed).filter(|slot| tree.parent(*slot) != NodeSlot::NONE) {
            let parent = tree.parent(slot);
            let Some(family) = find_mut(&mut self.families, tree, parent) else { break };
            if let Some(packing) = &mut family.packing {
                has_packed_siblings |= slot == changed;
                tree.fit_column(&mut self.entries, PACKED);
                let entry = &mut self.entries[slot];
                if packing.loose.get(*entry as usize) != Some(&slot) {
                    *entry = packing.loose.len() as u32;
                    packing.loose.push(slot);
                }
                if packing.loose.len() > tree.child_count(parent) / 2 {
                    let has_paid = packing.searches > 2 * PACKING_COST;
                    family.packing = None;
                    family.patience =
                        if has_paid { 0 } else { (2 * family.patience).min(64 * PACKING_COST) };
                    self.packed_families -= 1;
                }
            }
            if family.measure.take().is_none() {
                break;
            }
        }
        has_packed_siblings
    }

    /// A rectangle round all that a node and its descendants draw, in its parent's coordinates.
    #[inline]
    pub fn reach(&mut self, tree: &Tree, slot: NodeSlot) -> Rect {
        if tree.is_spatial(slot) {
            return Rect::EVERYTHING;
        }
        let content = match self.measures {
            Measure::HitBoxes => self.hit_boxes(tree, slot),
            _ if tree.is_apart(slot) => self.content(tree, slot).grown(tree.effect_reach(slot)),
            _ => self.content(tree, slot),
        };
        transform_bounds(content, &tree.local(slot))
    }

    /// A rectangle round what a node and its descendants draw, in its own coordinates and before its
    /// effects.
    #[inline]
    pub(crate) fn content(&mut self, tree: &Tree, slot: NodeSlot) -> Rect {
        let mut own = self.own_reach(tree, slot);
        if tree.is_apart(slot) {
            own = tree.backdrop_box(slot).unwrap_or(own);
        }
        if tree.child_count(slot) == 0 {
            own
        } else {
            own.union(tree.masked(slot, self.below(tree, slot)))
        }
    }

    /// A rectangle round what a node itself draws, in its own coordinates.
    #[inline]
    pub fn own_reach(&mut self, tree: &Tree, slot: NodeSlot) -> Rect {
        let drawable = tree.drawable(slot);
        let reach = || drawable.reach(tree.bounds(slot));
        match drawable.kind() {
            DrawKind::Batch => *self.batches.entry(tree.id(slot)).or_insert_with(reach),
            // Its exact reach would take the work that being out of sight saves.
            DrawKind::Quads if tree.is_out_of_sight(slot) => match drawable.culling_box() {
                Some([min, max]) => Rect { min: min.truncate(), max: max.truncate() },
                None => reach(),
            },
            _ => reach(),
        }
    }

    /// A rectangle round all that a node's descendants draw, in its own coordinates.
    pub fn below(&mut self, tree: &Tree, slot: NodeSlot) -> Rect {
        self.idle_frames = 0;
        match self.measure(tree, slot) {
            Some(measure) => measure,
            None => self.measure_again(tree, slot),
        }
    }

    #[inline]
    fn measure(&self, tree: &Tree, slot: NodeSlot) -> Option<Rect> {
        match tree.child_count(slot) {
            0 => Some(Rect::NOTHING),
            _ => self.find(tree, slot)?.measure,
        }
    }

    /// Children come first, so that `reach` finds each of them measured.
    fn measure_again(&mut self, tree: &Tree, top: NodeSlot) -> Rect {
        let mut outdated = std::mem::take(&mut self.outdated);
        outdated.push(top);
        let mut next = 0;
        while let Some(&parent) = outdated.get(next) {
            self.each_unpacked(tree, parent, |index, child| {
                if index.measure(tree, child).is_none() && !tree.is_spatial(child) {
                    outdated.push(child);
                }
            });
            next += 1;
        }
        let mut measure = Rect::NOTHING;
        while let Some(parent) = outdated.pop() {
            let packing = self.family(tree, parent).packing.as_ref();
            measure = packing.map_or(Rect::NOTHING, |packing| packing.bounds());
            self.each_unpacked(tree, parent, |index, child| {
                measure = measure.union(index.reach(tree, child));
            });
            self.family(tree, parent).measure = Some(measure);
        }
        self.outdated = outdated;
        measure
    }

    /// Gives, in no order, each child whose reach `wanted` holds for. That must hold for any
    /// rectangle round one that it holds for.
    #[inline]
    pub fn search(
        &mut self,
        tree: &Tree,
        parent: NodeSlot,
        wanted: impl Fn(Rect) -> bool,
        mut found: impl FnMut(NodeSlot),
    ) {
        self.idle_frames = 0;
        self.was_searched = true;
        if tree.child_count(parent) > SMALL_FAMILY {
            self.pack_if_due(tree, parent);
        }
        if let Some(packing) = self.find(tree, parent).and_then(|family| family.packing.as_ref()) {
            packing.boxes.search(&wanted, &mut |child| {
                if self.entries[child] == PACKED && tree.parent(child) == parent {
                    found(child);
                }
            });
        }
        self.each_unpacked(tree, parent, |index, child| {
            if wanted(index.reach(tree, child)) {
                found(child);
            }
        });
    }

    /// As [`search`](Self::search), for a caller that goes on to search each child that it is given.
    /// That is given each parent of a large family too, which measuring would go through twice.
    pub(crate) fn search_or_descend(
        &mut self,
        tree: &Tree,
        parent: NodeSlot,
        wanted: impl Fn(Rect) -> bool,
        mut found: impl FnMut(NodeSlot),
    ) {
        if tree.child_count(parent) > SMALL_FAMILY {
            return self.search(tree, parent, wanted, found);
        }
        (self.idle_frames, self.was_searched) = (0, true);
        for child in tree.children_by_arrival(parent) {
            if tree.child_count(child) > SMALL_FAMILY || wanted(self.reach(tree, child)) {
                found(child);
            }
        }
    }

    /// Packs a family once searching without that has cost as much. A family that does not hold
    /// still waits longer each time.
    fn pack_if_due(&mut self, tree: &Tree, parent: NodeSlot) {
        let children = tree.child_count(parent);
        let family = self.family(tree, parent);
        family.scanned += family.packing.as_ref().map_or(children, |packing| packing.loose.len());
        if family.scanned < family.patience * children {
            return;
        }
        tree.fit_column(&mut self.entries, PACKED);
        let mut entries = Vec::with_capacity(children);
        for child in tree.children_by_arrival(parent) {
            self.entries[child] = PACKED;
            entries.push((child, self.reach(tree, child)));
        }
        let grid = (self.measures == Measure::HitBoxes).then(|| self.make_grid(tree, &mut entries));
        let boxes = BoxTree::new(entries);
        let searches = self.family(tree, parent).packing.as_ref().map_or(0, |old| old.searches);
        let packing = Box::new(Packing { grid, boxes, loose: Vec::new(), searches });
        let family = self.family(tree, parent);
        family.scanned = 0;
        family.patience = family.patience.max(PACKING_COST);
        let was_packed = family.packing.replace(packing).is_some();
        self.packed_families += usize::from(!was_packed);
    }

    #[inline]
    fn each_unpacked(
        &mut self,
        tree: &Tree,
        parent: NodeSlot,
        mut visit: impl FnMut(&mut Self, NodeSlot),
    ) {
        let family = find_mut(&mut self.families, tree, parent);
        let Some(packing) = family.and_then(|family| family.packing.take()) else {
            return tree.children_by_arrival(parent).for_each(|child| visit(self, child));
        };
        for (&child, entry) in packing.loose.iter().zip(0..) {
            if self.entries[child] == entry && tree.parent(child) == parent {
                visit(self, child);
            }
        }
        self.family(tree, parent).packing = Some(packing);
    }

    #[inline]
    fn find(&self, tree: &Tree, parent: NodeSlot) -> Option<&Family> {
        let family = self.families.get(tree.family_index(parent)?.index())?;
        (family.parent == Some(tree.id(parent))).then_some(family)
    }

    /// That of a node which has children.
    fn family(&mut self, tree: &Tree, parent: NodeSlot) -> &mut Family {
        let index = tree.family_index(parent).expect("a parent has a family").index();
        if index >= self.families.len() {
            self.families.resize_with(index + 1, Family::default);
        }
        let family = &mut self.families[index];
        if family.parent != Some(tree.id(parent)) {
            self.packed_families -= usize::from(family.packing.is_some());
            *family = Family { parent: Some(tree.id(parent)), ..Family::default() };
        }
        family
    }
}

#[inline]
fn find_mut<'a>(
    families: &'a mut [Family],
    tree: &Tree,
    parent: NodeSlot,
) -> Option<&'a mut Family> {
    let family = families.get_mut(tree.family_index(parent)?.index())?;
    (family.parent == Some(tree.id(parent))).then_some(family)
}
