//! One camera's list of quads, kept in order as the tree changes.

use std::cell::RefCell;
use std::ops::Range;

use twinpipe_core::pipeline::{Changes, NodeSlot, SpatialIndex, Tree, View};
use twinpipe_gfx::records::{Gap, QuadIndex, QuadList, QuadSpan, Quads};

use crate::Delta;
use crate::listing::{Listing, NodeQuads, Orderer};
use crate::order::Comparer;
use crate::out_of_view::OutOfViewWatch;
use crate::scopes::Scopes;
use crate::visibility::{Culling, Visibility};

/// Finding one node's place costs about as much as ordering this many together.
const SEARCH_COST: usize = 48;
/// Searches may look at this many nodes for each that is listed. Then ordering all is cheaper.
const STEPS_A_NODE: usize = 4;

pub(crate) struct CameraList {
    pub list: QuadList,
    pub visibility: Visibility,
    out_of_view: OutOfViewWatch,
    is_started: bool,
    /// The masks of the views that came before its own in the last frame.
    earlier_masks: Vec<u32>,
    /// Nodes whose subtrees need a place, and parents all of whose children do.
    subtrees: Vec<NodeSlot>,
    families: Vec<NodeSlot>,
    /// Nodes whose own content needs a place.
    pub contents: Vec<NodeSlot>,
    /// Nodes whose rows need places, and those whose rows have them.
    with_rows: RefCell<Vec<NodeSlot>>,
    placed_rows: Vec<NodeSlot>,
    /// Quads that need a place, in runs that are each in order.
    order: Vec<QuadIndex>,
    runs: Vec<Range<usize>>,
    tops: Vec<NodeSlot>,
}

/// What all cameras share.
#[derive(Clone, Copy)]
pub(crate) struct ListInputs<'a> {
    pub quads: &'a Quads,
    pub spans: &'a [QuadSpan],
    pub scopes: &'a Scopes,
    /// The nodes that sort their children by y.
    pub y_sorters: &'a [NodeSlot],
}

impl<'a> ListInputs<'a> {
    fn comparer(self, tree: &'a Tree) -> Comparer<'a> {
        Comparer { tree, quads: self.quads, spans: self.spans, steps: 0 }
    }

    /// A node's own quads and the markers of its mask and its picture.
    #[inline]
    pub fn unlist(&self, list: &mut QuadList, slot: NodeSlot) {
        self.spans[slot].quads().for_each(|quad| list.remove(quad));
        if let Some(mask) = self.scopes.mask(slot) {
            mask.markers.quads().for_each(|quad| list.remove(quad));
        }
        if let Some(markers) = self.scopes.picture(slot) {
            markers.quads().for_each(|quad| list.remove(quad));
        }
    }
}

/// Borrows only the parts of a [`CameraList`] that an orderer reads.
macro_rules! listing {
    ($camera:ident, $tree:expr, $inputs:ident) => {
        Listing {
            tree: $tree,
            quads: $inputs.quads,
            spans: $inputs.spans,
            scopes: $inputs.scopes,
            visibility: &$camera.visibility,
            earlier_masks: &$camera.earlier_masks,
            with_rows: &$camera.with_rows,
        }
    };
}

impl CameraList {
    pub fn new(culling: Culling) -> Self {
        Self {
            list: QuadList::default(),
            visibility: Visibility::new(culling),
            out_of_view: OutOfViewWatch::default(),
            is_started: false,
            earlier_masks: Vec::new(),
            subtrees: Vec::new(),
            families: Vec::new(),
            contents: Vec::new(),
            with_rows: RefCell::default(),
            placed_rows: Vec::new(),
            order: Vec::new(),
            runs: Vec::new(),
            tops: Vec::new(),
        }
    }

    /// Takes a subtree out of the list.
    #[inline]
    pub fn leave(&mut self, tree: &Tree, inputs: ListInputs, top: NodeSlot) {
        if self.visibility.is_listed(top) {
            self.visibility.leave(tree, top, |slot| inputs.unlist(&mut self.list, slot));
        }
    }

    /// Lists what has come into view, and moves what has another place in the order. `views` are
    /// the frame's, up to its own.
    pub fn update(
        &mut self,
        delta: Delta,
        inputs: ListInputs,
        views: &[View],
        index: &mut SpatialIndex,
        orderer: &mut impl Orderer,
    ) {
        let tree = delta.tree;
        let (view, earlier) = views.split_last().expect("its own view is the last");
        // Which of a node's quads are in its view goes by its place among the views.
        let has_new_place =
            !earlier.iter().map(|view| view.mask).eq(self.earlier_masks.iter().copied());
        self.earlier_masks.clear();
        self.earlier_masks.extend(earlier.iter().map(|view| view.mask));
        let visible = view.window();
        let is_new = !std::mem::replace(&mut self.is_started, true);
        if is_new || self.out_of_view.finds_many(tree, index, inputs.quads, &self.list, visible) {
            let before = self.list.len();
            self.visibility.start_over(tree, index, view.mask, visible);
            self.order_all(tree, inputs, orderer);
            if !is_new {
                self.out_of_view.note_outcome(before, self.list.len());
            }
        } else {
            self.visibility.follow(delta, index, visible);
            self.find_displaced(delta, inputs);
            if has_new_place || !self.order_displaced(delta, inputs, orderer) {
                self.order_all(tree, inputs, orderer);
            }
        }
        self.place_rows(tree, inputs);
        self.visibility.entered.clear();
        self.subtrees.clear();
        self.families.clear();
        self.contents.clear();
        self.list.finish(inputs.quads);
        // A first frame leaves far more room than later ones need.
        if self.order.capacity() > 4 * self.order.len() + 4096 {
            self.order = Vec::new();
            self.tops = Vec::new();
            self.visibility.release_scratch();
        }
    }

    fn order_all(&mut self, tree: &Tree, inputs: ListInputs, orderer: &mut impl Orderer) {
        self.order.clear();
        if self.visibility.is_listed(NodeSlot::ROOT) {
            orderer.order(&listing!(self, tree, inputs), &[NodeSlot::ROOT], &mut self.order);
        }
        self.list.assign(&self.order);
    }

    /// Puts the rows that the orderer passed over between what it has ordered.
    fn place_rows(&mut self, tree: &Tree, inputs: ListInputs) {
        let mut slots = self.with_rows.take();
        slots.sort_unstable();
        slots.dedup();
        let mut comparer = inputs.comparer(tree);
        for &slot in &slots {
            self.order.clear();
            listing!(self, tree, inputs).row_quads(slot, &mut self.order);
            merge(&mut self.list, &mut self.order, &mut comparer, usize::MAX);
        }
        self.placed_rows.retain(|slot| slots.binary_search(slot).is_err());
        self.placed_rows.append(&mut slots);
    }

    fn find_displaced(&mut self, delta: Delta, inputs: ListInputs) {
        let tree = delta.tree;
        let visibility = &self.visibility;
        let moves_rows = Changes::CONTENT | Changes::TRANSFORM | Changes::EXTRAS | Changes::ADDED;
        self.placed_rows.retain(|slot| visibility.is_listed(*slot));
        self.contents
            .extend(self.placed_rows.extract_if(.., |slot| delta.of(*slot).intersects(moves_rows)));
        self.subtrees.extend(&visibility.entered);
        let reorders = Changes::ORDER | Changes::GLOBAL_Z | Changes::LAYERS;
        delta.each(reorders, |slot| {
            let changes = delta.of(slot);
            if !visibility.is_listed(slot) || changes.intersects(Changes::DESCENT) {
                return;
            }
            // A leaf can be ordered together with its siblings, and a mask or picture takes its content along.
            let is_one_unit =
                tree.child_count(slot) == 0 || tree.is_mask(slot) || tree.needs_picture(slot);
            let has_other_z = changes.contains(Changes::GLOBAL_Z);
            if changes.contains(Changes::ORDER) || has_other_z && is_one_unit {
                self.subtrees.push(slot);
            }
            if changes.contains(Changes::LAYERS) || has_other_z && !is_one_unit {
                self.contents.push(slot);
            }
        });
        if inputs.y_sorters.is_empty() || !delta.all().contains(Changes::POSITION) {
            return;
        }
        if !delta.is_many() {
            return delta.each(Changes::POSITION, |slot| {
                let parent = tree.parent(slot);
                if parent != NodeSlot::NONE && tree.sorts_by_y(parent) && visibility.is_listed(slot)
                {
                    self.subtrees.push(slot);
                }
            });
        }
        for &parent in inputs.y_sorters.iter().filter(|parent| visibility.is_listed(**parent)) {
            let first = self.subtrees.len();
            let few = visibility.most_children(tree, parent) / SEARCH_COST;
            let moved = tree.children_by_arrival(parent).filter(|child| {
                delta.of(*child).contains(Changes::POSITION) && visibility.is_listed(*child)
            });
            self.subtrees.extend(moved.take(few + 1));
            if self.subtrees.len() - first > few {
                self.subtrees.truncate(first);
                self.families.push(parent);
            }
        }
    }

    /// Returns `false`, and leaves the list in any order, if ordering all would be cheaper.
    fn order_displaced(
        &mut self,
        delta: Delta,
        inputs: ListInputs,
        orderer: &mut impl Orderer,
    ) -> bool {
        let budget = 1024 + STEPS_A_NODE * self.visibility.count.max(self.list.len());
        if !self.collect_runs(delta, inputs, orderer, budget) {
            return false;
        }
        // A search needs all that is left in the list to be in order.
        self.order.iter().for_each(|quad| self.list.remove(*quad));
        for &slot in &self.contents {
            inputs.spans[slot].quads().for_each(|quad| self.list.remove(quad));
        }
        let listing = listing!(self, delta.tree, inputs);
        for &slot in self.contents.iter().filter(|slot| self.visibility.is_listed(**slot)) {
            let first = self.order.len();
            match listing.node_quads(slot) {
                NodeQuads::Flat(span) => self.order.extend(span.quads()),
                NodeQuads::Mesh(markers) => self.order.extend(markers),
            }
            self.runs.push(first..self.order.len());
        }
        for &slot in self.with_rows.borrow().iter() {
            inputs.spans[slot].quads().for_each(|quad| self.list.remove(quad));
        }
        let mut comparer = inputs.comparer(delta.tree);
        self.runs
            .iter()
            .all(|run| merge(&mut self.list, &mut self.order[run.clone()], &mut comparer, budget))
    }

    fn collect_runs(
        &mut self,
        delta: Delta,
        inputs: ListInputs,
        orderer: &mut impl Orderer,
        budget: usize,
    ) -> bool {
        let tree = delta.tree;
        let listing = listing!(self, tree, inputs);
        self.order.clear();
        self.runs.clear();
        let is_most = |parent: &NodeSlot| {
            3 * self.visibility.most_children(tree, *parent) > 2 * self.visibility.count
        };
        if self.subtrees.contains(&NodeSlot::ROOT)
            || self.families.iter().any(is_most)
            || self.contents.len() * SEARCH_COST > budget
        {
            return false;
        }
        let mut add_run = |tops: &[NodeSlot]| {
            let first = self.order.len();
            orderer.order(&listing, tops, &mut self.order);
            self.runs.push(first..self.order.len());
            // Subtrees within subtrees are ordered more than once.
            self.order.len() + self.runs.len() * SEARCH_COST < budget
        };
        self.families.sort_unstable();
        let known = self.families.len();
        radsort::sort_by_key(&mut self.subtrees, |slot| tree.parent(*slot).get());
        for siblings in self.subtrees.chunk_by(|a, b| tree.parent(*a) == tree.parent(*b)) {
            let parent = tree.parent(siblings[0]);
            if self.families[..known].binary_search(&parent).is_ok() {
                continue;
            }
            let has_arrived =
                |slot: &NodeSlot| delta.of(*slot).intersects(Changes::ADDED | Changes::PARENT);
            let come_last = tree.keeps_arrival_order(parent) && siblings.iter().all(has_arrived);
            let are_few =
                (siblings.len() - 1) * SEARCH_COST < self.visibility.most_children(tree, parent);
            if !come_last && !are_few {
                self.families.push(parent);
                continue;
            }
            self.tops.clear();
            self.tops.extend(siblings);
            tree.sort_by_arrival(&mut self.tops);
            self.tops.dedup();
            if !add_run(&self.tops) {
                return false;
            }
        }
        self.families.sort_unstable();
        self.families.dedup();
        self.families.iter().all(|parent| {
            self.tops.clear();
            listing.children(*parent, &mut self.tops);
            add_run(&self.tops)
        })
    }
}

/// Puts a run that is in order into a list, but for the quads that an earlier run has put there.
fn merge(
    list: &mut QuadList,
    run: &mut [QuadIndex],
    comparer: &mut Comparer,
    budget: usize,
) -> bool {
    let mut kept = 0;
    for index in 0..run.len() {
        run[kept] = run[index];
        kept += usize::from(!list.contains(run[index]));
    }
    let mut rest = &run[..kept];
    while let [first, .., last] | [first @ last] = rest {
        let Gap { position, next } = list.seek(|listed| comparer.compare(listed, *first).is_lt());
        let mut fits =
            |quad: &QuadIndex| next.is_none_or(|next| comparer.compare(*quad, next).is_lt());
        let count = if fits(last) { rest.len() } else { rest.partition_point(fits).max(1) };
        list.insert(position, rest[..count].iter().copied());
        rest = &rest[count..];
        if comparer.steps > budget {
            return false;
        }
    }
    true
}
