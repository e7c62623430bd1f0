//! From glTF's primitives to plain triangles in the model's coordinates.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::accessor::DataType::{F32, U8, U16, U32};
use gltf::accessor::Dimensions as Shape;
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};
use twinpipe_gfx::{Geometry, VertexFormat};

use super::file::File;
use super::look;
use super::uv::UvMapping;
use crate::error::Cause;

/// Laid out as [`VertexFormat::mesh`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
    color: [u8; 4],
}

/// Where a node puts its mesh.
pub struct Pose<'a> {
    pub world: Mat4,
    /// These take the place of `world` for a skinned vertex.
    pub joints: &'a [Mat4],
}

#[derive(Default)]
pub struct Triangles {
    vertices: Vec<Vertex>,
    corners: Vec<[u32; 3]>,
}

/// No less than the vertices, nor the indices, that a primitive is made into.
pub fn cost(primitive: &Primitive) -> usize {
    let vertices = primitive.get(&Semantic::Positions).map_or(0, |accessor| accessor.count());
    let listed = primitive.indices().map_or(vertices, |accessor| accessor.count());
    let indices = listed.saturating_mul(if primitive.mode() == Mode::Triangles { 1 } else { 3 });
    let sides = 1 + usize::from(primitive.material().double_sided());
    vertices.max(indices).max(1).saturating_mul(sides)
}

pub fn has_triangles(primitive: &Primitive) -> bool {
    matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)
}

impl Triangles {
    pub fn add(&mut self, file: &File, primitive: &Primitive, pose: &Pose) -> Result<(), Cause> {
        if !has_triangles(primitive) {
            return Ok(());
        }
        let (mut vertices, is_mirrored) = read_vertices(file, primitive, pose)?;
        let mut corners = read_corners(file, primitive, vertices.len())?;
        if is_mirrored {
            corners.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        if primitive.get(&Semantic::Normals).is_none() {
            vertices = corners.iter().flat_map(|triangle| flat(&vertices, *triangle)).collect();
            corners = (0..corners.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
        }
        self.append(vertices.iter().copied(), corners.iter().copied());
        // Back faces are always culled, so a second side is a second set of triangles.
        if primitive.material().double_sided() {
            let backs = vertices.iter().map(|vertex| Vertex { normal: -vertex.normal, ..*vertex });
            self.append(backs, corners.iter().map(|&[a, b, c]| [a, c, b]));
        }
        Ok(())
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

    pub fn into_geometry(self) -> Result<Geometry, Cause> {
        Ok(Geometry::new(VertexFormat::mesh(), &self.vertices, self.corners.into_flattened())?)
    }
}

/// A triangle's own three vertices, with its face's normal.
fn flat(vertices: &[Vertex], triangle: [u32; 3]) -> [Vertex; 3] {
    let corners = triangle.map(|corner| vertices[corner as usize]);
    let [a, b, c] = corners.map(|corner| corner.position);
    let normal = (b - a).cross(c - a).normalize_or(Vec3::Z);
    corners.map(|corner| Vertex { normal, ..corner })
}

/// The vertices in their pose, and whether that mirrors them.
fn read_vertices(
    file: &File,
    primitive: &Primitive,
    pose: &Pose,
) -> Result<(Vec<Vertex>, bool), Cause> {
    let material = primitive.material();
    let UvMapping { set: uv_set, transform: uv_transform } = file.uv_mapping(&material);
    let count = check_attributes(file, primitive, uv_set)?;
    let reader = primitive.reader(|buffer| file.buffer(&buffer));
    let mut positions = reader.read_positions().into_iter().flatten().map(Vec3::from);
    let mut normals = reader.read_normals().into_iter().flatten().map(Vec3::from);
    let mut uvs = reader.read_tex_coords(uv_set).into_iter().flat_map(|uvs| uvs.into_f32());
    let mut colors = reader.read_colors(0).into_iter().flat_map(|colors| colors.into_rgba_f32());
    let mut influences: Vec<_> = (0..JOINT_SETS)
        .filter(|_| !pose.joints.is_empty())
        .filter_map(|set| reader.read_joints(set).zip(reader.read_weights(set)))
        .map(|(joints, weights)| joints.into_u16().zip(weights.into_f32()))
        .collect();

    let mut vertices = Vec::with_capacity(count);
    let mut handedness = 0.0;
    for index in 0..count {
        let pairs = influences.iter_mut().filter_map(Iterator::next);
        let world =
            blend(pairs.flat_map(|(joints, weights)| joints.into_iter().zip(weights)), pose)?;
        let linear = Mat3::from_mat4(world);
        handedness += f64::from(linear.determinant().signum());
        let turn = linear.try_inverse().unwrap_or(Mat3::IDENTITY).transpose();
        let vertex = Vertex {
            position: world.transform_point3(positions.next().unwrap_or_default()),
            normal: (turn * normals.next().unwrap_or_default()).normalize_or(Vec3::Z),
            uv: uv_transform.transform_point2(uvs.next().unwrap_or_default().into()),
            color: colors.next().map_or([255; 4], |rgba| look::color(rgba, &material).to_array()),
        };
        if !vertex.position.is_finite() || !vertex.uv.is_finite() {
            return Err(format!("vertex {index} is NaN or infinite").into());
        }
        vertices.push(vertex);
    }
    Ok((vertices, handedness < 0.0))
}

/// How many sets of four joints may move a vertex.
const JOINT_SETS: u32 = 4;

/// Proves that the attributes which are used can be read, and returns how many vertices they hold.
fn check_attributes(file: &File, primitive: &Primitive, uv_set: u32) -> Result<usize, Cause> {
    let count = primitive.get(&Semantic::Positions).map_or(0, |accessor| accessor.count());
    for (semantic, accessor) in primitive.attributes() {
        let (shapes, types): (&[_], &[_]) = match semantic {
            Semantic::Positions | Semantic::Normals => (&[Shape::Vec3], &[F32]),
            Semantic::TexCoords(set) if set == uv_set => (&[Shape::Vec2], &[U8, U16, F32]),
            Semantic::Colors(0) => (&[Shape::Vec3, Shape::Vec4], &[U8, U16, F32]),
            Semantic::Joints(0..JOINT_SETS) => (&[Shape::Vec4], &[U8, U16]),
            Semantic::Weights(0..JOINT_SETS) => (&[Shape::Vec4], &[U8, U16, F32]),
            _ => continue,
        };
        let role = semantic.to_string();
        let found = accessor.count();
        file.check(Some(accessor), shapes, types, &role)?;
        if found < count {
            return Err(format!("{role} has {found} elements for {count} vertices").into());
        }
    }
    Ok(count)
}

/// A vertex's joints mixed by their weights or, if it has none, its node's matrix.
fn blend(influences: impl Iterator<Item = (u16, f32)>, pose: &Pose) -> Result<Mat4, Cause> {
    let mut sum = Mat4::ZERO;
    let mut total = 0.0;
    for (joint, weight) in influences.filter(|(_, weight)| *weight > 0.0) {
        let matrix = pose.joints.get(usize::from(joint));
        sum += *matrix.ok_or_else(|| format!("the skin has no joint {joint}"))? * weight;
        total += weight;
    }
    Ok(if total > 0.0 { sum / total } else { pose.world })
}

fn read_corners(
    file: &File,
    primitive: &Primitive,
    vertices: usize,
) -> Result<Vec<[u32; 3]>, Cause> {
    file.check(primitive.indices(), &[Shape::Scalar], &[U8, U16, U32], "indices")?;
    let list: Vec<u32> = match primitive.reader(|buffer| file.buffer(&buffer)).read_indices() {
        Some(indices) => indices.into_u32().collect(),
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
