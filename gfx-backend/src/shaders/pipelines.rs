//! Compiles and caches the render pipeline of each kind of draw.

use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::attributes::{EXTRAS_LAYOUT, FRAME_LAYOUT, MESH_RECORD_LAYOUT};
use super::layouts::Layouts;
use super::picture::PICTURE_QUAD_LAYOUT;
use super::shader::Program;
use super::variant::{PassFormat, Variant, VertexInput};
use crate::{DepthMode, VertexFormat};

type Compiled = (wgpu::RenderPipeline, Option<Weak<Program>>);

pub(crate) struct Pipelines {
    pub layouts: Layouts,
    /// Writes single texels of a data texture.
    pub scatter: OnceLock<wgpu::RenderPipeline>,
    compiled: Mutex<FxHashMap<(Variant, PassFormat), Compiled>>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { layouts: Layouts::new(device), scatter: OnceLock::new(), compiled: Mutex::default() }
    }

    pub fn get(
        &self,
        device: &wgpu::Device,
        variant: &Variant,
        pass: PassFormat,
        program: Option<&Arc<Program>>,
    ) -> wgpu::RenderPipeline {
        let mut compiled = self.compiled.lock();
        let key = (variant.clone(), pass);
        if let Some((pipeline, _)) = compiled.get(&key) {
            return pipeline.clone();
        }
        compiled.retain(|_, (_, program)| program.as_ref().is_none_or(|p| p.strong_count() > 0));
        let source = variant.source(pass, program.map_or("", |program| &program.portable));
        let pipeline = self.compile(device, variant, pass, &source);
        compiled.insert(key, (pipeline.clone(), program.map(Arc::downgrade)));
        pipeline
    }

    fn compile(
        &self,
        device: &wgpu::Device,
        variant: &Variant,
        pass: PassFormat,
        source: &str,
    ) -> wgpu::RenderPipeline {
        let buffers: Vec<_> = match &variant.input {
            VertexInput::Stream { has_extras } => {
                let frames = variant.program.map(|_| FRAME_LAYOUT);
                let extras = has_extras.then_some(EXTRAS_LAYOUT);
                [VertexFormat::sprite().layout()].into_iter().chain(frames).chain(extras).collect()
            }
            VertexInput::Prebuilt { format, .. } => vec![format.layout(), MESH_RECORD_LAYOUT],
            VertexInput::Pictures(_) => vec![PICTURE_QUAD_LAYOUT],
            _ => Vec::new(),
        };
        let writes_color =
            !matches!(variant.input, VertexInput::EnterMask | VertexInput::LeaveMask);
        let indexed =
            matches!(variant.input, VertexInput::Stream { .. } | VertexInput::Prebuilt { .. });
        create_pipeline(
            device,
            PipelineSpec {
                source,
                layout: &self.layouts.pipeline(device, variant),
                buffers: &buffers.into_iter().map(Some).collect::<Vec<_>>(),
                primitive: wgpu::PrimitiveState {
                    topology: match indexed {
                        true => wgpu::PrimitiveTopology::TriangleList,
                        false => wgpu::PrimitiveTopology::TriangleStrip,
                    },
                    front_face: match variant.input {
                        VertexInput::Prebuilt { mirrored: true, .. } => wgpu::FrontFace::Cw,
                        _ => wgpu::FrontFace::Ccw,
                    },
                    cull_mode: (variant.depth != DepthMode::Flat).then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: pass.has_depth.then(|| variant.depth_stencil(pass)),
                samples: pass.samples,
                target: wgpu::ColorTargetState {
                    format: pass.color,
                    blend: variant.blend_state(),
                    write_mask: if writes_color {
                        wgpu::ColorWrites::ALL
                    } else {
                        wgpu::ColorWrites::empty()
                    },
                },
            },
        )
    }
}

pub(crate) struct PipelineSpec<'a> {
    pub source: &'a str,
    pub layout: &'a wgpu::PipelineLayout,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub primitive: wgpu::PrimitiveState,
    pub depth_stencil: Option<wgpu::DepthStencilState>,
    pub samples: u32,
    pub target: wgpu::ColorTargetState,
}

pub(crate) fn create_pipeline(device: &wgpu::Device, spec: PipelineSpec) -> wgpu::RenderPipeline {
    let label = Some("twinpipe");
    let source = wgpu::ShaderSource::Wgsl(spec.source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(spec.layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("paint_vertex"),
            compilation_options: Default::default(),
            buffers: spec.buffers,
        },
        primitive: spec.primitive,
        depth_stencil: spec.depth_stencil,
        multisample: wgpu::MultisampleState { count: spec.samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("paint_fragment"),
            compilation_options: Default::default(),
            targets: &[Some(spec.target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}
