//! A user's own wgpu code inside the engine's pass.

use std::collections::HashMap;
use std::sync::Mutex;

use twinpipe::CustomContext;
use twinpipe::prelude::*;

use crate::support::*;

const SHADER: &str = "
    struct Out { @builtin(position) position: vec4f }
    @vertex fn vertex(@location(0) position: vec4f) -> Out { return Out(position); }
    @fragment fn fragment() -> @location(0) vec4f { return vec4f(1.0, 0.0, 1.0, 1.0); }
";
const MAGENTA: Color = Color::rgb(255, 0, 255);

fn pipeline(context: &CustomContext) -> wgpu::RenderPipeline {
    let device = context.device.wgpu();
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let attributes = &wgpu::vertex_attr_array![0 => Float32x4];
    let layout =
        wgpu::VertexBufferLayout { array_stride: 16, step_mode: Default::default(), attributes };
    context.create_pipeline(module, &[Some(layout)], wgpu::PrimitiveTopology::TriangleStrip)
}

/// A magenta square round the node's origin, which leaves the pass in as bad a state as it can.
pub fn painted_square(half: f32) -> Custom {
    use wgpu::util::DeviceExt;
    let pipelines = Mutex::new(HashMap::new());
    Custom::new(move |pass, context| {
        let corners = Rect::centered([0.0, 0.0], [2.0 * half; 2]).corners();
        let corners =
            corners.map(|corner| context.clip_from_local * corner.extend(0.0).extend(1.0));
        let contents = bytemuck::cast_slice(&corners);
        let usage = wgpu::BufferUsages::VERTEX;
        let buffer = context.device.wgpu().create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        });
        let mut pipelines = pipelines.lock().unwrap();
        pass.set_pipeline(
            pipelines
                .entry((context.device.generation(), context.color_format))
                .or_insert_with(|| pipeline(context)),
        );
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, 0..1);
        pass.set_scissor_rect(0, 0, 1, 1);
        pass.set_viewport(0.0, 0.0, 1.0, 1.0, 0.0, 1.0);
        pass.set_stencil_reference(77);
        1
    })
}

#[test]
fn a_callback_draws_in_order_and_the_engine_restores_its_state() {
    let mut scene = Scene::new([64.0, 64.0]);
    scene.spawn(block(RED, [32.0, 32.0], [60.0, 60.0]));
    scene.spawn(Node::with(painted_square(16.0)).position([32.0, 32.0]));
    scene.spawn(block(GREEN, [32.0, 32.0], [8.0, 8.0]));
    let picture = render_all(&mut scene);
    assert_eq!(
        [MAGENTA, GREEN].map(|color| count(&picture, |found| found == color)),
        [32 * 32 - 64, 64]
    );
    for mut renderer in renderers() {
        assert_eq!(renderer.render_offscreen(&mut scene, [64, 64]).unwrap().draw_calls, 3);
    }
}

#[test]
fn a_callback_is_clipped_by_the_masks_round_it() {
    let mut scene = Scene::new([64.0, 64.0]);
    let mask =
        scene.spawn(Node::new().mask(Mask::rect()).position([32.0, 32.0]).size([10.0, 20.0]));
    scene.add(mask, Node::with(painted_square(30.0))).unwrap();
    scene.add(mask, block(GREEN, [0.0, 0.0], [60.0, 2.0])).unwrap();
    let picture = render_all(&mut scene);
    assert_eq!([MAGENTA, GREEN].map(|color| count(&picture, |found| found == color)), [180, 20]);
}

#[test]
fn a_callback_reports_its_own_draws() {
    let mut scene = Scene::new([8.0, 8.0]);
    scene.spawn(Node::with(Custom::new(|_, _| 5)));
    for mut renderer in renderers() {
        let stats = renderer.render_offscreen(&mut scene, [8, 8]).unwrap();
        assert_eq!((stats.draw_calls, stats.breaks().len()), (5, 4));
    }
}
