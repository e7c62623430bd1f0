use glam::Vec2;

use crate::{Error, Rect};

/// The part of a frame's rectangle that is its own, where a packer has let rectangles overlap.
/// All in pixels from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct FramePolygon {
    vertices: Vec<Vec2>,
    texels: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
}

impl FramePolygon {
    /// From where each vertex is in the untrimmed frame, where it is in the texture, and the three
    /// vertices of each triangle.
    pub fn new(
        vertices: Vec<Vec2>,
        texels: Vec<Vec2>,
        triangles: Vec<[u32; 3]>,
    ) -> Result<Self, Error> {
        let count = vertices.len();
        let why = match triangles.as_flattened().iter().find(|index| **index as usize >= count) {
            _ if texels.len() != count => {
                format!("it has {count} vertices, but {} places in the texture", texels.len())
            }
            Some(index) => format!("a triangle names vertex {index}, but there are {count} from 0"),
            None if triangles.is_empty() => "it has no triangles".into(),
            None if !vertices.iter().chain(&texels).all(|point| point.is_finite()) => {
                "a vertex is not finite".into()
            }
            None => return Ok(Self { vertices, texels, triangles }),
        };
        Err(Error::Polygon(why))
    }

    /// Where each vertex is in the untrimmed frame.
    pub fn vertices(&self) -> &[Vec2] {
        &self.vertices
    }

    /// Where each vertex is in the texture.
    pub fn texels(&self) -> &[Vec2] {
        &self.texels
    }

    /// The three vertices of each triangle.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Whether it holds the centre of each texel of a region, in rows from the top.
    pub(crate) fn coverage(&self, [left, top, right, bottom]: [u32; 4]) -> Vec<bool> {
        let mut covered = Vec::new();
        // For each column, the furthest end of the spans that begin there.
        let mut ends = vec![0; (right - left) as usize + 1];
        let column = |x: f32| (x as u32).clamp(left, right) - left;
        for row in top..bottom {
            ends.fill(0);
            for span in self.triangles.iter().filter_map(|one| self.span(one, row as f32 + 0.5)) {
                let end = &mut ends[column((span.min.x - 0.5).ceil()) as usize];
                *end = column((span.max.x + 0.5).floor()).max(*end);
            }
            let mut reached = 0;
            covered.extend((0..right - left).map(|x| {
                reached = ends[x as usize].max(reached);
                x < reached
            }));
        }
        covered
    }

    /// Where a triangle meets a level line of the texture.
    fn span(&self, triangle: &[u32; 3], y: f32) -> Option<Rect> {
        let [a, b, c] = triangle.map(|corner| self.texels[corner as usize]);
        let crossing = |[from, to]: [Vec2; 2]| {
            let [upper, lower] = if from.y < to.y { [from, to] } else { [to, from] };
            let share = (y - upper.y) / (lower.y - upper.y);
            (0.0..=1.0).contains(&share).then(|| upper.lerp(lower, share))
        };
        let span = Rect::around([[a, b], [b, c], [c, a]].into_iter().filter_map(crossing));
        (span != Rect::NOTHING).then_some(span)
    }
}
