//! Converts between the engine's stored sRGB values and textures that hold linear light.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use wgpu::BlendFactor;

use super::compose::specialize;
use super::layouts::{TEXTURE, create_group, create_layout};
use super::pipelines::{PipelineSpec, create_pipeline};
use super::state::blend_of;

/// Whether shaders read and write linear light in this format.
pub(crate) fn stores_linear_light(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Conversion {
    /// None: in place of what is there, or laid over it.
    Unchanged { is_laid_over: bool },
    /// From a host's texture to the engine's premultiplied, sRGB-encoded values.
    ToStored { encode: bool, premultiply: bool },
    /// From those values to linear light, in place of what is there or added to it.
    ToLight { adds: bool },
    /// Dims the linear light that is there to what a picture lets through. `by_white` is whether
    /// the second source is that picture drawn over white, which shows more than its alpha does.
    Dim { by_white: bool },
}

/// All that tells one blit's pipeline from another's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BlitKind {
    pub conversion: Conversion,
    pub format: wgpu::TextureFormat,
    pub samples: u32,
}

pub(crate) struct Blitter {
    layout: wgpu::BindGroupLayout,
    compiled: Mutex<FxHashMap<BlitKind, wgpu::RenderPipeline>>,
}

impl Blitter {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { layout: create_layout(device, [TEXTURE; 2]), compiled: Mutex::default() }
    }

    /// Draws all of `from` onto the pass's attachment.
    pub fn draw(
        &self,
        device: &wgpu::Device,
        pass: &mut wgpu::RenderPass,
        from: [&wgpu::TextureView; 2],
        kind: BlitKind,
    ) {
        let mut compiled = self.compiled.lock();
        let pipeline = compiled.entry(kind).or_insert_with(|| self.compile(device, kind));
        let source =
            create_group(device, &self.layout, from.map(wgpu::BindingResource::TextureView));
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &source, &[]);
        pass.draw(0..3, 0..1);
    }

    fn compile(&self, device: &wgpu::Device, kind: BlitKind) -> wgpu::RenderPipeline {
        let BlitKind { conversion, format, samples } = kind;
        let on = |flag, on| if on { flag } else { "" };
        let flags = match conversion {
            Conversion::ToStored { encode, premultiply } => {
                [on("encode", encode), on("premultiply", premultiply)]
            }
            Conversion::Unchanged { .. } => ["", ""],
            Conversion::ToLight { .. } => ["decode", ""],
            Conversion::Dim { by_white } => ["dim", on("by_white", by_white)],
        };
        let mut source = String::new();
        specialize(include_str!("wgsl/blit.wgsl"), &flags, &mut source);
        let blend = match conversion {
            Conversion::ToLight { adds: true } => {
                Some(blend_of(BlendFactor::One, BlendFactor::One))
            }
            Conversion::Dim { .. } => Some(blend_of(BlendFactor::Zero, BlendFactor::Src)),
            Conversion::Unchanged { is_laid_over: true } => {
                Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)
            }
            _ => None,
        };
        create_pipeline(
            device,
            PipelineSpec {
                source: &source,
                layout: &device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    bind_group_layouts: &[Some(&self.layout)],
                    ..Default::default()
                }),
                buffers: &[],
                primitive: Default::default(),
                depth_stencil: None,
                samples,
                target: wgpu::ColorTargetState { blend, ..format.into() },
            },
        )
    }
}
