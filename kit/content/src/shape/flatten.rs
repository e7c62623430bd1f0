//! Cuts curves into lines. From here on, all lengths are in pixels.

use std::f32::consts::TAU;

use glam::Vec2;
use lyon::geom::{CubicBezierSegment, Point, QuadraticBezierSegment, point};
use twinpipe_core::Error;

use super::limits::{MAX_SHAPE_POINTS, within_limit};
use super::{PathStep, ShapePath};

/// How far a line may stray from the curve that it stands for.
pub(super) const TOLERANCE: f32 = 0.05;
/// Points closer than this are one, because the direction between them is mostly rounding.
pub(super) const WELD: f32 = 1.0 / 256.0;

/// A point of a contour.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub at: Vec2,
    /// It lies inside a curve, so it is no corner however sharply the lines turn there.
    pub is_smooth: bool,
}

/// Knots joined by lines, no two neighbours alike.
#[derive(Default)]
pub(super) struct Contour {
    pub knots: Vec<Knot>,
    pub is_closed: bool,
    /// The true directions at the beginning and the end, where those are parts of curves.
    pub tangents: [Option<Vec2>; 2],
}

/// The contours of a path at `scale` pixels a unit, fine enough for a pen of this radius.
pub(super) fn flatten(path: &ShapePath, scale: f32, pen: f32) -> Result<Vec<Contour>, Error> {
    let mut flattener = Flattener { pen, ..Default::default() };
    for step in path.steps() {
        match *step {
            PathStep::Move(to) => flattener.begin(to * scale),
            PathStep::Line(to) => flattener.line(to * scale),
            PathStep::Quadratic { control, to } => {
                let from = flattener.curve_start(control * scale);
                let [from, ctrl, to] = [from, control * scale, to * scale].map(to_lyon);
                flattener.cubic(QuadraticBezierSegment { from, ctrl, to }.to_cubic());
            }
            PathStep::Cubic { controls, to } => {
                let from = to_lyon(flattener.curve_start(controls[0] * scale));
                let [ctrl1, ctrl2, to] = [controls[0], controls[1], to].map(|p| to_lyon(p * scale));
                flattener.cubic(CubicBezierSegment { from, ctrl1, ctrl2, to });
            }
            PathStep::Arc { center, radii, start, sweep } => {
                let start = (start % 360.0).to_radians();
                let sweep = sweep.to_radians();
                flattener.arc(center * scale, radii * scale, start, sweep.clamp(-TAU, TAU));
            }
            PathStep::Close => flattener.close(),
        }
        within_limit("points of a shape", flattener.points, MAX_SHAPE_POINTS)?;
    }
    flattener.finish();
    Ok(flattener.done)
}

/// Lyon's own flattening is only as exact as the numbers that it is given.
fn to_lyon(at: Vec2) -> Point<f64> {
    point(at.x, at.y).cast()
}

fn from_lyon(at: Point<f64>) -> Vec2 {
    Vec2::from_array(at.cast().to_array())
}

/// The points strictly between the ends of an arc of the unit circle, close enough together for a
/// circle of this radius. They lie a little outside it, so that the lines cut off no area.
pub(super) fn arc_points(start: f32, sweep: f32, radius: f32) -> impl Iterator<Item = Vec2> {
    let longest = (8.0 * TOLERANCE / radius).sqrt().min(TAU / 16.0);
    let lines = (sweep.abs() / longest).ceil().max(1.0);
    let step = sweep / lines;
    let bulge = 1.0 + step * step / 12.0;
    (1..lines as u32).map(move |line| Vec2::from_angle(start + step * line as f32) * bulge)
}

#[derive(Default)]
struct Flattener {
    pen: f32,
    done: Vec<Contour>,
    open: Contour,
    /// Whether the open contour is more than a move.
    is_drawn: bool,
    /// Where the last closed contour began.
    home: Option<Vec2>,
    points: usize,
}

impl Flattener {
    fn begin(&mut self, at: Vec2) {
        self.finish();
        self.open.knots.push(Knot { at, is_smooth: false });
    }

    fn push(&mut self, at: Vec2, is_smooth: bool) {
        self.is_drawn = true;
        self.points += 1;
        match self.open.knots.last_mut() {
            Some(last) if last.at.distance(at) < WELD => last.is_smooth &= is_smooth,
            _ => {
                self.open.knots.push(Knot { at, is_smooth });
                self.open.tangents[1] = None;
            }
        }
    }

    /// The end of the open contour. With none, one begins at home, or else at `or`.
    fn curve_start(&mut self, or: Vec2) -> Vec2 {
        if self.open.knots.is_empty() {
            self.begin(self.home.unwrap_or(or));
        }
        self.open.knots[self.open.knots.len() - 1].at
    }

    fn line(&mut self, to: Vec2) {
        self.curve_start(to);
        self.push(to, false);
    }

    fn curve(&mut self, inner: impl Iterator<Item = Vec2>, to: Vec2, tangents: [Vec2; 2]) {
        if self.open.knots.len() == 1 {
            self.open.tangents[0] = tangents[0].try_normalize();
        }
        inner.for_each(|at| self.push(at, true));
        self.push(to, false);
        self.open.tangents[1] = tangents[1].try_normalize();
    }

    fn cubic(&mut self, curve: CubicBezierSegment<f64>) {
        let mut points = Vec::new();
        curve.for_each_flattened(TOLERANCE.into(), &mut |line| points.push(from_lyon(line.to)));
        let tangents = [1e-6, 1.0 - 1e-6].map(|t| from_lyon(curve.derivative(t).to_point()));
        self.curve(points.into_iter(), from_lyon(curve.to), tangents);
    }

    fn arc(&mut self, center: Vec2, radii: Vec2, start: f32, sweep: f32) {
        let ends = [start, start + sweep].map(Vec2::from_angle);
        self.push(center + ends[0] * radii, false);
        let inner = arc_points(start, sweep, radii.max_element() + self.pen);
        let tangents = ends.map(|end| end.perp() * radii * sweep);
        self.curve(inner.map(|unit| center + unit * radii), center + ends[1] * radii, tangents);
    }

    fn close(&mut self) {
        let Some(first) = self.open.knots.first().map(|knot| knot.at) else { return };
        let knots = &mut self.open.knots;
        while knots.len() > 1 && knots.pop_if(|last| last.at.distance(first) < WELD).is_some() {}
        self.open.is_closed = true;
        self.is_drawn = true;
        self.home = Some(first);
        self.finish();
    }

    fn finish(&mut self) {
        let mut contour = std::mem::take(&mut self.open);
        if std::mem::take(&mut self.is_drawn) {
            thin_out(&mut contour.knots);
            self.done.push(contour);
        }
    }
}

/// How far a point is from the nearest one between `a` and `b`.
pub(super) fn distance_to_line(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let offset = point - a;
    let line = b - a;
    let along = offset.dot(line) / line.length_squared().max(f32::MIN_POSITIVE);
    offset.distance(line * along.clamp(0.0, 1.0))
}

/// Drops the knots of a long contour that no pixel would miss, by Douglas and Peucker's method.
fn thin_out(knots: &mut Vec<Knot>) {
    /// The method is quadratic at worst, so it is given this many knots at a time.
    const RUN: usize = 128;
    const UNSEEN: f32 = 0.01;
    if knots.len() <= RUN {
        return;
    }
    let last = knots.len() - 1;
    let mut kept = vec![true; knots.len()];
    let mut runs: Vec<_> = (0..last).step_by(RUN).map(|at| (at, last.min(at + RUN))).collect();
    while let Some((from, to)) = runs.pop() {
        let (a, b) = (knots[from].at, knots[to].at);
        let stray = |index: usize| (distance_to_line(knots[index].at, a, b), index);
        match (from + 1..to).map(stray).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((stray, _)) if stray < UNSEEN && a.distance(b) >= WELD => {
                kept[from + 1..to].fill(false);
            }
            Some((_, farthest)) => runs.extend([(from, farthest), (farthest, to)]),
            None => {}
        }
    }
    let mut kept = kept.into_iter();
    knots.retain(|_| kept.next() == Some(true));
}
