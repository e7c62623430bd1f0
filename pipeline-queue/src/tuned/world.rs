//! Each command's transform within its plane, and its opacity.

use std::ops::Range;

use glam::{Affine2, Mat2, Vec2};
use twinpipe_core::pipeline::{Changes, NodeSlot, Tree};
use twinpipe_gfx::records::{Column, Mirror, Owners, Transforms};
use twinpipe_shared::Delta;

use super::propagation::{Inherited, Propagation};

const MOVED: Changes = Changes::POSITION.union(Changes::DESCENT);
const TURNED: Changes = Changes::BASIS.union(Changes::DESCENT);

#[derive(Default)]
pub(super) struct World {
    origins: Vec<Vec2>,
    bases: Vec<Mat2>,
    /// Whether a node is the root or has a 3D transform.
    begins_plane: Vec<bool>,
    origins_mirror: Mirror,
    bases_mirror: Mirror,
    moves: Propagation,
    fades: Propagation,
}

impl World {
    /// Follows a frame's changes, and returns how many nodes were placed or faded.
    pub fn update(&mut self, owners: &mut Owners, delta: Delta) -> usize {
        let tree = delta.tree;
        tree.fit_column(&mut self.origins, Vec2::ZERO);
        tree.fit_column(&mut self.bases, Mat2::IDENTITY);
        tree.fit_column(&mut self.begins_plane, true);
        delta.each(Changes::ADDED | Changes::ROLE, |slot| {
            self.begins_plane[slot] = slot == NodeSlot::ROOT || tree.is_spatial(slot);
        });
        let slots = tree.slot_count();
        let mut placing = Placing {
            positions: &tree.positions()[..slots],
            linears: &tree.linears()[..slots],
            begins_plane: &self.begins_plane[..slots],
            origins: &mut self.origins[..slots],
            bases: &mut self.bases[..slots],
        };
        self.moves.run(delta, &mut placing);
        self.moves.ranges(MOVED).for_each(|slots| self.origins_mirror.mark::<Vec2>(slots));
        self.moves.ranges(TURNED).for_each(|slots| self.bases_mirror.mark::<Mat2>(slots));

        self.fades.run(delta, &mut Fading { tree, owners });
        delta.each(Changes::COLOR, |slot| {
            owners.set_color(slot.as_owner(), tree.color(slot), owners.opacity(slot.as_owner()));
        });
        self.moves.count.max(self.fades.count)
    }

    /// Whether a node or one of its ancestors moved in this frame.
    #[inline]
    pub fn has_moved(&self, slot: NodeSlot) -> bool {
        !self.moves.of(slot).is_empty()
    }

    /// Takes a node's coordinates to its plane's.
    #[inline]
    pub fn transform(&self, slot: NodeSlot) -> Affine2 {
        Affine2::from_mat2_translation(self.bases[slot], self.origins[slot])
    }

    pub fn transforms(&mut self) -> Transforms<'_> {
        Transforms {
            origins: Column::new(&self.origins, &mut self.origins_mirror),
            bases: Column::new(&self.bases, &mut self.bases_mirror),
        }
    }
}

struct Placing<'a> {
    positions: &'a [Vec2],
    linears: &'a [Mat2],
    begins_plane: &'a [bool],
    origins: &'a mut [Vec2],
    bases: &'a mut [Mat2],
}

impl Inherited for Placing<'_> {
    const CAUSES: Changes = MOVED.union(TURNED);

    #[inline(always)]
    fn update(&mut self, slot: NodeSlot, parent: NodeSlot, changes: Changes) {
        if self.begins_plane[slot] {
            self.origins[slot] = self.positions[slot];
            self.bases[slot] = self.linears[slot];
            return;
        }
        let outer = self.bases[parent];
        if changes.intersects(MOVED) {
            self.origins[slot] = outer * self.positions[slot] + self.origins[parent];
        }
        if changes.intersects(TURNED) {
            self.bases[slot] = outer * self.linears[slot];
        }
    }

    #[inline]
    fn update_siblings(&mut self, slots: Range<usize>, parent: NodeSlot, changes: Changes) -> bool {
        if self.begins_plane[slots.clone()].iter().fold(false, |any, begins| any | begins) {
            return false;
        }
        let basis = self.bases[parent];
        let origin = self.origins[parent];
        if changes.intersects(MOVED) {
            let pairs = self.origins[slots.clone()].iter_mut().zip(&self.positions[slots.clone()]);
            // In scalars, which the compiler can work on four at a time.
            let [a, b, c, d] = basis.to_cols_array();
            pairs.for_each(|(world, own)| {
                *world = Vec2::new(a * own.x + c * own.y, b * own.x + d * own.y) + origin
            });
        }
        if changes.intersects(TURNED) {
            let pairs = self.bases[slots.clone()].iter_mut().zip(&self.linears[slots]);
            pairs.for_each(|(world, own)| *world = basis * *own);
        }
        true
    }
}

struct Fading<'a> {
    tree: &'a Tree,
    owners: &'a mut Owners,
}

impl Inherited for Fading<'_> {
    const CAUSES: Changes = Changes::OPACITY.union(Changes::DESCENT);

    #[inline(always)]
    fn update(&mut self, slot: NodeSlot, parent: NodeSlot, _: Changes) {
        let outer = if parent == NodeSlot::NONE || self.tree.needs_picture(slot) {
            1.0
        } else {
            self.owners.opacity(parent.as_owner())
        };
        self.owners.set_color(
            slot.as_owner(),
            self.tree.color(slot),
            outer * self.tree.drawn_opacity(slot),
        );
    }

    #[inline]
    fn update_siblings(&mut self, slots: Range<usize>, parent: NodeSlot, _: Changes) -> bool {
        let outer = self.owners.opacity(parent.as_owner());
        if outer != 1.0
            && slots.clone().any(|slot| self.tree.needs_picture(NodeSlot::from_index(slot)))
        {
            return false;
        }
        let colors = self.tree.colors(slots.clone()).map(|(color, own)| (color, outer * own));
        self.owners.set_colors(slots, colors);
        true
    }
}
