//! A constrained Delaunay triangulation of points on a grid, whose tests of side are exact.

use std::collections::VecDeque;

use glam::{I64Vec2, IVec4};

/// The index of a point.
pub(super) type Point = u32;

/// One direction of an edge. It runs counter-clockwise round the triangle on its left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edge(u32);

impl Edge {
    /// The first side of the triangle that holds all points.
    pub const RIM: Self = Self(0);

    pub fn twin(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Link {
    start: Point,
    next: Edge,
}

/// Twice the area of a triangle: positive if `point` is to the left of the line.
pub(super) fn side(from: I64Vec2, to: I64Vec2, point: I64Vec2) -> i128 {
    let line = to - from;
    let offset = point - from;
    i128::from(line.x) * i128::from(offset.y) - i128::from(line.y) * i128::from(offset.x)
}

pub(super) struct Triangulation {
    pub points: Vec<I64Vec2>,
    /// How much work it has taken, in edges crossed and flipped.
    pub steps: u64,
    /// An edge that starts at each point.
    leaving: Vec<Edge>,
    links: Vec<Link>,
    /// For each pair of twins that is fixed, the winding of the even one.
    windings: Vec<Option<IVec4>>,
    /// Edges that may need a flip.
    suspects: Vec<Edge>,
    /// A walk that always turns the same way can go round for ever among fixed edges.
    rng: fastrand::Rng,
}

impl Triangulation {
    /// One triangle, well clear of a box, with room for some points.
    pub fn around(min: I64Vec2, max: I64Vec2, points: usize) -> Self {
        let size = (max - min).max_element();
        let corners = [[-1, -1], [5, -1], [-1, 5]].map(|at| min + I64Vec2::from(at) * size);
        let mut this = Self {
            points: Vec::with_capacity(points + 3),
            steps: 0,
            leaving: Vec::with_capacity(points + 3),
            links: Vec::with_capacity(6 * points + 6),
            windings: Vec::with_capacity(3 * points + 3),
            suspects: Vec::new(),
            rng: fastrand::Rng::with_seed(0),
        };
        let [a, b, c] = [0, 1, 2].map(|start| this.add_edge(start, (start + 1) % 3));
        this.points.extend(corners);
        this.leaving.extend([a, b, c]);
        this.link([a, b, c]);
        this.link([c, b, a].map(Edge::twin));
        this.windings.fill(Some(IVec4::ZERO));
        this
    }

    pub fn edge_count(&self) -> usize {
        self.links.len()
    }

    pub fn at(&self, point: Point) -> I64Vec2 {
        self.points[point as usize]
    }

    pub fn start(&self, edge: Edge) -> Point {
        self.links[edge.index()].start
    }

    pub fn end(&self, edge: Edge) -> Point {
        self.start(edge.twin())
    }

    /// The third corner of the triangle on its left.
    pub fn apex(&self, edge: Edge) -> Point {
        self.end(self.next(edge))
    }

    pub fn next(&self, edge: Edge) -> Edge {
        self.links[edge.index()].next
    }

    /// The sides of the triangle on its left, itself first.
    pub fn sides(&self, edge: Edge) -> [Edge; 3] {
        let next = self.next(edge);
        [edge, next, self.next(next)]
    }

    /// If it is fixed, how much greater four winding numbers are on its left than on its right.
    pub fn winding(&self, edge: Edge) -> Option<IVec4> {
        let winding = self.windings[edge.index() / 2]?;
        Some(if edge.0.is_multiple_of(2) { winding } else { -winding })
    }

    /// Keeps an edge from being flipped, and adds to its winding.
    pub fn fix(&mut self, edge: Edge, winding: IVec4) {
        let sum = self.windings[edge.index() / 2].get_or_insert_default();
        *sum += if edge.0.is_multiple_of(2) { winding } else { -winding };
    }

    /// Lets an edge be flipped again, and returns the winding that it had.
    pub fn release(&mut self, edge: Edge) -> Option<IVec4> {
        let winding = self.winding(edge);
        self.windings[edge.index() / 2] = None;
        winding
    }

    /// The edge from a point in whose triangle, or along which, the way to another begins.
    pub fn toward(&self, from: Point, to: Point) -> Edge {
        let is_behind = |edge| self.side(edge, self.at(to)) >= 0;
        let mut edge = self.leaving[from as usize];
        let mut was_behind = is_behind(edge);
        loop {
            let turned = self.sides(edge)[2].twin();
            match is_behind(turned) {
                false if was_behind => return edge,
                behind => was_behind = behind,
            }
            edge = turned;
        }
    }

    /// Adds a point, unless a corner of its triangle is within `weld` of it. The search for that
    /// triangle begins at `near`.
    pub fn add_point(&mut self, at: I64Vec2, near: Point, weld: i64) -> Point {
        let sides = self.locate(at, near);
        let corners = sides.map(|edge| self.start(edge));
        let distance = |corner: &Point| (self.at(*corner) - at).abs().max_element();
        if let Some(corner) =
            corners.into_iter().filter(|c| distance(c) <= weld).min_by_key(distance)
        {
            return corner;
        }
        let point = self.points.len() as Point;
        let spokes = corners.map(|corner| self.add_edge(corner, point));
        self.points.push(at);
        self.leaving.push(spokes[0].twin());
        for (index, edge) in sides.into_iter().enumerate() {
            let inward = spokes[(index + 1) % 3];
            self.link([edge, inward, spokes[index].twin()]);
            if self.side(edge, at) != 0 {
                self.suspects.push(edge);
                continue;
            }
            if let Some(winding) = self.release(edge) {
                self.fix(spokes[index], winding);
                self.fix(inward.twin(), winding);
            }
            let [.., first, second] = self.flip(edge);
            self.suspects.extend([first, second]);
        }
        while let Some(edge) = self.suspects.pop() {
            if self.needs_flip(edge) {
                let [.., first, second] = self.flip(edge);
                self.suspects.extend([first, second]);
            }
        }
        point
    }

    /// Flips away the edges that cross the line between two points, by Sloan's method, and fixes
    /// the edge that takes their place. None may be fixed, and no point may lie on the line.
    pub fn connect(
        &mut self,
        from: Point,
        to: Point,
        crossed: &mut VecDeque<Edge>,
        winding: IVec4,
    ) {
        while let Some(edge) = crossed.pop_front() {
            let ends = [self.start(edge), self.end(edge)];
            let apexes = [self.apex(edge), self.apex(edge.twin())];
            let is_convex = self.divides(apexes, ends);
            if is_convex {
                self.flip(edge);
            }
            match !is_convex || self.divides([from, to], apexes) {
                true => crossed.push_back(edge),
                false => self.suspects.push(edge),
            }
        }
        self.fix(self.toward(from, to), winding);
        while let Some(edge) = self.suspects.pop() {
            if self.needs_flip(edge) {
                let around = self.flip(edge);
                self.suspects.extend(around);
            }
        }
    }

    /// The sides of the triangle that holds a place.
    fn locate(&mut self, at: I64Vec2, near: Point) -> [Edge; 3] {
        let mut edge = self.leaving[near as usize];
        if self.side(edge, at) < 0 {
            edge = edge.twin();
        }
        loop {
            self.steps += 1;
            let sides @ [_, next, last] = self.sides(edge);
            let exits = if self.rng.bool() { [next, last] } else { [last, next] };
            match exits.into_iter().find(|exit| self.side(*exit, at) < 0) {
                Some(exit) => edge = exit.twin(),
                None => return sides,
            }
        }
    }

    fn side(&self, edge: Edge, at: I64Vec2) -> i128 {
        side(self.at(self.start(edge)), self.at(self.end(edge)), at)
    }

    /// Whether the line through two points has one of two others on each side.
    fn divides(&self, [from, to]: [Point; 2], others: [Point; 2]) -> bool {
        let [a, b] = others.map(|other| side(self.at(from), self.at(to), self.at(other)).signum());
        a * b < 0
    }

    /// Whether the far apex lies inside the circle round its triangle, beyond all rounding.
    fn needs_flip(&self, edge: Edge) -> bool {
        if self.windings[edge.index() / 2].is_some() {
            return false;
        }
        let far = self.at(self.apex(edge.twin()));
        let corners = [self.start(edge), self.end(edge), self.apex(edge)];
        let [a, b, c] = corners.map(|corner| (self.at(corner) - far).as_dvec2());
        let [aa, bb, cc] = [a, b, c].map(|corner| corner.length_squared());
        let determinant = aa * b.perp_dot(c) + bb * c.perp_dot(a) + cc * a.perp_dot(b);
        determinant > 0.0 && determinant * determinant > 1e-28 * aa * bb * cc * (aa + bb + cc)
    }

    /// Turns an edge into the other diagonal of its two triangles. Returns the sides round them,
    /// those that were on its left first.
    fn flip(&mut self, edge: Edge) -> [Edge; 4] {
        self.steps += 1;
        let [_, to_apex, from_apex] = self.sides(edge);
        let [twin, to_far, from_far] = self.sides(edge.twin());
        for side in [to_apex, to_far] {
            let start = self.start(side);
            self.leaving[start as usize] = side;
        }
        self.links[edge.index()].start = self.start(from_far);
        self.links[twin.index()].start = self.start(from_apex);
        self.link([edge, from_apex, to_far]);
        self.link([twin, from_far, to_apex]);
        [to_apex, from_apex, to_far, from_far]
    }

    fn add_edge(&mut self, start: Point, end: Point) -> Edge {
        let edge = Edge(self.links.len() as u32);
        self.links.extend([Link { start, next: edge }, Link { start: end, next: edge }]);
        self.windings.push(None);
        edge
    }

    /// Makes three edges a triangle.
    fn link(&mut self, [a, b, c]: [Edge; 3]) {
        self.links[a.index()].next = b;
        self.links[b.index()].next = c;
        self.links[c.index()].next = a;
    }
}
