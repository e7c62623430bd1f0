//! The three bind groups of a draw: its uniforms, its texture slots, and its material.

use std::sync::OnceLock;

use super::{Variant, VertexInput};

/// How many textures a material may add to the drawable's own.
pub(crate) const MATERIAL_TEXTURES: usize = 4;
/// How many bytes a material's uniforms may take.
pub(crate) const MATERIAL_BYTES: usize = 1024;

/// The textures that a draw may have: OpenGL counts those of both stages together.
const MAX_TEXTURES: usize = 16;

/// How many slots a draw of records has, beside the data texture, a light map and any material's own.
pub(crate) fn record_slots(has_material: bool, is_lit: bool) -> usize {
    MAX_TEXTURES - 1 - usize::from(is_lit) - if has_material { MATERIAL_TEXTURES } else { 0 }
}

const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(crate) const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
const RECORDS: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Uint,
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: true,
    min_binding_size: None,
};

pub(crate) fn create_layout(
    device: &wgpu::Device,
    types: impl IntoIterator<Item = wgpu::BindingType>,
) -> wgpu::BindGroupLayout {
    let entry = |(binding, ty)| {
        let visibility = match ty {
            UNIFORM => wgpu::ShaderStages::VERTEX_FRAGMENT,
            RECORDS => wgpu::ShaderStages::VERTEX,
            _ => wgpu::ShaderStages::FRAGMENT,
        };
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

pub(crate) fn create_group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(crate) struct Layouts {
    pub uniforms: wgpu::BindGroupLayout,
    /// By the count of slots, whether the data texture follows them, and whether a light map does.
    slots: [[[OnceLock<wgpu::BindGroupLayout>; 2]; 2]; MAX_TEXTURES],
    pub material: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let material = [UNIFORM].into_iter().chain([TEXTURE; MATERIAL_TEXTURES]);
        Self {
            uniforms: create_layout(device, [UNIFORM; 2]),
            slots: Default::default(),
            material: create_layout(device, material.chain([SAMPLER; MATERIAL_TEXTURES])),
        }
    }

    pub fn slots(
        &self,
        device: &wgpu::Device,
        count: usize,
        has_records: bool,
        is_lit: bool,
    ) -> &wgpu::BindGroupLayout {
        let slots = std::iter::repeat_n([TEXTURE, SAMPLER], count).flatten();
        let light_map = is_lit.then_some([TEXTURE, SAMPLER]).into_iter().flatten();
        let types = slots.chain(has_records.then_some(RECORDS)).chain(light_map);
        self.slots[count][usize::from(has_records)][usize::from(is_lit)]
            .get_or_init(|| create_layout(device, types))
    }

    pub fn pipeline(&self, device: &wgpu::Device, variant: &Variant) -> wgpu::PipelineLayout {
        let has_records = matches!(variant.input, VertexInput::Records { .. });
        let slots = self.slots(device, variant.slots, has_records, variant.is_lit);
        let groups = [&self.uniforms, slots, &self.material].map(Some);
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups[..2 + usize::from(variant.program.is_some())],
            ..Default::default()
        })
    }
}
