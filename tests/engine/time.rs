//! Pause, speed, timers and named events.

use twinpipe::prelude::*;

use crate::support::*;

/// A node that walks right, 100 units in each of its seconds.
fn walker(scene: &mut Scene, parent: NodeId, node: Node) -> NodeId {
    let id = scene.add(parent, node).unwrap();
    scene.run(id, Action::move_by(1.0, [100.0, 0.0]).forever()).unwrap();
    id
}

#[track_caller]
fn assert_walked<const N: usize>(scene: &Scene, ids: [NodeId; N], expected: [f32; N]) {
    let found = ids.map(|id| scene.node(id).unwrap().position().x);
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
}

#[test]
fn a_menu_moves_over_a_paused_world() {
    let mut scene = Scene::new([100, 100]);
    let root = scene.root();
    let enemy = walker(&mut scene, root, Node::new());
    let menu = scene.spawn(Node::new().real_time(true));
    let button = walker(&mut scene, menu, Node::new());
    let smoke = scene.spawn(Node::with(Emitter::new(EmitterSettings::default()).unwrap()));
    scene.run(enemy, Action::Hide).unwrap();
    scene.paused = true;
    scene.advance(0.5);
    assert_walked(&scene, [enemy, button], [0.0, 50.0]);
    assert!(scene.node(enemy).unwrap().visible(), "not even an action that takes no time happens");
    assert_eq!(scene.node(smoke).unwrap().get::<Emitter>().unwrap().live_count(), 0);
    assert_eq!([enemy, button].map(|id| scene.is_paused(id)), [true, false]);

    scene.paused = false;
    scene.advance(0.25);
    assert_walked(&scene, [enemy, button], [25.0, 75.0]);
    assert!(scene.node(smoke).unwrap().get::<Emitter>().unwrap().live_count() > 0);
}

#[test]
fn speeds_multiply_down_the_tree_and_follow_edits_of_it() {
    let mut scene = Scene::new([100, 100]);
    scene.speed = 0.5;
    let fast = scene.spawn(Node::new().speed(4.0));
    let frozen = scene.spawn(Node::new().paused(true));
    let own = walker(&mut scene, fast, Node::new().speed(0.25));
    let moved = walker(&mut scene, frozen, Node::new());
    scene.advance(1.0);
    assert_walked(&scene, [own, moved], [50.0, 0.0]);

    scene.reparent(moved, fast).unwrap();
    scene.node_mut(own).unwrap().assign(Node::new());
    scene.advance(1.0);
    assert_walked(&scene, [moved], [200.0]);
    assert_eq!([own, frozen].map(|id| scene.speed_of(id)), [2.0, 0.0]);

    // The new node takes the slot of the old.
    scene.remove(moved).unwrap();
    let new = walker(&mut scene, frozen, Node::new());
    scene.advance(1.0);
    assert_walked(&scene, [new], [0.0]);
}

#[test]
fn a_hit_stop_interrupts_slow_motion_at_any_frame_rate() {
    for frames in [1, 7, 60] {
        let mut scene = Scene::new([100, 100]);
        let root = scene.root();
        let id = walker(&mut scene, root, Node::new());
        scene.slow_motion(0.5, 0.6);
        (0..200).for_each(|_| scene.hit_stop(0.2));
        assert!(!scene.is_paused(id));
        scene.paused = true;
        scene.advance(5.0);
        scene.paused = false;
        (0..frames).for_each(|_| scene.advance(1.0 / frames as f32));
        assert_walked(&scene, [id], [0.4 * 50.0 + 0.4 * 100.0]);
    }
}

#[test]
fn what_a_callback_starts_gets_the_rest_of_the_step_at_its_own_speed() {
    let mut scene = Scene::new([100, 100]);
    let slow = scene.spawn(Node::new().speed(0.5));
    let fast = scene.spawn(Node::new().speed(2.0));
    let start =
        Action::call(move |scene, _| _ = scene.run(fast, Action::move_by(4.0, [400.0, 0.0])));
    scene.run(slow, Action::delay(0.25).then(start)).unwrap();
    scene.advance(1.0);
    assert_walked(&scene, [fast], [100.0]);
}

#[test]
fn a_speed_that_is_no_number_stops_time() {
    let mut scene = Scene::new([100, 100]);
    let root = scene.root();
    let ids = [f32::NAN, -1.0].map(|speed| walker(&mut scene, root, Node::new().speed(speed)));
    let plain = walker(&mut scene, root, Node::new());
    scene.advance(1.0);
    scene.speed = f32::NAN;
    scene.advance(1.0);
    assert_walked(&scene, [ids[0], ids[1], plain], [0.0, 0.0, 100.0]);
}

#[test]
fn each_event_of_a_timer_shows_in_one_update_and_a_pause_puts_it_off() -> Result {
    let mut scene = Scene::new([100, 100]);
    scene.after(0.5, "boss")?;
    let waves = scene.every(0.25, "wave")?;
    let mut seen = Vec::new();
    let mut game = Game::new(scene).start(|cx: &mut Context| {
        seen.extend(cx.scene.events().iter().map(|it| (it.name.to_string(), cx.frame)));
        cx.scene.paused = (20..40).contains(&cx.frame);
        if cx.scene.fired("boss") {
            cx.scene.cancel(waves);
        }
        Ok(())
    })?;
    game.step_for(2.0)?;
    drop(game);
    assert_eq!(seen, [("wave", 15), ("boss", 50), ("wave", 50)].map(|(it, at)| (it.into(), at)));
    Ok(())
}

#[test]
fn a_games_delta_is_the_scenes_time() -> Result {
    let mut scene = Scene::new([100, 100]);
    let menu = scene.spawn(Node::new().real_time(true));
    scene.speed = 0.25;
    let mut game = Game::new(scene).start(|_: &mut Context| Ok(()))?;
    game.step_by(0.08)?;
    assert_eq!([game.cx.delta, game.cx.real_delta, game.cx.delta_of(menu)], [0.02, 0.08, 0.08]);
    game.cx.scene.paused = true;
    game.step_by(0.08)?;
    assert_eq!([game.cx.delta, game.cx.time, game.cx.delta_of(menu)], [0.0, 0.02, 0.08]);
    Ok(())
}

#[test]
fn a_clip_fires_its_events_on_their_frames_however_it_is_played() {
    let walk =
        Clip::new(SpriteFrame::grid(&quarters(8), 4, 1), 4.0).event(0, "left").event(2, "right");
    let mut scene = Scene::new([100, 100]);
    let [looping, once] = [(); 2].map(|()| scene.spawn(Node::new()));
    scene.play(looping, &walk).unwrap();
    scene.run(once, Action::play(&walk)).unwrap();
    let mut steps = |seconds| {
        scene.advance(seconds);
        [scene.fired_by("left"), scene.fired_by("right")]
    };
    assert_eq!(steps(0.1), [vec![looping, once], vec![]]);
    assert_eq!(steps(0.3), [vec![], vec![]]);
    assert_eq!(steps(0.2), [vec![], vec![looping, once]]);
    assert_eq!(steps(2.0), [vec![looping; 2], vec![looping; 2]]);

    let error = scene.play(once, &walk.event(4, "trip")).unwrap_err().to_string();
    assert!(error.contains("`trip` is on frame 4 of a clip of 4"), "{error}");
}
