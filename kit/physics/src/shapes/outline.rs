//! The outline round many pieces, without the sides that lie against or inside another.

use std::ops::Range;

use glam::Vec2;
use rapier2d::geometry::SharedShape;
use rapier2d::parry::shape::{Polyline, PolylineFlags};
use twinpipe_gfx::Rect;

use super::Piece;
use super::polygon::sides;
use crate::frame::to_rapier;

/// Pieces that are closer than this touch.
pub(super) const TOLERANCE: f32 = 1.0 / 64.0;

/// Ends that are closer than this are one point, and a shorter side is none.
const WELD: f32 = 4.0 * TOLERANCE;

/// A side, with what is solid on its left.
type Side = [Vec2; 2];

/// What may hide parts of an outline.
#[derive(Clone, Copy, Default)]
pub(super) struct Around<'a> {
    pub pieces: &'a [Piece],
    /// A narrower gap has no sides. Where one runs to a point just under a floor, bodies on that floor
    /// would catch on them.
    pub crevice: f32,
}

struct Solid {
    corners: Vec<Vec2>,
    bounds: Rect,
}

impl Solid {
    fn of(piece: &Piece) -> Option<Self> {
        let corners = match piece {
            Piece::Rect(rect) => [0, 1, 3, 2].map(|corner| rect.corners()[corner]).to_vec(),
            Piece::Convex(points) => points.clone(),
            Piece::Round(..) | Piece::Line(_) => return None,
        };
        Some(Self { bounds: Rect::around(corners.iter().copied()), corners })
    }

    /// The part of a line that is inside it, from 0 at the line's start to 1 at its end.
    fn covers(&self, [start, end]: Side) -> Option<Range<f32>> {
        let mut inside = 0.0f32..1.0f32;
        for [a, b] in sides(&self.corners) {
            let [from, to] = [start, end].map(|point| (b - a).perp_dot(point - a));
            match (from < 0.0, to < 0.0) {
                (true, true) => return None,
                (true, false) => inside.start = inside.start.max(from / (from - to)),
                (false, true) => inside.end = inside.end.min(from / (from - to)),
                (false, false) => {}
            }
        }
        (inside.start < inside.end).then_some(inside)
    }
}

/// The sides of `own` that neither they nor those `around` hide. They face outwards, so that rapier
/// lets nothing catch on the ends where two meet.
pub(super) fn outline_of(own: &[Piece], around: Around) -> Option<SharedShape> {
    let mut solids: Vec<Solid> = own.iter().filter_map(Solid::of).collect();
    let own_count = solids.len();
    solids.extend(around.pieces.iter().filter_map(Solid::of));

    let mut bare = Vec::new();
    for side in solids[..own_count].iter().flat_map(|solid| sides(&solid.corners)) {
        add_bare_parts(side, &solids, around.crevice, &mut bare);
    }
    for piece in own {
        if let Piece::Line([a, b]) = *piece {
            add_bare_parts([a, b], &solids, around.crevice, &mut bare);
            add_bare_parts([b, a], &solids, around.crevice, &mut bare);
        }
    }
    (!bare.is_empty()).then(|| welded(&bare))
}

fn add_bare_parts([a, b]: Side, solids: &[Solid], crevice: f32, bare: &mut Vec<Side>) {
    let outwards = -(b - a).perp().normalize_or_zero();
    let beside =
        [TOLERANCE, crevice.max(TOLERANCE)].map(|by| [a, b].map(|end| end + outwards * by));
    let bounds = Rect::around(beside.into_iter().flatten()).grown(TOLERANCE);
    let near = solids.iter().filter(|solid| solid.bounds.overlaps(bounds));
    let mut hidden: Vec<Range<f32>> =
        near.flat_map(|solid| beside.map(|line| solid.covers(line))).flatten().collect();
    hidden.sort_by(|one, other| one.start.total_cmp(&other.start));
    hidden.push(1.0..1.0);

    let mut reached = 0.0;
    for part in hidden {
        if (part.start - reached) * a.distance(b) > WELD {
            bare.push([a.lerp(b, reached), a.lerp(b, part.start)]);
        }
        reached = part.end.max(reached);
    }
}

/// Each side shares its end with at most one other, as rapier expects.
fn welded(sides: &[Side]) -> SharedShape {
    let mut points: Vec<Vec2> = sides.iter().map(|[start, _]| *start).collect();
    let mut is_taken = vec![false; sides.len()];
    let mut indices = Vec::new();
    for (index, [start, end]) in sides.iter().enumerate() {
        let follows = |next: &usize| {
            let [next_start, next_end] = sides[*next];
            let turns_back = next_end.distance_squared(*start) < WELD * WELD;
            next_start.distance_squared(*end) < WELD * WELD && !is_taken[*next] && !turns_back
        };
        let next = (0..sides.len()).find(follows);
        match next {
            Some(next) => is_taken[next] = true,
            None => points.push(*end),
        }
        indices.push([index as u32, next.unwrap_or(points.len() - 1) as u32]);
    }
    let points = points.into_iter().map(to_rapier).collect();
    SharedShape::new(Polyline::with_flags(points, Some(indices), PolylineFlags::ORIENTED))
}
