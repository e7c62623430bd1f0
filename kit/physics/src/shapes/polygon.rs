//! Checks an outline, and cuts it into convex ones.

use glam::Vec2;
use rapier2d::parry::shape::TriMesh;
use rapier2d::parry::transformation::hertel_mehlhorn;

use crate::collider::MIN_SIZE;
use crate::frame::{from_rapier, to_rapier};

/// Each side of a closed outline.
pub(super) fn sides(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + Clone {
    (0..points.len()).map(|index| [points[index], points[(index + 1) % points.len()]])
}

/// Positive if it runs counter-clockwise.
pub(super) fn area(points: &[Vec2]) -> f32 {
    sides(points).map(|[a, b]| (a - points[0]).perp_dot(b - points[0])).sum::<f32>() / 2.0
}

/// Leaves out each point that is where the one before it is.
pub(super) fn without_repeats(points: &[Vec2]) -> Vec<Vec2> {
    let mut points = points.to_vec();
    points.dedup_by(|a, b| a.distance(*b) < MIN_SIZE);
    points
}

/// The points of a closed outline at which it turns.
pub(super) fn corners(points: &[Vec2]) -> Vec<Vec2> {
    let mut points = without_repeats(points);
    if points.len() > 1 && points[0].distance(points[points.len() - 1]) < MIN_SIZE {
        points.pop();
    }
    let is_corner = |index: &usize| {
        let [before, after] = sides_at(&points, *index).map(Vec2::normalize_or_zero);
        before.perp_dot(after).abs() > 1e-5 || before.dot(after) < 0.0
    };
    (0..points.len()).filter(is_corner).map(|index| points[index]).collect()
}

fn sides_at(points: &[Vec2], index: usize) -> [Vec2; 2] {
    let count = points.len();
    let point = points[index];
    [point - points[(index + count - 1) % count], points[(index + 1) % count] - point]
}

/// Convex, counter-clockwise outlines that together cover one.
pub(super) fn convex_parts(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>, String> {
    let mut points = corners(points);
    if crosses_itself(&points) {
        return Err("its polygon crosses itself".into());
    }
    if points.len() < 3 || area(&points).abs() < MIN_SIZE * MIN_SIZE {
        return Err("its polygon has no area".into());
    }
    if area(&points) < 0.0 {
        points.reverse();
    }
    let turns_left = |index| {
        let [before, after] = sides_at(&points, index);
        before.perp_dot(after) > 0.0
    };
    if (0..points.len()).all(turns_left) {
        return Ok(vec![points]);
    }
    let mesh = TriMesh::from_polygon(points.into_iter().map(to_rapier).collect());
    let mesh = mesh.ok_or("its polygon touches itself")?;
    let parts = hertel_mehlhorn(mesh.vertices(), mesh.indices());
    Ok(parts.into_iter().map(|part| part.into_iter().map(from_rapier).collect()).collect())
}

fn crosses_itself(points: &[Vec2]) -> bool {
    let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    sides(points).enumerate().any(|(index, one)| {
        sides(points).skip(index + 2).any(|other| straddles(one, other) && straddles(other, one))
    })
}
