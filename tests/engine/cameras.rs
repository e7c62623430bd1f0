//! Cameras, design resolutions and pins.

use twinpipe::prelude::*;

use crate::support::*;

#[test]
fn cameras_draw_by_depth_through_their_masks_into_their_viewports() {
    let mut scene = Scene::new([64.0, 32.0]);
    let parent = scene.spawn(block(RED, [32.0, 16.0], [64.0, 32.0]));
    scene.add(parent, block(GREEN, [0.0, 0.0], [8.0, 8.0]).layers(2)).unwrap();
    let inset = Camera {
        mask: 2,
        viewport: Rect::new(0.5, 0.5, 0.5, 0.5),
        clear: Some(BLUE),
        ..Camera::default()
    };
    scene.cameras = vec![Camera { depth: 1, ..inset }, Camera { mask: 1, ..Camera::default() }];
    let picture = render_all(&mut scene);
    assert_eq!(
        [RED, GREEN, BLUE].map(|color| count(&picture, |found| found == color)),
        [1536, 64, 448]
    );
    assert_at(&picture, [48, 24], GREEN);
}

#[test]
fn screen_and_world_agree_with_the_picture_under_zoom_and_rotation() {
    for camera in [Camera::default(), Camera::perspective()] {
        let mut scene = Scene::new([64.0, 64.0]);
        scene.cameras = vec![Camera {
            position: Some(vec2(100.0, 100.0)),
            zoom: 2.0,
            rotation: 90.0,
            ..camera
        }];
        scene.spawn(block(RED, [100.0, 110.0], [2.0, 2.0]));
        assert_eq!(render_all(&mut scene).pixel(52, 32), RED);
        assert!(
            scene.world_to_screen(0, [100.0, 110.0]).unwrap().abs_diff_eq(vec2(52.0, 32.0), 1e-3)
        );
        assert!(
            scene.screen_to_world(0, [52.0, 32.0]).unwrap().abs_diff_eq(vec2(100.0, 110.0), 1e-3)
        );
        assert_eq!(scene.screen_to_world(1, [0.0, 0.0]), None);
    }
}

#[test]
fn culled_sprites_appear_when_only_the_camera_moves_or_zooms() {
    for mut renderer in renderers() {
        let mut scene = Scene::new([20.0, 20.0]);
        for index in 0..40_000 {
            scene.spawn(block(
                RED,
                [(index % 200) as f32 * 2.0 + 0.5, (index / 200) as f32 * 2.0 + 0.5],
                [1.0, 1.0],
            ));
        }
        let mut dots =
            |scene: &mut Scene| count(&renderer.capture(scene).unwrap(), |color| color == RED);
        assert_eq!(dots(&mut scene), 100);
        scene.camera_mut().position = Some(vec2(300.0, 390.0));
        assert_eq!(dots(&mut scene), 100);
        scene.camera_mut().position = Some(vec2(200.0, 200.0));
        scene.size = vec2(400.0, 400.0);
        assert_eq!(dots(&mut scene), 40_000);
    }
}

fn minimap() -> (Scene, NodeId) {
    let mut scene = Scene::new([64.0, 64.0]);
    let map = Texture2D::render_target(16, 16).unwrap();
    scene.background = BLUE;
    scene.spawn(block(RED, [16.0, 48.0], [32.0, 32.0]).opacity(0.5));
    scene.cameras.push(Camera {
        target: Some(map.clone()),
        zoom: 0.25,
        mask: 1,
        depth: 9,
        ..Camera::default()
    });
    let shown = scene.spawn(Node::sprite(&map).position([56.0, 8.0]).layers(2).name("minimap"));
    (scene, shown)
}

#[test]
fn a_camera_draws_into_a_texture_that_is_shown_in_the_same_frame() {
    let picture = render_all(&mut minimap().0);
    assert_at(&picture, [52, 12], Color::rgb(128, 0, 127));
    assert_at(&picture, [60, 4], BLUE);
}

#[test]
fn drawing_a_texture_into_itself_is_a_named_error() {
    for mut renderer in renderers() {
        let (mut scene, shown) = minimap();
        let before = renderer.capture(&mut scene).unwrap();
        scene.node_mut(shown).unwrap().set_layers(1);
        let error = renderer.capture(&mut scene).unwrap_err();
        assert!(
            matches!(&error, Error::Scene(SceneError::TextureFeedback { node, camera: 1, .. }) if node == "minimap"),
            "{error}"
        );
        scene.node_mut(shown).unwrap().set_layers(2);
        assert_eq!(renderer.capture(&mut scene).unwrap(), before);
    }
}

#[test]
fn each_fit_shows_its_share_of_the_world() {
    // A 20×10 design of green, in a red world, on a 50×50 target.
    for (fit, green, red) in [
        (Fit::Fit, 50 * 25, 0),
        (Fit::Fill, 2500, 0),
        (Fit::PixelPerfect, 40 * 20, 0),
        (Fit::Expand, 50 * 25, 50 * 25),
    ] {
        let mut scene = Scene::new([20.0, 10.0]);
        scene.fit = fit;
        scene.spawn(block(RED, [0.0, 0.0], [900.0, 900.0]));
        scene.spawn(
            block(GREEN, [10.0, 5.1], [20.0, 10.0])
                .scale([1.0, if fit == Fit::Expand { 1.0 } else { 1.03 }]),
        );
        let picture = render_all_at(&mut scene, [50, 50]);
        assert_eq!(
            [GREEN, RED].map(|color| count(&picture, |found| found == color)),
            [green, red],
            "{fit:?}"
        );
    }
}

#[test]
fn a_pinned_node_keeps_its_corner_on_any_target_and_under_any_camera() {
    let mut scene = Scene::new([40.0, 40.0]);
    scene.fit = Fit::Expand;
    let parent = scene.spawn(Node::new().position([7.0, 9.0]));
    scene
        .add(parent, block(RED, [0.0; 2], [4.0; 2]).pin(Pin::TOP_RIGHT.offset([-3.0, -3.0])))
        .unwrap();
    scene.camera_mut().position = Some(vec2(500.0, -70.0));
    for (size, pixel) in [([40, 40], [37, 3]), ([200, 80], [194, 6])] {
        assert_eq!(render_all_at(&mut scene, size).pixel(pixel[0], pixel[1]), RED);
    }
}

#[test]
fn a_tween_moves_a_pinned_node_from_its_pin() {
    let mut scene = Scene::new([40.0, 20.0]);
    scene.fit = Fit::Expand;
    let badge =
        scene.spawn(block(GREEN, [0.0; 2], [2.0; 2]).pin(Pin::TOP_RIGHT.offset([-2.0, -2.0])));
    scene
        .run(badge, Action::move_by(1.0, [-20.0, -8.0]).then(Action::move_to(1.0, [-4.0, -4.0])))
        .unwrap();
    scene.advance(0.5);
    assert_at(&render_all(&mut scene), [28, 14], GREEN);
    scene.advance(0.5);
    assert_eq!(scene.pick([18.0, 10.0]), Some(badge));
    scene.camera_mut().position = Some(vec2(500.0, 70.0));
    assert_at(&render_all_at(&mut scene, [60, 20]), [38, 10], GREEN);
    scene.advance(5.0);
    assert_eq!(scene.node(badge).unwrap().pin(), Some(Pin::TOP_RIGHT.offset([-4.0, -4.0])));
    assert_at(&render_all_at(&mut scene, [60, 20]), [56, 16], GREEN);
}

#[test]
fn an_unusable_camera_is_named() {
    let mut scene = Scene::new([8.0, 8.0]);
    scene.cameras.push(Camera { target: Some(quarters(4)), ..Camera::default() });
    assert!(matches!(scene.prepare([8, 8]), Err(SceneError::Camera { camera: 1, .. })));
    scene.cameras = vec![Camera { viewport: Rect::new(2.0, 0.0, 1.0, 0.0), ..Camera::default() }];
    scene.background = GREEN;
    assert_eq!(count(&render_all(&mut scene), |color| color == GREEN), 64);
}
