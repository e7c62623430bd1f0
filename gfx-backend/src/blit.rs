//! Converts between the engine's stored sRGB values and textures that hold linear light.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::bindings::{TEXTURE, create_group, create_layout};
use crate::encode::color_attachment;
use crate::pipelines::{PipelineParts, create_pipeline};
use crate::upload::Uploads;
use crate::wgsl::specialize;

/// Whether shaders read and write linear light in this format.
pub(crate) fn stores_linear_light(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Conversion {
    /// From a host's texture to the engine's premultiplied, sRGB-encoded values.
    ToStored { encode: bool, premultiply: bool },
    /// From those values to linear light, in place of what is there or blended over it.
    ToLight { over: bool },
}

pub(crate) struct Blitter {
    layout: wgpu::BindGroupLayout,
    compiled: Mutex<FxHashMap<(Conversion, wgpu::TextureFormat, u32), wgpu::RenderPipeline>>,
}

impl Blitter {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { layout: create_layout(device, [TEXTURE]), compiled: Mutex::default() }
    }

    fn compile(
        &self,
        device: &wgpu::Device,
        (conversion, format, samples): (Conversion, wgpu::TextureFormat, u32),
    ) -> wgpu::RenderPipeline {
        let on = |flag, on| if on { flag } else { "" };
        let flags = match conversion {
            Conversion::ToStored { encode, premultiply } => {
                [on("encode", encode), on("premultiply", premultiply)]
            }
            Conversion::ToLight { .. } => ["decode", ""],
        };
        let mut source = String::new();
        specialize(include_str!("shaders/blit.wgsl"), &flags, &mut source);
        let over = conversion == Conversion::ToLight { over: true };
        let blend = over.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        create_pipeline(
            device,
            PipelineParts {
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

impl Uploads<'_> {
    /// Draws all of `from` onto `to`, a view with the given format.
    pub fn blit(
        &mut self,
        from: &wgpu::TextureView,
        to: &wgpu::TextureView,
        format: wgpu::TextureFormat,
        conversion: Conversion,
    ) {
        let (device, blitter) = (self.device.wgpu(), &self.device.0.pipelines.blitter);
        let key = (conversion, format, to.texture().sample_count());
        let mut compiled = blitter.compiled.lock();
        let pipeline = compiled.entry(key).or_insert_with(|| blitter.compile(device, key));
        let source =
            create_group(device, &blitter.layout, [wgpu::BindingResource::TextureView(from)]);
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("twinpipe blit"),
            color_attachments: &[color_attachment(to, None)],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &source, &[]);
        pass.draw(0..3, 0..1);
        self.counts.blits += 1;
    }
}
