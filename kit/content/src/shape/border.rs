//! Measures how much room there is beside a region's border.

use std::ops::ControlFlow;

use glam::Vec2;
use twinpipe_gfx::Rect;

use super::box_tree::BoxTree;
use super::flatten::{WELD, distance_to_line};
use super::region::{Ring, ring_pairs};

/// The edges of a region.
pub(super) struct Border {
    edges: Vec<(Vec2, Vec2)>,
    tree: BoxTree,
}

/// A disc that grows from a point of the border, and keeps touching the edges there.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// The index of an edge that the point is on.
    pub edge: usize,
    pub from: Vec2,
    /// How far its centre moves for each pixel of radius.
    pub heading: Vec2,
    /// 1 inside the region, and -1 outside.
    pub side: f32,
}

/// How far a [`Probe`] got.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub radius: f32,
    /// From 0 if what stopped it lies alongside, as at a shallow corner, to 1 if it lies opposite.
    pub opposition: f32,
}

impl Border {
    /// Where more edges than this crowd round a point, its nearest in the ring stand for them all.
    const MOST_VISITS: usize = 256;

    pub fn new(rings: &[Ring]) -> Self {
        let edges: Vec<_> = rings.iter().flat_map(|ring| ring_pairs(ring)).collect();
        let boxes = edges.iter().map(|&(a, b)| Rect::around([a, b]));
        Self { tree: BoxTree::new(boxes, Self::MOST_VISITS), edges }
    }

    /// Grows a probe until it meets another edge, or has all of `room`.
    pub fn room(&self, probe: Probe, mut room: Room) -> Room {
        self.tree.visit(self.tree.others(probe.edge), probe.swept(room.radius), |edge| {
            room = probe.meet(self.edges[edge]).map_or(room, |met| room.tighter(met));
            ControlFlow::Continue(())
        });
        room
    }

    /// How far a point is from the border, or `limit` if that is less.
    pub fn distance(&self, point: Vec2, limit: f32) -> f32 {
        let mut nearest = limit;
        self.tree.visit([BoxTree::ROOT], Rect::centered(point, Vec2::splat(2.0 * limit)), |edge| {
            let (a, b) = self.edges[edge];
            nearest = nearest.min(distance_to_line(point, a, b));
            ControlFlow::Continue(())
        });
        nearest
    }
}

impl Room {
    /// Of edges that are met all but at once, as in a small disc, the one most opposite counts.
    fn tighter(self, other: Self) -> Self {
        let [near, far] = if self.radius <= other.radius { [self, other] } else { [other, self] };
        let is_tie = far.radius - near.radius < 0.02;
        Self { opposition: near.opposition.max(if is_tie { far.opposition } else { 0.0 }), ..near }
    }
}

impl Probe {
    fn swept(self, radius: f32) -> Rect {
        let disc = Rect::centered(self.from + self.heading * radius, Vec2::splat(2.0 * radius));
        disc.union(Rect::around([self.from]))
    }

    /// Where it first touches an edge that does not end at its own point.
    fn meet(self, (a, b): (Vec2, Vec2)) -> Option<Room> {
        if a == self.from || b == self.from {
            return None;
        }
        let (a, b) = (a - self.from, b - self.from);
        let (along, length) = (b - a).normalize_and_length();
        let normal = along.perp() * self.side;
        let gap = -a.dot(normal);
        let closing = 1.0 - self.heading.dot(normal);
        let radius = gap.max(0.0) / closing;
        let foot = (self.heading * radius - a).dot(along);
        if gap > -WELD && closing > 0.01 && (0.0..=length).contains(&foot) {
            return Some(self.stopped(radius, normal));
        }
        [a, b].into_iter().filter_map(|end| self.meet_point(end)).reduce(Room::tighter)
    }

    /// Solves `|heading · radius - point| = radius`.
    fn meet_point(self, point: Vec2) -> Option<Room> {
        let ahead = self.heading.dot(point);
        let squared = point.length_squared();
        let root = (ahead * ahead - (self.heading.length_squared() - 1.0) * squared).sqrt();
        let radius = squared / (ahead + root);
        (ahead > 0.0 && radius > 0.0)
            .then(|| self.stopped(radius, (self.heading * radius - point) / radius))
    }

    /// `push` is the direction from what it touches to its centre.
    fn stopped(self, radius: f32, push: Vec2) -> Room {
        // Fully opposed from 135° on: that is how the corner of a thin bar sees the far side.
        let opposition = (1.0 - self.heading.normalize_or_zero().dot(push)) / 1.7;
        Room { radius, opposition: opposition.clamp(0.0, 1.0) }
    }
}
