//! From glTF's primitives to plain triangles in the model's coordinates.

use glam::Vec3;
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};
use twinpipe_gfx::{AttributeType, Geometry, VertexFormat};

use super::file::File;
use super::vertices::{self, Vertex};
use crate::error::Cause;

#[derive(Default)]
pub struct Triangles {
    vertices: Vec<Vertex>,
    corners: Vec<[u32; 3]>,
}

/// No less than the vertices, nor the indices, that a primitive is made into.
pub fn cost(primitive: &Primitive) -> usize {
    let vertices = vertices::count(primitive);
    let listed = primitive.indices().map_or(vertices, |accessor| accessor.count());
    let indices = listed.saturating_mul(if primitive.mode() == Mode::Triangles { 1 } else { 3 });
    let sides = 1 + usize::from(primitive.material().double_sided());
    vertices.max(indices).max(1).saturating_mul(sides)
}

pub fn has_triangles(primitive: &Primitive) -> bool {
    matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
}

impl Triangles {
    /// Returns which of the given vertices each new one is made of. A second side repeats them.
    pub fn add(
        &mut self,
        file: &File,
        primitive: &Primitive,
        mut vertices: Vec<Vertex>,
        is_mirrored: bool,
    ) -> Result<Vec<u32>, Cause> {
        let mut sources = Vec::from_iter(0..vertices.len() as u32);
        let mut corners = read_corners(file, primitive, vertices.len())?;
        if is_mirrored {
            corners.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        if primitive.get(&Semantic::Normals).is_none() {
            vertices = corners.iter().flat_map(|triangle| flat(&vertices, *triangle)).collect();
            sources = corners.as_flattened().into();
            corners = (0..corners.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
        }
        self.append(vertices.iter().copied(), corners.iter().copied());
        // Back faces are always culled, so a second side is a second set of triangles.
        if primitive.material().double_sided() {
            let backs = vertices.iter().map(|vertex| Vertex { normal: -vertex.normal, ..*vertex });
            self.append(backs, corners.iter().map(|&[a, b, c]| [a, c, b]));
        }
        Ok(sources)
    }

    /// Winds the triangles from a vertex on the other way, for a pose that will mirror them.
    #[cfg(feature = "skeletons")]
    pub fn turn_over_from(&mut self, vertex: usize) {
        let latest =
            self.corners.iter_mut().rev().take_while(|triangle| triangle[0] as usize >= vertex);
        latest.for_each(|triangle| triangle.swap(1, 2));
    }

    #[cfg(feature = "skeletons")]
    pub fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    fn append(
        &mut self,
        vertices: impl Iterator<Item = Vertex>,
        corners: impl Iterator<Item = [u32; 3]>,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.corners.extend(corners.map(|triangle| triangle.map(|corner| first + corner)));
    }

    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    /// Whether any triangle has more than one colour.
    pub fn mixes_colors(&self) -> bool {
        let colors = |triangle: &[u32; 3]| triangle.map(|at| self.vertices[at as usize].color);
        self.corners.iter().map(colors).any(|[a, b, c]| a != b || b != c)
    }

    pub fn into_geometry(self, has_emission_uv: bool) -> Result<Geometry, Cause> {
        let last = has_emission_uv.then_some(("emission_uv", AttributeType::Float2));
        let format = VertexFormat::new(VertexFormat::mesh().attributes().chain(last))?;
        let stride = format.stride();
        let each = self.vertices.iter().map(|vertex| &bytemuck::bytes_of(vertex)[..stride]);
        let bytes = each.collect::<Vec<_>>().concat();
        Ok(Geometry::new(&format, &bytes, self.corners.into_flattened())?)
    }
}

/// A triangle's own three vertices, with its face's normal.
fn flat(vertices: &[Vertex], triangle: [u32; 3]) -> [Vertex; 3] {
    let corners = triangle.map(|corner| vertices[corner as usize]);
    let [a, b, c] = corners.map(|corner| corner.position);
    let normal = (b - a).cross(c - a).normalize_or(Vec3::Z);
    corners.map(|corner| Vertex { normal, ..corner })
}

fn read_corners(
    file: &File,
    primitive: &Primitive,
    vertices: usize,
) -> Result<Vec<[u32; 3]>, Cause> {
    let list = match primitive.indices() {
        Some(accessor) => file.indices(accessor)?,
        None => (0..vertices as u32).collect(),
    };
    if let Some(index) = list.iter().find(|index| **index as usize >= vertices) {
        return Err(format!("index {index} is past the {vertices} vertices").into());
    }
    let runs = list.array_windows();
    Ok(match primitive.mode() {
        Mode::TriangleStrip => runs
            .zip(0..)
            .map(|(&[a, b, c], n)| if n % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Mode::TriangleFan => runs.map(|&[_, b, c]| [b, c, list[0]]).collect(),
        _ => list.as_chunks().0.into(),
    })
}
