//! How far a light gets in each direction. The directions are all spent on the sector that is in view,
//! so that a far sun's shadows are as sharp as a torch's.

use std::f32::consts::{PI, TAU};
use std::ops::Range;
use std::sync::LazyLock;

use glam::Vec2;
use twinpipe_gfx::{Rect, SHADOW_DIRECTIONS, Sector};

const COUNT: i32 = SHADOW_DIRECTIONS as i32;
/// Past this, neighbouring rays would be closer than a shader can tell apart.
const MOST_HALVINGS: usize = 8;

/// In the coordinates in which the light is at the origin and has a radius of 1.
pub(super) type Edge = [Vec2; 2];

pub(super) struct Rays {
    pub sector: Sector,
    /// How many times a whole turn was halved for its span.
    halvings: usize,
    distances: [f32; SHADOW_DIRECTIONS],
}

fn span_after(halvings: usize) -> f32 {
    TAU / (1 << halvings) as f32
}

impl Rays {
    /// For the part `seen` of a light's disc, and a source of this radius. As that part moves, the
    /// rays keep to one grid of angles, so that shadows do not shimmer.
    pub fn towards(seen: Rect, source: f32) -> Self {
        let corners = seen.corners();
        let middle = seen.center().normalize_or(Vec2::X);
        let gap = Vec2::ZERO.clamp(seen.min, seen.max).length();
        let widest =
            corners.iter().map(|corner| middle.angle_to(*corner).abs()).fold(0.0, f32::max);
        // A penumbra looks past the sector's edges.
        let half_span = if gap > 0.0 { widest + 2.0 * source / gap } else { PI };
        let fits = |halvings: &usize| span_after(*halvings) > 2.01 * half_span;
        let halvings = (0..=MOST_HALVINGS).rfind(fits).unwrap_or(0);
        let span = span_after(halvings);
        let step = span / COUNT as f32;
        let farthest = corners.into_iter().map(Vec2::length).fold(0.0, f32::max);
        let radius = (1.01 * farthest).log2().ceil().exp2().min(1.0);
        let middle = if halvings == 0 { 0.0 } else { (middle.to_angle() / step).round() * step };
        Self {
            sector: Sector { middle, span, radius },
            halvings,
            distances: [radius; SHADOW_DIRECTIONS],
        }
    }

    /// Shortens those that cross an edge which runs counter-clockwise.
    pub fn block(&mut self, edge: Edge) {
        static DIRECTIONS: LazyLock<[[Vec2; SHADOW_DIRECTIONS]; MOST_HALVINGS + 1]> =
            LazyLock::new(|| std::array::from_fn(directions));
        let turn_back = Vec2::from_angle(-self.sector.middle);
        let [from, to] = edge.map(|end| turn_back.rotate(end));
        let twice_area = from.perp_dot(to);
        if !twice_area.is_normal() {
            return;
        }
        let directions = &DIRECTIONS[self.halvings];
        for index in self.between(from, to).into_iter().flatten() {
            let distance = twice_area / directions[index].perp_dot(to - from);
            self.distances[index] = self.distances[index].min(distance.abs());
        }
    }

    /// Neighbouring edges share an end, and so agree on which of them has each ray.
    fn between(&self, from: Vec2, to: Vec2) -> [Range<usize>; 2] {
        let step = self.sector.span / COUNT as f32;
        let [first, end] =
            [from, to].map(|point| (point.to_angle() / step - 0.5).ceil() as i32 + COUNT / 2);
        let whole_turn = COUNT << self.halvings;
        let count = (end - first).rem_euclid(whole_turn);
        // Rounding can swap the ends of an edge that points at the light.
        let count = if count > whole_turn / 2 + 1 { 0 } else { count };
        let index = |ray: i32| ray.clamp(0, COUNT) as usize;
        [first, first - whole_turn].map(|first| index(first)..index(first + count))
    }

    /// The distance to the nearest edge that has blocked any. It is never 0.
    pub fn nearest(&self) -> f32 {
        let least = self.sector.radius / f32::from(u16::MAX);
        self.distances.into_iter().fold(1.0, f32::min).max(least)
    }

    /// As parts of the sector's radius.
    pub fn distances(&self) -> [u16; SHADOW_DIRECTIONS] {
        let scale = f32::from(u16::MAX) / self.sector.radius;
        self.distances.map(|distance| (distance * scale) as u16)
    }
}

/// Those of a sector whose middle is the x axis.
fn directions(halvings: usize) -> [Vec2; SHADOW_DIRECTIONS] {
    let part = |index: usize| (index as f32 + 0.5) / COUNT as f32 - 0.5;
    std::array::from_fn(|index| Vec2::from_angle(part(index) * span_after(halvings)))
}
