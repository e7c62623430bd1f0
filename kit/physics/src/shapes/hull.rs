//! Convex shapes as points and a radius, between which distances and normals are exact.
//!
//! Rapier's own sweeps iterate, and their normals waver by enough to stall or shake a character.

use glam::Vec2;
use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::shape::{Shape, TypedShape};
use twinpipe_gfx::Rect;

use super::polygon::sides;
use crate::frame::{direction_of, from_rapier};

/// All that is within a radius of a point, a line or a counter-clockwise polygon.
#[derive(Clone, Debug)]
pub(crate) struct Hull {
    pub points: Vec<Vec2>,
    pub radius: f32,
}

/// How far one hull is from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative where they overlap.
    pub distance: f32,
    /// The way in which the first gets away soonest.
    pub normal: Vec2,
}

impl Hull {
    /// Each side, with its outward normal. A line has two.
    pub fn faces(&self) -> impl Iterator<Item = ([Vec2; 2], Vec2)> {
        let faces = sides(&self.points).map(|[a, b]| ([a, b], direction_of((a - b).perp())));
        faces.filter(|(_, normal)| *normal != Vec2::ZERO)
    }

    /// The same with its outline moved inwards, unless it is too thin for that.
    pub fn shrunk(self, by: f32) -> Self {
        if self.radius > by {
            return Self { radius: self.radius - by, ..self };
        }
        let normals: Vec<Vec2> = self.faces().map(|(_, normal)| normal).collect();
        let size = Rect::around(self.points.iter().copied()).size();
        if normals.len() < 3 || normals.len() < self.points.len() || size.min_element() < 4.0 * by {
            return self;
        }
        let before = normals.iter().cycle().skip(normals.len() - 1);
        let mitres = before.zip(&normals).map(|(a, b)| (*a + *b) / (1.0 + a.dot(*b)).max(0.01));
        let points = self.points.iter().zip(mitres).map(|(point, mitre)| *point - mitre * by);
        Self { points: points.collect(), ..self }
    }

    /// From `other`, once it has been moved by `offset`.
    pub fn gap(&self, offset: Vec2, other: &Self) -> Gap {
        let from_other = self.widest_gap(offset, other);
        let from_self = other.widest_gap(-offset, self).reversed();
        let mut gap = if from_self.distance > from_other.distance { from_self } else { from_other };
        if gap.distance >= 0.0 || gap.distance == f32::MIN {
            let one = self.nearest(offset, other);
            let another = other.nearest(-offset, self).reversed();
            let nearest = if another.distance < one.distance { another } else { one };
            // Unless corners are nearest, a face's normal is the more exact.
            if nearest.distance > gap.distance + 1e-4 {
                gap = nearest;
            }
        }
        Gap { distance: gap.distance - self.radius - other.radius, ..gap }
    }

    /// Of the gaps between its points and the planes of the faces of `other`.
    fn widest_gap(&self, offset: Vec2, other: &Self) -> Gap {
        let mut widest = Gap { distance: f32::MIN, normal: Vec2::Y };
        for ([start, _], normal) in other.faces() {
            let heights = self.points.iter().map(|point| (*point + offset - start).dot(normal));
            let distance = heights.fold(f32::MAX, f32::min);
            if distance > widest.distance {
                widest = Gap { distance, normal };
            }
        }
        widest
    }

    /// Of the gaps between its points and the sides of `other`.
    fn nearest(&self, offset: Vec2, other: &Self) -> Gap {
        let mut least = Vec2::splat(1e18);
        for [a, b] in sides(&other.points) {
            let side = b - a;
            for point in &self.points {
                let from_start = *point + offset - a;
                let along = from_start.dot(side) / side.length_squared().max(1e-12);
                let away = from_start - side * along.clamp(0.0, 1.0);
                if away.length_squared() < least.length_squared() {
                    least = away;
                }
            }
        }
        Gap { distance: least.length(), normal: least.normalize_or(Vec2::Y) }
    }
}

impl Gap {
    fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }
}

/// Gives the hulls of a shape at a pose, but may leave out those outside `area`.
pub(crate) fn each_hull(shape: &dyn Shape, pose: &Pose, area: &Aabb, emit: &mut dyn FnMut(Hull)) {
    let mut give = |points: &[Vector], radius| {
        let points = points.iter().map(|point| from_rapier(pose.transform_point(*point)));
        emit(Hull { points: points.collect(), radius });
    };
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => give(&[Vector::ZERO], ball.radius),
        TypedShape::Capsule(capsule) => {
            give(&[capsule.segment.a, capsule.segment.b], capsule.radius)
        }
        TypedShape::Segment(segment) => give(&[segment.a, segment.b], 0.0),
        TypedShape::ConvexPolygon(polygon) => give(polygon.points(), 0.0),
        TypedShape::Cuboid(cuboid) => {
            let signs = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
            give(&signs.map(|sign| cuboid.half_extents * Vector::from(sign)), 0.0)
        }
        TypedShape::Polyline(line) => {
            for index in line.bvh().intersect_aabb(&area.transform_by(&pose.inverse())) {
                let segment = line.segment(index);
                give(&[segment.a, segment.b], 0.0);
            }
        }
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&area.transform_by(&pose.inverse())) {
                let (within, part) = &compound.shapes()[index as usize];
                each_hull(&**part, &(pose * within), area, emit);
            }
        }
        // No collider has another shape.
        _ => {}
    }
}
