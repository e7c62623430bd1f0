//! Solid colours and gradients.

use cosmic_text::skrifa::color::{self, Brush, ColorStop, Extend};
use cosmic_text::skrifa::raw::types::Point;
use glam::{FloatExt, Vec2, Vec4};
use tiny_skia::{
    GradientStop, LinearGradient, RadialGradient, Shader, SpreadMode, SweepGradient, Transform,
};
use twinpipe_gfx::Color;

/// The palette index that stands for the text's colour.
const FOREGROUND: u16 = 0xffff;

/// What a fill paints with.
pub(super) struct Pigment {
    figure: Figure,
    /// From 0 to 1.
    stops: Vec<Stop>,
    spread: SpreadMode,
}

#[derive(Clone, Copy)]
enum Figure {
    Solid,
    Linear([Vec2; 2]),
    Radial([Circle; 2]),
    /// In degrees clockwise.
    Sweep {
        center: Vec2,
        start: f32,
        end: f32,
    },
}

#[derive(Clone, Copy)]
struct Circle {
    center: Vec2,
    radius: f32,
}

#[derive(Clone, Copy)]
struct Stop {
    offset: f32,
    /// `None` for the text's.
    color: Option<Vec4>,
    alpha: f32,
}

impl Pigment {
    /// `None` if it names a colour that the palette lacks.
    pub fn new(brush: &Brush, palette: &[color::Color]) -> Option<Self> {
        let vector = |point: Point<f32>| Vec2::new(point.x, point.y);
        let circle = |center, radius| Circle { center: vector(center), radius };
        let (figure, stops, extend) = match *brush {
            Brush::Solid { palette_index, alpha } => {
                (Figure::Solid, &[ColorStop { offset: 0.0, palette_index, alpha }][..], Extend::Pad)
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                (Figure::Linear([p0, p1].map(vector)), color_stops, extend)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                (Figure::Radial([circle(c0, r0), circle(c1, r1)]), color_stops, extend)
            }
            Brush::SweepGradient {
                c0,
                start_angle: start,
                end_angle: end,
                color_stops,
                extend,
            } => (Figure::Sweep { center: vector(c0), start, end }, color_stops, extend),
        };
        let stop = |&ColorStop { offset, palette_index, alpha }: &ColorStop| {
            let color = match palette_index {
                FOREGROUND => None,
                index => Some(palette.get(usize::from(index))?),
            };
            let color = color.map(|it| Color::rgba(it.red, it.green, it.blue, it.alpha).to_vec4());
            Some(Stop { offset, color, alpha })
        };
        let spread = match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        Some(Self { figure, stops: stops.iter().map(stop).collect::<Option<_>>()?, spread })
    }

    pub fn stop_count(&self) -> usize {
        self.stops.len()
    }

    pub fn has_foreground(&self) -> bool {
        self.stops.iter().any(|stop| stop.color.is_none())
    }

    /// `None` if it paints nothing.
    pub fn shader(&self, foreground: Color, transform: Transform) -> Option<Shader<'static>> {
        let color_of =
            |stop: &Stop| stop.color.unwrap_or(foreground.to_vec4()) * Vec4::ONE.with_w(stop.alpha);
        let mut line: Vec<_> = self.stops.iter().map(|it| (it.offset, color_of(it))).collect();
        let point = |at: Vec2| tiny_skia::Point::from_xy(at.x, at.y);
        let stops = |line: &[(f32, Vec4)]| {
            line.iter().map(|(offset, color)| GradientStop::new(*offset, to_skia(*color))).collect()
        };
        let spread = self.spread;
        match self.figure {
            Figure::Solid => Some(Shader::SolidColor(to_skia(line.first()?.1))),
            Figure::Linear([from, to]) => {
                LinearGradient::new(point(from), point(to), stops(&line), spread, transform)
            }
            Figure::Radial(circles) => {
                let [from, to] = without_negative_radii(circles, &mut line, spread)?;
                let [start, end] = [from.center, to.center].map(point);
                let stops = stops(&line);
                RadialGradient::new(start, from.radius, end, to.radius, stops, spread, transform)
            }
            Figure::Sweep { center, start, end } => {
                // tiny-skia takes a sweep for a full turn if it starts at 0, or spans 360 degrees.
                const NUDGE: f32 = 1.0 / 512.0;
                let start = if start == 0.0 { -NUDGE } else { start };
                let end = if (end - start - 360.0).abs() < NUDGE / 2.0 { end + NUDGE } else { end };
                // Its angles run from x to y, which is up here.
                let center = center.with_y(-center.y);
                let mirrored = transform.pre_scale(1.0, -1.0);
                SweepGradient::new(point(center), start, end, stops(&line), spread, mirrored)
            }
        }
    }
}

fn to_skia(color: Vec4) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.clamp(Vec4::ZERO, Vec4::ONE).to_array();
    tiny_skia::Color::from_rgba(red, green, blue, alpha).unwrap_or(tiny_skia::Color::TRANSPARENT)
}

/// Two other circles of the same cone, with the colour line that then gives the same picture.
fn without_negative_radii(
    [from, to]: [Circle; 2],
    line: &mut Vec<(f32, Vec4)>,
    spread: SpreadMode,
) -> Option<[Circle; 2]> {
    if from.radius.min(to.radius) >= 0.0 {
        return Some([from, to]);
    }
    let tip = Some(from.radius / (from.radius - to.radius)).filter(|tip| tip.is_finite())?;
    let grows = to.radius > from.radius;
    let [start, end] = match spread {
        SpreadMode::Pad if grows => [tip, 1f32.max(tip + 1.0 / 16.0)],
        SpreadMode::Pad => [0f32.min(tip - 1.0 / 16.0), tip],
        // The line looks the same every two lengths.
        _ if grows => [0.0, 1.0].map(|end| end + 2.0 * (tip / 2.0).ceil()),
        _ => [-2.0, -1.0].map(|end| end + 2.0 * (tip / 2.0).floor()),
    };
    if spread == SpreadMode::Pad {
        let inside = line.iter().copied().filter(|(offset, _)| (start..end).contains(offset));
        let cut = [(start, color_at(line, start)?)].into_iter().chain(inside);
        let cut = cut.chain([(end, color_at(line, end)?)]);
        *line = cut.map(|(offset, color)| (f32::inverse_lerp(start, end, offset), color)).collect();
    }
    Some([start, end].map(|at| Circle {
        center: from.center.lerp(to.center, at),
        radius: from.radius.lerp(to.radius, at).max(0.0),
    }))
}

fn color_at(line: &[(f32, Vec4)], at: f32) -> Option<Vec4> {
    let (before, after) = line.split_at(line.partition_point(|(offset, _)| *offset <= at));
    match (before.last(), after.first()) {
        (Some(from), Some(to)) => Some(from.1.lerp(to.1, f32::inverse_lerp(from.0, to.0, at))),
        (from, to) => Some(from.or(to)?.1),
    }
}
