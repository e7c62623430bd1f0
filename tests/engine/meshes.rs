//! 3D in the same tree as 2D.

mod sorting;

use twinpipe::Light;
use twinpipe::prelude::*;

use crate::support::*;

fn square(color: Color, z: f32) -> Node {
    Node::with(Mesh::plane().lit(false))
        .color(color)
        .position_3d([32.0, 32.0, z])
        .scale([20.0, 20.0])
}

fn seen(camera: &Camera, nodes: impl IntoIterator<Item = Node>) -> Image {
    let mut scene = Scene::new([64.0, 64.0]);
    scene.cameras = vec![camera.clone()];
    nodes.into_iter().for_each(|node| _ = scene.spawn(node));
    render_all(&mut scene)
}

fn cameras() -> [Camera; 2] {
    [Camera::default(), Camera::perspective()]
}

#[test]
fn the_nearest_opaque_mesh_wins_whatever_the_order_or_global_z() {
    for camera in cameras() {
        assert_at(
            &seen(&camera, [square(RED, 5.0), square(GREEN, -5.0).global_z(9.0)]),
            [32, 32],
            RED,
        );
        assert_at(&seen(&camera, [square(GREEN, -5.0), square(RED, 5.0)]), [32, 32], RED);
    }
}

#[test]
fn transparent_meshes_blend_far_to_near_and_hide_behind_opaque_ones() {
    let glass = |color, z| square(color, z).opacity(0.5);
    for camera in cameras() {
        let picture = seen(
            &camera,
            [glass(RED, 5.0), glass(Color::WHITE, -9.0), glass(GREEN, 0.0), square(BLUE, -5.0)],
        );
        assert_at(&picture, [32, 32], Color::rgb(128, 64, 63));
    }
}

#[test]
fn flat_content_goes_behind_or_in_front_by_global_z() {
    let flat = |global_z| block(GREEN, [32.0, 32.0], [40.0, 40.0]).global_z(global_z);
    for (global_z, expected) in [(-1.0, RED), (0.0, GREEN), (1.0, GREEN)] {
        assert_at(
            &seen(&Camera::perspective(), [flat(global_z), square(RED, 9.0)]),
            [32, 32],
            expected,
        );
    }
}

#[test]
fn with_the_2d_depth_test_meshes_and_sprites_hide_each_other() {
    for camera in cameras().map(|camera| Camera { depth_test_2d: true, ..camera }) {
        let flat = |color| block(color, [32.0, 32.0], [40.0, 40.0]);
        assert_at(&seen(&camera, [flat(GREEN), square(RED, 9.0)]), [32, 32], RED);
        assert_at(&seen(&camera, [flat(GREEN).global_z(-1.0), square(RED, -9.0)]), [32, 32], GREEN);
        let coplanar = seen(&camera, [flat(GREEN).rotation(13.0), flat(BLUE)]);
        assert_eq!(count(&coplanar, |color| color == BLUE), 1600);
    }
}

#[test]
fn the_default_perspective_maps_the_plane_onto_pixels_and_shrinks_with_distance() {
    let area = |node| count(&seen(&Camera::perspective(), [node]), |color| color == RED);
    assert_eq!(area(block(RED, [10.0, 50.0], [20.0, 10.0])), 200);
    let eye = 32.0 / 30f32.to_radians().tan();
    assert_eq!(area(square(RED, -eye)), 100);
    assert_eq!(area(block(RED, [0.0; 2], [20.0; 2]).position_3d([32.0, 32.0, -eye])), 100);
}

#[test]
fn back_faces_are_culled_for_meshes_alone_and_mirroring_keeps_the_front() {
    let half_turn = Quat::from_rotation_y(std::f32::consts::PI);
    let picture = |node| seen(&Camera::default(), [square(GREEN, -50.0), node]);
    assert_at(&picture(square(RED, 0.0).rotation_3d(half_turn)), [32, 32], GREEN);
    assert_at(&picture(square(RED, 0.0).scale([-20.0, 20.0])), [32, 32], RED);
    assert_at(&picture(block(RED, [32.0; 2], [9.0; 2]).rotation_3d(half_turn)), [32, 32], RED);
}

#[test]
fn light_falls_by_the_cosine() {
    let mut scene = Scene::new([64.0, 64.0]);
    scene.light = Light {
        direction: vec3(0.0, 0.0, -2.0),
        color: Color::rgb(200, 200, 200),
        ambient: Color::rgb(20, 20, 20),
    };
    let tilt = Quat::from_rotation_x(60f32.to_radians());
    scene.spawn(Node::with(Mesh::cube()).position([16.0, 16.0]).scale_3d([20.0; 3]));
    scene
        .spawn(Node::with(Mesh::plane()).position([48.0, 16.0]).scale([20.0; 2]).rotation_3d(tilt));
    scene.spawn(
        Node::with(Mesh::sphere().texture(&Texture2D::solid(RED)))
            .position([32.5, 48.5])
            .scale_3d([30.0; 3]),
    );
    let picture = render_all(&mut scene);
    assert_at(&picture, [16, 16], Color::rgb(220, 220, 220));
    assert_at(&picture, [48, 16], Color::rgb(120, 120, 120));
    assert_at(&picture, [32, 48], Color::rgb(220, 0, 0));
    assert_at(&picture, [41, 48], Color::rgb(180, 0, 0));
}

#[test]
fn meshes_inside_a_mask_are_clipped_and_ordered_there() {
    let mut scene = Scene::new([64.0, 64.0]);
    let mask = scene.spawn(Node::new().mask(Mask::rect()).anchor([0.0, 0.0]).size([32.0, 64.0]));
    scene.add(mask, square(RED, 5.0)).unwrap();
    scene.add(mask, block(BLUE, [32.0; 2], [64.0; 2]).global_z(-1.0)).unwrap();
    let picture = render_all(&mut scene);
    assert_eq!(
        [RED, BLUE].map(|color| count(&picture, |found| found == color)),
        [200, 32 * 64 - 200]
    );
}

#[test]
fn under_the_2d_depth_test_an_additive_sprite_writes_depth_where_its_texture_is_opaque() {
    let dark = Sprite::new(&Texture2D::solid(Color::BLACK)).blend(Blend::Add);
    let behind = block(RED, [0.0; 2], [64.0; 2]).position_3d([32.0, 32.0, -10.0]);
    let camera = Camera { depth_test_2d: true, ..Camera::default() };
    let picture = seen(
        &camera,
        [
            block(GREEN, [32.0; 2], [8.0; 2]),
            Node::with(dark).position([32.0; 2]).size([20.0; 2]),
            behind,
        ],
    );
    assert_eq!(
        [RED, GREEN].map(|color| count(&picture, |found| found == color)),
        [64 * 64 - 400, 64]
    );
}

fn glowing(emission: twinpipe::Emission) -> Mesh {
    let mut mesh = Mesh::plane().texture(&Texture2D::solid(Color::BLACK));
    mesh.parts[0].emission = Some(emission);
    mesh
}

#[test]
fn each_copy_of_a_mesh_gives_off_its_own_light() {
    let textured =
        twinpipe::Emission { texture: Some(Texture2D::solid(BLUE)), ..Color::WHITE.into() };
    let first = glowing(RED.into());
    let mut parts = [(); 3].map(|()| first.parts[0].clone());
    parts[1].emission = Some(GREEN.into());
    parts[2].emission = Some(textured);
    let nodes = parts.into_iter().zip([10.0, 30.0, 50.0]).map(|(part, x)| {
        Node::with(Mesh { parts: vec![part], tag: None }).position([x, 32.0]).scale([16.0; 2])
    });
    let picture = seen(&Camera::default(), nodes);
    for (x, color) in [(10, RED), (30, GREEN), (50, BLUE)] {
        assert_at(&picture, [x, 32], color);
    }
}

#[test]
fn a_camera_cannot_show_its_own_target_as_emission() {
    let target = Texture2D::render_target(8, 8).unwrap();
    let mut scene = Scene::new([8.0, 8.0]);
    scene.cameras.push(Camera { target: Some(target.clone()), ..Camera::default() });
    scene.spawn(Node::with(glowing(twinpipe::Emission { texture: Some(target), ..RED.into() })));
    let error = scene.prepare([8, 8]).unwrap_err();
    assert!(matches!(error, twinpipe::SceneError::TextureFeedback { .. }), "{error}");
}
