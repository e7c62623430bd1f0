//! What the vertex shader reads beside a [`VertexFormat`](crate::VertexFormat)'s own attributes.

use bytemuck::{Pod, Zeroable};

use crate::Tint;

/// A second vertex buffer, read only by materials, tells them which frame a vertex belongs to.
pub(crate) type Frames = [[u16; 4]; 4];

pub(crate) const FRAME_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 8,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![8 => Uint16x4],
};

/// What the original's vertex has no room for. Only the quads that need it upload it: the rest
/// read zeros.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct VertexExtras {
    pub values: [f32; 4],
    /// Those of a rounded box, a distance field's range, a clamp's frame, or the first of three inks.
    pub lengths: [f32; 4],
    pub box_axes: [f32; 4],
    pub box_tints: [Tint; 2],
    pub flash: [u8; 4],
    pub flags: u32,
}

impl VertexExtras {
    /// A flag beside those of quads. Mirrored in `vertices.wgsl`.
    pub const UNLIT: u32 = 1 << 31;
}

pub(crate) const EXTRAS_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<VertexExtras>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Uint32x2, 13 => Unorm8x4, 14 => Uint32
    ],
};

/// One copy of a mesh, as the vertex shader takes it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MeshRecord {
    pub world_rows: [[f32; 4]; 3],
    pub values: [f32; 4],
    pub tint: Tint,
    pub flash: [u8; 4],
    pub alpha_cutoff: f32,
    /// 1 or 0.
    pub is_unlit: f32,
}

pub(crate) const MESH_RECORD_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<MeshRecord>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Float32x4,
        13 => Unorm8x4, 14 => Unorm8x4, 15 => Float32x2
    ],
};
