//! Lays lines over each other, and cuts the plane into triangles that no line crosses.
//!
//! Lyon keeps only the lines that bound a fill, and leaves slivers where two all but meet. The GPU's
//! rounding can turn such a sliver over, onto its neighbours. Here every line is kept, and bends to
//! go through any point that it all but touches.

use std::collections::VecDeque;

use glam::{I64Vec2, IVec4, Vec2};
use twinpipe_core::Error;
use twinpipe_gfx::Rect;

use super::limits::{MAX_SHAPE_TANGLE, MAX_SHAPE_TRIANGLES, within_limit, within_tangle};
use super::triangulation::{Edge, Point, Triangulation, side};

/// How near a line or a point must be to another point to be moved onto it, in pixels.
pub(super) const SNAP: f32 = 1.0 / 128.0;
/// The grid's cells in a pixel.
const CELLS: f32 = 4096.0;
const SNAP_CELLS: i64 = (SNAP * CELLS) as i64;
/// Flipping is quadratic at worst, so a line that crosses more edges than this is halved.
const MOST_CROSSED: usize = 64;
/// How much of a tangle takes as long as one step of a triangulation.
const STEP_COST: u64 = 4;

/// A straight line between two points.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub from: Point,
    pub to: Point,
    /// How much greater four winding numbers are on its left than on its right.
    pub winding: IVec4,
}

/// A triangle, and the winding numbers inside it.
pub(super) struct Face {
    pub corners: [Point; 3],
    pub winding: IVec4,
}

/// What keeps a line from being an edge.
enum Obstacle {
    /// It all but touches this point.
    Point(Point),
    /// It crosses an earlier line.
    Line(Edge),
    /// It crosses too many edges.
    Crowd,
}

pub(super) struct Overlay {
    mesh: Triangulation,
    /// Parts of lines that are not yet edges.
    pending: Vec<Line>,
    crossed: VecDeque<Edge>,
}

impl Overlay {
    /// Also returns the point that each place became. Neighbours in the list should lie near each
    /// other.
    pub fn new(places: &[Vec2]) -> Result<(Self, Vec<Point>), Error> {
        let Rect { min, max } = Rect::around(places.iter().copied());
        let mesh = Triangulation::around(to_grid(min), to_grid(max) + 4 * SNAP_CELLS, places.len());
        let mut this = Self { mesh, pending: Vec::new(), crossed: VecDeque::new() };
        let mut points = vec![0; places.len()];
        // Points that come in order along a curve take many flips. So each round takes a random
        // sample, twice as dense as the last.
        let mut rng = fastrand::Rng::with_seed(0);
        let coarsest = places.len().max(1).ilog2();
        let rounds: Vec<_> =
            places.iter().map(|_| rng.u32(..).leading_zeros().min(coarsest)).collect();
        for round in (0..=coarsest).rev() {
            let mut near = 0;
            for index in (0..places.len()).filter(|index| rounds[*index] >= round) {
                if rounds[index] == round {
                    points[index] = this.mesh.add_point(to_grid(places[index]), near, SNAP_CELLS);
                    this.check()?;
                }
                near = points[index];
            }
        }
        Ok((this, points))
    }

    pub fn point_count(&self) -> usize {
        self.mesh.points.len()
    }

    pub fn place(&self, point: Point) -> Vec2 {
        self.mesh.at(point).as_vec2() / CELLS
    }

    pub fn add(&mut self, line: Line) -> Result<(), Error> {
        self.pending.push(line);
        while let Some(line @ Line { from, to, winding }) = self.pending.pop() {
            if from == to {
                continue;
            }
            match self.trace(line) {
                None => self.mesh.connect(from, to, &mut self.crossed, winding),
                Some(Obstacle::Point(point)) => self.bend(line, point),
                Some(Obstacle::Line(edge)) => self.cross(line, edge),
                Some(Obstacle::Crowd) => {
                    let middle = (self.mesh.at(from) + self.mesh.at(to)) / 2;
                    let middle = self.mesh.add_point(middle, from, 0);
                    self.bend(line, middle);
                }
            }
            self.mesh.steps += 1 + self.crossed.len() as u64;
            self.check()?;
        }
        Ok(())
    }

    /// Gives each triangle, and most of them right after a neighbour.
    pub fn each_face(&self, mut found: impl FnMut(Face)) {
        let mesh = &self.mesh;
        let mut is_seen = vec![false; mesh.edge_count()];
        let mut pending = vec![(Edge::RIM, IVec4::ZERO)];
        while let Some((edge, winding)) = pending.pop() {
            if is_seen[edge.index()] {
                continue;
            }
            let sides = mesh.sides(edge);
            sides.iter().for_each(|side| is_seen[side.index()] = true);
            found(Face { corners: sides.map(|side| mesh.start(side)), winding });
            let mut exits = [sides[1].twin(), sides[2].twin()];
            if mesh.winding(exits[0]).is_none() {
                exits.reverse();
            }
            let beyond = |exit| (exit, winding + mesh.winding(exit).unwrap_or_default());
            pending.extend(exits.into_iter().filter(|exit| !is_seen[exit.index()]).map(beyond));
        }
    }

    fn check(&self) -> Result<(), Error> {
        within_tangle(self.mesh.steps * STEP_COST, MAX_SHAPE_TANGLE)?;
        within_limit("triangles of a shape", 2 * self.point_count(), MAX_SHAPE_TRIANGLES)
    }

    /// Goes along a line and lists the edges that it crosses, as far as the first obstacle.
    fn trace(&mut self, line: Line) -> Option<Obstacle> {
        self.crossed.clear();
        let first = self.mesh.toward(line.from, line.to);
        let is_edge = self.mesh.end(first) == line.to;
        let right = if is_edge { self.mesh.apex(first.twin()) } else { self.mesh.end(first) };
        if let Some(point) = self.touched(line, [right, self.mesh.apex(first)]) {
            return Some(Obstacle::Point(point));
        }
        if is_edge {
            return None;
        }
        let mut edge = self.mesh.next(first);
        while self.crossed.len() < MOST_CROSSED {
            if self.mesh.winding(edge).is_some() {
                return Some(Obstacle::Line(edge));
            }
            self.crossed.push_back(edge);
            let apex = self.mesh.apex(edge.twin());
            if apex == line.to {
                return None;
            }
            if self.touched(line, [apex]).is_some() {
                return Some(Obstacle::Point(apex));
            }
            let [_, right, left] = self.mesh.sides(edge.twin());
            edge = if self.side(line, apex) > 0 { right } else { left };
        }
        Some(Obstacle::Crowd)
    }

    /// Makes a line and a fixed edge that it crosses go through one point.
    fn cross(&mut self, line: Line, edge: Edge) {
        let winding = self.mesh.release(edge).unwrap_or_default();
        let other = Line { from: self.mesh.start(edge), to: self.mesh.end(edge), winding };
        let point = self.touched(other, [line.from, line.to]).unwrap_or_else(|| {
            let before = self.side(line, other.from);
            let share = before as f64 / (before - self.side(line, other.to)) as f64;
            let start = self.mesh.at(other.from);
            let along = (self.mesh.at(other.to) - start).as_dvec2() * share;
            self.mesh.add_point(start + along.round().as_i64vec2(), other.from, 0)
        });
        self.bend(line, point);
        self.bend(other, point);
    }

    fn bend(&mut self, line: Line, through: Point) {
        self.pending.extend([Line { from: through, ..line }, Line { to: through, ..line }]);
    }

    /// One of some points that a line all but touches. It is nearer to both ends than they are to
    /// each other, so bending comes to an end.
    fn touched<const N: usize>(&self, line: Line, points: [Point; N]) -> Option<Point> {
        let ends = [line.from, line.to].map(|end| self.mesh.at(end));
        let length_squared = (ends[1] - ends[0]).as_dvec2().length_squared();
        points.into_iter().find(|point| {
            let [a, b] = ends.map(|end| (end - self.mesh.at(*point)).as_dvec2());
            let area = a.perp_dot(b);
            a.dot(b) < 0.0 && area * area <= length_squared * SNAP_CELLS.pow(2) as f64
        })
    }

    fn side(&self, line: Line, point: Point) -> i128 {
        side(self.mesh.at(line.from), self.mesh.at(line.to), self.mesh.at(point))
    }
}

fn to_grid(at: Vec2) -> I64Vec2 {
    (at * CELLS).round().as_i64vec2()
}
