//! A drawable made of the demo's own wgpu code.

use std::sync::Mutex;

use twinpipe::CustomContext;
use twinpipe::prelude::*;
use wgpu::util::DeviceExt;

const SHADER: &str = "
    struct Varyings { @builtin(position) position: vec4f, @location(0) point: vec2f }

    @vertex fn place(@builtin(vertex_index) index: u32, @location(0) corner: vec4f) -> Varyings {
        return Varyings(corner, vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0);
    }

    @fragment fn shade(in: Varyings) -> @location(0) vec4f {
        let rings = smoothstep(0.85, 1.0, cos(length(in.point) * 20.0));
        let sweep = pow(atan2(in.point.y, in.point.x) / 6.2832 + 0.5, 4.0);
        return vec4f(vec3f(0.25, 0.9, 0.55) * (0.15 + 0.3 * rings + 0.55 * sweep), 1.0);
    }
";

/// A radar screen from -1 to 1 in its node's coordinates.
pub fn scanner() -> Custom {
    let kept = Mutex::new(None);
    Custom::new(move |pass, context| {
        let Ok(mut kept) = kept.lock() else { return 0 };
        let key = (context.device.generation(), context.color_format, context.samples);
        kept.take_if(|(made_for, _)| *made_for != key);
        pass.set_pipeline(&kept.get_or_insert_with(|| (key, create_pipeline(context))).1);

        let corners = Rect::new(-1.0, -1.0, 2.0, 2.0)
            .corners()
            .map(|corner| context.clip_from_local * corner.extend(0.0).extend(1.0));
        let contents = bytemuck::cast_slice(&corners);
        let usage = wgpu::BufferUsages::VERTEX;
        let buffer = context.device.wgpu().create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        });
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, 0..1);
        1
    })
}

fn create_pipeline(context: &CustomContext) -> wgpu::RenderPipeline {
    let device = context.device.wgpu();
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device
        .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("scanner"), source });
    let attributes = &wgpu::vertex_attr_array![0 => Float32x4];
    let buffers = &[Some(wgpu::VertexBufferLayout {
        array_stride: 16,
        step_mode: Default::default(),
        attributes,
    })];
    let topology = wgpu::PrimitiveTopology::TriangleStrip;
    context.create_pipeline(module, buffers, topology)
}
