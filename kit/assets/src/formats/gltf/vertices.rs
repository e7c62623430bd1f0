//! A primitive's vertices, morphed, skinned and placed.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};
use gltf::accessor::Dimensions as Shape;
use gltf::mesh::MorphTarget;
use gltf::{Accessor, Primitive, Semantic};

use super::file::File;
use super::look;
use super::uv::UvMapping;
use crate::error::Cause;

/// How many sets of four joints may move a vertex.
const JOINT_SETS: u32 = 4;

/// Laid out as [`VertexFormat::mesh`](twinpipe_gfx::VertexFormat::mesh), with one more attribute.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: [u8; 4],
    pub emission_uv: Vec2,
}

/// Where a node puts its mesh.
pub struct Pose<'a> {
    pub world: Mat4,
    /// These take the place of `world` for a skinned vertex.
    pub joints: &'a [Mat4],
    /// How much of each morph target is added.
    pub weights: &'a [f32],
}

pub fn count(primitive: &Primitive) -> usize {
    primitive.get(&Semantic::Positions).map_or(0, |accessor| accessor.count())
}

/// The vertices in their pose, and whether that mirrors them.
pub fn read(file: &File, primitive: &Primitive, pose: &Pose) -> Result<(Vec<Vertex>, bool), Cause> {
    let material = primitive.material();
    let mappings = file.uv_mappings(&material);
    let attributes = Attributes { file, primitive, count: count(primitive) };
    let positions = attributes.morphed(Semantic::Positions, MorphTarget::positions, pose)?;
    let normals = attributes.morphed(Semantic::Normals, MorphTarget::normals, pose)?;
    let uvs = attributes.uvs(mappings.base)?;
    let emission_uvs = mappings.emission.map(|mapping| attributes.uvs(mapping)).transpose()?;
    let colors = attributes.get(Semantic::Colors(0), &[Shape::Vec3, Shape::Vec4])?;
    let influences = Influences::read(file, primitive, pose.joints.len())?;

    let mut vertices = Vec::with_capacity(attributes.count);
    let mut handedness = 0.0;
    for (index, position) in positions.into_iter().enumerate() {
        let world = influences.blend(index, pose.joints).unwrap_or(pose.world);
        let linear = Mat3::from_mat4(world);
        handedness += f64::from(linear.determinant().signum());
        let turn = linear.try_inverse().unwrap_or(Mat3::IDENTITY).transpose();
        let vertex = Vertex {
            position: world.transform_point3(position.xyz()),
            normal: (turn * normals.get(index).map_or(Vec3::ZERO, |it| it.xyz()))
                .normalize_or(Vec3::Z),
            uv: uvs[index],
            color: colors.get(index).map_or([255; 4], |it| look::color(*it, &material).to_array()),
            emission_uv: emission_uvs.as_ref().unwrap_or(&uvs)[index],
        };
        if !(vertex.position.is_finite() && vertex.uv.is_finite() && vertex.emission_uv.is_finite())
        {
            return Err(format!("vertex {index} is NaN or infinite").into());
        }
        vertices.push(vertex);
    }
    Ok((vertices, handedness < 0.0))
}

struct Attributes<'a> {
    file: &'a File,
    primitive: &'a Primitive<'a>,
    count: usize,
}

impl<'a> Attributes<'a> {
    /// An element for each vertex, or none if the primitive lacks the attribute.
    fn get(&self, semantic: Semantic, shapes: &[Shape]) -> Result<Vec<Vec4>, Cause> {
        let Some(accessor) = self.primitive.get(&semantic) else { return Ok(Vec::new()) };
        self.file.attribute(accessor, shapes, self.count, &semantic.to_string())
    }

    /// Positions or normals, with the weighted `offsets` of each morph target.
    fn morphed(
        &self,
        semantic: Semantic,
        offsets: fn(&MorphTarget<'a>) -> Option<Accessor<'a>>,
        pose: &Pose,
    ) -> Result<Vec<Vec4>, Cause> {
        let mut values = self.get(semantic.clone(), &[Shape::Vec3])?;
        let targets = self.primitive.morph_targets().zip(pose.weights).enumerate();
        for (index, (target, weight)) in targets {
            let Some(accessor) = offsets(&target).filter(|_| *weight != 0.0) else { continue };
            let role = format!("targets[{index}].{}", semantic.to_string());
            let offsets = self.file.attribute(accessor, &[Shape::Vec3], self.count, &role)?;
            values.iter_mut().zip(offsets).for_each(|(value, offset)| *value += offset * *weight);
        }
        Ok(values)
    }

    /// One for each vertex.
    fn uvs(&self, mapping: UvMapping) -> Result<Vec<Vec2>, Cause> {
        let mut stored = self.get(Semantic::TexCoords(mapping.set), &[Shape::Vec2])?;
        stored.resize(self.count, Vec4::ZERO);
        Ok(stored.into_iter().map(|uv| mapping.transform.transform_point2(uv.xy())).collect())
    }
}

/// The joints that move a primitive's vertices, and their weights, in sets of four.
pub struct Influences(Vec<(Vec<Vec4>, Vec<Vec4>)>);

impl Influences {
    /// For a skin with so many joints. With none, nothing moves any vertex.
    pub fn read(file: &File, primitive: &Primitive, joint_count: usize) -> Result<Self, Cause> {
        let attributes = Attributes { file, primitive, count: count(primitive) };
        let mut sets = Vec::new();
        for set in (0..JOINT_SETS).filter(|_| joint_count > 0) {
            let joints = attributes.get(Semantic::Joints(set), &[Shape::Vec4])?;
            sets.push((joints, attributes.get(Semantic::Weights(set), &[Shape::Vec4])?));
        }
        sets.retain(|(joints, weights)| !joints.is_empty() && !weights.is_empty());
        let all = Self(sets);
        let pairs = (0..attributes.count).flat_map(|vertex| all.of(vertex));
        match pairs.map(|(joint, _)| joint).max().filter(|joint| *joint >= joint_count) {
            Some(joint) => Err(format!("the skin has no joint {joint}").into()),
            None => Ok(all),
        }
    }

    /// Each joint of a vertex, with its share of their weight.
    pub fn of(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        let pairs = self.0.iter().flat_map(move |(joints, weights)| {
            joints[vertex].to_array().into_iter().zip(weights[vertex].to_array())
        });
        let pairs = pairs.filter(|(_, weight)| *weight > 0.0);
        let total: f32 = pairs.clone().map(|(_, weight)| weight).sum();
        pairs.map(move |(joint, weight)| (joint as usize, weight / total))
    }

    /// A vertex's joints mixed by their weights, if it has any.
    pub fn blend(&self, vertex: usize, joints: &[Mat4]) -> Option<Mat4> {
        self.of(vertex).map(|(joint, share)| joints[joint] * share).reduce(|sum, next| sum + next)
    }
}
