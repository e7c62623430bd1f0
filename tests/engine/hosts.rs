//! The engine as a guest on a host's device, and on a device of its own that is lost.

use twinpipe::prelude::*;
use wgpu::TextureFormat::{Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
use wgpu::TextureUsages as Usages;

use crate::support::*;

struct Host {
    owner: Device,
    lent: Device,
}

impl Host {
    fn new() -> Self {
        let owner = device();
        Self { lent: Device::from_host(owner.wgpu(), owner.queue()), owner }
    }

    fn view(
        &self,
        format: wgpu::TextureFormat,
        usage: Usages,
        sample_count: u32,
    ) -> wgpu::TextureView {
        let texture = self.owner.wgpu().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 16, height: 16, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        texture.create_view(&Default::default())
    }

    /// A readable target whose stored bytes are `stored`.
    fn filled(&self, format: wgpu::TextureFormat, stored: [u8; 4]) -> wgpu::TextureView {
        let view = self.view(
            format,
            Usages::RENDER_ATTACHMENT
                | Usages::COPY_SRC
                | Usages::COPY_DST
                | Usages::TEXTURE_BINDING,
            1,
        );
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(64), ..Default::default() };
        self.owner.queue().write_texture(
            view.texture().as_image_copy(),
            &stored.repeat(256),
            layout,
            view.texture().size(),
        );
        view
    }

    /// The picture of a multisampled view.
    fn resolve(&self, many: &wgpu::TextureView) -> Image {
        let resolved = self.filled(many.texture().format(), [0; 4]);
        let attachment = wgpu::RenderPassColorAttachment {
            view: many,
            depth_slice: None,
            resolve_target: Some(&resolved),
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        };
        let mut encoder = self.owner.wgpu().create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        self.owner.queue().submit([encoder.finish()]);
        self.read(&resolved)
    }

    fn read(&self, view: &wgpu::TextureView) -> Image {
        self.owner.read_texture(view.texture()).unwrap()
    }
}

fn scene_of(node: Node) -> Scene {
    let mut scene = Scene::new([16.0, 16.0]);
    scene.spawn(node);
    scene
}

fn half_white() -> Scene {
    scene_of(block(Color::WHITE, [4.0, 8.0], [8.0, 16.0]).opacity(0.5))
}

#[test]
fn colours_are_the_same_on_srgb_and_unorm_targets_and_exact_over_the_hosts_pixels() {
    let host = Host::new();
    for (mode, format) in Mode::all()
        .flat_map(|mode| [Rgba8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb].map(|format| (mode, format)))
    {
        let mut renderer = Renderer::new(&host.lent, mode);
        let view = host.filled(format, [128, 128, 128, 255]);
        renderer.render(&mut half_white(), Target::new(&view)).unwrap();
        assert_at(&host.read(&view), [4, 8], Color::rgb(192, 192, 192));
        assert_eq!(at(&host.read(&view), 12, 8), Color::rgb(128, 128, 128));
        renderer.render(&mut half_white(), Target::new(&view).cleared()).unwrap();
        assert_at(&host.read(&view), [4, 8], Color::rgb(128, 128, 128));
        assert_eq!(at(&host.read(&view), 12, 8), Color::BLACK);
    }
}

#[test]
fn a_target_that_cannot_be_read_is_multiplied_and_shaded_all_the_same() {
    let host = Host::new();
    let glass = Sprite::new(&Texture2D::solid(Color::rgb(255, 128, 0))).blend(Blend::Multiply);
    let mut scene = scene_of(Node::with(glass).position([2.0, 8.0]).size([4.0, 16.0]));
    scene.spawn(block(Color::BLACK, [6.0, 8.0], [4.0, 16.0]).opacity(0.5));
    scene.spawn(block(GREEN, [10.0, 8.0], [4.0, 16.0]).opacity(0.5));
    let mut without_glass = scene.clone();
    without_glass.remove(scene.find_path("#0").unwrap()).unwrap();
    for (mode, level) in Mode::all().flat_map(|mode| [(mode, 0), (mode, 255)]) {
        for scene in [&mut scene, &mut without_glass] {
            let many = host.view(Rgba8UnormSrgb, Usages::RENDER_ATTACHMENT, 4);
            let mut ground = Scene::new([16.0, 16.0]);
            ground.background = Color::rgb(level, level, level);
            let mut renderer = Renderer::new(&host.lent, mode);
            renderer.render(&mut ground, Target::new(&many).cleared()).unwrap();
            renderer.render(scene, Target::new(&many)).unwrap();
            scene.background = ground.background;
            assert_alike(&render_all(scene), &host.resolve(&many), mode);
        }
    }
}

#[test]
fn two_renders_in_one_submit_each_show_their_own_state() {
    let host = Host::new();
    for mode in Mode::all() {
        let mut scene = scene_of(block(RED, [4.0, 4.0], [4.0, 4.0]));
        let mut renderer = Renderer::new(&host.lent, mode);
        let views = [(); 2].map(|()| host.filled(Rgba8Unorm, [0, 0, 255, 255]));
        let mut encoder = host.owner.wgpu().create_command_encoder(&Default::default());
        renderer.encode(&mut scene, &mut encoder, Target::new(&views[0])).unwrap();
        scene
            .node_mut(scene.find_path("#0").unwrap())
            .unwrap()
            .set_color(GREEN)
            .translate([4.0, 0.0]);
        scene.camera_mut().position = Some(vec2(8.0, 0.0));
        renderer.encode(&mut scene, &mut encoder, Target::new(&views[1])).unwrap();
        host.owner.queue().submit([encoder.finish()]);
        let [first, second] = views.map(|view| host.read(&view));
        assert_eq!(
            [at(&first, 4, 4), at(&first, 8, 12), at(&second, 4, 4), at(&second, 8, 12)],
            [RED, BLUE, BLUE, GREEN]
        );
    }
}

#[test]
fn a_multisampled_target_gets_a_matching_stencil() {
    let host = Host::new();
    for mode in Mode::all() {
        let many = host.view(Rgba8Unorm, Usages::RENDER_ATTACHMENT, 4);
        let mut scene =
            scene_of(Node::new().mask(Mask::rect().inverted()).size([16.0, 16.0]).name("mask"));
        scene.add(scene.find("mask").unwrap(), block(RED, [0.0, 0.0], [25.0, 32.0])).unwrap();
        Renderer::new(&host.lent, mode).render(&mut scene, Target::new(&many).cleared()).unwrap();
        let picture = host.resolve(&many);
        assert_eq!([at(&picture, 4, 4), at(&picture, 10, 4)], [Color::BLACK, RED]);
        assert_at(&picture, [12, 4], Color::rgb(128, 0, 0));
    }
}

#[test]
fn a_hosts_texture_shows_its_stored_colours_on_a_sprite() {
    let host = Host::new();
    for (format, alpha, expected) in [
        (Rgba8Unorm, HostAlpha::Premultiplied, 100),
        (Rgba8UnormSrgb, HostAlpha::Premultiplied, 100),
        (Rgba8UnormSrgb, HostAlpha::Straight, 50),
    ] {
        let texture =
            Texture2D::from_host(&host.lent, &host.filled(format, [100, 0, 0, 128]), alpha)
                .unwrap();
        for mode in Mode::all() {
            let picture = Renderer::new(&host.lent, mode)
                .capture(&mut scene_of(Node::sprite(&texture)))
                .unwrap();
            assert_at(&picture, [4, 4], Color::rgb(expected, 0, 0));
        }
    }
}

#[test]
fn a_target_that_cannot_be_drawn_on_is_a_named_error() {
    let host = Host::new();
    let view = host.view(Rgba8Unorm, Usages::TEXTURE_BINDING, 1);
    let error = Renderer::new(&host.lent, Mode::default())
        .render(&mut half_white(), Target::new(&view))
        .unwrap_err();
    assert!(error.to_string().contains("RENDER_ATTACHMENT"), "{error}");
    host.owner.check().unwrap();
}

#[test]
fn an_engine_owned_device_may_be_lost_twice() {
    let mut scene = scene_of(Node::sprite(&quarters(16)).position([8.0, 8.0]));
    scene.spawn(Node::with(Mesh::sphere()).scale_3d([9.0; 3]).global_z(1.0));
    scene.spawn(Node::with(Label::new("ab")).position([8.0, 8.0]).color(Color::BLACK));
    for mode in Mode::all() {
        let mut renderer = Renderer::new(&Device::headless().unwrap(), mode);
        let before = renderer.capture(&mut scene).unwrap();
        for _ in 0..2 {
            let lost = renderer.device().clone();
            lost.wgpu().destroy();
            assert_eq!(renderer.capture(&mut scene).unwrap(), before);
            assert_ne!(renderer.device().generation(), lost.generation());
        }
    }
}
