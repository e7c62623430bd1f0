//! Filled and stroked figures with smooth edges, which batch with sprites.
//!
//! The common ones are a rounded box. Any other is flattened into contours, in pixels. A stroke
//! turns those into the outline of the pen's trail. Either is then resolved into the border of one
//! region with no overlaps, which gets a feather one pixel wide and a solid core. Last, the fill's
//! and the stroke's are overlaid into one mesh.

mod band_sampler;
mod border;
mod box_tree;
mod cache;
mod feather;
mod figure;
mod flatten;
mod limits;
mod mesh;
mod overlay;
mod region;
mod rounded_box;
mod stroke;
mod tessellation;
mod trail;
mod triangulation;

use glam::Vec2;
use twinpipe_core::{
    Assembler, DrawKind, Error, HasSettings, Needs, Outline, Redraw, UserDrawable, Viewing,
};
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Rect, Texture2D};

use cache::Cache;
use tessellation::Recipe;

pub use figure::{Figure, FillRule, PathStep, ShapePath};
pub use limits::{MAX_SHAPE_COORDINATE, MAX_SHAPE_POINTS, MAX_SHAPE_TANGLE, MAX_SHAPE_TRIANGLES};
pub use stroke::{LineCap, LineJoin, Stroke};

/// A figure that is filled, stroked or both. The stroke is drawn over the fill, and the two fade
/// as one thing. Only its fill and its stroke are picked, even if their colours are transparent.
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

impl Shape {
    /// A figure filled with white.
    pub fn new(figure: Figure) -> Self {
        Self {
            figure,
            fill: Some(Color::WHITE),
            fill_rule: FillRule::default(),
            stroke: None,
            blend: Blend::default(),
            cache: Cache::default(),
        }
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
}

impl UserDrawable for Shape {
    const NAME: &'static str = "a shape";
}

impl HasSettings for Shape {
    type Settings = Self;

    fn settings(&self) -> &Self {
        self
    }

    fn edit_settings(&mut self, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        change(self);
        Ok(())
    }
}

impl Assembler for Shape {
    #[inline]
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

    fn covers(&self, bounds: Rect, point: Vec2) -> bool {
        match self.rounded_box(bounds) {
            Some(figure) => self.box_covers(&figure, point),
            None => Recipe::new(self, bounds, 1.0).covers(point).unwrap_or(false),
        }
    }

    fn reach(&self, bounds: Rect) -> Rect {
        if let Some(figure) = self.rounded_box(bounds) {
            // The slack covers rounding, and the curves of an extent.
            let own = Rect::centered(Vec2::ZERO, figure.half_size * 2.001);
            return own.transformed(&figure.transform);
        }
        let Some((built, recipe)) = self.cache.tessellation().zip(self.cache.recipe()) else {
            return Recipe::new(self, bounds, 1.0).hull();
        };
        match Recipe::new(self, bounds, recipe.density) {
            wanted if wanted == *recipe => built.reach,
            wanted => built.reach.union(wanted.hull()),
        }
    }

    fn quad_count(&self, bounds: Rect) -> usize {
        match self.rounded_box(bounds) {
            Some(_) => 1,
            None => self.cache.triangles().map_or(0, |triangles| triangles.indices.len()),
        }
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let paint = Paint::new(Texture2D::white(), self.blend);
        if let Some(figure) = self.rounded_box(bounds) {
            emit(paint, Primitives::RoundedBox(&figure));
        } else if let Some(triangles) = self.cache.triangles() {
            emit(paint, Primitives::Triangles(triangles));
        }
    }

    fn each_outline(&self, bounds: Rect, area: Rect, emit: &mut dyn FnMut(Outline)) {
        /// Curves are cut as finely as if the area, or else the shape, were this many pixels across.
        const PIXELS: Vec2 = Vec2::new(128.0, 16.0);
        let widths = [area, self.extent(bounds)].map(|rect| rect.size().max_element());
        let scale = (PIXELS / Vec2::from(widths)).max_element();
        let Ok(contours) = flatten::flatten(&self.figure.path(bounds), scale, 0.0) else { return };
        let is_solid = self.fill.is_some();
        for contour in contours {
            let closing = contour.knots.first().filter(|_| contour.is_closed && !is_solid);
            let points: Vec<_> =
                contour.knots.iter().chain(closing).map(|knot| knot.at / scale).collect();
            emit(Outline { is_solid: is_solid && points.len() > 2, points: &points });
        }
    }

    fn needs(&self) -> Needs {
        Needs::DENSITY | Needs::CHECK
    }

    fn suits_any_density(&self, bounds: Rect) -> bool {
        self.rounded_box(bounds).is_some()
    }

    fn check(&self, bounds: Rect) -> Result<(), Error> {
        Recipe::new(self, bounds, 1.0).check()
    }

    fn follow(&mut self, viewing: &Viewing, bounds: Rect) -> Result<Redraw, Error> {
        if self.suits_any_density(bounds) {
            return Ok(Redraw::empty());
        }
        let colors = [self.fill, self.stroke.map(|stroke| stroke.color)];
        let recipe = Recipe::new(self, bounds, viewing.density);
        self.cache
            .update(recipe, colors.map(|color| color.unwrap_or(Color::WHITE)))
            .map(Redraw::all_if)
    }
}
