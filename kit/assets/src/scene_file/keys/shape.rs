use glam::Vec2;
use serde::{Deserialize, Serialize};
use twinpipe_content::{Figure, FillRule, LineCap, LineJoin, PathStep, Shape, ShapePath, Stroke};
use twinpipe_core::Assembler;
use twinpipe_gfx::{Color, Rect};

use super::*;

object! {
    /// One figure, which is filled, stroked or both.
    #[derive(Default)]
    ShapeKeys as "Shape" {
        optional {
            /// A rectangle of this size, which covers the node's box.
            rect: Numbers<2>,
            /// The radius of that rectangle's corners.
            radius: f32,
            /// A circle of this radius, which fits the node's box.
            circle: f32,
            /// An ellipse of this size, which fits the node's box.
            ellipse: Numbers<2>,
            /// A closed contour through points of the node.
            polygon: Vec<Numbers<2>>,
            /// An open one.
            polyline: Vec<Numbers<2>>,
            /// Lines and curves in the node's coordinates.
            path: Vec<PathStepKey>,
            /// The colour of its inside.
            fill: Option<Hex>,
            /// What counts as its inside.
            fill_rule: FillRuleKey,
            /// The line along its edge.
            stroke: StrokeKeys,
            /// How it covers what is under it.
            blend: BlendKey,
        }
    }
}

object! {
    /// The line along a shape's edge.
    StrokeKeys as "Stroke" {
        optional {
            /// Its colour.
            color: Hex,
            /// In the node's units.
            width: f32,
            /// How it ends.
            cap: CapKey,
            /// How it turns corners.
            join: JoinKey,
            /// A mitre longer than this many widths becomes a bevel.
            miter_limit: f32,
        }
    }
}

words!(FillRuleKey as "FillRule" for FillRule { EvenOdd, NonZero });
words!(CapKey as "LineCap" for LineCap { Butt, Round, Square });
words!(JoinKey as "LineJoin" for LineJoin { Miter, Round, Bevel });

impl ShapeKeys {
    /// Its figure, in the look that it has with neither `fill` nor `stroke`.
    fn plain(&self) -> Shape {
        match self {
            Self { rect: Key(Some(size)), .. } => Shape::rounded_rect(*size, self.radius.or(0.0)),
            Self { circle: Key(Some(radius)), .. } => Shape::circle(*radius),
            Self { ellipse: Key(Some(size)), .. } => Shape::ellipse(*size),
            Self { polygon: Key(Some(points)), .. } => Shape::polygon(points.iter().copied()),
            Self { polyline: Key(Some(points)), .. } => Shape::polyline(points.iter().copied()),
            _ => Shape::path(self.path.items().iter().copied().map(PathStep::from).collect()),
        }
    }

    fn of_figure(figure: &Figure) -> Self {
        let mut keys = Self::default();
        match *figure {
            Figure::Rect { size, radius } => {
                keys.rect = Key::of(size.into());
                keys.radius = Key::unless(radius, 0.0);
            }
            Figure::Ellipse { size } if size.x == size.y => keys.circle = Key::of(size.x / 2.0),
            Figure::Ellipse { size } => keys.ellipse = Key::of(size.into()),
            Figure::Path(ref path) => match (corners(path), path.steps().last()) {
                (Some(points), Some(PathStep::Close)) => keys.polygon = Key::of(points),
                (Some(points), _) => keys.polyline = Key::of(points),
                (None, _) => {
                    keys.path = Key::of(path.steps().iter().map(PathStepKey::from).collect())
                }
            },
        }
        keys
    }
}

/// The points of a path that is one contour of straight lines.
fn corners(path: &ShapePath) -> Option<Vec<Numbers<2>>> {
    let open = path.steps().strip_suffix(&[PathStep::Close]).unwrap_or(path.steps());
    let point = |(index, step): (usize, &PathStep)| match (index, *step) {
        (0, PathStep::Move(to)) | (1.., PathStep::Line(to)) => Some(to.into()),
        _ => None,
    };
    open.iter().enumerate().map(point).collect()
}

impl Keys for ShapeKeys {
    type Value = Shape;

    fn load(&self, _: &mut Loader) -> Outcome<Shape> {
        exactly_one(presence!(self => rect, circle, ellipse, polygon, polyline, path))?;
        only_if(self.rect.is_present(), presence!(self => radius), "only a `rect` has one")?;
        let mut shape = self.plain();
        if self.fill.is_present() || self.stroke.is_present() {
            shape.fill = self.fill.nullable_or(None);
            shape.stroke = self.stroke.get();
        }
        shape.fill_rule = self.fill_rule.or(shape.fill_rule);
        shape.blend = self.blend.or(shape.blend);
        shape.check(Rect { min: Vec2::ZERO, max: shape.natural_size() })?;
        Ok(shape)
    }

    fn save(shape: &Shape, _: &mut Saver) -> Outcome<Self> {
        let mut keys = Self::of_figure(&shape.figure);
        let plain = match keys.polyline.is_present() {
            true => (None, Some(Stroke::default())),
            false => (Some(Color::WHITE), None),
        };
        if (shape.fill, shape.stroke) != plain {
            let is_implied = shape.fill.is_none() && shape.stroke.is_some();
            keys.fill = Key((!is_implied).then_some(shape.fill.map(Hex::from)));
            keys.stroke = Key::maybe(shape.stroke);
        }
        keys.fill_rule = Key::unless(shape.fill_rule, FillRule::default());
        Ok(Self { blend: Key::unless(shape.blend, Blend::Alpha), ..keys })
    }

    fn weight(&self) -> usize {
        let points = self.polygon.items().len() + self.polyline.items().len();
        (points + self.path.items().len()) / SMALL_THINGS_PER_NODE
    }
}

impl From<StrokeKeys> for Stroke {
    fn from(keys: StrokeKeys) -> Self {
        let usual = Self::default();
        Self {
            color: keys.color.or(usual.color),
            width: keys.width.or(usual.width),
            cap: keys.cap.or(usual.cap),
            join: keys.join.or(usual.join),
            miter_limit: keys.miter_limit.or(usual.miter_limit),
        }
    }
}

impl From<Stroke> for StrokeKeys {
    fn from(stroke: Stroke) -> Self {
        let usual = Stroke::default();
        Self {
            color: Key::unless(stroke.color, usual.color),
            width: Key::unless(stroke.width, usual.width),
            cap: Key::unless(stroke.cap, usual.cap),
            join: Key::unless(stroke.join, usual.join),
            miter_limit: Key::unless(stroke.miter_limit, usual.miter_limit),
        }
    }
}

/// One command of a path.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "PathStep", rename_all = "snake_case")]
pub enum PathStepKey {
    /// Begins a new contour at a point.
    Move(Numbers<2>),
    /// A straight line to a point.
    Line(Numbers<2>),
    /// A Bézier curve: its control point and its end.
    Quadratic([Numbers<2>; 2]),
    /// A Bézier curve: its two control points and its end.
    Cubic([Numbers<2>; 3]),
    /// Part of an ellipse: its centre, its radii, and the angles of its start and its sweep.
    Arc([Numbers<2>; 3]),
    /// Joins the contour's end to its beginning.
    Close,
}

impl From<PathStepKey> for PathStep {
    fn from(key: PathStepKey) -> Self {
        match key {
            PathStepKey::Move(to) => Self::Move(to.into()),
            PathStepKey::Line(to) => Self::Line(to.into()),
            PathStepKey::Quadratic([control, to]) => {
                Self::Quadratic { control: control.into(), to: to.into() }
            }
            PathStepKey::Cubic([first, second, to]) => {
                Self::Cubic { controls: [first.into(), second.into()], to: to.into() }
            }
            PathStepKey::Arc([center, radii, Numbers([start, sweep])]) => {
                Self::Arc { center: center.into(), radii: radii.into(), start, sweep }
            }
            PathStepKey::Close => Self::Close,
        }
    }
}

impl From<&PathStep> for PathStepKey {
    fn from(step: &PathStep) -> Self {
        match *step {
            PathStep::Move(to) => Self::Move(to.into()),
            PathStep::Line(to) => Self::Line(to.into()),
            PathStep::Quadratic { control, to } => Self::Quadratic([control, to].map(Into::into)),
            PathStep::Cubic { controls: [first, second], to } => {
                Self::Cubic([first, second, to].map(Into::into))
            }
            PathStep::Arc { center, radii, start, sweep } => {
                Self::Arc([center.into(), radii.into(), Numbers([start, sweep])])
            }
            PathStep::Close => Self::Close,
        }
    }
}
