//! What is far from the origin looks as it would there.

use twinpipe::prelude::*;

use crate::support::*;

const SIZE: Vec2 = vec2(128.0, 96.0);

/// One of each thing, on whole numbers round a camera, under a HUD that stays at the origin.
fn scene_at(center: Vec2, camera: &Camera) -> Scene {
    let checks = texture(15, 15, |x, y| [Color::WHITE, Color::BLACK][(x + y) as usize % 2]);
    let mut scene = Scene::new(SIZE);
    scene.cameras = vec![
        Camera { position: Some(center), mask: 1, ..camera.clone() },
        Camera { mask: 2, depth: 1, ..Camera::default() },
    ];
    let mut layer = TileLayer::new(
        TileGrid::new([2, 2], [5.0, 5.0]),
        Tileset::from_texture(&checks, [5, 5]).unwrap(),
    )
    .unwrap();
    layer.fill(|x, _| Some(x as u32)).unwrap();
    let things = [
        Node::sprite(&checks),
        Node::sprite(&checks).rotation(17.0).scale([1.3, 1.1]),
        Node::with(Label::new("Far")),
        Node::with(Shape::circle(7.3)).color(GREEN),
        Node::with(layer).rotation(-30.0),
        Node::with(Mesh::cube()).scale_3d([14.0; 3]),
        Node::new().mask(Mask::rect()).size([12.0, 10.0]),
        Node::new().mask(Mask::ellipse()).size([17.0, 13.0]).rotation(20.0),
    ];
    for (thing, index) in things.into_iter().zip(0u8..) {
        let offset = vec2(f32::from(index % 4) * 28.0 - 42.0, f32::from(index / 4) * 32.0 - 16.0);
        let is_mask = thing.mask.is_some();
        let id = scene.spawn(thing.position(center + offset).name(index.to_string()));
        if is_mask {
            scene.add(id, block(RED, [0.0; 2], [30.0; 2])).unwrap();
        }
    }
    scene.spawn(Node::sprite(&checks).position([12.3, 10.6]).rotation(5.0).layers(2));
    scene
}

#[test]
fn a_far_scene_is_drawn_and_picked_as_at_the_origin() {
    let turned = Camera { zoom: 1.2, rotation: 10.0, ..Camera::default() };
    for camera in [Camera::default(), turned, Camera::perspective()] {
        let mut near = scene_at(Vec2::ZERO, &camera);
        let expected = render_all(&mut near);
        for center in [vec2(1e5, -1e5), vec2(1e6, 1e6), vec2(-4e6, 3.0)] {
            let mut far = scene_at(center, &camera);
            assert_alike(&expected, &render_all(&mut far), center);
            for node in ["0", "3", "5"] {
                let id = far.find(node).unwrap();
                let pixel = far.node_to_screen(id).unwrap();
                assert!(
                    pixel.abs_diff_eq(near.node_to_screen(near.find(node).unwrap()).unwrap(), 0.01)
                );
                assert_eq!(far.pick(pixel), Some(id));
            }
        }
    }
}

#[test]
fn all_ways_agree_where_positions_are_coarse() {
    for far in [3e7, 1e8] {
        let picture = render_all(&mut scene_at(Vec2::splat(far), &Camera::default()));
        assert!(count(&picture, |color| color == GREEN) > 100);
    }
}

#[test]
fn a_camera_that_travels_leaves_nothing_behind() {
    for mut renderer in renderers() {
        let mut scene = Scene::new([16.0, 16.0]);
        let sprite = scene.spawn(Node::sprite(&quarters(8)));
        let pictures = [0.0, 2047.0, 2049.0, 1e6, -1e6, 5.0].map(|x| {
            scene.node_mut(sprite).unwrap().set_position([x, x]);
            scene.camera_mut().position = Some(Vec2::splat(x));
            renderer.capture(&mut scene).unwrap()
        });
        pictures.iter().for_each(|picture| assert_alike(&pictures[0], picture, renderer.mode()));
        assert_at(&pictures[0], [5, 10], RED);
    }
}
