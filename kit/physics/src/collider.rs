//! What a node touches others with.

use glam::Vec2;

use crate::error::{Check, MAX_PHYSICS_VALUE, check_amount, check_range, check_vector};

/// The most points that a polygon or a polyline may have.
pub const MAX_COLLIDER_POINTS: usize = 4096;

/// The least width, height or radius.
pub(crate) const MIN_SIZE: f32 = 0.001;

/// The shape of a [`Collider`], in its node's coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ColliderShape {
    /// What the node shows: a tile layer's collision shapes, a map object's shape, a tile object's
    /// collision shapes, or else the node's box. It follows changes to those.
    #[default]
    OfNode,
    /// A rectangle of this size, about the origin.
    Rect(Vec2),
    /// A circle of this radius, about the origin.
    Circle(f32),
    /// A box of this size whose shorter sides are half circles, about the origin.
    Capsule(Vec2),
    /// A closed outline, either way round. It may be concave, but may not cross itself.
    Polygon(Vec<Vec2>),
    /// An open line, which has no inside and no mass.
    Polyline(Vec<Vec2>),
}

impl ColliderShape {
    pub(crate) fn check(&self) -> Check {
        let check_size = |what, size| check_range(what, size, MIN_SIZE, MAX_PHYSICS_VALUE);
        match self {
            Self::OfNode => Ok(()),
            Self::Rect(size) | Self::Capsule(size) => {
                check_size("its width", size.x)?;
                check_size("its height", size.y)
            }
            Self::Circle(radius) => check_size("its radius", *radius),
            Self::Polygon(points) | Self::Polyline(points) => check_points(points),
        }
    }
}

pub(crate) fn check_points(points: &[Vec2]) -> Check {
    if points.len() > MAX_COLLIDER_POINTS {
        let count = points.len();
        return Err(format!("it has {count} points, and may have {MAX_COLLIDER_POINTS}"));
    }
    points.iter().try_for_each(|point| check_vector("a point's coordinate", *point))
}

/// Gives the node that it is attached to a shape. It belongs to the [`Body`](crate::Body) or
/// [`Character`](crate::Character) on that node or its nearest ancestor, and with none is fixed
/// scenery.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// Its shape, which the node's scale stretches and mirrors.
    pub shape: ColliderShape,
    /// Moves the shape within the node.
    pub offset: Vec2,
    /// From 0, which is ice. Two colliders use the mean of theirs.
    pub friction: f32,
    /// How much speed a bounce keeps, from 0 to 1. Two colliders use the greater of theirs.
    pub restitution: f32,
    /// The mass of a square unit.
    pub density: f32,
    /// Whether it only reports what overlaps it. A sensor stops nothing and has no mass.
    pub sensor: bool,
    /// Whether it stops only what comes down on it.
    pub one_way: bool,
    /// A bit for each group that it is in. At first it is in group 1 alone.
    pub groups: u32,
    /// The groups that it meets, at first all. Two colliders meet if each names a group of the other.
    pub collides_with: u32,
}

impl Default for Collider {
    fn default() -> Self {
        Self::of_node()
    }
}

impl Collider {
    /// One of any shape.
    pub const fn new(shape: ColliderShape) -> Self {
        Self {
            shape,
            offset: Vec2::ZERO,
            friction: 0.5,
            restitution: 0.0,
            density: 1.0,
            sensor: false,
            one_way: false,
            groups: 1,
            collides_with: u32::MAX,
        }
    }

    /// One that takes its shape from its node: see [`ColliderShape::OfNode`].
    pub const fn of_node() -> Self {
        Self::new(ColliderShape::OfNode)
    }

    /// A rectangle about the node's origin.
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Self::new(ColliderShape::Rect(size.into()))
    }

    /// A circle about the node's origin.
    pub const fn circle(radius: f32) -> Self {
        Self::new(ColliderShape::Circle(radius))
    }

    /// A box about the node's origin whose shorter sides are half circles.
    pub fn capsule(size: impl Into<Vec2>) -> Self {
        Self::new(ColliderShape::Capsule(size.into()))
    }

    /// A closed outline, which may be concave.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(ColliderShape::Polygon(points.into_iter().map(Into::into).collect()))
    }

    /// An open line.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(ColliderShape::Polyline(points.into_iter().map(Into::into).collect()))
    }

    crate::setters! {
        offset: impl Into<Vec2>,
        friction: f32,
        restitution: f32,
        density: f32,
        sensor: bool,
        one_way: bool,
        groups: u32,
        collides_with: u32,
    }

    /// Says which of its numbers is out of range.
    pub fn check(&self) -> Result<(), String> {
        self.shape.check()?;
        check_vector("its offset", self.offset)?;
        check_amount("its friction", self.friction)?;
        check_range("its restitution", self.restitution, 0.0, 1.0)?;
        check_amount("its density", self.density)
    }
}
