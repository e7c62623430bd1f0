//! Finds the nodes whose hit boxes reach into a part of the world.

mod region;

use glam::{Affine2, Mat2, Vec2};
use smallvec::SmallVec;
use twinpipe_gfx::{Rect, flattened};

use crate::NodeId;
use crate::slot::NodeSlot;
use crate::spatial::SpatialIndex;
use crate::tree::{Tree, transform_bounds};

pub(crate) use region::{Parallelogram, Region};

/// The search for the nearest node begins with a circle this large, and widens it by this factor.
const FIRST_RADIUS: f32 = 16.0;
const WIDENING: f32 = 3.0;

/// Which nodes count.
#[derive(Clone, Copy)]
pub(crate) struct Filter {
    pub layers: u32,
    /// The top of a subtree that does not.
    pub except: NodeSlot,
}

pub(crate) struct Search<'a> {
    pub tree: &'a Tree,
    pub index: &'a mut SpatialIndex,
    pub filter: Filter,
}

impl Search<'_> {
    /// By slot, since the index's own order depends on what it was asked before.
    #[inline]
    pub fn within(&mut self, region: Region) -> SmallVec<[NodeId; 16]> {
        let tree = self.tree;
        let mut found = SmallVec::<[NodeId; 16]>::new();
        self.each_near(region.bounds(), |slot, figure| {
            if region.overlaps(&figure) {
                found.push(tree.id(slot));
            }
        });
        found.sort_unstable_by_key(|id| id.slot);
        found
    }

    /// Of equals, that in the lowest slot.
    pub fn nearest(&mut self, point: Vec2, reach: f32) -> Option<NodeId> {
        let mut best: Option<(f32, NodeSlot)> = None;
        let mut radius = FIRST_RADIUS.min(reach);
        loop {
            let area = Region::Circle { center: point, radius }.bounds();
            self.each_near(area, |slot, figure| {
                let found = (figure.distance_squared(point).sqrt(), slot);
                if found.0 <= reach && best.is_none_or(|best| found < best) {
                    best = Some(found);
                }
            });
            radius = match best {
                Some((distance, slot)) if distance <= radius => return Some(self.tree.id(slot)),
                // That one is in a corner of the square, and a nearer one may lie just outside it.
                Some((distance, _)) => distance,
                None if radius >= reach.min(f32::MAX) || self.is_all_in(area) => return None,
                None => (radius * WIDENING).min(reach),
            };
        }
    }

    fn is_all_in(&mut self, area: Rect) -> bool {
        let all = self.index.reach(self.tree, NodeSlot::ROOT);
        all == Rect::NOTHING || area.encloses(all)
    }

    /// Gives at least each node that counts and whose hit box reaches into an area.
    #[inline]
    fn each_near(&mut self, area: Rect, mut found: impl FnMut(NodeSlot, Parallelogram)) {
        let Self { tree, index, filter } = self;
        let mut parents = Parents::new();
        filter.visit(tree, NodeSlot::ROOT, &Affine2::IDENTITY, &mut parents, &mut found);
        while let Some((parent, world)) = parents.pop() {
            index.search_area(tree, parent, area_in(area, &world), |child| {
                filter.visit(tree, child, &world, &mut parents, &mut found);
            });
        }
    }
}

/// The nodes whose children are still to be searched, with their transforms to the world.
type Parents = SmallVec<[(NodeSlot, Affine2); 8]>;

impl Filter {
    #[inline]
    fn admits(self, tree: &Tree, slot: NodeSlot) -> bool {
        slot != self.except && tree.is_visible(slot)
    }

    #[inline(always)]
    fn visit(
        self,
        tree: &Tree,
        slot: NodeSlot,
        parent: &Affine2,
        parents: &mut Parents,
        found: &mut impl FnMut(NodeSlot, Parallelogram),
    ) {
        if !self.admits(tree, slot) {
            return;
        }
        if tree.is_spatial(slot) {
            return self.visit_in_space(tree, slot, found);
        }
        let world = *parent * tree.local(slot);
        self.offer(tree, slot, &world, found);
        if tree.layers_below(slot) & self.layers != 0 && tree.child_count(slot) > 0 {
            parents.push((slot, world));
        }
    }

    /// The index knows nothing of what is under a 3D transform. It counts as it is seen from above.
    #[cold]
    fn visit_in_space(
        self,
        tree: &Tree,
        top: NodeSlot,
        found: &mut impl FnMut(NodeSlot, Parallelogram),
    ) {
        let mut pending = vec![(top, tree.world_matrix(top))];
        while let Some((slot, world)) = pending.pop() {
            self.offer(tree, slot, &flattened(&world), found);
            let children = tree.children_by_arrival(slot).filter(|child| self.admits(tree, *child));
            pending.extend(children.map(|child| (child, world * tree.local_matrix(child))));
        }
    }

    #[inline(always)]
    fn offer(
        self,
        tree: &Tree,
        slot: NodeSlot,
        world: &Affine2,
        found: &mut impl FnMut(NodeSlot, Parallelogram),
    ) {
        if tree.layers(slot) & self.layers != 0 {
            let hit_box = tree.hit_box(slot);
            if hit_box != Rect::NOTHING {
                found(slot, Parallelogram::new(hit_box, world));
            }
        }
    }
}

/// A rectangle round an area of the world, in the coordinates of a node.
#[inline]
fn area_in(area: Rect, world: &Affine2) -> Rect {
    match world.matrix2 == Mat2::IDENTITY && world.translation == Vec2::ZERO {
        true => area,
        false => transform_bounds(area, &world.inverse()),
    }
}
