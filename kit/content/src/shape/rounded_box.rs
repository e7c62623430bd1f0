//! The figures that are one quad, whose edges the shader finds.

use std::f32::consts::SQRT_2;

use glam::{Affine2, Vec2};
use twinpipe_gfx::{Color, Rect, RoundedBox};

use super::{Figure, LineCap, LineJoin, PathStep, Shape, Stroke};

/// In a larger box, an `f32` is too coarse for a smooth edge under a zoom.
const MAX_SIDE: f32 = 16_384.0;
/// The tips of a longer ellipse turn within a pixel, where a stretched disc's edge is not exact.
const MAX_ASPECT: f32 = 8.0;

impl Shape {
    /// The shape as a rounded box, if it is exactly one. Most callers want only a part of the
    /// answer, and inlining drops the rest.
    #[inline(always)]
    pub(super) fn rounded_box(&self, bounds: Rect) -> Option<RoundedBox> {
        let stroke = self.stroke.filter(|stroke| stroke.width > 0.0);
        let half_size = bounds.size().abs() / 2.0;
        let mut inside = plain(Affine2::from_translation(bounds.center()), half_size, self.fill);
        let shorter = half_size.min_element();
        let longer = half_size.max_element();
        let figure = match &self.figure {
            Figure::Path(path) => line(path.steps(), stroke?)?,
            _ if shorter == 0.0 => return None,
            Figure::Rect { radius, .. } => {
                stroked(RoundedBox { radius: radius.min(shorter), ..inside }, stroke)?
            }
            // A box's corners are rounded, so its two sides may differ by that.
            Figure::Ellipse { .. } if longer <= shorter * 1.000_001 => {
                stroked(RoundedBox { radius: shorter, ..inside }, stroke)?
            }
            Figure::Ellipse { .. } if stroke.is_none() && longer <= shorter * MAX_ASPECT => {
                inside.transform *= Affine2::from_scale(half_size / longer);
                RoundedBox { half_size: Vec2::splat(longer), radius: longer, ..inside }
            }
            Figure::Ellipse { .. } => return None,
        };
        figure.half_size.cmple(Vec2::splat(MAX_SIDE / 2.0)).all().then_some(figure)
    }

    /// Whether a point is in the fill or under the stroke of the box that the shape is.
    pub(super) fn box_covers(&self, figure: &RoundedBox, point: Vec2) -> bool {
        let RoundedBox { transform, half_size, radius, stroke_width, .. } = *figure;
        let point = transform.inverse().transform_point2(point);
        let is_within = |inset: f32| {
            let radius = (radius - inset).max(0.0);
            let beyond = point.abs() - (half_size - inset) + radius;
            beyond.cmple(Vec2::splat(radius)).all() && beyond.max(Vec2::ZERO).length() <= radius
        };
        // A line's box is all stroke.
        let is_solid = self.fill.is_some() || matches!(self.figure, Figure::Path(_));
        is_within(0.0) && (is_solid || !is_within(stroke_width))
    }
}

/// With sharp corners and no stroke.
#[inline(always)]
fn plain(transform: Affine2, half_size: Vec2, fill: Option<Color>) -> RoundedBox {
    let fill = fill.unwrap_or(Color::TRANSPARENT).tint(1.0);
    RoundedBox { transform, half_size, radius: 0.0, stroke_width: 0.0, fill, stroke: fill }
}

/// `None` where the stroke would cut the corners off.
#[inline(always)]
fn stroked(inside: RoundedBox, stroke: Option<Stroke>) -> Option<RoundedBox> {
    let Some(Stroke { color, width, join, miter_limit, .. }) = stroke else { return Some(inside) };
    let radius = match join {
        _ if inside.radius > 0.0 => inside.radius + width / 2.0,
        LineJoin::Round => width / 2.0,
        LineJoin::Miter if miter_limit >= SQRT_2 => 0.0,
        LineJoin::Miter | LineJoin::Bevel => return None,
    };
    let half_size = inside.half_size + width / 2.0;
    Some(RoundedBox { half_size, radius, stroke_width: width, stroke: color.tint(1.0), ..inside })
}

/// `None` unless the steps are one straight line.
fn line(steps: &[PathStep], stroke: Stroke) -> Option<RoundedBox> {
    let &[PathStep::Move(from), PathStep::Line(to)] = steps else { return None };
    let along = (to - from).normalize_or(Vec2::X);
    let half_width = stroke.width / 2.0;
    let cap = if stroke.cap == LineCap::Butt { 0.0 } else { half_width };
    let half_size = Vec2::new(from.distance(to) / 2.0 + cap, half_width);
    let transform = Affine2::from_cols(along, along.perp(), from.midpoint(to));
    let radius = if stroke.cap == LineCap::Round { half_width } else { 0.0 };
    Some(RoundedBox { radius, ..plain(transform, half_size, Some(stroke.color)) })
}
