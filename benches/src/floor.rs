//! The least wgpu code that draws `bunnies` and `tree`: flat arrays and one instanced draw.
//!
//! `bunnies` writes 8 bytes a sprite straight into the staging buffer. `tree` turns as one, so it
//! writes only its angle.

use bytemuck::{Pod, Zeroable};
use twinpipe::glam::Vec2;
use twinpipe::measure::{Contender, FrameCost, Pending, Portrait, Stopwatch};
use twinpipe::wgpu::util::{BufferInitDescriptor, DeviceExt, StagingBelt};
use twinpipe::{Device, Offscreen, Result, wgpu};

use crate::plan::{self, Bunny, SPRITE, TURN, VIEW};

/// All of a sprite but its position. It is uploaded once.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Appearance {
    axes: [f32; 4],
    uv: [f32; 4],
    tint: [f32; 4],
}

impl Appearance {
    fn of(index: usize) -> Self {
        Self {
            axes: [SPRITE as f32, 0.0, 0.0, SPRITE as f32],
            uv: [0.0, 1.0, 1.0, 0.0],
            tint: plan::tint(index).to_vec4().to_array(),
        }
    }
}

enum Motion {
    Bouncing(Vec<Bunny>),
    /// `turn` holds the cosine and sine of the angle.
    Turning {
        degrees: f32,
        turn: wgpu::Buffer,
    },
}

/// The hand-written renderer.
pub struct Floor {
    device: Device,
    stopwatch: Stopwatch,
    frames: Frames,
}

/// All that records its frames.
struct Frames {
    motion: Motion,
    count: u32,
    target: Offscreen,
    belt: StagingBelt,
    positions: wgpu::Buffer,
    appearances: wgpu::Buffer,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl Floor {
    pub(crate) fn bunnies(device: &Device, count: usize) -> Result<Self> {
        Self::new(device, &vec![Vec2::ZERO; count], Motion::Bouncing(Bunny::swarm(count)))
    }

    pub(crate) fn tree(device: &Device, count: usize) -> Result<Self> {
        let mut from_root: Vec<Vec2> = Vec::with_capacity(count);
        for twig in plan::tree(count) {
            let parent = from_root.get(twig.parent);
            from_root.push(parent.map_or(Vec2::ZERO, |parent| parent + twig.offset));
        }
        let turn = create_buffer(device, &[Vec2::X, Vec2::ZERO], wgpu::BufferUsages::UNIFORM);
        Self::new(device, &from_root, Motion::Turning { degrees: 0.0, turn })
    }

    fn new(device: &Device, positions: &[Vec2], motion: Motion) -> Result<Self> {
        let stopwatch = Stopwatch::new(device);
        let device = &device.apart();
        let gpu = device.wgpu();
        let sampler = gpu.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let view = create_texture(device).create_view(&Default::default());
        let mut entries = vec![
            wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ];
        let pipeline = match &motion {
            Motion::Bouncing(_) => create_pipeline(gpu, "place"),
            Motion::Turning { turn, .. } => {
                entries
                    .push(wgpu::BindGroupEntry { binding: 2, resource: turn.as_entire_binding() });
                create_pipeline(gpu, "place_turned")
            }
        };
        let bindings = gpu.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
        let appearances: Vec<_> = (0..positions.len()).map(Appearance::of).collect();
        let frames = Frames {
            motion,
            count: positions.len() as u32,
            target: Offscreen::new(device, VIEW.as_uvec2().to_array())?,
            belt: StagingBelt::new(gpu.clone(), size_of_val(positions) as u64),
            positions: create_buffer(device, positions, wgpu::BufferUsages::VERTEX),
            appearances: create_buffer(device, &appearances, wgpu::BufferUsages::VERTEX),
            pipeline,
            bindings,
        };
        device.check()?;
        Ok(Self { device: device.clone(), stopwatch, frames })
    }
}

impl Frames {
    /// Moves the sprites, and returns how many bytes that uploaded.
    fn update(&mut self, encoder: &mut wgpu::CommandEncoder) -> u64 {
        let buffer = match &self.motion {
            Motion::Bouncing(_) => &self.positions,
            Motion::Turning { turn, .. } => turn,
        };
        let Some(size) = wgpu::BufferSize::new(buffer.size()) else { return 0 };
        let mut staged = self.belt.write_buffer(encoder, buffer, 0, size);
        let (out, _) = staged.slice(..).into_chunks::<8>();
        match &mut self.motion {
            Motion::Bouncing(bunnies) => {
                out.write_iter(bunnies.iter_mut().map(|bunny| bytemuck::cast(bunny.step())));
            }
            Motion::Turning { degrees, .. } => {
                *degrees += TURN;
                out.write_iter(
                    [Vec2::from_angle(degrees.to_radians()), Vec2::ZERO].map(bytemuck::cast),
                );
            }
        }
        size.get()
    }

    fn draw(&self, encoder: &mut wgpu::CommandEncoder) {
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            store: wgpu::StoreOp::Store,
        };
        let attachment = wgpu::RenderPassColorAttachment {
            view: self.target.view(),
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        if self.count == 0 {
            return;
        }
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.positions.slice(..));
        pass.set_vertex_buffer(1, self.appearances.slice(..));
        pass.draw(0..4, 0..self.count);
    }
}

impl Contender for Floor {
    fn names(&self) -> [&'static str; 2] {
        ["floor", ""]
    }

    fn frame(&mut self) -> Result<FrameCost> {
        let Self { device, stopwatch, frames } = self;
        let gpu_bytes = device.memory_bytes() + frames.positions.size() + frames.appearances.size();
        stopwatch.time(|encoder| {
            let upload_bytes = frames.update(encoder);
            frames.belt.finish_and_recall_on_submit(encoder);
            frames.draw(encoder);
            Ok(FrameCost { draw_calls: 1, upload_bytes, gpu_bytes, ..FrameCost::default() })
        })
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        Box::pin(async { Ok(self.frames.target.read_async().await?.into()) })
    }
}

fn create_buffer(device: &Device, items: &[impl Pod], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.wgpu().create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(items),
        usage: usage | wgpu::BufferUsages::COPY_DST,
    })
}

fn create_texture(device: &Device) -> wgpu::Texture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SPRITE, height: SPRITE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let picture = plan::picture(0);
    let premultiplied: Vec<u8> = (0..SPRITE * SPRITE)
        .flat_map(|at| picture.pixel(at % SPRITE, at / SPRITE).tint(1.0).0)
        .collect();
    device.wgpu().create_texture_with_data(
        device.queue(),
        &descriptor,
        Default::default(),
        &premultiplied,
    )
}

fn create_pipeline(device: &wgpu::Device, vertex_shader: &str) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("floor.wgsl"));
    let positions = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vec2>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2],
    };
    let appearances = wgpu::VertexBufferLayout {
        array_stride: size_of::<Appearance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
    };
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let target = wgpu::ColorTargetState { blend, ..wgpu::TextureFormat::Rgba8Unorm.into() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("floor"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex_shader),
            compilation_options: Default::default(),
            buffers: &[Some(positions), Some(appearances)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
