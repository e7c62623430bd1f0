use std::sync::Arc;

use glam::Vec2;
use twinpipe_gfx::Rect;

/// The geometry of a [`Shape`](super::Shape).
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A rectangle that covers its node's box.
    Rect {
        /// The size of that box, unless the node sets one.
        size: Vec2,
        /// The radius of its corners. At most half the shorter side is used.
        radius: f32,
    },
    /// The ellipse that fits its node's box.
    Ellipse {
        /// The size of that box, unless the node sets one.
        size: Vec2,
    },
    /// Lines and curves in the node's own coordinates.
    Path(ShapePath),
}

/// Which parts of a path that has holes or crosses itself are inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillRule {
    /// Those that it goes round an odd number of times: any contour inside another is a hole.
    #[default]
    EvenOdd,
    /// Those that it goes round more often one way than the other: a hole must run against the
    /// contour that it is in.
    NonZero,
}

impl FillRule {
    /// Whether a point with this winding number is inside.
    pub(super) fn holds(self, winding: i32) -> bool {
        match self {
            Self::EvenOdd => winding % 2 != 0,
            Self::NonZero => winding != 0,
        }
    }
}

/// One command of a [`ShapePath`]. Angles are in degrees, counter-clockwise from the x axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant documents its fields")]
pub enum PathStep {
    /// Begins a new contour.
    Move(Vec2),
    /// A straight line.
    Line(Vec2),
    /// A Bézier curve with one control point.
    Quadratic { control: Vec2, to: Vec2 },
    /// A Bézier curve with two control points.
    Cubic { controls: [Vec2; 2], to: Vec2 },
    /// Part of an upright ellipse, from the angle `start` and through `sweep`, which is clockwise
    /// if negative and at most one turn. A line leads to it from the contour so far.
    Arc { center: Vec2, radii: Vec2, start: f32, sweep: f32 },
    /// Joins the contour's end to its beginning.
    Close,
}

/// Contours of lines and curves. Clones share their steps until one is edited.
///
/// Where no contour is open, a line or curve goes on from the beginning of the last closed one, and
/// an arc begins a contour at its own start.
#[derive(Clone, Debug, Default)]
pub struct ShapePath(Arc<Vec<PathStep>>);

impl ShapePath {
    /// With no steps yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Its steps.
    pub fn steps(&self) -> &[PathStep] {
        &self.0
    }

    /// Its steps, for editing.
    pub fn steps_mut(&mut self) -> &mut Vec<PathStep> {
        Arc::make_mut(&mut self.0)
    }

    fn step(mut self, step: PathStep) -> Self {
        self.steps_mut().push(step);
        self
    }

    /// Begins a new contour.
    #[must_use]
    pub fn move_to(self, to: impl Into<Vec2>) -> Self {
        self.step(PathStep::Move(to.into()))
    }

    /// Adds a straight line.
    #[must_use]
    pub fn line_to(self, to: impl Into<Vec2>) -> Self {
        self.step(PathStep::Line(to.into()))
    }

    /// Adds a Bézier curve with one control point.
    #[must_use]
    pub fn quadratic_to(self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.step(PathStep::Quadratic { control: control.into(), to: to.into() })
    }

    /// Adds a Bézier curve with two control points.
    #[must_use]
    pub fn cubic_to(
        self,
        first: impl Into<Vec2>,
        second: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Self {
        self.step(PathStep::Cubic { controls: [first.into(), second.into()], to: to.into() })
    }

    /// Adds part of a circle; see [`PathStep::Arc`].
    #[must_use]
    pub fn arc(self, center: impl Into<Vec2>, radius: f32, start: f32, sweep: f32) -> Self {
        self.step(PathStep::Arc { center: center.into(), radii: Vec2::splat(radius), start, sweep })
    }

    /// Joins the contour's end to its beginning.
    #[must_use]
    pub fn close(self) -> Self {
        self.step(PathStep::Close)
    }

    /// Adds an open contour through some points.
    #[must_use]
    pub fn polyline(mut self, points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        let mut points = points.into_iter().map(Into::into);
        let first = points.next().map(PathStep::Move);
        self.steps_mut().extend(first.into_iter().chain(points.map(PathStep::Line)));
        self
    }

    /// Adds a closed contour through some points.
    #[must_use]
    pub fn polygon(self, points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        self.polyline(points).close()
    }

    /// Adds a circle as a contour of its own, counter-clockwise.
    #[must_use]
    pub fn circle(self, center: impl Into<Vec2>, radius: f32) -> Self {
        let center = center.into();
        self.move_to(center + Vec2::X * radius).arc(center, radius, 0.0, 360.0).close()
    }

    /// Adds a rectangle as a contour of its own, counter-clockwise.
    #[must_use]
    pub fn rect(self, rect: impl Into<Rect>) -> Self {
        self.rounded_rect(rect, 0.0)
    }

    /// As [`rect`](Self::rect), with corners of a radius up to half the shorter side.
    #[must_use]
    pub fn rounded_rect(self, rect: impl Into<Rect>, radius: f32) -> Self {
        let rect = rect.into();
        let rect = if rect.size().is_nan() { rect } else { Rect::around(rect.corners()) };
        let largest = rect.size().min_element() / 2.0;
        let radius = if radius > largest { largest } else { radius };
        let [a, b, d, c] = rect.grown(-radius).corners();
        if radius == 0.0 {
            return self.polygon([a, b, c, d]);
        }
        let corners = [(a, 180.0), (b, 270.0), (c, 0.0), (d, 90.0)].into_iter();
        let path = self.move_to(a - Vec2::X * radius);
        corners.fold(path, |path, (center, start)| path.arc(center, radius, start, 90.0)).close()
    }
}

impl PartialEq for ShapePath {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl FromIterator<PathStep> for ShapePath {
    fn from_iter<I: IntoIterator<Item = PathStep>>(steps: I) -> Self {
        Self(Arc::new(steps.into_iter().collect()))
    }
}

impl Figure {
    /// Its contours in a node with this box.
    pub(super) fn path(&self, bounds: Rect) -> ShapePath {
        match self {
            Self::Rect { radius, .. } => ShapePath::new().rounded_rect(bounds, *radius),
            Self::Ellipse { .. } => {
                let center = bounds.center();
                let radii = bounds.size().abs() / 2.0;
                let arc = PathStep::Arc { center, radii, start: 0.0, sweep: 360.0 };
                [arc, PathStep::Close].into_iter().collect()
            }
            Self::Path(path) => path.clone(),
        }
    }
}

impl PathStep {
    /// Points whose bounding box holds all that it adds.
    pub(super) fn hull(self) -> [Vec2; 3] {
        match self {
            Self::Move(to) | Self::Line(to) => [to; 3],
            Self::Quadratic { control, to } => [control, to, to],
            Self::Cubic { controls: [first, second], to } => [first, second, to],
            Self::Arc { center, radii, .. } => [center - radii, center, center + radii],
            Self::Close => [Vec2::ZERO; 3],
        }
    }
}
