//! Following, bounds, shake and parallax.

use twinpipe::prelude::*;

use crate::support::*;

fn followed(follow: impl FnOnce(Follow) -> Follow) -> (Scene, NodeId) {
    let mut scene = Scene::new([200, 100]);
    let hero = scene.spawn(block(RED, [500.0, 500.0], [10.0, 10.0]));
    scene.camera_mut().follow = Some(follow(Follow::new(hero)));
    (scene, hero)
}

fn camera_after(scene: &mut Scene, hero: NodeId, position: [f32; 2], seconds: f32) -> Vec2 {
    scene.node_mut(hero).unwrap().set_position(position);
    scene.advance(seconds);
    scene.cameras[0].position.unwrap()
}

#[test]
fn a_camera_starts_at_its_node_and_moves_only_once_that_leaves_the_dead_zone() {
    let (mut scene, hero) = followed(|it| it.dead_zone([40.0, 20.0]).offset([0.0, 30.0]));
    assert_at(&render_all(&mut scene), [100, 20], RED);
    assert_eq!(camera_after(&mut scene, hero, [515.0, 495.0], 0.1), vec2(500.0, 530.0));
    assert_eq!(camera_after(&mut scene, hero, [550.0, 480.0], 0.1), vec2(530.0, 520.0));
    scene.remove(hero).unwrap();
    scene.advance(0.1);
    assert_eq!(scene.cameras[0].position, Some(vec2(530.0, 520.0)));
}

#[test]
fn smoothing_halves_the_lag_in_its_time_at_any_frame_rate_and_arrives() {
    for frames in [1, 30] {
        let (mut scene, hero) = followed(|it| it.smoothing(0.5));
        scene.advance(0.0);
        let steps = (0..frames)
            .map(|_| camera_after(&mut scene, hero, [900.0, 500.0], 1.0 / frames as f32));
        assert!((steps.max_by(|a, b| a.x.total_cmp(&b.x)).unwrap().x - 800.0).abs() < 0.01);
        (0..1200).for_each(|_| scene.advance(1.0 / 60.0));
        assert_eq!(scene.cameras[0].position, Some(vec2(900.0, 500.0)));
    }
}

#[test]
fn a_camera_shows_nothing_outside_its_bounds_at_any_zoom_or_window_size() {
    let (mut scene, hero) = followed(|it| it.smoothing(0.1));
    scene.fit = Fit::Expand;
    scene.camera_mut().bounds = Some(Rect::new(0.0, 0.0, 600.0, 60.0));
    assert_eq!(camera_after(&mut scene, hero, [590.0, 0.0], 0.1), vec2(500.0, 30.0));
    scene.camera_mut().zoom = 2.0;
    scene.camera_mut().position = Some(vec2(-50.0, 900.0));
    scene.prepare([400, 100]).unwrap();
    let shown = scene.visible_rect(0).unwrap();
    assert!(shown.min.abs_diff_eq(vec2(0.0, 10.0), 1e-3), "{shown:?}");
    assert!(shown.max.abs_diff_eq(vec2(200.0, 60.0), 1e-3), "{shown:?}");
}

#[test]
fn a_shake_moves_the_world_but_not_a_pinned_hud_and_dies_away() {
    let (mut scene, hero) = followed(|it| it);
    let hud = scene.spawn(block(GREEN, [0.0; 2], [10.0; 2]).pin(Pin::CENTER));
    scene.camera_mut().shake(8.0, 1.0);
    scene.camera_mut().shake(1.0, 5.0);
    scene.hit_stop(1.0);
    let mut offsets = Vec::new();
    for _ in 0..61 {
        scene.advance(1.0 / 60.0);
        scene.prepare([200, 100]).unwrap();
        let [hero, hud] =
            [hero, hud].map(|id| scene.node_to_screen(id).unwrap() - vec2(100.0, 50.0));
        assert!(hud.length() < 1e-2, "{hud}");
        offsets.push(hero.abs().max_element());
    }
    let most = |frames: &[f32]| frames.iter().copied().fold(0.0, f32::max);
    assert!((5.0..=8.0).contains(&most(&offsets[..15])), "{offsets:?}");
    assert!(most(&offsets[45..]) < 2.1 && offsets[60] < 1e-3, "{offsets:?}");
    assert_eq!(scene.cameras[0].position, Some(vec2(500.0, 500.0)));
}

#[test]
fn parallax_moves_a_subtree_where_it_is_drawn_and_picked_and_leaves_its_position() {
    let mut scene = Scene::new([200, 100]);
    let hills = scene.spawn(Node::new().parallax([0.25, 1.0]).position([0.0, 50.0]));
    let hill = scene.add(hills, block(GREEN, [100.0, 0.0], [10.0, 10.0])).unwrap();
    scene.camera_mut().position = Some(vec2(400.0, 50.0));
    assert_at(&render_all(&mut scene), [100, 50], GREEN);

    scene.camera_mut().position = Some(vec2(480.0, 70.0));
    assert_at(&render_all(&mut scene), [80, 30], GREEN);
    assert_eq!(scene.pick([80.0, 70.0]), Some(hill));
    assert_eq!(scene.node(hills).unwrap().position(), vec2(0.0, 50.0));

    // This is where it is drawn already, which must not pass for no move.
    scene.set_positions([(hills, vec2(360.0, 50.0))]).unwrap();
    scene.run(hills, Action::move_by(1.0, [-330.0, 0.0])).unwrap();
    scene.advance(1.0);
    assert_at(&render_all(&mut scene), [110, 30], GREEN);
    assert_eq!(scene.node(hills).unwrap().to_node().position, vec2(30.0, 50.0));

    scene.node_mut(hills).unwrap().set_world_position([380.0, 50.0]).unwrap();
    assert_at(&render_all(&mut scene), [100, 30], GREEN);
    scene.node_mut(hills).unwrap().set_parallax(None);
    assert_eq!(scene.node(hills).unwrap().world_position().round(), vec2(20.0, 50.0));
}

#[test]
fn parallax_under_a_still_camera_uploads_nothing() {
    let mut scene = Scene::new([200, 100]);
    scene.spawn(block(GREEN, [50.0, 20.0], [10.0, 10.0]).parallax(0.5));
    for pipeline in Pipeline::ALL {
        let mut renderer = renderer(*pipeline);
        (0..3).for_each(|_| _ = renderer.capture(&mut scene).unwrap());
        assert_eq!(renderer.stats().upload_bytes, 0);
    }
}
