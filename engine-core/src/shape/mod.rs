//! Filled and stroked figures with smooth edges, as triangles that batch with sprites.
//!
//! A figure is flattened into contours, in pixels. A stroke turns those into the outline of the
//! pen's trail. Either is then resolved into the border of one region with no overlaps, which gets
//! a feather one pixel wide and a solid core.

mod border;
mod feather;
mod figure;
mod flatten;
mod region;
mod stroke;
mod tessellation;

use std::sync::Arc;

use glam::Vec2;
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Rect};

pub use figure::{Figure, FillRule, PathStep, ShapePath};
pub use stroke::{LineCap, LineJoin, Stroke};
use tessellation::{Recipe, Tessellation};

use crate::{Assembler, DrawKind, Error, Needs, Redraw, Viewing};

/// The most points that a shape may have, once its curves are cut into lines.
pub const MAX_SHAPE_POINTS: usize = 1_000_000;
/// The most triangles that a shape may take.
pub const MAX_SHAPE_TRIANGLES: usize = 4_000_000;
/// The largest coordinate, size or width in a shape.
pub const MAX_SHAPE_COORDINATE: f32 = 1e9;
/// The most that a fill's corners, times the edges that lie level with each, may come to. A
/// crossing counts as eight corners. Filling takes time in proportion to this.
pub const MAX_SHAPE_TANGLE: u64 = 500_000_000;

/// A figure that is filled, stroked or both. The stroke is drawn over the fill.
///
/// Rectangles and ellipses cover their node's box, as a sprite does, so they follow its anchor and
/// size. The points of any other figure are in the node's own coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// What is drawn.
    pub figure: Figure,
    /// The colour of its inside.
    pub fill: Option<Color>,
    /// What counts as its inside.
    pub fill_rule: FillRule,
    /// The line along its edge.
    pub stroke: Option<Stroke>,
    /// How it covers what is under it.
    pub blend: Blend,
    cache: Cache,
}

/// The triangles that were last made. They are no part of a shape's value.
#[derive(Clone, Default)]
struct Cache(Option<(Recipe, Arc<Tessellation>)>);

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

impl Shape {
    /// A figure filled with white.
    pub fn new(figure: Figure) -> Self {
        let (fill_rule, stroke, blend, cache) = Default::default();
        Self { figure, fill: Some(Color::WHITE), fill_rule, stroke, blend, cache }
    }

    /// A white rectangle.
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Self::rounded_rect(size, 0.0)
    }

    /// A white rectangle whose corners have a radius.
    pub fn rounded_rect(size: impl Into<Vec2>, radius: f32) -> Self {
        Self::new(Figure::Rect { size: size.into(), radius })
    }

    /// A white disc.
    pub fn circle(radius: f32) -> Self {
        Self::ellipse(Vec2::splat(2.0 * radius))
    }

    /// A white ellipse with this width and height.
    pub fn ellipse(size: impl Into<Vec2>) -> Self {
        Self::new(Figure::Ellipse { size: size.into() })
    }

    /// A white line, one unit wide.
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::polyline([from.into(), to.into()])
    }

    /// A white line through some points, one unit wide.
    pub fn polyline(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::path(ShapePath::new().polyline(points)).outline(Color::WHITE, 1.0)
    }

    /// A white polygon, which may be concave or cross itself.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::path(ShapePath::new().polygon(points))
    }

    /// A path filled with white.
    pub fn path(path: ShapePath) -> Self {
        Self::new(Figure::Path(path))
    }

    /// Sets [`fill`](field@Self::fill).
    #[must_use]
    pub fn fill(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    /// Sets [`fill_rule`](field@Self::fill_rule).
    #[must_use]
    pub fn fill_rule(self, fill_rule: FillRule) -> Self {
        Self { fill_rule, ..self }
    }

    /// Strokes it, and keeps its fill.
    #[must_use]
    pub fn stroke(self, color: Color, width: f32) -> Self {
        self.restroke(|stroke| Stroke { color, width, ..stroke })
    }

    /// Strokes it, and takes its fill away.
    #[must_use]
    pub fn outline(self, color: Color, width: f32) -> Self {
        Self { fill: None, ..self.stroke(color, width) }
    }

    /// Sets how its stroke ends.
    #[must_use]
    pub fn cap(self, cap: LineCap) -> Self {
        self.restroke(|stroke| Stroke { cap, ..stroke })
    }

    /// Sets how its stroke turns corners.
    #[must_use]
    pub fn join(self, join: LineJoin) -> Self {
        self.restroke(|stroke| Stroke { join, ..stroke })
    }

    /// Sets its stroke's [`miter_limit`](Stroke::miter_limit).
    #[must_use]
    pub fn miter_limit(self, miter_limit: f32) -> Self {
        self.restroke(|stroke| Stroke { miter_limit, ..stroke })
    }

    /// Sets [`blend`](field@Self::blend).
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    fn restroke(self, change: impl FnOnce(Stroke) -> Stroke) -> Self {
        Self { stroke: Some(change(self.stroke.unwrap_or_default())), ..self }
    }

    fn tessellation(&self) -> Option<&Tessellation> {
        self.cache.0.as_ref().map(|(_, tessellation)| &**tessellation)
    }
}

impl Assembler for Shape {
    fn kind(&self) -> DrawKind {
        DrawKind::Quads
    }

    fn natural_size(&self) -> Vec2 {
        match self.figure {
            Figure::Rect { size, .. } | Figure::Ellipse { size } => size,
            Figure::Path(_) => Vec2::ZERO,
        }
    }

    fn extent(&self, bounds: Rect) -> Rect {
        match self.figure {
            Figure::Path(_) => Recipe::new(self, bounds, 1.0).extent().unwrap_or(Rect::NOTHING),
            _ => Rect::around(bounds.corners()).grown(self.stroke.map_or(0.0, |s| s.width / 2.0)),
        }
    }

    fn quad_count(&self, _: Rect) -> usize {
        self.tessellation().map_or(0, Tessellation::triangle_count)
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let Some(Tessellation { fill, stroke }) = self.tessellation() else { return };
        for (triangles, color) in [(fill, self.fill), (stroke, self.stroke.map(|s| s.color))] {
            if let Some(color) = color {
                triangles.assemble(color, self.blend, emit);
            }
        }
    }

    fn needs(&self) -> Needs {
        Needs::DENSITY
    }

    fn check(&self, bounds: Rect) -> Result<(), Error> {
        Recipe::new(self, bounds, 1.0).check()
    }

    fn follow(&mut self, viewing: &Viewing, bounds: Rect) -> Result<Redraw, Error> {
        let recipe = Recipe::new(self, bounds, viewing.density);
        if let Some((known, _)) = self.cache.0.as_mut().filter(|(known, _)| *known == recipe) {
            // An equal path may be another allocation; sharing it makes the next comparison free.
            *known = recipe;
            return Ok(Redraw::empty());
        }
        let tessellation = Arc::new(recipe.tessellate()?);
        self.cache = Cache(Some((recipe, tessellation)));
        Ok(Redraw::ALL)
    }
}

fn within_limit(what: &'static str, found: usize, limit: usize) -> Result<(), Error> {
    let (found, limit) = (found as u64, limit as u64);
    if found > limit { Err(Error::Limit { what, found, limit }) } else { Ok(()) }
}

/// Each item of a closed ring with the one after it.
fn ring_pairs<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}
