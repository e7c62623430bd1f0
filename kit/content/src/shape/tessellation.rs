//! From a shape's settings to its triangles.

use std::f32::consts::SQRT_2;
use std::hash::Hasher;

use glam::Vec2;
use rustc_hash::FxHasher;
use twinpipe_core::Error;
use twinpipe_gfx::{Color, Rect};

use super::feather::{Feather, Rib, Vertex};
use super::flatten::{Contour, flatten};
use super::limits::{
    MAX_SHAPE_COORDINATE, MAX_SHAPE_POINTS, MAX_SHAPE_TANGLE, MAX_SHAPE_TRIANGLES, within_limit,
};
use super::region::{Region, Ring, resolve, ring_pairs};
use super::stroke::Pen;
use super::{Figure, FillRule, LineJoin, PathStep, Shape, ShapePath, Stroke};

/// How many pixels from its node's origin a shape may reach before an `f32` is too coarse for a
/// feather. A shape that reaches farther is made at a lower density.
const FARTHEST: f32 = (1 << 21) as f32;
/// A stroke with a greater tangle is drawn in pieces, which may overlap.
const MOST_MERGED_TANGLE: u64 = 200_000_000;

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
        Self {
            figure: shape.figure.clone(),
            bounds: if let Figure::Path(_) = shape.figure { Rect::default() } else { bounds },
            fill: shape.fill.map(|_| shape.fill_rule),
            stroke: shape.stroke.map(|stroke| Stroke { color: Color::WHITE, ..stroke }),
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

    /// The rectangle round its fill and stroke, whatever the density.
    pub fn extent(&self) -> Result<Rect, Error> {
        let Flattened { contours, scale } = self.flatten(|reach| quantize(4096.0 / reach))?;
        let mut rings = rings_of(&contours);
        if let Some(stroke) = self.stroke {
            rings.extend(Pen { stroke, radius: self.half_width() * scale }.trace(&contours)?);
        }
        Ok(Rect::around(rings.iter().flatten().map(|point| *point / scale)))
    }

    pub fn tessellate(&self) -> Result<Tessellation, Error> {
        let Flattened { contours, scale } =
            self.flatten(|reach| self.density.min(FARTHEST / reach))?;
        let mut fill = Triangles::default();
        let mut trail = Triangles::default();
        if let Some(rule) = self.fill {
            fill.add(rings_of(&contours), rule, MAX_SHAPE_TANGLE)?;
        }
        let width = 2.0 * self.half_width() * scale;
        if let Some(stroke) = self.stroke.filter(|_| width > 0.0) {
            trail.add_stroke(Pen { stroke, radius: width.max(1.0) / 2.0 }, &contours)?;
        }
        let triangles = fill.corners.len() + trail.corners.len();
        within_limit("triangles of a shape", triangles, MAX_SHAPE_TRIANGLES)?;
        let fill_vertices = fill.vertices.len();
        let vertices = fill.finished(scale, 1.0).chain(trail.finished(scale, width.min(1.0)));
        let vertices: Vec<_> = vertices.collect();
        let after_fill = |corners: &[u32; 3]| corners.map(|index| index + fill_vertices as u32);
        let indices = fill.corners.iter().copied().chain(trail.corners.iter().map(after_fill));
        Ok(Tessellation {
            recipe: self.clone(),
            reach: Rect::around(vertices.iter().map(|vertex| vertex.at)).union(self.hull()),
            vertices,
            fill_vertices,
            indices: indices.collect(),
        })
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

/// A shape's triangles: those of the fill, and then those of the stroke.
pub(super) struct Tessellation {
    pub recipe: Recipe,
    pub vertices: Vec<Vertex>,
    /// How many of them belong to the fill.
    pub fill_vertices: usize,
    pub indices: Vec<[u32; 3]>,
    /// Round the triangles and the recipe's hull.
    pub reach: Rect,
}

/// Triangles of one colour, in pixels until they are finished.
#[derive(Default)]
struct Triangles {
    vertices: Vec<Vertex>,
    corners: Vec<[u32; 3]>,
}

impl Triangles {
    /// Adds the inside of some rings. After an error in resolving them, nothing has been added.
    fn add(&mut self, rings: Vec<Ring>, rule: FillRule, tangle: u64) -> Result<(), Error> {
        let feather = Feather::new(&resolve(rings, rule, tangle)?);
        let core = Region::inside(&feather.core(), FillRule::NonZero, 4 * tangle)?;
        let solid = self.vertices.len() as u32;
        self.vertices.extend(core.points.iter().map(|at| Vertex { at: *at, coverage: 1.0 }));
        for indices in core.triangles {
            let corners = indices.map(|index| core.points[index as usize]);
            let coverage = feather.core_coverage(corners);
            if coverage == 1.0 {
                self.corners.push(indices.map(|index| solid + index));
            } else {
                let first = self.vertices.len() as u32;
                self.vertices.extend(corners.map(|at| Vertex { at, coverage }));
                self.corners.push([first, first + 1, first + 2]);
            }
        }
        feather.bands.iter().for_each(|ribs| self.add_band(ribs));
        Ok(())
    }

    fn add_band(&mut self, ribs: &[Rib]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(ribs.iter().flat_map(|rib| [rib.inner, rib.outer]));
        let inners: Vec<u32> = (first..).step_by(2).take(ribs.len()).collect();
        let halves = ring_pairs(&inners).flat_map(|(a, b)| [[a, b, a + 1], [a + 1, b + 1, b]]);
        let at = |index: u32| self.vertices[index as usize].at;
        self.corners.extend(halves.filter(|[a, b, _]| at(*a) != at(*b)));
    }

    fn add_stroke(&mut self, pen: Pen, contours: &[Contour]) -> Result<(), Error> {
        if self.add(pen.trace(contours)?, FillRule::NonZero, MOST_MERGED_TANGLE).is_ok() {
            return Ok(());
        }
        contours.iter().flat_map(|contour| pen.pieces(contour)).try_for_each(|piece| {
            self.add(piece?, FillRule::NonZero, MAX_SHAPE_TANGLE)?;
            within_limit("triangles of a shape", self.corners.len(), MAX_SHAPE_TRIANGLES)
        })
    }

    /// Its vertices, taken from pixels to the node's units, and faded.
    fn finished(&self, scale: f32, opacity: f32) -> impl Iterator<Item = Vertex> {
        let vertices = self.vertices.iter();
        vertices.map(move |Vertex { at, coverage }| Vertex {
            at: at / scale,
            coverage: coverage * opacity,
        })
    }
}
