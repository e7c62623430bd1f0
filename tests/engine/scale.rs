//! Scenes at and past the sizes where other engines break.

use twinpipe::GraphicsError;
use twinpipe::prelude::*;

use crate::support::*;

fn dot(index: u32, width: u32) -> Node {
    block(RED, [(index % width) as f32 + 0.5, (index / width) as f32 + 0.5], [1.0, 1.0])
}

#[test]
fn the_last_quad_round_the_16_bit_limit_is_drawn_whole() {
    for quads in [16_383, 16_384, 16_385] {
        let mut scene = Scene::new([200.0, 100.0]);
        (0..quads).for_each(|index| _ = scene.spawn(dot(index, 200)));
        assert_eq!(count(&render_all(&mut scene), |color| color == RED), quads as usize);

        let mut scene = Scene::new([200.0, 100.0]);
        let items = (0..quads).map(|index| BatchItem::at(dot(index, 200).position));
        scene.spawn(Node::with(SpriteBatch::new(&Texture2D::solid(RED), items)));
        assert_eq!(count(&render_all(&mut scene), |color| color == RED), quads as usize);
    }
}

#[test]
fn a_chain_100_000_deep_renders_clones_and_drops() {
    let mut scene = Scene::new([8.0, 8.0]);
    let top = scene.spawn(Node::new());
    let bottom = (0..100_000).fold(top, |parent, _| scene.add(parent, Node::new()).unwrap());
    let leaf = scene.add(bottom, dot(0, 8)).unwrap();
    for mut renderer in renderers() {
        for x in [0, 3] {
            scene.node_mut(top).unwrap().set_position([x as f32, 0.0]);
            assert_eq!(at(&renderer.capture(&mut scene).unwrap(), x, 0), RED);
        }
    }
    assert_eq!(scene.pick([3.5, 7.5]), Some(leaf));
    scene.duplicate(scene.root(), top).unwrap();
    scene.remove(top).unwrap();
    assert_eq!(at(&render_all(&mut scene.clone()), 3, 0), RED);
}

#[test]
fn a_million_siblings_render_clone_and_drop() {
    let mut scene = Scene::new([1000.0, 8.0]);
    (0..1_000_000).rev().for_each(|index| _ = scene.spawn(dot(index, 1000)));
    assert_eq!(count(&render_all(&mut scene.clone()), |color| color == RED), 8000);
    scene.remove_children(scene.root()).unwrap();
    assert_eq!(scene.node_count(), 0);
}

#[test]
fn five_thousand_textures_each_show_their_own_colour() {
    let color = |index: u32| Color::rgb((index % 100) as u8, (index / 100) as u8, 255);
    let mut scene = Scene::new([100.0, 50.0]);
    for index in 0..5000 {
        scene.spawn(
            dot(index, 100)
                .drawable(Sprite::new(&Texture2D::solid(color(index))))
                .color(Color::WHITE),
        );
    }
    let picture = render_all(&mut scene);
    assert!((0..5000).all(|index| at(&picture, index % 100, index / 100) == color(index)));
}

#[test]
fn a_full_atlas_falls_back_to_plain_textures_and_takes_back_dropped_ones() {
    let color = |index: u32| Color::rgb(index as u8, 0, 255);
    let wide = |index| {
        let image = Image::new(512, 512, color(index).to_array().repeat(512 * 512)).unwrap();
        dot(index, 80).drawable(Sprite::new(&Texture2D::new(image))).color(Color::WHITE)
    };
    for mut renderer in renderers() {
        let mut scene = Scene::new([80.0, 1.0]);
        (0..80).for_each(|index| _ = scene.spawn(wide(index)));
        let picture = renderer.capture(&mut scene).unwrap();
        assert!((0..80).all(|index| at(&picture, index, 0) == color(index)));

        scene.remove_children(scene.root()).unwrap();
        (0..2).for_each(|_| _ = renderer.capture(&mut scene).unwrap());
        assert!(renderer.device().texture_bytes() < 1024, "{}", renderer.mode());
        (0..9).for_each(|index| _ = scene.spawn(wide(index)));
        let has_atlas = (renderer.mode().pipeline.name(), renderer.mode().batching)
            != ("queue", Batching::Classic);
        assert_eq!(
            renderer.render_offscreen(&mut scene, [80, 1]).unwrap().draw_calls,
            if has_atlas { 1 } else { 9 }
        );
    }
}

#[test]
fn an_image_larger_than_the_device_allows_is_a_named_error() {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let mut scene = Scene::new([8.0, 8.0]);
    scene.spawn(Node::sprite(&texture(2049, 1, |_, _| RED)));
    for mode in Mode::all() {
        let error = Renderer::new(&Device::from_host(&device, &queue), mode)
            .capture(&mut scene)
            .unwrap_err();
        assert!(
            matches!(
                error,
                Error::Graphics(GraphicsError::TextureTooLarge { width: 2049, limit: 2048, .. })
            ),
            "{error}"
        );
    }
}

#[test]
fn reordering_every_level_of_a_deep_chain_visits_each_node_a_few_times() {
    for pipeline in Pipeline::ALL {
        let mut scene = Scene::new([8.0, 8.0]);
        let mut renderer = renderer(*pipeline);
        let mut parent = scene.root();
        let mut dots = Vec::new();
        for _ in 0..2000 {
            dots.push(scene.add(parent, dot(0, 8)).unwrap());
            parent = scene.add(parent, Node::new()).unwrap();
        }
        renderer.capture(&mut scene).unwrap();
        dots.iter().for_each(|dot| _ = scene.node_mut(*dot).unwrap().set_z_index(1));
        let stats = renderer.render_offscreen(&mut scene, [8, 8]).unwrap();
        assert!(stats.rebuild.is_none() && stats.nodes_visited < 10 * 4000, "{stats:?}");
    }
}
