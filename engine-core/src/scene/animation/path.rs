//! The ways that a node can be sent along.

use glam::Vec2;

/// The most points that a [`MotionPath`] may have.
pub const MAX_PATH_POINTS: usize = 65_536;
/// A curve's length is measured at this many places along each of its segments.
const SAMPLES: usize = 32;

/// A way from where a node is when it sets out.
#[derive(Clone, Debug, PartialEq)]
pub struct MotionPath {
    /// Its shape.
    pub curve: Curve,
    /// Whether its points are measured from the start. It then adds to other moves, as a `By` does.
    pub is_relative: bool,
    /// Turns the node to the way that it goes: its rotation is this many degrees while it goes right.
    pub facing: Option<f32>,
}

/// The shape of a [`MotionPath`]. A node keeps an even speed along the first two.
#[derive(Clone, Debug, PartialEq)]
pub enum Curve {
    /// Cubic Bézier segments: for each, two control points and then its end.
    Bezier(Vec<Vec2>),
    /// A smooth line through each point. One that ends at its start has no corner there.
    Spline(Vec<Vec2>),
    /// Arcs above a straight line.
    Jump {
        /// Where the last lands.
        end: Vec2,
        /// How far each rises above the line.
        height: f32,
        /// How many there are.
        jumps: u32,
    },
}

impl MotionPath {
    /// Says why no node can go along it.
    pub fn check(&self) -> Result<(), String> {
        let (points, height) = match &self.curve {
            Curve::Bezier(points) if points.len() % 3 != 0 => {
                let count = points.len();
                return Err(format!(
                    "a Bézier path has three points a segment, not {count} in all"
                ));
            }
            Curve::Bezier(points) | Curve::Spline(points) => (&points[..], 0.0),
            Curve::Jump { end, height, .. } => (std::slice::from_ref(end), *height),
        };
        let numbers = Vec2::new(height, self.facing.unwrap_or(0.0));
        match points.len() {
            0 => Err("a path needs a point".into()),
            count if count > MAX_PATH_POINTS => {
                Err(format!("{count} points of a path are past the limit of {MAX_PATH_POINTS}"))
            }
            _ if numbers.is_finite() && points.iter().all(|point| point.is_finite()) => Ok(()),
            _ => Err("a path has a number that is not finite".into()),
        }
    }
}

/// A curve from a known start, measured.
#[derive(Clone)]
pub(super) struct Route {
    pub start: Vec2,
    segments: Vec<[Vec2; 4]>,
    /// From the start to each sample.
    lengths: Vec<f32>,
}

impl Route {
    pub fn new(curve: &Curve, start: Vec2) -> Self {
        let segments: Vec<[Vec2; 4]> = match curve {
            Curve::Bezier(points) => {
                let all = [&[start], &points[..]].concat();
                all.array_windows().step_by(3).copied().collect()
            }
            Curve::Spline(points) => spline([&[start], &points[..]].concat()),
            Curve::Jump { .. } => Vec::new(),
        };
        let shares = || (1..=SAMPLES).map(|sample| sample as f32 / SAMPLES as f32);
        let samples = segments.iter().flat_map(|it| shares().map(|share| on_segment(it, share).0));
        let (mut last, mut length) = (start, 0.0);
        let lengths = [start].into_iter().chain(samples).map(|point| {
            length += f64::from(point.distance(std::mem::replace(&mut last, point)));
            length as f32
        });
        Self { start, lengths: lengths.collect(), segments }
    }

    /// The point after a share of the way, and the way that it goes there.
    pub fn at(&self, curve: &Curve, share: f32) -> (Vec2, Vec2) {
        if let Curve::Jump { end, height, jumps } = *curve {
            let arcs = share * jumps as f32;
            let within = if share == 1.0 && jumps > 0 { 1.0 } else { arcs.rem_euclid(1.0) };
            let rise = 4.0 * height * within * (1.0 - within);
            let climb = 4.0 * height * (1.0 - 2.0 * within) * jumps as f32;
            let ground = self.start * (1.0 - share) + end * share;
            return (ground + Vec2::Y * rise, end - self.start + Vec2::Y * climb);
        }
        let total = self.lengths[self.lengths.len() - 1];
        let wanted = share * total;
        let length = if wanted > 0.0 { wanted.min(total) } else { 0.0 };
        let after = self.lengths.partition_point(|passed| *passed < length).max(1);
        let [from, to] = [self.lengths[after - 1], self.lengths[after]];
        let within = if to > from { (length - from) / (to - from) } else { 1.0 };
        let along = (((after - 1) % SAMPLES) as f32 + within) / SAMPLES as f32;
        let (point, way) = match share {
            1.0 => on_segment(&self.segments[self.segments.len() - 1], 1.0),
            _ => on_segment(&self.segments[(after - 1) / SAMPLES], along),
        };
        // A curve that overshoots goes straight on.
        (point + way.normalize_or_zero() * (wanted - length), way)
    }
}

/// The point and the tangent.
fn on_segment(&[a, b, c, d]: &[Vec2; 4], share: f32) -> (Vec2, Vec2) {
    let mix = |from: Vec2, to: Vec2| from * (1.0 - share) + to * share;
    let [ab, bc, cd] = [mix(a, b), mix(b, c), mix(c, d)];
    let [early, late] = [mix(ab, bc), mix(bc, cd)];
    // A control point may lie on its end.
    (mix(early, late), if early == late { cd - ab } else { late - early })
}

/// Each tangent is shared out by the lengths of its two segments, so that a short one makes no loop.
fn spline(mut points: Vec<Vec2>) -> Vec<[Vec2; 4]> {
    points.dedup();
    let (first, last) = (points[0], points[points.len() - 1]);
    if points.len() == 1 {
        return vec![[first; 4]];
    }
    let is_closed = points.len() > 3 && first.distance(last) < 1e-3;
    let [before, after] =
        if is_closed { [points[points.len() - 2], points[1]] } else { [first, last] };
    let all = [&[before], &points[..], &[after]].concat();
    let segment = |&[a, b, c, d]: &[Vec2; 4]| {
        let length = b.distance(c);
        let handle = |across: Vec2, other: f32| across * (length / (length + other) / 3.0);
        [b, b + handle(c - a, a.distance(b)), c - handle(d - b, c.distance(d)), c]
    };
    all.array_windows().map(segment).collect()
}
