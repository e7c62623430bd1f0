//! The order of quads comes from a walk through the tree.

use std::ops::Range;

use twinpipe_core::pipeline::{KeySort, NodeSlot, Tree};
use twinpipe_gfx::records::QuadIndex;
use twinpipe_shared::{Listing, NodeQuads, Orderer, ZKey};

use crate::chain::{Stage, StageCounts};

/// A family with more children than this is walked as it lies in memory, and sorted afterwards.
const LARGE_FAMILY: usize = 64;

/// Runs `RENDER`, `CHILDREN` and `POST_RENDER` on subtrees. What has a `global_z`, and meshes, are
/// deferred until the end of the walk or of their mask or picture.
#[derive(Default)]
pub(super) struct Walk {
    /// The children of every node that the walk is inside, one family after another.
    children: Vec<NodeSlot>,
    /// Those of each family that are still to come.
    levels: Vec<Level>,
    /// The masks and pictures that the walk is inside.
    scopes: Vec<Scope>,
    deferred: Vec<Deferred>,
    deferred_quads: Vec<QuadIndex>,
    /// Where each child of a large family begins, and where its last one ends.
    cuts: Vec<Cut>,
    sort: KeySort,
    turns: Vec<u32>,
    unsorted: Vec<QuadIndex>,
    unsorted_deferred: Vec<Deferred>,
    rendered: usize,
    parents: usize,
    post_rendered: usize,
}

struct Level {
    parent: NodeSlot,
    first: usize,
    next: usize,
    is_sorted_after: bool,
}

/// How many quads have been ordered, and how many things deferred.
#[derive(Clone, Copy)]
struct Cut {
    order: u32,
    deferred: u32,
}

/// Where it begins among the ordered quads, and among what is deferred.
#[derive(Clone, Copy)]
struct Scope {
    order: usize,
    deferred: usize,
    deferred_quads: usize,
}

#[derive(Clone)]
struct Deferred {
    z: ZKey,
    quads: Range<usize>,
}

impl Orderer for Walk {
    fn order(&mut self, listing: &Listing, tops: &[NodeSlot], order: &mut Vec<QuadIndex>) {
        let Some(first) = tops.first() else { return };
        let tree = listing.tree;
        self.children.extend(tops);
        self.open_scope(order);
        let mut level = self.begin_level(tree, tree.parent(*first), 0);
        loop {
            while let Some(&slot) = self.children.get(level.next) {
                level.next += 1;
                if level.is_sorted_after {
                    self.cut(order);
                }
                self.render(listing, slot, order);
                if tree.child_count(slot) > 0 || tree.is_mask(slot) || tree.needs_picture(slot) {
                    let inner = self.enter(listing, slot, order);
                    self.levels.push(std::mem::replace(&mut level, inner));
                }
            }
            if level.is_sorted_after {
                self.sort_walked(tree, &level, order);
            }
            self.children.truncate(level.first);
            let Some(outer) = self.levels.pop() else { break };
            self.post_render(listing, std::mem::replace(&mut level, outer).parent, order);
        }
        self.close_scope(order);
    }
}

impl Walk {
    /// Hands over the counts of the frame's walks.
    pub fn end_frame(&mut self, counts: &mut StageCounts) {
        let rendered = std::mem::take(&mut self.rendered);
        counts.add(Stage::Render, rendered);
        counts.add(Stage::Children, std::mem::take(&mut self.parents));
        counts.add(Stage::PostRender, std::mem::take(&mut self.post_rendered));
        // A first frame leaves far more room than later ones need.
        if self.children.capacity() > 4 * rendered + 4096 {
            *self = Self::default();
        }
    }

    #[inline(always)]
    fn render(&mut self, listing: &Listing, slot: NodeSlot, order: &mut Vec<QuadIndex>) {
        self.rendered += 1;
        if let Some([enter, _]) = listing.picture(slot) {
            order.push(enter);
            self.open_scope(order);
        }
        match listing.node_quads(slot) {
            NodeQuads::Flat(span) => match ZKey::of(listing.tree, slot) {
                ZKey::ZERO => order.extend(span.quads()),
                z => self.defer(z, span.quads()),
            },
            NodeQuads::Mesh([opaque, transparent]) => {
                self.defer(ZKey::OPAQUE, [opaque]);
                self.defer(ZKey::TRANSPARENT, [transparent]);
            }
        }
    }

    #[inline]
    fn enter(&mut self, listing: &Listing, parent: NodeSlot, order: &mut Vec<QuadIndex>) -> Level {
        self.parents += 1;
        if let Some([enter, _]) = listing.mask(parent) {
            order.push(enter);
            self.open_scope(order);
        }
        let first = self.children.len();
        listing.children(parent, &mut self.children);
        self.begin_level(listing.tree, parent, first)
    }

    #[inline]
    fn begin_level(&mut self, tree: &Tree, parent: NodeSlot, first: usize) -> Level {
        let children = &mut self.children[first..];
        let is_sorted = parent == NodeSlot::NONE || tree.keeps_arrival_order(parent);
        let is_sorted_after = !is_sorted && children.len() > LARGE_FAMILY;
        if !is_sorted && !is_sorted_after {
            tree.sort_siblings(parent, children, |child| child, &mut self.sort);
        }
        Level { parent, first, next: first, is_sorted_after }
    }

    #[inline]
    fn cut(&mut self, order: &[QuadIndex]) {
        self.cuts.push(Cut { order: order.len() as u32, deferred: self.deferred.len() as u32 });
    }

    /// Moves all that each child of a family gave to that child's turn.
    fn sort_walked(&mut self, tree: &Tree, level: &Level, order: &mut Vec<QuadIndex>) {
        self.cut(order);
        let children = &self.children[level.first..];
        self.turns.clear();
        self.turns.extend(0..children.len() as u32);
        tree.sort_siblings(
            level.parent,
            &mut self.turns,
            |turn| children[turn as usize],
            &mut self.sort,
        );
        let first = self.cuts.len() - children.len() - 1;
        let cuts = &self.cuts[first..];
        rearrange(order, &mut self.unsorted, &self.turns, |turn| cuts[turn].order as usize);
        rearrange(&mut self.deferred, &mut self.unsorted_deferred, &self.turns, |turn| {
            cuts[turn].deferred as usize
        });
        self.cuts.truncate(first);
    }

    #[inline]
    fn post_render(&mut self, listing: &Listing, slot: NodeSlot, order: &mut Vec<QuadIndex>) {
        let mask = listing.mask(slot);
        let picture = listing.picture(slot);
        self.post_rendered += usize::from(mask.or(picture).is_some());
        if let Some([_, leave]) = mask {
            self.leave_scope(leave, ZKey::of(listing.tree, slot), order);
        }
        if let Some([_, leave]) = picture {
            self.leave_scope(leave, ZKey::of_picture(listing.tree, slot), order);
        }
    }

    /// Ends a mask or a picture, which has this key as a whole.
    fn leave_scope(&mut self, leave: QuadIndex, z: ZKey, order: &mut Vec<QuadIndex>) {
        let enter = self.close_scope(order) - 1;
        order.push(leave);
        match z {
            ZKey::ZERO => {}
            z => self.defer(z, order.drain(enter..)),
        }
    }

    fn defer(&mut self, z: ZKey, quads: impl IntoIterator<Item = QuadIndex>) {
        let first = self.deferred_quads.len();
        self.deferred_quads.extend(quads);
        self.deferred.push(Deferred { z, quads: first..self.deferred_quads.len() });
    }

    fn open_scope(&mut self, order: &[QuadIndex]) {
        let deferred = self.deferred.len();
        let deferred_quads = self.deferred_quads.len();
        self.scopes.push(Scope { order: order.len(), deferred, deferred_quads });
    }

    /// Puts what was deferred before and after the rest. Returns where the scope begins.
    fn close_scope(&mut self, order: &mut Vec<QuadIndex>) -> usize {
        let scope = self.scopes.pop().expect("a scope is closed once");
        let deferred = &mut self.deferred[scope.deferred..];
        deferred.sort_by_key(|entry| entry.z);
        let (before, after) =
            deferred.split_at(deferred.partition_point(|entry| entry.z < ZKey::ZERO));
        let quads = |entry: &Deferred| self.deferred_quads[entry.quads.clone()].iter().copied();
        if !before.is_empty() {
            order.splice(scope.order..scope.order, before.iter().flat_map(quads));
        }
        order.extend(after.iter().flat_map(quads));
        self.deferred.truncate(scope.deferred);
        self.deferred_quads.truncate(scope.deferred_quads);
        scope.order
    }
}

/// Puts the pieces at the end of `all` into the order of `turns`. `start` says where each begins.
fn rearrange<T: Clone>(
    all: &mut Vec<T>,
    spare: &mut Vec<T>,
    turns: &[u32],
    start: impl Fn(usize) -> usize,
) {
    let first = start(0);
    if first == all.len() {
        return;
    }
    spare.clear();
    spare.extend(all.drain(first..));
    for turn in turns.iter().map(|turn| *turn as usize) {
        match &spare[start(turn) - first..start(turn + 1) - first] {
            [one] => all.push(one.clone()),
            piece => all.extend_from_slice(piece),
        }
    }
}
