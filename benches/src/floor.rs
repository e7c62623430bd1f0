//! The least wgpu code that draws `bunnies` and `tree`: flat arrays, one 36-byte instance a sprite
//! written straight into the staging buffer, and one draw.

use bytemuck::{Pod, Zeroable};
use twinpipe::glam::Affine2;
use twinpipe::wgpu::util::{DeviceExt, StagingBelt};
use twinpipe::{Contender, Device, FrameCost, Offscreen, Portrait, Result, wgpu};

use crate::plan::{self, Bunny, SPRITE, TURN, VIEW};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    transform: [f32; 6],
    uv: [u16; 4],
    color: [u8; 4],
}

#[inline]
fn instance(transform: &Affine2) -> [u8; 36] {
    let (uv, color) = ([0, u16::MAX, u16::MAX, 0], [255; 4]);
    let instance = Instance { transform: transform.to_cols_array(), uv, color };
    bytemuck::bytes_of(&instance).try_into().expect("an instance is 36 bytes")
}

enum Sprites {
    Bunnies(Vec<Bunny>),
    Tree { parents: Vec<u32>, locals: Vec<Affine2>, worlds: Vec<Affine2>, degrees: f32 },
}

/// The hand-written renderer.
pub struct Floor {
    device: Device,
    sprites: Sprites,
    count: u32,
    target: Offscreen,
    belt: StagingBelt,
    instances: wgpu::Buffer,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl Floor {
    pub(crate) fn bunnies(device: &Device, count: usize) -> Result<Self> {
        Self::new(device, count, Sprites::Bunnies(Bunny::swarm(count)))
    }

    pub(crate) fn tree(device: &Device, count: usize) -> Result<Self> {
        let twigs = plan::tree(count);
        let parents = twigs.iter().map(|twig| twig.parent as u32).collect();
        let locals: Vec<_> =
            twigs.iter().map(|twig| Affine2::from_translation(twig.offset)).collect();
        Self::new(
            device,
            count,
            Sprites::Tree { parents, worlds: locals.clone(), locals, degrees: 0.0 },
        )
    }

    fn new(device: &Device, count: usize, sprites: Sprites) -> Result<Self> {
        let (gpu, size) = (device.wgpu(), (count.max(1) * size_of::<Instance>()) as u64);
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
        let instances = gpu.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let pipeline = create_pipeline(gpu);
        let filter = wgpu::FilterMode::Linear;
        let sampler = gpu.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        });
        let view = create_texture(device).create_view(&Default::default());
        let bindings = gpu.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(&sampler),
                },
            ],
        });
        device.check()?;
        let (target, belt) = (
            Offscreen::new(device, VIEW.as_uvec2().to_array())?,
            StagingBelt::new(gpu.clone(), size),
        );
        Ok(Self {
            device: device.clone(),
            sprites,
            count: count as u32,
            target,
            belt,
            instances,
            pipeline,
            bindings,
        })
    }

    fn update(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(size) =
            wgpu::BufferSize::new(u64::from(self.count) * size_of::<Instance>() as u64)
        else {
            return;
        };
        let mut staged = self.belt.write_buffer(encoder, &self.instances, 0, size);
        let (out, _) = staged.slice(..).into_chunks();
        match &mut self.sprites {
            Sprites::Bunnies(bunnies) => out.write_iter(
                bunnies.iter_mut().map(|bunny| instance(&Affine2::from_translation(bunny.step()))),
            ),
            Sprites::Tree { parents, locals, worlds, degrees } => {
                *degrees += TURN;
                worlds[0] =
                    Affine2::from_angle_translation(degrees.to_radians(), locals[0].translation);
                locals[0].matrix2 = worlds[0].matrix2;
                out.write_iter(parents.iter().zip(&*locals).enumerate().map(
                    |(index, (parent, local))| {
                        let world =
                            if index == 0 { *local } else { worlds[*parent as usize] * *local };
                        worlds[index] = world;
                        instance(&world)
                    },
                ));
            }
        }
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
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..4, 0..self.count);
    }
}

impl Contender for Floor {
    fn names(&self) -> [&'static str; 2] {
        ["floor", ""]
    }

    fn frame(&mut self) -> Result<FrameCost> {
        FrameCost::measure(&self.device.clone(), || {
            let mut encoder = self.device.wgpu().create_command_encoder(&Default::default());
            self.update(&mut encoder);
            self.belt.finish_and_recall_on_submit(&encoder);
            self.draw(&mut encoder);
            self.device.queue().submit([encoder.finish()]);
            let upload_bytes = u64::from(self.count) * size_of::<Instance>() as u64;
            Ok(FrameCost { draw_calls: 1, upload_bytes, ..FrameCost::default() })
        })
    }

    fn portrait(&mut self) -> Result<Portrait> {
        Ok(Portrait { picture: self.target.read()?, inspection: None })
    }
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

fn create_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("floor.wgsl"));
    let instances = wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Unorm16x4, 3 => Unorm8x4],
    };
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let target = wgpu::ColorTargetState { blend, ..wgpu::TextureFormat::Rgba8Unorm.into() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("floor"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(instances)],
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
