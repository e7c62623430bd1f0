//! The order of quads comes from a walk through the tree.

use std::ops::Range;

use twinpipe_core::pipeline::{Content, Listing, NO_SLOT, Orderer, ZKey};
use twinpipe_gfx::records::QuadIndex;

use crate::chain::{Stage, StageCounts};

/// Runs `RENDER`, `CHILDREN` and `POST_RENDER` on subtrees. What has a `global_z`, and meshes, are
/// set aside until the end of the walk or of their mask.
#[derive(Default)]
pub(super) struct Walk {
    /// The children of every node that the walk is inside, one family after another.
    children: Vec<u32>,
    /// Those of each family that are still to come.
    levels: Vec<Level>,
    /// The masks that the walk is inside.
    scopes: Vec<Scope>,
    aside: Vec<Aside>,
    aside_quads: Vec<QuadIndex>,
    rendered: usize,
    branches: usize,
    masks: usize,
}

struct Level {
    parent: u32,
    first: usize,
    next: usize,
}

/// Where it begins among the ordered quads, and among what is set aside.
#[derive(Clone, Copy)]
struct Scope {
    order: usize,
    aside: usize,
    aside_quads: usize,
}

struct Aside {
    z: ZKey,
    quads: Range<usize>,
}

impl Orderer for Walk {
    fn order(&mut self, listing: &Listing, tops: &[u32], order: &mut Vec<QuadIndex>) {
        let Some(first) = tops.first() else { return };
        let tree = listing.tree;
        self.children.extend(tops);
        if tops.len() > 1 {
            tree.sort_siblings(tree.parent(*first), &mut self.children);
        }
        self.open_scope(order);
        let mut level = Level { parent: NO_SLOT, first: 0, next: 0 };
        loop {
            while let Some(&slot) = self.children.get(level.next) {
                level.next += 1;
                self.render(listing, slot, order);
                if tree.child_count(slot) > 0 || tree.is_mask(slot) {
                    let inner = self.enter(listing, slot, order);
                    self.levels.push(std::mem::replace(&mut level, inner));
                }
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
        // A first frame leaves far more room than later ones need.
        if self.children.capacity() > 4 * self.rendered + 4096 {
            self.children = Vec::new();
            self.aside = Vec::new();
            self.aside_quads = Vec::new();
        }
        counts.add(Stage::Render, std::mem::take(&mut self.rendered));
        counts.add(Stage::Children, std::mem::take(&mut self.branches));
        counts.add(Stage::PostRender, std::mem::take(&mut self.masks));
    }

    #[inline]
    fn render(&mut self, listing: &Listing, slot: u32, order: &mut Vec<QuadIndex>) {
        self.rendered += 1;
        match listing.content(slot) {
            Content::Flat(span) => match ZKey::of(listing.tree, slot) {
                ZKey::ZERO => order.extend(span.quads()),
                z => self.set_aside(z, span.quads()),
            },
            Content::Mesh([opaque, transparent]) => {
                self.set_aside(ZKey::OPAQUE, [opaque]);
                self.set_aside(ZKey::TRANSPARENT, [transparent]);
            }
        }
    }

    #[inline]
    fn enter(&mut self, listing: &Listing, parent: u32, order: &mut Vec<QuadIndex>) -> Level {
        self.branches += 1;
        if let Some([enter, _]) = listing.mask(parent) {
            order.push(enter);
            self.open_scope(order);
        }
        let first = self.children.len();
        listing.children(parent, &mut self.children);
        listing.tree.sort_siblings(parent, &mut self.children[first..]);
        Level { parent, first, next: first }
    }

    #[inline]
    fn post_render(&mut self, listing: &Listing, slot: u32, order: &mut Vec<QuadIndex>) {
        let Some([_, leave]) = listing.mask(slot) else { return };
        self.masks += 1;
        let enter = self.close_scope(order) - 1;
        order.push(leave);
        match ZKey::of(listing.tree, slot) {
            ZKey::ZERO => {}
            z => self.set_aside(z, order.drain(enter..)),
        }
    }

    fn set_aside(&mut self, z: ZKey, quads: impl IntoIterator<Item = QuadIndex>) {
        let first = self.aside_quads.len();
        self.aside_quads.extend(quads);
        let end = self.aside_quads.len();
        let scope = self.scopes.last().map_or(0, |scope| scope.aside);
        match self.aside[scope..].last_mut() {
            Some(last) if last.z == z => last.quads.end = end,
            _ => self.aside.push(Aside { z, quads: first..end }),
        }
    }

    fn open_scope(&mut self, order: &[QuadIndex]) {
        let (aside, aside_quads) = (self.aside.len(), self.aside_quads.len());
        self.scopes.push(Scope { order: order.len(), aside, aside_quads });
    }

    /// Puts what was set aside before and after the rest. Returns where the scope begins.
    fn close_scope(&mut self, order: &mut Vec<QuadIndex>) -> usize {
        let scope = self.scopes.pop().expect("a scope is closed once");
        let aside = &mut self.aside[scope.aside..];
        aside.sort_by_key(|entry| entry.z);
        let (before, after) = aside.split_at(aside.partition_point(|entry| entry.z < ZKey::ZERO));
        let quads = |entry: &Aside| self.aside_quads[entry.quads.clone()].iter().copied();
        if !before.is_empty() {
            order.splice(scope.order..scope.order, before.iter().flat_map(quads));
        }
        order.extend(after.iter().flat_map(quads));
        self.aside.truncate(scope.aside);
        self.aside_quads.truncate(scope.aside_quads);
        scope.order
    }
}
