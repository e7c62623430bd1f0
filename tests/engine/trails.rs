//! Ribbons behind nodes.

use twinpipe::prelude::*;

use crate::support::*;

/// A trail whose node has gone from x = 20 to x = 180 in the second that it lasts.
fn streak(trail: Trail) -> (Scene, NodeId) {
    let mut scene = Scene::new([200, 100]);
    let id = scene.spawn(Node::with(trail).position([20.0, 50.0]));
    scene.run(id, Action::move_by(1.0, [160.0, 0.0]).with(Action::rotate_by(1.0, 300.0))).unwrap();
    (0..60).for_each(|_| scene.advance(1.0 / 60.0));
    (scene, id)
}

fn thickness(picture: &Image, x: u32) -> usize {
    (0..100).filter(|y| at(picture, x, *y) != Color::BLACK).count()
}

#[test]
fn a_trail_stays_in_the_world_tapers_and_shades_to_its_end() {
    let trail = Trail::new(1.0, 40.0).picture(Texture2D::white()).color(RED).end_color(BLUE);
    let picture = render_all(&mut streak(trail).0);
    assert_eq!([10, 60, 100, 179, 185].map(|x| thickness(&picture, x)), [0, 10, 20, 40, 0]);
    assert_at(&picture, [100, 50], Color::rgb(128, 0, 127));
}

#[test]
fn a_picture_is_stretched_along_it_with_its_right_edge_at_the_node() {
    let trail =
        Trail::new(1.0, 40.0).end_width(40.0).end_color(Color::WHITE).picture(&quarters(16));
    let picture = render_all(&mut streak(trail).0);
    for (place, color) in [([60, 60], RED), ([140, 60], GREEN), ([60, 40], BLUE)] {
        assert_at(&picture, place, color);
    }
}

#[test]
fn it_waits_through_a_pause_and_then_shrinks_to_nothing_that_costs_nothing() {
    let (mut scene, id) = streak(Trail::new(1.0, 40.0));
    let whole = render_all(&mut scene);
    keep(&whole, "whole");
    scene.paused = true;
    scene.advance(5.0);
    assert_eq!(render_all(&mut scene), whole);

    scene.paused = false;
    (0..30).for_each(|_| scene.advance(1.0 / 60.0));
    let half = render_all(&mut scene);
    assert!(thickness(&half, 95) == 0 && thickness(&half, 170) > 10);
    (0..31).for_each(|_| scene.advance(1.0 / 60.0));
    assert!(scene.node(id).unwrap().get::<Trail>().unwrap().is_empty());
    let mut renderer = renderer(Pipeline::ALL[0]);
    for _ in 0..3 {
        scene.advance(0.1);
        assert_eq!(count(&renderer.capture(&mut scene).unwrap(), |it| it != Color::BLACK), 0);
    }
    assert_eq!(renderer.stats().upload_bytes, 0);
}

#[test]
fn a_cleared_trail_leaves_no_streak_behind_a_leap() {
    let (mut scene, id) = streak(Trail::new(1.0, 40.0));
    scene.node_mut(id).unwrap().set_position([20.0, 20.0]);
    scene.node_mut(id).unwrap().get_mut::<Trail>().unwrap().clear();
    scene.advance(0.01);
    assert_eq!(count(&render_all(&mut scene), |it| it != Color::BLACK), 0);
}

#[test]
fn a_first_frame_takes_a_trail_along_to_where_parallax_puts_its_node() {
    let trail = || Trail::new(1.0, 20.0);
    let (mut lagging, id) = streak(trail());
    let parallax = Parallax::from(0.5).origin([100.0, 10.0]);
    lagging.node_mut(id).unwrap().set_parallax(Some(parallax));
    let mut raised = streak(trail()).0;
    raised.cameras[0].position = Some(vec2(100.0, 30.0));
    let picture = render_all(&mut lagging);
    assert!(thickness(&picture, 100) > 5);
    assert_eq!(picture.pixels_apart(&render_all(&mut raised), 3), 0);
}

#[test]
fn trails_share_one_draw_with_the_sprites_between_them() {
    let mut scene = Scene::new([200, 100]);
    for index in 0..20 {
        let comet = scene.spawn(block(RED, [10.0 * index as f32, 10.0], [4.0; 2]));
        let blend = if index % 2 == 0 { Blend::Add } else { Blend::Alpha };
        scene.add(comet, Node::with(Trail::new(0.5, 5.0).blend(blend))).unwrap();
        scene.run(comet, Action::jump_by(1.0, [40.0, 0.0], 70.0, 1)).unwrap();
    }
    // One long step still follows the arc.
    scene.advance(0.8);
    let picture = render_all(&mut scene);
    assert!((0..200).any(|x| at(&picture, x, 79) != Color::BLACK), "{:?}", keep(&picture, "found"));
    for pipeline in Pipeline::ALL {
        assert_eq!(
            renderer(*pipeline).render_offscreen(&mut scene, [200, 100]).unwrap().draw_calls,
            1
        );
    }
}

#[test]
fn a_trail_that_cannot_be_drawn_says_why() {
    let (mut scene, id) = streak(Trail::new(f32::NAN, 4.0));
    let error = scene.prepare([200, 100]).unwrap_err().to_string();
    assert!(error.contains("bad trail: its seconds must be finite and above 0"), "{error}");
    let mut node = scene.node_mut(id).unwrap();
    assert!(node.edit::<Trail>(|it| (it.seconds, it.width) = (1.0, -1.0)).is_err());
    node.edit::<Trail>(|it| it.seconds = 1.0).unwrap();
    scene.prepare([200, 100]).unwrap();
}
