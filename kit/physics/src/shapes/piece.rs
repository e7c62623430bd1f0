//! Convex pieces, of which every shape is made.

use glam::{Affine2, Vec2};
use rapier2d::geometry::SharedShape;
use rapier2d::math::Pose;
use rapier2d::parry::shape::{Compound, CompoundFlags};
use twinpipe_content::MapShape;
use twinpipe_gfx::Rect;

use super::Part;
use super::outline::{Around, outline_of};
use super::polygon::{area, convex_parts, corners, without_repeats};
use crate::collider::{ColliderShape, MIN_SIZE, check_points};
use crate::error::{Check, check_vector};
use crate::frame::to_rapier;
use crate::tag::{Role, Solidity};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Rect(Rect),
    /// All within a radius of a line. It is a circle if the ends are one.
    Round([Vec2; 2], f32),
    /// Counter-clockwise.
    Convex(Vec<Vec2>),
    Line([Vec2; 2]),
}

impl Piece {
    /// `None` for a sliver. The points go either way round.
    fn convex(points: &[Vec2]) -> Option<Self> {
        let mut points = corners(points);
        if points.len() < 3 || area(&points).abs() < MIN_SIZE * MIN_SIZE {
            return None;
        }
        let rect = Rect::around(points.iter().copied());
        let is_corner = |point: &Vec2| rect.corners().iter().any(|c| c.distance(*point) < MIN_SIZE);
        if points.len() == 4 && points.iter().all(is_corner) {
            return Some(Self::Rect(rect));
        }
        if area(&points) < 0.0 {
            points.reverse();
        }
        Some(Self::Convex(points))
    }

    fn shape(&self) -> Option<(Pose, SharedShape)> {
        let at = |point: Vec2| Pose::translation(point.x, point.y);
        Some(match self {
            Self::Rect(rect) => {
                let half = rect.size() / 2.0;
                (at(rect.center()), SharedShape::cuboid(half.x, half.y))
            }
            Self::Round([a, b], radius) if a == b => (at(*a), SharedShape::ball(*radius)),
            Self::Round([a, b], radius) => {
                (Pose::IDENTITY, SharedShape::capsule(to_rapier(*a), to_rapier(*b), *radius))
            }
            Self::Convex(points) => {
                let points = points.iter().copied().map(to_rapier).collect();
                (Pose::IDENTITY, SharedShape::convex_polyline_unmodified(points)?)
            }
            Self::Line([a, b]) => {
                (Pose::IDENTITY, SharedShape::segment(to_rapier(*a), to_rapier(*b)))
            }
        })
    }
}

/// One shape of any number of pieces.
pub(crate) fn join(pieces: &[Piece]) -> Option<(Pose, SharedShape)> {
    let mut shapes: Vec<_> = pieces.iter().filter_map(Piece::shape).collect();
    if shapes.len() <= 1 {
        return shapes.pop();
    }
    let compound = Compound::with_flags(shapes, CompoundFlags::FIX_INTERNAL_EDGES, None);
    Some((Pose::IDENTITY, SharedShape::new(compound)))
}

/// One part, or a filling and an outline if there is an `around`.
pub(super) fn parts_of(pieces: &[Piece], solidity: Solidity, around: Option<Around>) -> Vec<Part> {
    let Some((pose, shape)) = join(pieces) else { return Vec::new() };
    let Some(around) = around.filter(|_| solidity != Solidity::Sensor) else {
        return vec![Part { shape, pose, solidity, role: Role::Whole }];
    };
    let outline = outline_of(pieces, around);
    let outline =
        outline.map(|shape| Part { shape, pose: Pose::IDENTITY, solidity, role: Role::Outline });
    [Part { shape, pose, solidity, role: Role::Filling }].into_iter().chain(outline).collect()
}

/// Pieces, by their solidity.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pieces([Vec<Piece>; 3]);

impl Pieces {
    pub fn of(&self, solidity: Solidity) -> &[Piece] {
        &self.0[solidity as usize]
    }

    pub fn parts(&self) -> Vec<Part> {
        let parts = |solidity| {
            let pieces = self.of(solidity);
            // Rapier hides the seams of a polygon itself, but not the joints of a polyline.
            let is_polyline =
                pieces.len() > 1 && pieces.iter().all(|p| matches!(p, Piece::Line(_)));
            parts_of(pieces, solidity, is_polyline.then(Around::default))
        };
        Solidity::ALL.into_iter().flat_map(parts).collect()
    }

    /// Adds a shape that has been checked. A transform that squashes it flat leaves nothing.
    pub fn add_given(&mut self, shape: &ColliderShape, to: &Affine2, solidity: Solidity) -> Check {
        let about_origin = |size: Vec2| Rect::centered(Vec2::ZERO, size);
        let shape = match shape {
            ColliderShape::OfNode => return Err("it has no node to take its shape from".into()),
            ColliderShape::Rect(size) => MapShape::Rect(about_origin(*size)),
            ColliderShape::Circle(r) => MapShape::Ellipse(about_origin(Vec2::splat(2.0 * r))),
            ColliderShape::Capsule(size) => MapShape::Capsule(about_origin(*size)),
            ColliderShape::Polygon(points) => MapShape::Polygon(points.clone()),
            ColliderShape::Polyline(points) => MapShape::Polyline(points.clone()),
        };
        self.add(&shape, to, solidity)
    }

    /// Adds a shape under a transform. Round ones stay round where they can.
    pub fn add(&mut self, shape: &MapShape, to: &Affine2, solidity: Solidity) -> Check {
        match round(shape, to) {
            Some((ends, radius)) => {
                check_points(&ends)?;
                check_vector("its radius", Vec2::splat(radius))?;
                let piece = (radius >= MIN_SIZE).then_some(Piece::Round(ends, radius));
                self.0[solidity as usize].extend(piece);
                Ok(())
            }
            None => self.add_with_corners(shape, to, solidity),
        }
    }

    /// The same, but round shapes become polygons.
    pub fn add_with_corners(
        &mut self,
        shape: &MapShape,
        to: &Affine2,
        solidity: Solidity,
    ) -> Check {
        let mut points = Vec::new();
        shape.outline(&Affine2::IDENTITY, &mut points, &mut |_| {});
        check_points(&points)?;
        let placed = |points: &[Vec2]| {
            let placed: Vec<Vec2> = points.iter().map(|p| to.transform_point2(*p)).collect();
            check_points(&placed).map(|()| placed)
        };
        let pieces = &mut self.0[solidity as usize];
        match shape {
            MapShape::Point => {}
            MapShape::Polyline(_) => {
                if without_repeats(&points).len() < 2 {
                    return Err("its polyline needs two points that differ".into());
                }
                let points = without_repeats(&placed(&points)?);
                pieces.extend(points.windows(2).map(|ends| Piece::Line([ends[0], ends[1]])));
            }
            MapShape::Polygon(_) => {
                for part in convex_parts(&points)? {
                    pieces.extend(Piece::convex(&placed(&part)?));
                }
            }
            _ => pieces.extend(Piece::convex(&placed(&points)?)),
        }
        Ok(())
    }
}

/// The ends and radius of a circle or a capsule that is still one under a transform.
fn round(shape: &MapShape, to: &Affine2) -> Option<([Vec2; 2], f32)> {
    let rect = match shape {
        MapShape::Capsule(rect) => rect,
        MapShape::Ellipse(rect) if (rect.size().x - rect.size().y).abs() < MIN_SIZE => rect,
        _ => return None,
    };
    let [x_axis, y_axis] = [to.matrix2.x_axis, to.matrix2.y_axis];
    let scale = x_axis.length();
    let unevenness = y_axis.distance(x_axis.perp()).min(y_axis.distance(-x_axis.perp()));
    if unevenness > 1e-4 * scale {
        return None;
    }
    let half = rect.size().abs() / 2.0;
    let radius = half.min_element();
    let reach = half - radius;
    let reach = if reach.length() * scale < MIN_SIZE { Vec2::ZERO } else { reach };
    let mut ends = [-reach, reach].map(|end| to.transform_point2(rect.center() + end));
    // In order, so that mirroring a capsule leaves it equal.
    if ends[0].to_array() > ends[1].to_array() {
        ends.reverse();
    }
    Some((ends, radius * scale))
}
