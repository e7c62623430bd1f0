//! Nodes' transforms, split into the rigid part that rapier moves and the rest.

use glam::{Mat2, Vec2};
use rapier2d::math::{Pose, Vector};
use twinpipe_core::{NodeId, NodeRef};

use crate::error::{Check, MAX_PHYSICS_VALUE, check_range, check_vector};

/// Rapier has another version of glam.
#[inline]
pub(crate) fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

#[inline]
pub(crate) fn from_rapier(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// A vector's direction, or zero. Unlike `normalize`, it is exact along an axis.
pub(crate) fn direction_of(vector: Vec2) -> Vec2 {
    Some(vector / vector.length()).filter(|unit| unit.is_finite()).unwrap_or_default()
}

/// The properties that place a node in its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Local {
    pub position: Vec2,
    pub rotation: f32,
    pub scale: Vec2,
}

impl Local {
    #[inline]
    pub fn of(node: NodeRef) -> Self {
        Self { position: node.position(), rotation: node.rotation(), scale: node.scale() }
    }

    #[inline]
    fn bits(&self) -> [u32; 5] {
        let Self { position, rotation, scale } = *self;
        [position.x, position.y, rotation, scale.x, scale.y].map(f32::to_bits)
    }
}

impl PartialEq for Local {
    /// By bits, so that a NaN is a change only once.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

/// A transform that stretches, then turns, then moves.
///
/// Mirroring is part of the stretch, so a flipped node's body does not turn over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub position: Vec2,
    /// In degrees.
    pub rotation: f32,
    pub stretch: Mat2,
}

impl Frame {
    pub const IDENTITY: Self =
        Self { position: Vec2::ZERO, rotation: 0.0, stretch: Mat2::IDENTITY };

    /// Takes the coordinates of a node's parent to the world's.
    pub fn above(node: NodeRef) -> Self {
        Self::IDENTITY.through(node.lineage().skip(1))
    }

    /// Takes a node's coordinates to those of the body of `owner`, whose stretch this is.
    pub fn within(node: NodeRef, owner: NodeId, stretch: Mat2) -> Self {
        let below = node.lineage().take_while(|above| above.id() != owner);
        Self { stretch, ..Self::IDENTITY }.through(below)
    }

    /// `lineage` runs upwards, and ends with a child of the node whose frame this is.
    fn through<'a>(self, lineage: impl Iterator<Item = NodeRef<'a>>) -> Self {
        let locals: Vec<Local> = lineage.map(Local::of).collect();
        locals.iter().rev().fold(self, |frame, local| frame.then(local))
    }

    /// The frame of a child.
    pub fn then(&self, local: &Local) -> Self {
        let rotation = self.handedness() * local.rotation;
        let [x_axis, y_axis] = [self.stretch.x_axis, self.stretch.y_axis];
        let is_even = x_axis.y == 0.0 && y_axis.x == 0.0 && x_axis.x.abs() == y_axis.y.abs();
        // An even stretch is kept exactly, or every turn would look like a new shape.
        let stretch = match is_even || rotation == 0.0 {
            true => self.stretch,
            false => turn(-rotation) * self.stretch * turn(local.rotation),
        };
        Self {
            position: self.position + self.linear() * local.position,
            rotation: self.rotation + rotation,
            stretch: stretch * Mat2::from_diagonal(local.scale),
        }
    }

    pub fn linear(&self) -> Mat2 {
        turn(self.rotation) * self.stretch
    }

    /// -1 if it mirrors, and otherwise 1.
    #[inline]
    pub fn handedness(&self) -> f32 {
        if self.stretch.determinant() < 0.0 { -1.0 } else { 1.0 }
    }

    pub fn pose(&self) -> Pose {
        Pose::new(to_rapier(self.position), self.rotation.to_radians())
    }

    pub fn check(&self) -> Check {
        check_vector("its position", self.position)?;
        check_range("its rotation", self.rotation, f32::MIN, f32::MAX)?;
        let most = MAX_PHYSICS_VALUE.sqrt().floor();
        let stretch = self.stretch.to_cols_array();
        stretch.into_iter().try_for_each(|scale| check_range("its scale", scale, -most, most))
    }
}

fn turn(degrees: f32) -> Mat2 {
    if degrees == 0.0 { Mat2::IDENTITY } else { Mat2::from_angle(degrees.to_radians()) }
}
