//! Triangles that do not overlap, whose corners say how much of the fill and of the stroke is there.
//!
//! No pixel is painted twice, so the tint that the GPU applies fades the shape as one thing.

use glam::{IVec4, Vec2};
use twinpipe_core::Error;

use super::FillRule;
use super::band_sampler::BandSampler;
use super::feather::{Feather, Rib};
use super::limits::{MAX_SHAPE_TANGLE, MAX_SHAPE_TRIANGLES, within_limit};
use super::overlay::{Face, Line, Overlay};
use super::region::{Region, Ring, area, ring_pairs};
use super::triangulation::Point;

/// A corner of a triangle.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub at: Vec2,
    /// Of the fill in x and of the stroke in y, from 0 to 1.
    pub coverage: Vec2,
}

impl Vertex {
    fn is_like(self, other: Self) -> bool {
        self.coverage.abs_diff_eq(other.coverage, 0.5 / 255.0)
    }
}

#[derive(Default)]
pub(super) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<[u32; 3]>,
}

/// The coverage where there is only fill, and where there is only stroke.
const FILL: Vec2 = Vec2::X;
pub(super) const STROKE: Vec2 = Vec2::Y;

impl Mesh {
    /// Of a fill and a stroke, each given by its border in pixels. Either may be empty.
    pub fn new(fill: &[Ring], stroke: &[Ring]) -> Result<Self, Error> {
        let mut mesh = Self::default();
        let feathers = [fill, stroke].map(Feather::new);
        let alone = match (fill, stroke) {
            ([], []) => return Ok(mesh),
            (_, []) => Some((&feathers[0], FILL)),
            ([], _) => Some((&feathers[1], STROKE)),
            _ => None,
        };
        if let Some((feather, solid)) = alone
            && let Some(core) = plain_core(feather)
        {
            mesh.add_feather(feather, core, solid);
        } else {
            mesh.add_overlaid(&feathers)?;
        }
        mesh.check().map(|()| mesh)
    }

    /// Of a fill that is too tangled to be overlaid. Its triangles overlap where it is crowded.
    pub fn stacked(fill: &[Ring]) -> Result<Self, Error> {
        let mut mesh = Self::default();
        mesh.stack(fill, FILL).map(|()| mesh)
    }

    /// Draws a region over the rest.
    pub fn stack(&mut self, border: &[Ring], solid: Vec2) -> Result<(), Error> {
        let feather = Feather::new(border);
        let core = Region::inside(&feather.core(), FillRule::NonZero, 4 * MAX_SHAPE_TANGLE)?;
        self.add_feather(&feather, core, solid);
        self.check()
    }

    fn check(&self) -> Result<(), Error> {
        within_limit("triangles of a shape", self.indices.len(), MAX_SHAPE_TRIANGLES)
    }

    fn add_feather(&mut self, feather: &Feather, core: Region, solid: Vec2) {
        let mut latest = vec![None; core.points.len()];
        for corners in core.triangles {
            let places = corners.map(|point| core.points[point as usize]);
            let coverage = solid * feather.core_coverage(places);
            self.add_triangle(corners, places.map(|at| Vertex { at, coverage }), &mut latest);
        }
        feather.bands.iter().for_each(|ribs| self.add_band(ribs, solid));
    }

    fn add_band(&mut self, ribs: &[Rib], solid: Vec2) {
        let first = self.vertices.len() as u32;
        let ends = ribs.iter().flat_map(|rib| [rib.inner, rib.outer]);
        self.vertices.extend(ends.map(|end| Vertex { at: end.at, coverage: solid * end.coverage }));
        let inners: Vec<u32> = (first..).step_by(2).take(ribs.len()).collect();
        let halves = ring_pairs(&inners).flat_map(|(a, b)| [[a, b, a + 1], [a + 1, b + 1, b]]);
        let at = |index: u32| self.vertices[index as usize].at;
        self.indices.extend(halves.filter(|[a, b, _]| at(*a) != at(*b)));
    }

    /// Cuts along every edge and rib of both bands, so that both coverages are linear in each
    /// triangle.
    fn add_overlaid(&mut self, feathers: &[Feather; 2]) -> Result<(), Error> {
        let samples = feathers.iter().flat_map(Feather::samples);
        let (mut overlay, points) = Overlay::new(&samples.map(|s| s.at).collect::<Vec<_>>())?;
        let (of_fill, of_stroke) = points.split_at(feathers[0].samples().count());
        let mut layers =
            [Layer::new(&feathers[0], of_fill, 0), Layer::new(&feathers[1], of_stroke, 2)];
        layers.iter().try_for_each(|layer| layer.cut(&mut overlay))?;

        let mut latest = vec![None; overlay.point_count()];
        overlay.each_face(|Face { corners, winding }| {
            let places = corners.map(|point| overlay.place(point));
            let [fill, stroke] = layers.each_mut().map(|layer| layer.coverage(winding, places));
            if fill == [0.0; 3] && stroke == [0.0; 3] {
                return;
            }
            let vertices = std::array::from_fn(|corner| Vertex {
                at: places[corner],
                coverage: Vec2::new(fill[corner], stroke[corner]),
            });
            self.add_triangle(corners, vertices, &mut latest);
        });
        Ok(())
    }

    /// Each corner shares the `latest` vertex that was made at its point, if the two look alike.
    fn add_triangle(
        &mut self,
        points: [Point; 3],
        vertices: [Vertex; 3],
        latest: &mut [Option<u32>],
    ) {
        let indices = std::array::from_fn(|corner| {
            let latest = &mut latest[points[corner] as usize];
            latest.take_if(|index| !self.vertices[*index as usize].is_like(vertices[corner]));
            *latest.get_or_insert_with(|| {
                self.vertices.push(vertices[corner]);
                self.vertices.len() as u32 - 1
            })
        });
        self.indices.push(indices);
    }
}

/// The triangles inside a whole feather, if lyon finds them with no fold.
fn plain_core(feather: &Feather) -> Option<Region> {
    let rings = feather.is_whole().then(|| feather.core())?;
    let core = Region::inside(&rings, FillRule::NonZero, MAX_SHAPE_TANGLE).ok()?;
    let excess = core.area() - rings.iter().map(|ring| area(ring)).sum::<f64>();
    (excess.abs() < 0.01).then_some(core)
}

/// The fill or the stroke, in an overlay.
struct Layer<'a> {
    feather: &'a Feather,
    /// What each of the feather's samples became.
    points: &'a [Point],
    /// The winding number that counts the inner edges of its bands, and that of the outer.
    inner: IVec4,
    outer: IVec4,
    sampler: BandSampler,
}

impl<'a> Layer<'a> {
    /// It takes two winding numbers, from the one at `axis`.
    fn new(feather: &'a Feather, points: &'a [Point], axis: usize) -> Self {
        let inner = IVec4::AXES[axis];
        let outer = IVec4::AXES[axis + 1];
        Self { feather, points, inner, outer, sampler: BandSampler::new(feather) }
    }

    fn cut(&self, overlay: &mut Overlay) -> Result<(), Error> {
        let mut ribs = self.points.as_chunks::<2>().0;
        for band in &self.feather.bands {
            let ring = ribs.split_off(..band.len()).expect("each rib has two points");
            for ([inner, outer], [next_inner, next_outer]) in ring_pairs(ring) {
                overlay.add(Line { from: inner, to: next_inner, winding: self.inner })?;
                overlay.add(Line { from: outer, to: next_outer, winding: self.outer })?;
                overlay.add(Line { from: inner, to: outer, winding: IVec4::ZERO })?;
            }
        }
        Ok(())
    }

    /// At the corners of a face with these winding numbers.
    fn coverage(&mut self, winding: IVec4, corners: [Vec2; 3]) -> [f32; 3] {
        let inner = winding.dot(self.inner);
        let outer = winding.dot(self.outer);
        if inner > 0 {
            [self.feather.core_coverage(corners); 3]
        } else if outer > 0 {
            self.sampler.coverage(corners, outer - inner)
        } else {
            [0.0; 3]
        }
    }
}
