//! Compiles and caches the render pipeline of each kind of draw.

use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::bindings::Layouts;
use crate::blit::Blitter;
use crate::shader::Program;
use crate::uniforms::MeshRecord;
use crate::vertex_stream::{EXTRAS_LAYOUT, FRAME_LAYOUT};
use crate::wgsl::{VertexSource, compose};
use crate::{Blend, DepthMode, VertexFormat};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;

/// Where a draw's vertices come from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Feed {
    /// Plain quads have no plane, clip, flash, triangles, rounded box or pixel art.
    Records {
        is_plain: bool,
        has_branches: bool,
    },
    Stream {
        has_extras: bool,
    },
    Prebuilt {
        format: VertexFormat,
        lit: bool,
        cutoff: bool,
        mirrored: bool,
    },
    EnterMask,
    LeaveMask,
    Clear,
}

/// All that tells one draw's pipeline from another's within a pass.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub feed: Feed,
    pub blend: Blend,
    pub depth: DepthMode,
    pub slots: usize,
    pub nearest: bool,
    pub highlight: bool,
    /// The fingerprint of a material's program.
    pub program: Option<u64>,
}

/// What a pass draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PassFormat {
    pub color: wgpu::TextureFormat,
    pub samples: u32,
    pub has_depth: bool,
    pub depth_test_2d: bool,
}

type Compiled = (wgpu::RenderPipeline, Option<Weak<Program>>);

pub(crate) struct Pipelines {
    pub layouts: Layouts,
    pub blitter: Blitter,
    /// Writes single texels of a data texture.
    pub scatter: OnceLock<wgpu::RenderPipeline>,
    compiled: Mutex<FxHashMap<(Variant, PassFormat), Compiled>>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            layouts: Layouts::new(device),
            blitter: Blitter::new(device),
            scatter: OnceLock::new(),
            compiled: Mutex::default(),
        }
    }

    pub fn get(
        &self,
        device: &wgpu::Device,
        variant: &Variant,
        pass: PassFormat,
        program: Option<&Arc<Program>>,
    ) -> wgpu::RenderPipeline {
        let (mut compiled, key) = (self.compiled.lock(), (variant.clone(), pass));
        if let Some((pipeline, _)) = compiled.get(&key) {
            return pipeline.clone();
        }
        compiled.retain(|_, (_, program)| program.as_ref().is_none_or(|p| p.strong_count() > 0));
        let source = variant.source(pass, program.map_or("", |program| &program.source));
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
        let buffers: Vec<_> = match &variant.feed {
            Feed::Stream { has_extras } => {
                let frames = variant.program.map(|_| FRAME_LAYOUT);
                let extras = has_extras.then_some(EXTRAS_LAYOUT);
                [VertexFormat::sprite().layout()].into_iter().chain(frames).chain(extras).collect()
            }
            Feed::Prebuilt { format, .. } => vec![format.layout(), MeshRecord::LAYOUT],
            _ => Vec::new(),
        };
        let writes_color = !matches!(variant.feed, Feed::EnterMask | Feed::LeaveMask);
        let blends = variant.depth != DepthMode::Opaque && variant.feed != Feed::Clear;
        let indexed = matches!(variant.feed, Feed::Stream { .. } | Feed::Prebuilt { .. });
        create_pipeline(
            device,
            PipelineParts {
                source,
                layout: &self.layouts.pipeline(device, variant),
                buffers: &buffers.into_iter().map(Some).collect::<Vec<_>>(),
                primitive: wgpu::PrimitiveState {
                    topology: match indexed {
                        true => wgpu::PrimitiveTopology::TriangleList,
                        false => wgpu::PrimitiveTopology::TriangleStrip,
                    },
                    front_face: match variant.feed {
                        Feed::Prebuilt { mirrored: true, .. } => wgpu::FrontFace::Cw,
                        _ => wgpu::FrontFace::Ccw,
                    },
                    cull_mode: (variant.depth != DepthMode::Flat).then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: pass.has_depth.then(|| variant.depth_stencil(pass)),
                samples: pass.samples,
                target: wgpu::ColorTargetState {
                    format: pass.color,
                    blend: blends.then(|| blend_state(variant.blend)),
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

impl Variant {
    /// One texture, alpha blended, with no material.
    pub fn plain(feed: Feed) -> Self {
        let (blend, depth) = Default::default();
        Self { feed, blend, depth, slots: 1, nearest: false, highlight: false, program: None }
    }

    fn source(&self, pass: PassFormat, material: &str) -> String {
        let has_material = self.program.is_some();
        let planar_depth = self.depth == DepthMode::Flat && pass.depth_test_2d;
        let mut flags = vec![
            ("material", has_material),
            ("slots", self.slots > 1),
            ("nearest", self.nearest),
            ("highlight", self.highlight),
            ("opaque", self.depth == DepthMode::Opaque),
            ("planar_depth", planar_depth),
            ("enter_mask", self.feed == Feed::EnterMask),
        ];
        let source = match &self.feed {
            Feed::Records { is_plain, has_branches } => {
                let has_forms = !is_plain || planar_depth;
                flags.extend([
                    ("records", true),
                    ("branches", *has_branches),
                    ("flags", has_forms || self.slots > 1),
                ]);
                flags.extend(["forms", "flash"].map(|flag| (flag, has_forms)));
                VertexSource::Records
            }
            Feed::Stream { has_extras } => {
                flags.extend([("uv", true), ("color", true), ("frames", has_material)]);
                flags.extend(["flags", "forms", "flash"].map(|flag| (flag, *has_extras)));
                VertexSource::Buffers
            }
            Feed::Prebuilt { format, lit, cutoff, .. } => {
                const BY_LOCATION: [&str; 8] =
                    ["position", "uv", "color", "normal", "extra0", "extra1", "extra2", "extra3"];
                let present = format.layout().attributes.iter();
                flags.extend(present.map(|at| (BY_LOCATION[at.shader_location as usize], true)));
                let lit = *lit && format.find("normal").is_some();
                flags.extend([
                    ("prebuilt", true),
                    ("flash", true),
                    ("lit", lit),
                    ("cutoff", *cutoff),
                ]);
                VertexSource::Buffers
            }
            Feed::EnterMask | Feed::LeaveMask | Feed::Clear => VertexSource::Cover,
        };
        let flags: Vec<_> = flags.into_iter().filter_map(|(flag, on)| on.then_some(flag)).collect();
        compose(source, &flags, self.slots, material)
    }

    /// Everything draws where the stencil equals the reference. Entering a mask raises the value
    /// there and leaving lowers it, so masks nest 255 deep.
    pub fn depth_stencil(&self, pass: PassFormat) -> wgpu::DepthStencilState {
        use wgpu::{CompareFunction as Compare, StencilOperation as Operation};
        let (pass_op, test, write) = match (&self.feed, self.depth) {
            (Feed::EnterMask, _) => (Operation::IncrementClamp, false, false),
            (Feed::LeaveMask, _) => (Operation::DecrementClamp, false, false),
            (Feed::Clear, _) => (Operation::Keep, false, false),
            (_, DepthMode::Flat) => (Operation::Keep, pass.depth_test_2d, pass.depth_test_2d),
            (_, DepthMode::Opaque) => (Operation::Keep, true, true),
            (_, DepthMode::Transparent) => (Operation::Keep, true, false),
        };
        let face =
            wgpu::StencilFaceState { compare: Compare::Equal, pass_op, ..Default::default() };
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(write),
            depth_compare: Some(if test { Compare::LessEqual } else { Compare::Always }),
            stencil: wgpu::StencilState {
                front: face,
                back: face,
                read_mask: 0xff,
                write_mask: 0xff,
            },
            bias: Default::default(),
        }
    }
}

fn blend_state(blend: Blend) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
    let sum = |src_factor, dst_factor| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    match blend {
        Blend::Alpha => wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        Blend::Add => wgpu::BlendState { color: sum(One, One), alpha: sum(Zero, One) },
        Blend::Multiply => {
            wgpu::BlendState { color: sum(Dst, OneMinusSrcAlpha), alpha: sum(Zero, One) }
        }
    }
}

pub(crate) struct PipelineParts<'a> {
    pub source: &'a str,
    pub layout: &'a wgpu::PipelineLayout,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub primitive: wgpu::PrimitiveState,
    pub depth_stencil: Option<wgpu::DepthStencilState>,
    pub samples: u32,
    pub target: wgpu::ColorTargetState,
}

pub(crate) fn create_pipeline(device: &wgpu::Device, parts: PipelineParts) -> wgpu::RenderPipeline {
    let label = Some("twinpipe");
    let source = wgpu::ShaderSource::Wgsl(parts.source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(parts.layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("paint_vertex"),
            compilation_options: Default::default(),
            buffers: parts.buffers,
        },
        primitive: parts.primitive,
        depth_stencil: parts.depth_stencil,
        multisample: wgpu::MultisampleState { count: parts.samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("paint_fragment"),
            compilation_options: Default::default(),
            targets: &[Some(parts.target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}
