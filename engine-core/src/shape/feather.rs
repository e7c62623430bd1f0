//! Smooth edges: a band along a region's border, in which coverage falls from all to none.
//!
//! The band reaches half a pixel to each side, so that it adds as much as it takes. It stops halfway
//! to any other edge, so that nothing is painted twice, and where that leaves a part thinner than a
//! pixel, the part is spread over a pixel and fainter.

use glam::Vec2;

use super::border::{Border, Probe, Room};
use super::region::{Ring, area};

const HALF: f32 = 0.5;
/// The longest mitre that both sides of the band follow. A right angle's is within it.
const BLUNT: f32 = 1.5;
/// Past this many edges, none is divided to follow a change of thickness along it.
const MOST_REFINED: usize = 20_000;

/// A corner of a triangle.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub at: Vec2,
    /// From 0 to 1.
    pub coverage: f32,
}

/// A line across the band.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    pub inner: Vertex,
    pub outer: Vertex,
}

impl Rib {
    fn is_whole(&self) -> bool {
        self.inner.coverage > 0.98 && self.outer.coverage < 0.02
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.inner.coverage - other.inner.coverage).abs() < 0.02
            && (self.outer.coverage - other.outer.coverage).abs() < 0.02
    }
}

/// The ribs along each of a region's rings.
pub(super) fn feather(rings: &[Ring]) -> Vec<Vec<Rib>> {
    let (border, mut first_edge) = (Border::new(rings), 0);
    let band = |ring: &Ring| {
        let band = Band { border: &border, ring, first_edge }.ribs();
        first_edge += ring.len();
        band
    };
    rings.iter().map(band).collect()
}

struct Band<'a> {
    border: &'a Border,
    ring: &'a [Vec2],
    first_edge: usize,
}

impl Band<'_> {
    fn ribs(&self) -> Vec<Rib> {
        let mut ribs = Vec::with_capacity(self.ring.len());
        let (first, mut fan) = (self.corner(0), Vec::new());
        for edge in 0..self.ring.len() {
            ribs.extend(if edge == 0 { &first } else { &fan });
            fan = if edge + 1 == self.ring.len() { first.clone() } else { self.corner(edge + 1) };
            if self.border.edge_count() <= MOST_REFINED {
                let ends = [(0.0, ribs[ribs.len() - 1]), (1.0, fan[0])];
                self.refine(edge, ends, true, &mut ribs);
            }
        }
        // A speck is thin both ways, and can cover no more of a pixel than its area.
        let area = area(self.ring);
        if (0.0..1.0).contains(&area) {
            ribs.iter_mut().for_each(|rib| rib.inner.coverage = rib.inner.coverage.min(area));
        }
        ribs
    }

    fn line(&self, edge: usize) -> Vec2 {
        self.ring[(edge + 1) % self.ring.len()] - self.ring[edge % self.ring.len()]
    }

    /// The ribs at the beginning of an edge: one, or a fan round a sharp corner.
    fn corner(&self, edge: usize) -> Vec<Rib> {
        let lines = [self.line(edge + self.ring.len() - 1), self.line(edge)];
        let [arriving, leaving] = lines.map(|line| line.normalize_or(Vec2::X));
        let (at, cos, sin) = (self.ring[edge], arriving.dot(leaving), arriving.perp_dot(leaving));
        if (1.0 + cos) * BLUNT * BLUNT >= 2.0 {
            let miter = (arriving + leaving).perp() / (1.0 + cos);
            return vec![self.rib(edge, at, [miter, -miter], f32::INFINITY)];
        }
        // The mitre runs into the wedge between the two edges, but not past the end of either.
        let miter = (leaving - arriving) / sin.abs().max(1e-4);
        let deepest = lines[0].length().min(lines[1].length()) / miter.length();
        let side = if sin >= 0.0 { -1.0 } else { 1.0 };
        let fan = [arriving.perp() * side, -miter.normalize(), leaving.perp() * side];
        let headings = |spoke| if sin >= 0.0 { [miter, spoke] } else { [spoke, miter] };
        fan.map(|spoke| self.rib(edge, at, headings(spoke), deepest)).into()
    }

    /// Adds ribs between two, given with their fractions of the edge, wherever the thickness
    /// changes. Each call halves a length of at most 2²⁴ pixels, which bounds the recursion.
    fn refine(&self, edge: usize, [a, b]: [(f32, Rib); 2], is_all: bool, ribs: &mut Vec<Rib>) {
        let line = self.line(edge);
        let is_settled = if is_all { a.1.is_whole() && b.1.is_whole() } else { a.1.is_like(&b.1) };
        if is_settled || (b.0 - a.0) * line.length() < 2.0 {
            return;
        }
        let (fraction, normal) = (a.0.midpoint(b.0), line.normalize().perp());
        let at = self.ring[edge] + line * fraction;
        let middle = (fraction, self.rib(edge, at, [normal, -normal], f32::INFINITY));
        self.refine(edge, [a, middle], false, ribs);
        ribs.push(middle.1);
        self.refine(edge, [middle, b], false, ribs);
    }

    /// `deepest` limits a heading that is a long mitre.
    fn rib(&self, edge: usize, from: Vec2, [inward, outward]: [Vec2; 2], deepest: f32) -> Rib {
        let room = |heading: Vec2, side, wanted: f32| {
            let radius = if heading.length() > BLUNT { wanted.min(deepest) } else { wanted };
            let probe = Probe { edge: self.first_edge + edge, from, heading, side };
            self.border.room(probe, Room { radius, opposition: 1.0 })
        };
        let inside = room(inward, 1.0, HALF);
        let thinness = inside.opposition * (HALF - inside.radius);
        let (peak, reach) = (HALF + inside.radius - thinness, HALF + thinness);
        let outside = room(outward, -1.0, reach);
        // In a narrow gap, the edge opposite would add as much again.
        let rest = peak * (reach - outside.radius) / (reach + inside.radius);
        let rest = (rest * (1.0 + outside.opposition)).min(1.0);
        Rib {
            inner: Vertex { at: from + inward * inside.radius, coverage: peak },
            outer: Vertex { at: from + outward * outside.radius, coverage: rest },
        }
    }
}
