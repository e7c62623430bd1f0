//! Which nodes one camera lists: those that are shown, on its layers, and in or near its view.
//!
//! A node that is listed stays so, wherever it goes, so that moving it costs nothing here. Those
//! out of view are dropped all at once when they have become many.

use rustc_hash::FxHashMap;
use twinpipe_core::pipeline::{Changes, NodeSlot, SpatialIndex, Tree, padded};
use twinpipe_gfx::Rect;

use crate::Delta;

/// How much of its size is added on each side of a window that has moved, so that the next small
/// move needs no search.
const PADDING: f32 = 1.0 / 6.0;
/// [`Culling::Subtrees`] takes a subtree whole if it is no larger than this part of the window.
const SMALL_SUBTREE: f32 = 0.25;

/// What is taken or left as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culling {
    /// Any small subtree.
    Subtrees,
    /// Each node.
    Nodes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum State {
    /// Neither it nor a descendant is listed.
    Out,
    /// The same, and it has been looked at in this frame.
    Passed,
    /// It is listed, and its children are wherever they are.
    Whole,
    /// It is listed, and so are the children that reach into its window.
    Windowed,
}

/// In a node's own coordinates. It holds its parent's window, but for what the node masks away.
struct Window {
    rect: Rect,
    /// Its listed children, and perhaps some that were. One may be here twice.
    children: Vec<NodeSlot>,
    /// How long that may grow before it is tidied.
    limit: usize,
}

pub(crate) struct Visibility {
    culling: Culling,
    layers: u32,
    /// In the world's coordinates.
    view: Rect,
    states: Vec<State>,
    windows: FxHashMap<NodeSlot, Window>,
    /// How many nodes are listed.
    pub count: usize,
    /// The newly listed nodes whose parents were listed already.
    pub entered: Vec<NodeSlot>,
    /// Nodes whose children must be looked at, each with its parent's window.
    to_open: Vec<(NodeSlot, Rect)>,
    slots: Vec<NodeSlot>,
    passed: Vec<NodeSlot>,
}

/// Whether sorting some of a node's children beats going through them all.
fn is_sparse(tree: &Tree, parent: NodeSlot, some: &[NodeSlot]) -> bool {
    some.len() * 16 < tree.child_count(parent)
}

impl Visibility {
    pub fn new(culling: Culling) -> Self {
        Self {
            culling,
            layers: 0,
            view: Rect::NOTHING,
            states: Vec::new(),
            windows: FxHashMap::default(),
            count: 0,
            entered: Vec::new(),
            to_open: Vec::new(),
            slots: Vec::new(),
            passed: Vec::new(),
        }
    }

    pub fn fit(&mut self, tree: &Tree) {
        tree.fit_column(&mut self.states, State::Out);
    }

    pub fn release_scratch(&mut self) {
        self.entered = Vec::new();
        self.to_open = Vec::new();
        self.slots = Vec::new();
    }

    /// The camera's layers.
    #[inline]
    pub fn layers(&self) -> u32 {
        self.layers
    }

    #[inline]
    pub fn is_listed(&self, slot: NodeSlot) -> bool {
        matches!(self.states[slot], State::Whole | State::Windowed)
    }

    /// At least as many as a listed node has listed children.
    pub fn most_children(&self, tree: &Tree, parent: NodeSlot) -> usize {
        self.window(parent).map_or(tree.child_count(parent), |window| window.children.len())
    }

    /// Adds a listed node's listed children, by arrival.
    #[inline]
    pub fn children(&self, tree: &Tree, parent: NodeSlot, children: &mut Vec<NodeSlot>) {
        match self.window(parent) {
            Some(window) if is_sparse(tree, parent, &window.children) => {
                children.extend(self.tidied(tree, parent, window.children.clone()));
            }
            _ => children.extend(tree.children_by_arrival(parent).filter(|c| self.is_listed(*c))),
        }
    }

    #[inline]
    fn window(&self, slot: NodeSlot) -> Option<&Window> {
        (self.states[slot] == State::Windowed).then(|| &self.windows[&slot])
    }

    fn tidied(&self, tree: &Tree, parent: NodeSlot, mut children: Vec<NodeSlot>) -> Vec<NodeSlot> {
        if !is_sparse(tree, parent, &children) {
            children.clear();
            children
                .extend(tree.children_by_arrival(parent).filter(|child| self.is_listed(*child)));
            return children;
        }
        children.retain(|child| self.is_listed(*child) && tree.parent(*child) == parent);
        tree.sort_by_arrival(&mut children);
        children.dedup();
        children
    }

    /// Forgets one node, and not its descendants.
    #[inline]
    pub fn forget(&mut self, slot: NodeSlot) {
        self.count -= usize::from(self.is_listed(slot));
        if std::mem::replace(&mut self.states[slot], State::Out) == State::Windowed {
            self.windows.remove(&slot);
        }
    }

    /// Forgets a subtree, and gives each of its nodes that was listed.
    pub fn leave(&mut self, tree: &Tree, top: NodeSlot, mut left: impl FnMut(NodeSlot)) {
        let mut pending = std::mem::take(&mut self.slots);
        pending.extend(self.is_listed(top).then_some(top));
        while let Some(slot) = pending.pop() {
            self.children(tree, slot, &mut pending);
            self.forget(slot);
            left(slot);
        }
        self.slots = pending;
    }

    /// Forgets all nodes, and lists those that a camera with these layers and this view needs.
    pub fn start_over(&mut self, tree: &Tree, index: &mut SpatialIndex, layers: u32, view: Rect) {
        self.states.fill(State::Out);
        self.windows.clear();
        self.count = 0;
        self.layers = layers;
        self.view = padded(view, PADDING);
        self.consider(tree, index, NodeSlot::ROOT);
        self.end_frame();
    }

    /// Lists the nodes that changes, or a move of the view, have brought into it.
    pub fn follow(&mut self, delta: Delta, index: &mut SpatialIndex, view: Rect) {
        let tree = delta.tree;
        if !self.view.encloses(view) {
            self.view = padded(view, PADDING);
            self.follow_window(tree, index, NodeSlot::ROOT, 0.0);
        }
        let mut changes = Changes::DESCENT | Changes::VISIBILITY | Changes::LAYERS;
        if !self.windows.is_empty() {
            changes |= Changes::TRANSFORM | Changes::CONTENT;
        }
        let mut changed = std::mem::take(&mut self.slots);
        delta.select(changes, &self.states, |state| state != State::Whole, &mut changed);
        // Windows first, since the others are tested against them.
        for &slot in &changed {
            self.follow_window(tree, index, slot, PADDING);
        }
        for slot in changed.drain(..) {
            if self.states[slot] == State::Out {
                self.consider(tree, index, slot);
            }
        }
        self.slots = changed;
        self.end_frame();
    }

    fn end_frame(&mut self) {
        for slot in self.passed.drain(..) {
            let state = &mut self.states[slot];
            *state = if *state == State::Passed { State::Out } else { *state };
        }
    }

    #[inline]
    fn window_round(&self, tree: &Tree, slot: NodeSlot) -> Rect {
        match tree.parent(slot) {
            NodeSlot::NONE => self.view,
            parent => self.window(parent).map_or(Rect::EVERYTHING, |window| window.rect),
        }
    }

    #[inline]
    fn follow_window(
        &mut self,
        tree: &Tree,
        index: &mut SpatialIndex,
        slot: NodeSlot,
        padding: f32,
    ) {
        let Some(window) = self.window(slot) else { return };
        let needed = tree.window_within(slot, self.window_round(tree, slot));
        if !window.rect.encloses(needed) {
            self.open(tree, index, slot, padded(needed, padding));
            self.open_pending(tree, index);
        }
    }

    /// Tests the largest unlisted subtree that a node is in.
    #[inline]
    fn consider(&mut self, tree: &Tree, index: &mut SpatialIndex, mut top: NodeSlot) {
        let mut parent = tree.parent(top);
        while parent != NodeSlot::NONE && !self.is_listed(parent) {
            if std::mem::replace(&mut self.states[parent], State::Passed) == State::Passed {
                return;
            }
            self.passed.push(parent);
            top = parent;
            parent = tree.parent(top);
        }
        let window = self.window_round(tree, top);
        let is_culled = parent != NodeSlot::NONE && window != Rect::EVERYTHING;
        if !self.is_wanted(tree, top) || is_culled && !index.reach(tree, top).overlaps(window) {
            return;
        }
        self.enter(tree, top, window);
        self.entered.push(top);
        if is_culled {
            self.add_to_window(tree, parent, &[top]);
        }
        self.open_pending(tree, index);
    }

    #[inline]
    fn is_wanted(&self, tree: &Tree, slot: NodeSlot) -> bool {
        let is_seen = |layers: u32| layers & self.layers != 0;
        tree.opacity(slot) > 0.0 && (is_seen(tree.layers(slot)) || is_seen(tree.layers_below(slot)))
    }

    #[inline]
    fn enter(&mut self, tree: &Tree, slot: NodeSlot, outer: Rect) {
        self.states[slot] = State::Whole;
        self.count += 1;
        if tree.child_count(slot) > 0 {
            self.to_open.push((slot, outer));
        }
    }

    fn add_to_window(&mut self, tree: &Tree, parent: NodeSlot, children: &[NodeSlot]) {
        let Some(window) = self.windows.get_mut(&parent) else { return };
        window.children.extend(children);
        if window.children.len() > window.limit {
            let children = std::mem::take(&mut window.children);
            let children = self.tidied(tree, parent, children);
            let window = self.windows.get_mut(&parent).expect("found above");
            window.limit = 2 * children.len() + 32;
            window.children = children;
        }
    }

    fn open_pending(&mut self, tree: &Tree, index: &mut SpatialIndex) {
        while let Some((slot, outer)) = self.to_open.pop() {
            let needed = tree.window_within(slot, outer);
            if !self.window(slot).is_some_and(|window| window.rect.encloses(needed)) {
                self.open(tree, index, slot, needed);
            }
        }
    }

    /// Gives a node that is new to the list, or that has a window, another window.
    fn open(&mut self, tree: &Tree, index: &mut SpatialIndex, slot: NodeSlot, mut rect: Rect) {
        if rect != Rect::EVERYTHING && self.takes_whole(tree, slot, index.below(tree, slot), rect) {
            rect = Rect::EVERYTHING;
        }
        let earlier = self.window(slot).is_some().then(|| self.windows.remove(&slot)).flatten();
        let is_new = earlier.is_none();
        let mut window =
            earlier.unwrap_or(Window { rect: Rect::NOTHING, children: Vec::new(), limit: 0 });
        let is_windowed = |child: &&NodeSlot| self.states[**child] == State::Windowed;
        let windowed = window.children.iter().filter(is_windowed);
        let own = windowed.filter(|child| tree.parent(**child) == slot);
        self.to_open.extend(own.map(|child| (*child, rect)));

        let first = self.entered.len();
        let mut take = |child: NodeSlot| {
            if !self.is_listed(child) && self.is_wanted(tree, child) {
                self.enter(tree, child, rect);
                self.entered.extend((!is_new || rect != Rect::EVERYTHING).then_some(child));
            }
        };
        if rect == Rect::EVERYTHING {
            tree.children_by_arrival(slot).for_each(take);
            self.states[slot] = State::Whole;
            return;
        }
        let is_unseen = |reach: Rect| reach.overlaps(rect) && !window.rect.encloses(reach);
        index.search(tree, slot, is_unseen, &mut take);
        self.states[slot] = State::Windowed;
        window.rect = rect;
        self.windows.insert(slot, window);
        let mut entered = std::mem::take(&mut self.entered);
        self.add_to_window(tree, slot, &entered[first..]);
        if is_new {
            entered.truncate(first);
        }
        self.entered = entered;
    }

    fn takes_whole(&self, tree: &Tree, slot: NodeSlot, below: Rect, window: Rect) -> bool {
        let is_small = below.size().cmple(window.size() * SMALL_SUBTREE).all();
        window.encloses(below)
            || self.culling == Culling::Subtrees && is_small && !tree.is_mask(slot)
    }
}
