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
/// How many ribs a region may get between its corners, to follow changes of thickness.
const EXTRA_RIBS: usize = 50_000;
/// How many times an edge may be halved for those.
const MOST_HALVINGS: u32 = 12;

/// The coverage at a point.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub at: Vec2,
    /// From 0 to 1.
    pub coverage: f32,
}

/// A line across the band.
#[derive(Clone, Copy)]
pub(super) struct Rib {
    pub inner: Sample,
    pub outer: Sample,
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

/// The band round a region.
pub(super) struct Feather {
    /// The ribs along each ring.
    pub bands: Vec<Vec<Rib>>,
    border: Border,
    /// The least and the most coverage along the inner edge of the band.
    peaks: (f32, f32),
}

impl Feather {
    pub fn new(rings: &[Ring]) -> Self {
        let border = Border::new(rings);
        let mut band = Band { border: &border, ring: &[], first_edge: 0, extra_ribs: EXTRA_RIBS };
        let mut bands = Vec::with_capacity(rings.len());
        for ring in rings {
            band.first_edge += band.ring.len();
            band.ring = ring;
            bands.push(band.ribs());
        }
        let peaks = bands.iter().flatten().map(|rib| rib.inner.coverage);
        let peaks = peaks.fold((1.0, 0.0), |(low, high), peak| (peak.min(low), peak.max(high)));
        Self { bands, border, peaks }
    }

    /// Whether the band has its full width everywhere.
    pub fn is_whole(&self) -> bool {
        self.bands
            .iter()
            .flatten()
            .all(|rib| rib.inner.coverage == 1.0 && rib.outer.coverage == 0.0)
    }

    /// The inner and the outer end of each rib.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.bands.iter().flatten().flat_map(|rib| [rib.inner, rib.outer])
    }

    /// The rings round the core: what lies inside the band.
    pub fn core(&self) -> Vec<Ring> {
        let inner_edge = |ribs: &Vec<Rib>| {
            let mut ring: Ring = ribs.iter().map(|rib| rib.inner.at).collect();
            ring.dedup();
            ring
        };
        self.bands.iter().map(inner_edge).collect()
    }

    /// The coverage of a triangle of the core. The bands from the two sides of a thin part leave
    /// slivers between them, which must be as faint as they are.
    pub fn core_coverage(&self, [a, b, c]: [Vec2; 3]) -> f32 {
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        let is_sliver = (b - a).perp_dot(c - a).abs() < HALF * longest;
        match self.peaks {
            (..0.98, high) if is_sliver => {
                high.min(2.0 * self.border.distance((a + b + c) / 3.0, HALF))
            }
            (_, high) => high,
        }
    }
}

/// Lays the ribs along one ring after another.
struct Band<'a> {
    border: &'a Border,
    ring: &'a [Vec2],
    first_edge: usize,
    extra_ribs: usize,
}

impl Band<'_> {
    fn ribs(&mut self) -> Vec<Rib> {
        let mut ribs = self.corner(0);
        for edge in 0..self.ring.len() {
            let fan = if edge + 1 < self.ring.len() { self.corner(edge + 1) } else { Vec::new() };
            let ends = [ribs[ribs.len() - 1], *fan.first().unwrap_or(&ribs[0])];
            if !ends.iter().all(Rib::is_whole) {
                self.divide(edge, ends, MOST_HALVINGS, &mut ribs);
            }
            ribs.extend(fan);
        }
        // A speck is thin both ways, and can cover no more of a pixel than its area.
        let area = area(self.ring) as f32;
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
        let at = self.ring[edge];
        let cos = arriving.dot(leaving);
        let sin = arriving.perp_dot(leaving);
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

    /// Adds a rib halfway between two on an edge, and more wherever the thickness changes.
    fn divide(&mut self, edge: usize, [a, b]: [Rib; 2], halvings: u32, ribs: &mut Vec<Rib>) {
        let origin = self.ring[edge];
        let heading = self.line(edge).normalize_or(Vec2::X);
        // A mitre leans along its edge, and no other rib may cross it.
        let along = |end: Sample| (end.at - origin).dot(heading);
        let (from, to) = (along(a.inner).max(along(a.outer)), along(b.inner).min(along(b.outer)));
        if to - from < 2.0 || halvings == 0 || self.extra_ribs == 0 {
            return;
        }
        self.extra_ribs -= 1;
        let at = origin + heading * from.midpoint(to);
        let middle = self.rib(edge, at, [heading.perp(), -heading.perp()], f32::INFINITY);
        if !a.is_like(&middle) {
            self.divide(edge, [a, middle], halvings - 1, ribs);
        }
        ribs.push(middle);
        if !b.is_like(&middle) {
            self.divide(edge, [middle, b], halvings - 1, ribs);
        }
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
        let peak = HALF + inside.radius - thinness;
        let reach = HALF + thinness;
        let outside = room(outward, -1.0, reach);
        // In a narrow gap, the edge opposite would add as much again.
        let rest = peak * (reach - outside.radius) / (reach + inside.radius);
        let rest = (rest * (1.0 + outside.opposition)).min(1.0);
        Rib {
            inner: Sample { at: from + inward * inside.radius, coverage: peak },
            outer: Sample { at: from + outward * outside.radius, coverage: rest },
        }
    }
}
