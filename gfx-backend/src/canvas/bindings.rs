//! Makes and keeps the bind groups of draws.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::uniforms::{DrawUniform, TablesUniform};
use crate::device::FrameCache;
use crate::resources::BoundTexture;
use crate::shaders::{MATERIAL_BYTES, MATERIAL_TEXTURES, create_group};
use crate::{Device, Sampling};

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
        light_map: Option<&BoundTexture>,
    ) -> &wgpu::BindGroup {
        use wgpu::BindingResource::{Sampler, TextureView};
        let ids = slots
            .iter()
            .map(|(texture, _)| texture)
            .chain(records)
            .chain(light_map)
            .map(|texture| texture.id);
        self.slots.get(ids.collect(), || {
            let samplers: Vec<_> = slots
                .iter()
                .map(|(_, sampling)| sampler(&mut self.samplers, device, *sampling))
                .collect();
            let linear = sampler(&mut self.samplers, device, Sampling::LINEAR);
            let light =
                light_map.into_iter().flat_map(|map| [TextureView(&map.view), Sampler(&linear)]);
            let pairs = slots.iter().zip(&samplers);
            let resources = pairs
                .flat_map(|((texture, _), sampler)| [TextureView(&texture.view), Sampler(sampler)])
                .chain(records.map(|records| TextureView(&records.view)))
                .chain(light);
            let layouts = &device.0.pipelines.layouts;
            let layout =
                layouts.slots(device.wgpu(), slots.len(), records.is_some(), light_map.is_some());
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
