//! What an emitter leaves behind when its node moves.

use twinpipe::{Ease, Pin};

use super::*;

/// A hundred still particles a second, after one at the start.
fn trail() -> Node {
    Node::with(Emitter::new(EmitterSettings { rate: 100.0, ..single() }).unwrap())
}

fn in_world(scene: &Scene, id: NodeId) -> Vec<Vec2> {
    let node = scene.node(id).unwrap();
    positions(node.get().unwrap()).into_iter().map(|place| node.to_world(place)).collect()
}

/// Asserts that a second's particles lie on a path, which takes the time of birth.
#[track_caller]
fn assert_along(places: &[Vec2], tolerance: f32, path: impl Fn(f32) -> Vec2) {
    assert_eq!(places.len(), 101);
    for (index, place) in places.iter().enumerate() {
        assert_near(*place, path((index as f32 - 0.5).max(0.0) / 100.0).into(), tolerance);
    }
}

#[test]
fn an_action_leaves_its_whole_path_however_time_is_cut() {
    let corner = Action::move_by(0.5, [100.0, 0.0]).then(Action::move_by(0.5, [0.0, 100.0]));
    let eased = Action::move_by(1.0, [100.0, 0.0]).ease(Ease::QuadIn);
    type Path = fn(f32) -> Vec2;
    let paths: [(Action, Path); 3] = [
        (corner, |time| vec2(20.0 + 200.0 * time.min(0.5), 200.0 * (time - 0.5).max(0.0))),
        (eased, |time| vec2(20.0 + 100.0 * time * time, 0.0)),
        (Action::rotate_by(1.0, 360.0), |time| {
            Vec2::from_angle((360.0 * time).to_radians()) * 20.0
        }),
    ];
    for (action, path) in paths {
        for steps in [1, 4, 60] {
            let mut scene = Scene::new([64.0, 64.0]);
            let parent = scene.spawn(Node::new());
            let id = scene.add(parent, trail().position([20.0, 0.0])).unwrap();
            scene.run(parent, action.clone()).unwrap();
            (0..steps).for_each(|_| scene.advance(1.0 / steps as f32));
            assert_along(&in_world(&scene, id), 0.05, path);
        }
    }
}

#[test]
fn one_long_step_draws_an_unbroken_trail() {
    let picture = Some((&Texture2D::solid(RED)).into());
    let settings = EmitterSettings { picture, rate: 200.0, start_size: 4.0.into(), ..single() };
    let mut scene = Scene::new([128.0, 8.0]);
    let id = scene.spawn(Node::with(Emitter::new(settings).unwrap()).position([10.0, 4.0]));
    scene.run(id, Action::move_by(0.5, [100.0, 0.0])).unwrap();
    scene.advance(0.5);
    assert!(count(&render_all(&mut scene), |color| color == RED) >= 103 * 4);
}

#[test]
fn a_move_by_the_game_takes_the_whole_step_beside_an_action_and_an_edit() {
    let mut scene = Scene::new([64.0, 64.0]);
    let [moved, carried] = [(); 2].map(|()| scene.spawn(trail()));
    scene.run(carried, Action::move_by(1.0, [9.0, 0.0])).unwrap();
    scene.advance(0.0);
    scene.node_mut(moved).unwrap().set_position([100.0, 0.0]);
    scene.node_mut(moved).unwrap().get_mut::<Emitter>().unwrap().burst(0);
    scene.advance(1.0);
    assert_along(&in_world(&scene, moved), 0.01, |time| vec2(100.0 * time, 0.0));
}

#[test]
fn a_first_placement_or_a_restart_leaves_no_trail() {
    let mut scene = Scene::new([64.0, 64.0]);
    let id = scene.spawn(trail());
    scene.prepare([64, 64]).unwrap();
    scene.run(id, Action::move_by(2.0, [0.0, 20.0])).unwrap();
    for start in [vec2(50.0, 0.0), vec2(-50.0, 0.0)] {
        scene.node_mut(id).unwrap().set_position(start);
        scene.advance(1.0);
        assert_along(&in_world(&scene, id), 0.01, |time| start + vec2(0.0, 10.0 * time));
        scene.node_mut(id).unwrap().get_mut::<Emitter>().unwrap().restart();
    }
}

#[test]
fn a_pin_s_first_placement_leaves_no_trail() {
    let mut scene = Scene::new([64.0, 64.0]);
    let id = scene.spawn(trail());
    scene.node_mut(id).unwrap().set_pin(Some(Pin { at: vec2(0.5, 0.5), offset: Vec2::ZERO }));
    for _ in 0..2 {
        scene.advance(0.5);
        render_all(&mut scene);
    }
    assert_along(&in_world(&scene, id), 0.01, |_| vec2(32.0, 32.0));
}

#[test]
fn a_move_after_the_step_leaves_the_particles_where_they_are() {
    let picture = Some((&Texture2D::solid(RED)).into());
    let settings = EmitterSettings { picture, start_size: 4.0.into(), ..single() };
    for mut renderer in renderers() {
        let mut scene = Scene::new([64.0, 64.0]);
        let parent = scene.spawn(Node::new());
        let emitter = Node::with(Emitter::new(settings.clone()).unwrap());
        scene.add(parent, emitter.position([10.0, 10.0])).unwrap();
        scene.advance(1.0);
        let before = renderer.capture(&mut scene).unwrap();
        assert_at(&before, [10, 10], RED);
        scene.node_mut(parent).unwrap().set_position([30.0, 5.0]).set_scale([2.0, 2.0]);
        assert_eq!(renderer.capture(&mut scene).unwrap(), before);
        scene.advance(0.0);
        assert_eq!(renderer.capture(&mut scene).unwrap(), before);
    }
}

#[test]
fn a_vast_step_ends_with_its_last_moments() {
    let mut scene = Scene::new([64.0, 64.0]);
    let id = scene.spawn(trail());
    scene.run(id, Action::move_by(1e5, [1e3, 0.0])).unwrap();
    scene.advance(1e5);
    let around = Rect::around(in_world(&scene, id));
    assert_near(around.min, [1e3 - 0.04, 0.0], 1e-2);
    scene.run(id, Action::move_by(1.0, [1.0, 0.0])).unwrap();
    scene.advance(f32::MAX);
    assert_near(scene.node(id).unwrap().position(), [1001.0, 0.0], 1e-2);
}

#[test]
fn slices_do_not_count_as_steps_for_an_action_that_takes_no_time() {
    let mut scene = Scene::new([64.0, 64.0]);
    let id = scene.spawn(trail());
    scene.run(id, Action::move_by(9.0, [9.0, 0.0])).unwrap();
    let counter = scene.spawn(Node::new());
    scene.run(counter, Action::move_by(0.0, [1.0, 0.0]).forever()).unwrap();
    (0..20).for_each(|_| scene.advance(0.1));
    assert_eq!(scene.node(counter).unwrap().position().x, 20.0);
}
