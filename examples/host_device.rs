//! The engine as a guest: a host clears its own texture, and has a scene drawn over that.

use twinpipe::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The host's side: any wgpu device, queue, texture and encoder.
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("the host's target"),
        size: wgpu::Extent3d { width: 320, height: 180, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let view = texture.create_view(&Default::default());
    let mut encoder = device.create_command_encoder(&Default::default());
    let ops =
        wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLUE), ..Default::default() };
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });

    // The guest's side.
    let mut renderer = Renderer::new(&Device::from_host(&device, &queue), Mode::from_env()?);
    let mut scene = Scene::new([320.0, 180.0]);
    let glass = Node::sprite(&Texture2D::solid(Color::WHITE)).size([200.0, 100.0]).opacity(0.5);
    scene.spawn(glass.position([160.0, 90.0]));
    let encoded = renderer.encode(&mut scene, &mut encoder, Target::new(&view)).map(drop);
    queue.submit([encoder.finish()]);
    encoded?;

    let picture = renderer.device().read_texture(&texture)?;
    println!("the host's {} under the glass is {}", picture.pixel(0, 0), picture.pixel(160, 90));
    Ok(())
}
