//! The three bind groups of a draw: its uniforms, its texture slots, and its material.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::cache::FrameCache;
use crate::pipelines::{Feed, Variant};
use crate::shader::{MATERIAL_BYTES, MATERIAL_TEXTURES};
use crate::texture_store::BoundTexture;
use crate::uniforms::{DrawUniform, TablesUniform};
use crate::{Device, Sampling};

/// The textures that a draw may have: OpenGL counts those of both stages together.
const MAX_TEXTURES: usize = 16;

/// How many slots a draw of records has, beside the data texture and any material's own.
pub(crate) fn record_slots(has_material: bool) -> usize {
    MAX_TEXTURES - 1 - if has_material { MATERIAL_TEXTURES } else { 0 }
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
    uniforms: wgpu::BindGroupLayout,
    /// By the count of slots, and whether the data texture follows them.
    slots: [[OnceLock<wgpu::BindGroupLayout>; 2]; MAX_TEXTURES],
    material: wgpu::BindGroupLayout,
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

    fn slots(
        &self,
        device: &wgpu::Device,
        count: usize,
        has_records: bool,
    ) -> &wgpu::BindGroupLayout {
        let slots = std::iter::repeat_n([TEXTURE, SAMPLER], count).flatten();
        let types = slots.chain(has_records.then_some(RECORDS));
        self.slots[count][usize::from(has_records)].get_or_init(|| create_layout(device, types))
    }

    pub fn pipeline(&self, device: &wgpu::Device, variant: &Variant) -> wgpu::PipelineLayout {
        let slots = self.slots(device, variant.slots, matches!(variant.feed, Feed::Records { .. }));
        let groups = [&self.uniforms, slots, &self.material].map(Some);
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups[..2 + usize::from(variant.program.is_some())],
            ..Default::default()
        })
    }
}

/// A material's extra textures, each with its own sampling.
pub(crate) type MaterialTextures = [(BoundTexture, Sampling); MATERIAL_TEXTURES];

/// Bind groups, kept only while every frame uses them: they would keep dropped textures alive.
pub(crate) struct Bindings {
    samplers: FxHashMap<Sampling, wgpu::Sampler>,
    uniforms: FrameCache<wgpu::Buffer, wgpu::BindGroup>,
    slots: FrameCache<SmallVec<[u64; 5]>, wgpu::BindGroup>,
    materials: FrameCache<(wgpu::Buffer, [u64; MATERIAL_TEXTURES]), wgpu::BindGroup>,
}

fn window(buffer: &wgpu::Buffer, bytes: usize) -> wgpu::BindingResource<'_> {
    let size = wgpu::BufferSize::new(bytes as u64);
    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
}

fn sampler(
    samplers: &mut FxHashMap<Sampling, wgpu::Sampler>,
    device: &Device,
    sampling: Sampling,
) -> wgpu::Sampler {
    samplers.entry(sampling).or_insert_with(|| sampling.create_sampler(device.wgpu())).clone()
}

impl Bindings {
    pub fn new() -> Self {
        Self {
            samplers: FxHashMap::default(),
            uniforms: FrameCache::new(0),
            slots: FrameCache::new(0),
            materials: FrameCache::new(0),
        }
    }

    pub fn uniforms(&mut self, device: &Device, buffer: &wgpu::Buffer) -> &wgpu::BindGroup {
        self.uniforms.get(buffer.clone(), || {
            let sizes = [size_of::<DrawUniform>(), size_of::<TablesUniform>()];
            let windows = sizes.map(|bytes| window(buffer, bytes));
            create_group(device.wgpu(), &device.0.pipelines.layouts.uniforms, windows)
        })
    }

    /// Each slot has a sampler of its own, so that sampling never splits a draw.
    pub fn slots(
        &mut self,
        device: &Device,
        slots: &[(BoundTexture, Sampling)],
        records: Option<&BoundTexture>,
    ) -> &wgpu::BindGroup {
        use wgpu::BindingResource::{Sampler, TextureView};
        let ids = slots.iter().map(|(texture, _)| texture).chain(records).map(|texture| texture.id);
        self.slots.get(ids.collect(), || {
            let samplers: Vec<_> = slots
                .iter()
                .map(|(_, sampling)| sampler(&mut self.samplers, device, *sampling))
                .collect();
            let pairs = slots.iter().zip(&samplers);
            let resources = pairs
                .flat_map(|((texture, _), sampler)| [TextureView(&texture.view), Sampler(sampler)])
                .chain(records.map(|records| TextureView(&records.view)));
            let layouts = &device.0.pipelines.layouts;
            let layout = layouts.slots(device.wgpu(), slots.len(), records.is_some());
            create_group(device.wgpu(), layout, resources)
        })
    }

    pub fn material(
        &mut self,
        device: &Device,
        uniforms: &wgpu::Buffer,
        textures: &MaterialTextures,
    ) -> &wgpu::BindGroup {
        self.materials.get((uniforms.clone(), textures.each_ref().map(|(t, _)| t.id)), || {
            let samplers =
                textures.each_ref().map(|(_, s)| sampler(&mut self.samplers, device, *s));
            let resources = [window(uniforms, MATERIAL_BYTES)]
                .into_iter()
                .chain(textures.iter().map(|(t, _)| wgpu::BindingResource::TextureView(&t.view)))
                .chain(samplers.iter().map(wgpu::BindingResource::Sampler));
            create_group(device.wgpu(), &device.0.pipelines.layouts.material, resources)
        })
    }

    pub fn end_frame(&mut self) {
        self.uniforms.end_frame();
        self.slots.end_frame();
        self.materials.end_frame();
    }
}
