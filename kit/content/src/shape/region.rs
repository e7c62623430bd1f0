//! What lyon does for shapes: triangles for the inside of some rings, and from those its border.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{IVec4, Vec2};
use lyon::math::point;
use lyon::tessellation::{
    self, FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder,
    GeometryBuilderError, Orientation, VertexId,
};
use twinpipe_core::Error;

use super::FillRule;
use super::flatten::WELD;
use super::limits::{MAX_SHAPE_TRIANGLES, within_limit, within_tangle};
use super::overlay::{Line, Overlay};

/// How many corners a crossing counts as, in a tangle.
const CROSSING_COST: u64 = 8;

/// A closed polygon.
pub(super) type Ring = Vec<Vec2>;

/// Counter-clockwise triangles. Along a narrow zigzag, lyon can cut across a notch and then fold a
/// triangle back over that, so they must be checked.
#[derive(Default)]
pub(super) struct Region {
    pub points: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
}

/// Positive if it runs counter-clockwise.
pub(super) fn area(ring: &[Vec2]) -> f64 {
    let origin = ring.first().copied().unwrap_or_default().as_dvec2();
    let wedges =
        ring_pairs(ring).map(|(a, b)| (a.as_dvec2() - origin).perp_dot(b.as_dvec2() - origin));
    wedges.sum::<f64>() / 2.0
}

/// Whether a point is inside some rings.
pub(super) fn holds(rings: &[Ring], rule: FillRule, point: Vec2) -> bool {
    let crossing = |(a, b): (Vec2, Vec2)| {
        let is_left = || (b - a).as_dvec2().perp_dot((point - a).as_dvec2()) > 0.0;
        match (a.y <= point.y, b.y <= point.y) {
            (true, false) if is_left() => 1,
            (false, true) if !is_left() => -1,
            _ => 0,
        }
    };
    rule.holds(rings.iter().flat_map(|ring| ring_pairs(ring)).map(crossing).sum())
}

/// Whether it turns left at every corner, and goes round only once.
fn is_convex(ring: &[Vec2]) -> bool {
    let line = |at: usize| ring[(at + 1) % ring.len()] - ring[at % ring.len()];
    let turns = || (0..ring.len()).map(|at| (line(at), line(at + 1)));
    turns().all(|(a, b)| a.perp_dot(b) > 0.0)
        && turns().filter(|(a, b)| a.y < 0.0 && b.y >= 0.0).count() == 1
}

/// The border of what some rings hold: rings that do not cross, with the inside on their left.
pub(super) fn resolve(rings: Vec<Ring>, rule: FillRule, limit: u64) -> Result<Vec<Ring>, Error> {
    let mut rings = match &rings[..] {
        [] => rings,
        [ring] if is_convex(ring) => rings,
        _ => match Region::inside(&rings, rule, limit)?.border() {
            Some(border) => border,
            None => Region::overlaid(&rings, rule)?.border().unwrap_or_default(),
        },
    };
    for ring in &mut rings {
        ring.dedup_by(|a, b| a.distance(*b) < WELD);
        let first = ring.first().copied().unwrap_or_default();
        while ring.pop_if(|last| last.distance(first) < WELD).is_some() {}
    }
    rings.retain(|ring| area(ring).abs() > f64::from(WELD) / 4.0);
    Ok(rings)
}

impl Region {
    /// The inside of some rings, unless their tangle is past `limit`.
    pub fn inside(rings: &[Ring], rule: FillRule, limit: u64) -> Result<Self, Error> {
        if let [ring] = rings
            && is_convex(ring)
        {
            return Ok(Self::convex(ring));
        }
        let Sweep { orientation, crowd } = cheaper_sweep(rings);
        let corners: usize = rings.iter().map(Vec::len).sum();
        let check = |points: usize| {
            let steps = corners as u64 + CROSSING_COST * points.saturating_sub(corners) as u64;
            within_tangle(steps.saturating_mul(crowd), limit)?;
            within_limit("triangles of a shape", points.saturating_mul(3), MAX_SHAPE_TRIANGLES)
        };
        check(corners.saturating_add(fewest_crossings(rings, corners)))?;
        let rule = match rule {
            FillRule::EvenOdd => tessellation::FillRule::EvenOdd,
            FillRule::NonZero => tessellation::FillRule::NonZero,
        };
        let options = FillOptions::tolerance(WELD / 4.0)
            .with_fill_rule(rule)
            .with_sweep_orientation(orientation);
        let mut sink = Sink { region: Self::default(), has_room: &|points| check(points).is_ok() };
        let outcome = sweep(rings, &options, &mut sink);
        check(sink.region.points.len())?;
        outcome.map_err(|why| Error::Invalid { what: "shape", why })?;
        Ok(sink.region)
    }

    /// The inside of some rings, found more slowly but with no fold.
    fn overlaid(rings: &[Ring], rule: FillRule) -> Result<Self, Error> {
        let (mut overlay, points) = Overlay::new(&rings.concat())?;
        let mut points = &points[..];
        for ring in rings {
            let ring = points.split_off(..ring.len()).expect("each corner has a point");
            for (from, to) in ring_pairs(ring) {
                overlay.add(Line { from, to, winding: IVec4::X })?;
            }
        }
        let mut triangles = Vec::new();
        overlay
            .each_face(|face| triangles.extend(rule.holds(face.winding.x).then_some(face.corners)));
        let points = (0..overlay.point_count() as u32).map(|point| overlay.place(point));
        Ok(Self { points: points.collect(), triangles })
    }

    pub fn area(&self) -> f64 {
        let corners = |triangle: &[u32; 3]| triangle.map(|index| self.points[index as usize]);
        self.triangles.iter().map(|triangle| area(&corners(triangle)).abs()).sum()
    }

    /// Cuts off every other corner until none is left, which makes far fewer long triangles than
    /// a fan does.
    fn convex(ring: &[Vec2]) -> Self {
        let count = ring.len() as u32;
        let triangles = (0..count.ilog2() + 1).map(|level| 1 << level).flat_map(|step| {
            let firsts = (0..count.saturating_sub(step)).step_by(2 * step as usize);
            firsts.map(move |first| [first, first + step, (first + 2 * step).min(count) % count])
        });
        Self { points: ring.to_vec(), triangles: triangles.filter(|[a, _, c]| a != c).collect() }
    }

    /// The edges that no two triangles share, joined into rings. `None` if there is a fold.
    fn border(&self) -> Option<Vec<Ring>> {
        let mut all: Vec<_> =
            self.triangles.iter().flat_map(|corners| ring_pairs(corners)).collect();
        let undirected = |&(a, b): &(u32, u32)| u64::from(a.min(b)) << 32 | u64::from(a.max(b));
        all.sort_unstable_by_key(undirected);
        let mut leaving = vec![Vec::new(); self.points.len()];
        for twins in all.chunk_by(|a, b| undirected(a) == undirected(b)) {
            let (a, b) = twins[0];
            match twins.iter().map(|twin| if twin.0 == a { 1 } else { -1 }).sum::<i32>() {
                0 => {}
                1 => leaving[a as usize].push(b as usize),
                -1 => leaving[b as usize].push(a as usize),
                _ => return None,
            }
        }
        let mut rings = Vec::new();
        for start in 0..leaving.len() {
            while let Some(&second) = leaving[start].first() {
                rings.push(self.follow_ring(&mut leaving, start, second));
            }
        }
        Some(rings)
    }

    /// Uses up the edges of one ring. Where parts touch at a point, the sharpest left turn stays
    /// in the same part.
    fn follow_ring(&self, leaving: &mut [Vec<usize>], mut from: usize, mut at: usize) -> Ring {
        let first = (from, at);
        let mut ring = Vec::new();
        loop {
            let here = self.points[at];
            let choices = &mut leaving[at];
            ring.push(here);
            let turn = |to: usize| (here - self.points[from]).angle_to(self.points[to] - here);
            let leftmost =
                (0..choices.len()).max_by(|a, b| turn(choices[*a]).total_cmp(&turn(choices[*b])));
            let Some(leftmost) = leftmost else { return ring };
            (from, at) = (at, choices.swap_remove(leftmost));
            if (from, at) == first {
                return ring;
            }
        }
    }
}

/// Each item of a closed ring with the one after it.
pub(super) fn ring_pairs<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

struct Sweep {
    orientation: Orientation,
    /// How many edges its line crosses, on average.
    crowd: u64,
}

/// Lyon sweeps a line over the plane, and at each point reads every edge that the line crosses.
/// Returns the direction in which those are fewer.
fn cheaper_sweep(rings: &[Ring]) -> Sweep {
    let crowd = |axis: usize| {
        let mut levels: Vec<f32> = rings.iter().flatten().map(|point| point[axis]).collect();
        levels.sort_unstable_by(f32::total_cmp);
        let rank = |point: Vec2| levels.partition_point(|level| *level < point[axis]);
        let edges = rings.iter().flat_map(|ring| ring_pairs(ring));
        let passed: u64 = edges.map(|(a, b)| rank(a).abs_diff(rank(b)) as u64).sum();
        1 + passed / levels.len().max(1) as u64
    };
    match (crowd(0), crowd(1)) {
        (along_x, along_y) if along_x < along_y => {
            Sweep { orientation: Orientation::Horizontal, crowd: along_x }
        }
        (_, along_y) => Sweep { orientation: Orientation::Vertical, crowd: along_y },
    }
}

/// A cautious estimate of how often edges cross, from a fixed sample of pairs, so that a hopeless
/// tangle is refused before the sweep and not during it.
fn fewest_crossings(rings: &[Ring], corners: usize) -> usize {
    const SAMPLES: usize = 20_000;
    if corners < 1000 {
        return 0;
    }
    let edges: Vec<_> = rings.iter().flat_map(|ring| ring_pairs(ring)).collect();
    let divides = |(a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let mut rng = fastrand::Rng::with_seed(0);
    let pairs = (0..SAMPLES).map(|_| [(); 2].map(|()| edges[rng.u32(..corners as u32) as usize]));
    let hits = pairs.filter(|[a, b]| divides(*a, *b) && divides(*b, *a)).count() as f64;
    // Four standard deviations fewer, so that chance refuses nothing.
    let share = (hits - 4.0 * hits.sqrt()) / SAMPLES as f64;
    (share * (corners as f64).powi(2) / 2.0) as usize
}

fn sweep(rings: &[Ring], options: &FillOptions, sink: &mut Sink) -> Result<(), String> {
    let tessellate = || {
        let mut tessellator = FillTessellator::new();
        let mut builder = tessellator.builder(options, sink);
        for ring in rings.iter().filter(|ring| ring.len() > 2) {
            builder.begin(point(ring[0].x, ring[0].y));
            ring[1..].iter().for_each(|to| _ = builder.line_to(point(to.x, to.y)));
            builder.close();
        }
        builder.build().map_err(|error| error.to_string())
    };
    // Lyon asserts an order among edges that rounding can upset.
    catch_unwind(AssertUnwindSafe(tessellate))
        .unwrap_or_else(|_| Err("its edges lie too close together to be told apart".into()))
}

/// Takes lyon's output, and stops it once there is too much.
struct Sink<'a> {
    region: Region,
    has_room: &'a dyn Fn(usize) -> bool,
}

impl GeometryBuilder for Sink<'_> {
    /// Lyon's triangles run clockwise when y points up.
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.region.triangles.push([a.0, c.0, b.0]);
    }
}

impl FillGeometryBuilder for Sink<'_> {
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        let points = &mut self.region.points;
        points.push(vertex.position().to_array().into());
        let id = (self.has_room)(points.len()).then(|| VertexId::from_usize(points.len() - 1));
        id.ok_or(GeometryBuilderError::TooManyVertices)
    }
}
