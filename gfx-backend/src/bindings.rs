//! The three bind groups of a draw: its uniforms, its texture slots, and its material.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::cache::FrameCache;
use crate::quad_state::MAX_SLOTS;
use crate::shader::{MATERIAL_BYTES, MATERIAL_TEXTURES};
use crate::texture_store::BoundTexture;
use crate::uniforms::{CLIPS_PER_PAGE, DrawUniform};
use crate::{Device, Rect, Sampling};

const CLIP_PAGE_BYTES: usize = CLIPS_PER_PAGE * size_of::<Rect>();

const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(crate) const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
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
    slots: [OnceLock<wgpu::BindGroupLayout>; MAX_SLOTS],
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

    fn slots(&self, device: &wgpu::Device, count: usize) -> &wgpu::BindGroupLayout {
        let types = [SAMPLER].into_iter().chain(std::iter::repeat_n(TEXTURE, count));
        self.slots[count - 1].get_or_init(|| create_layout(device, types))
    }

    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        slots: usize,
        material: bool,
    ) -> wgpu::PipelineLayout {
        let groups = [&self.uniforms, self.slots(device, slots), &self.material].map(Some);
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups[..2 + usize::from(material)],
            ..Default::default()
        })
    }
}

/// A material's extra textures, each with its own sampling.
pub(crate) type MaterialTextures = [(BoundTexture, Sampling); MATERIAL_TEXTURES];

/// Bind groups, kept only while every frame uses them: they would keep dropped textures alive.
pub(crate) struct Bindings {
    samplers: FxHashMap<Sampling, wgpu::Sampler>,
    uniforms: FrameCache<[wgpu::Buffer; 2], wgpu::BindGroup>,
    slots: FrameCache<([u64; MAX_SLOTS], Sampling), wgpu::BindGroup>,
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

    pub fn uniforms(&mut self, device: &Device, buffers: [&wgpu::Buffer; 2]) -> &wgpu::BindGroup {
        let [draws, clips] = buffers;
        self.uniforms.get(buffers.map(Clone::clone), || {
            let windows = [window(draws, size_of::<DrawUniform>()), window(clips, CLIP_PAGE_BYTES)];
            create_group(device.wgpu(), &device.0.pipelines.layouts.uniforms, windows)
        })
    }

    pub fn slots(
        &mut self,
        device: &Device,
        slots: &[BoundTexture],
        sampling: Sampling,
    ) -> &wgpu::BindGroup {
        let ids = std::array::from_fn(|slot| slots.get(slot).map_or(0, |texture| texture.id));
        self.slots.get((ids, sampling), || {
            let sampler = sampler(&mut self.samplers, device, sampling);
            let views = slots.iter().map(|slot| wgpu::BindingResource::TextureView(&slot.view));
            let resources = [wgpu::BindingResource::Sampler(&sampler)].into_iter().chain(views);
            let layout = device.0.pipelines.layouts.slots(device.wgpu(), slots.len());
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
