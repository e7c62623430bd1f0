//! What a node inherits from its ancestors.

use glam::{Affine2, Mat2, Mat4, Vec2, Vec3};
use twinpipe_gfx::records::PlaneIndex;
use twinpipe_gfx::{Appearance, Tint, lift};

use crate::Assembler;
use crate::slot::NodeSlot;
use crate::tree::Tree;

/// Where a node is, and how opaque.
///
/// A node with a 3D transform begins a plane, in which it and its descendants have 2D transforms.
/// That keeps 4×4 matrices out of the 2D path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Its rotation, scale and skew in the plane.
    pub linear: Mat2,
    /// Its position in the plane.
    pub origin: Vec2,
    /// Its own times its ancestors', up to the nearest that is drawn apart; 0 where one of them is hidden.
    pub opacity: f32,
    /// Its index among the [`Planes`].
    pub plane: PlaneIndex,
}

impl Placement {
    /// What the root inherits.
    pub const WORLD: Self =
        Self { linear: Mat2::IDENTITY, origin: Vec2::ZERO, opacity: 1.0, plane: PlaneIndex::WORLD };

    /// The placement of a child in the same plane.
    #[inline]
    pub fn child(&self, tree: &Tree, slot: NodeSlot) -> Self {
        Self { opacity: self.opacity_of(tree, slot), ..self.then(&tree.local(slot)) }
    }

    /// The opacity of a child. A picture is faded as a whole, so inside it opacity starts again.
    #[inline]
    pub fn opacity_of(&self, tree: &Tree, slot: NodeSlot) -> f32 {
        if tree.is_apart(slot) { 1.0 } else { self.opacity * tree.opacity(slot) }
    }

    /// With a transform applied first.
    #[inline]
    pub fn then(&self, local: &Affine2) -> Self {
        Self {
            linear: self.linear * local.matrix2,
            origin: self.locate(local.translation),
            ..*self
        }
    }

    /// A point of the node's coordinates in the plane's.
    #[inline]
    pub fn locate(&self, point: Vec2) -> Vec2 {
        self.linear * point + self.origin
    }

    /// Takes the node's coordinates to the plane's.
    #[inline]
    pub fn world(&self) -> Affine2 {
        Affine2::from_mat2_translation(self.linear, self.origin)
    }

    /// The same, with the plane's measured from another origin.
    #[inline]
    pub fn world_from(&self, origin: Vec2) -> Affine2 {
        Affine2::from_mat2_translation(self.linear, self.origin - origin)
    }

    /// Where its vertices are measured from, so that they stay exact in a view with this
    /// [origin](twinpipe_gfx::ViewSetup::origin). [`Planes::measured_from`] takes them back.
    #[inline]
    pub fn vertex_origin(&self, view_origin: Vec2) -> Vec2 {
        if self.plane == PlaneIndex::WORLD { view_origin } else { Vec2::ZERO }
    }

    /// The node's colour at this opacity.
    #[inline]
    pub fn tint(&self, tree: &Tree, slot: NodeSlot) -> Tint {
        tree.color(slot).tint(self.opacity)
    }

    /// What the node adds to its drawable's geometry, the [shift](Assembler::shift) included.
    #[inline]
    pub fn appearance(&self, tree: &Tree, slot: NodeSlot) -> Appearance {
        let origin = self.locate(tree.drawable(slot).shift());
        let world = Affine2::from_mat2_translation(self.linear, origin);
        Appearance { world, tint: self.tint(tree, slot), shading: tree.shading(slot) }
    }
}

/// The planes that nodes with 3D transforms begin.
#[derive(Default)]
pub struct Planes(Vec<Mat4>);

impl Planes {
    /// Leaves only the world's.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Takes a plane's coordinates to the world's; `None` for the world's own.
    #[inline]
    pub fn get(&self, plane: PlaneIndex) -> Option<&Mat4> {
        self.0.get(plane.index().wrapping_sub(1))
    }

    /// As [`get`](Self::get), for vertices that are measured from their
    /// [`vertex_origin`](Placement::vertex_origin).
    pub fn measured_from(&self, plane: PlaneIndex, view_origin: Vec2) -> Option<Mat4> {
        let moved = || Mat4::from_translation(view_origin.extend(0.0));
        self.get(plane).copied().or_else(|| (view_origin != Vec2::ZERO).then(moved))
    }

    /// Adds the plane that a node begins. Returns what the node inherits in it.
    pub fn open(&mut self, parent: &Placement, tree: &Tree, slot: NodeSlot) -> Placement {
        let outer = *self.get(parent.plane).unwrap_or(&Mat4::IDENTITY);
        self.0.push(outer * lift(&parent.world()) * tree.lift(slot));
        let plane = PlaneIndex::from_index(self.0.len());
        Placement { opacity: parent.opacity, plane, ..Placement::WORLD }
    }

    /// A node's origin in the world.
    pub fn world_origin(&self, placement: &Placement) -> Vec3 {
        let origin = placement.origin.extend(0.0);
        self.get(placement.plane).map_or(origin, |plane| plane.transform_point3(origin))
    }
}
