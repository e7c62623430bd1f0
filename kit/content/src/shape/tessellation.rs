//! From a shape's settings to its triangles.

use std::f32::consts::SQRT_2;
use std::hash::Hasher;

use glam::Vec2;
use rustc_hash::FxHasher;
use twinpipe_core::Error;
use twinpipe_gfx::{Color, Rect};

use super::flatten::{Contour, flatten};
use super::limits::{MAX_SHAPE_COORDINATE, MAX_SHAPE_POINTS, MAX_SHAPE_TANGLE, within_limit};
use super::mesh::Mesh;
use super::region::{Ring, holds, resolve};
use super::stroke::Pen;
use super::trail::stroked_mesh;
use super::{Figure, FillRule, LineJoin, PathStep, Shape, ShapePath, Stroke};

/// How many pixels from its node's origin a shape may reach before an `f32` is too coarse for a
/// feather. A shape that reaches farther is made at a lower density.
const FARTHEST: f32 = (1 << 21) as f32;
/// How many pixels a shape is taken to reach when it is measured or picked.
const FINE: f32 = 4096.0;

/// All that a shape's triangles depend on. Colours are not among it.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    figure: Figure,
    bounds: Rect,
    fill: Option<FillRule>,
    stroke: Option<Stroke>,
    pub density: f32,
}

/// Rounds a density up to one of four steps an octave: 1, 1.25, 1.5, 1.75, 2, 2.5 and so on. The
/// usual display scales are exact, and a feather is never wider than a pixel.
fn quantize(density: f32) -> f32 {
    const DROPPED_BITS: u32 = (1 << 21) - 1;
    // A density that is a step but for rounding must not go on to the next.
    let bits = (density.clamp(1e-9, 1e9) * 0.999).to_bits();
    f32::from_bits((bits + DROPPED_BITS) & !DROPPED_BITS)
}

/// A figure's contours, in pixels.
struct Flattened {
    contours: Vec<Contour>,
    /// How many pixels a unit takes.
    scale: f32,
}

impl Recipe {
    pub fn new(shape: &Shape, bounds: Rect, density: f32) -> Self {
        // An ellipse has no corner, however sharply its lines turn where its contour closes.
        let is_smooth = matches!(shape.figure, Figure::Ellipse { .. });
        let plain = |stroke: Stroke| {
            let join = if is_smooth { LineJoin::Round } else { stroke.join };
            Stroke { color: Color::WHITE, join, ..stroke }
        };
        Self {
            figure: shape.figure.clone(),
            bounds: if let Figure::Path(_) = shape.figure { Rect::default() } else { bounds },
            fill: shape.fill.map(|_| shape.fill_rule),
            stroke: shape.stroke.map(plain),
            density: quantize(density),
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        match &self.figure {
            Figure::Rect { size, radius } => {
                check_lengths("the size or radius", &[size.x, size.y, *radius])?;
            }
            Figure::Ellipse { size } => check_lengths("the size or radius", size.as_ref())?,
            Figure::Path(path) => check_path(path)?,
        }
        check_points("the node's box", &self.bounds.corners())?;
        let Some(Stroke { width, miter_limit, .. }) = self.stroke else { return Ok(()) };
        check_lengths("the stroke's width", &[width])?;
        check_lengths("the stroke's mitre limit", &[miter_limit.clamp(-1.0, 1.0)])
    }

    /// Equal for equal recipes, and seldom for others.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        let mut add = |point: Vec2| hasher.write_u64(bytemuck::cast(point));
        add(Vec2::new(self.density, self.half_width()));
        add(Vec2::new(self.fill.map_or(-1.0, |rule| f32::from(rule as u8)), 0.0));
        for step in self.figure.path(self.bounds).steps() {
            step.hull().into_iter().for_each(&mut add);
            if let PathStep::Arc { start, sweep, .. } = step {
                add(Vec2::new(*start, *sweep));
            }
        }
        hasher.finish()
    }

    /// A rectangle round its fill and stroke, found without cutting a curve.
    pub fn hull(&self) -> Rect {
        let Figure::Path(path) = &self.figure else {
            return Rect::around(self.bounds.corners()).grown(self.half_width());
        };
        let steps = path.steps().iter().filter(|step| **step != PathStep::Close);
        let half_widths = match self.stroke {
            Some(Stroke { join: LineJoin::Miter, miter_limit, .. }) => {
                miter_limit.clamp(SQRT_2, 1e3)
            }
            _ => SQRT_2,
        };
        let hull = Rect::around(steps.flat_map(|step| step.hull()));
        hull.grown(self.half_width() * half_widths + hull.size().max_element() * 1e-4)
    }

    fn half_width(&self) -> f32 {
        self.stroke.map_or(0.0, |stroke| stroke.width / 2.0)
    }

    /// Its contours at the scale that `choose` makes of how far it reaches.
    fn flatten(&self, choose: impl Fn(f32) -> f32) -> Result<Flattened, Error> {
        self.check()?;
        let path = self.figure.path(self.bounds);
        let hull = path.steps().iter().flat_map(|step| step.hull());
        let reach = hull.fold(0.0, |reach, point| point.abs().max_element().max(reach));
        let scale = choose(reach + self.half_width());
        Ok(Flattened { contours: flatten(&path, scale, self.half_width() * scale)?, scale })
    }

    fn flatten_finely(&self) -> Result<Flattened, Error> {
        self.flatten(|reach| quantize(FINE / reach))
    }

    /// Its stroke at some pixels a unit, if that has any width.
    fn pen(&self, scale: f32) -> Option<Pen> {
        let radius = self.half_width() * scale;
        self.stroke.filter(|_| radius > 0.0).map(|stroke| Pen { stroke, radius })
    }

    /// The rectangle round its fill and stroke, whatever the density.
    pub fn extent(&self) -> Result<Rect, Error> {
        let Flattened { contours, scale } = self.flatten_finely()?;
        let mut rings = rings_of(&contours);
        if let Some(pen) = self.pen(scale) {
            rings.extend(pen.trace(&contours)?);
        }
        Ok(Rect::around(rings.iter().flatten().map(|point| *point / scale)))
    }

    /// Whether a point is in its fill or under its stroke, whatever the density.
    pub fn covers(&self, point: Vec2) -> Result<bool, Error> {
        // However far it reaches, a detail as small as a unit must be kept.
        let fine = |reach: f32| quantize((FINE / reach).max(1.0).min(FARTHEST / reach));
        let Flattened { contours, scale } =
            self.flatten(fine).or_else(|_| self.flatten_finely())?;
        let point = point * scale;
        if self.fill.is_some_and(|rule| holds(&rings_of(&contours), rule, point)) {
            return Ok(true);
        }
        let Some(pen) = self.pen(scale) else { return Ok(false) };
        Ok(holds(&pen.trace(&contours)?, FillRule::NonZero, point))
    }

    pub fn tessellate(&self) -> Result<Tessellation, Error> {
        let Flattened { contours, scale } =
            self.flatten(|reach| self.density.min(FARTHEST / reach))?;
        let fill = match self.fill {
            Some(rule) => resolve(rings_of(&contours), rule, MAX_SHAPE_TANGLE)?,
            None => Vec::new(),
        };
        let mut mesh = match self.pen(scale) {
            Some(pen) => {
                stroked_mesh(&fill, Pen { radius: pen.radius.max(0.5), ..pen }, &contours)?
            }
            None => Mesh::new(&fill, &[]).or_else(|_| Mesh::stacked(&fill))?,
        };
        // A stroke thinner than a pixel is drawn a pixel wide, and fainter.
        let faintness = (2.0 * self.half_width() * scale).min(1.0);
        for vertex in &mut mesh.vertices {
            vertex.at /= scale;
            vertex.coverage.y *= faintness;
        }
        let reach = Rect::around(mesh.vertices.iter().map(|vertex| vertex.at)).union(self.hull());
        Ok(Tessellation { recipe: self.clone(), mesh, reach })
    }
}

fn rings_of(contours: &[Contour]) -> Vec<Ring> {
    contours.iter().map(|contour| contour.knots.iter().map(|knot| knot.at).collect()).collect()
}

fn invalid(why: String) -> Result<(), Error> {
    Err(Error::Invalid { what: "shape", why })
}

fn check_lengths(what: impl std::fmt::Display, lengths: &[f32]) -> Result<(), Error> {
    match lengths.iter().find(|length| !(0.0..=MAX_SHAPE_COORDINATE).contains(*length)) {
        Some(bad) => invalid(format!("{what} must be from 0 to {MAX_SHAPE_COORDINATE}, not {bad}")),
        None => Ok(()),
    }
}

fn check_points(what: impl std::fmt::Display, points: &[Vec2]) -> Result<(), Error> {
    match points.iter().find(|point| !point.abs().cmple(Vec2::splat(MAX_SHAPE_COORDINATE)).all()) {
        Some(bad) => {
            invalid(format!("{what} must lie within ±{MAX_SHAPE_COORDINATE}, not at {bad}"))
        }
        None => Ok(()),
    }
}

fn check_path(path: &ShapePath) -> Result<(), Error> {
    within_limit("points of a shape", path.steps().len(), MAX_SHAPE_POINTS)?;
    for (index, step) in path.steps().iter().enumerate() {
        if let PathStep::Arc { radii, start, sweep, .. } = step {
            check_lengths(format_args!("the radius of step {index}"), radii.as_ref())?;
            if !(start.is_finite() && sweep.is_finite()) {
                return invalid(format!("the angles of step {index} are {start} and {sweep}"));
            }
        }
        check_points(format_args!("step {index}"), &step.hull())?;
    }
    Ok(())
}

/// A shape's triangles, in its node's units.
pub(super) struct Tessellation {
    pub recipe: Recipe,
    pub mesh: Mesh,
    /// Round the triangles and the recipe's hull.
    pub reach: Rect,
}
