//! Actions and frame clips.

use std::sync::{Arc, Mutex};

use twinpipe::limits::{MAX_ACTION_DEPTH, MAX_ACTION_EVENTS};
use twinpipe::prelude::*;
use twinpipe::{FrameLayout, RunningAction, Tween};

use crate::support::*;

fn running(node: Node, action: Action) -> (Scene, NodeId, ActionId) {
    let mut scene = Scene::new([64.0, 64.0]);
    let node = scene.spawn(node);
    let action = scene.run(node, action).unwrap();
    (scene, node, action)
}

fn advance_in(scene: &mut Scene, steps: u32, seconds: f32) {
    (0..steps).for_each(|_| scene.advance(seconds / steps as f32));
}

fn state(scene: &Scene, node: NodeId) -> (Vec2, f32, Vec2, f32, Color) {
    let node = scene.node(node).unwrap();
    (node.position(), node.rotation(), node.scale(), node.opacity(), node.color())
}

fn x_of(scene: &Scene, node: NodeId) -> f32 {
    scene.node(node).unwrap().position().x
}

fn right(seconds: f32, distance: f32) -> Action {
    Action::move_by(seconds, [distance, 0.0])
}

/// What some callbacks have seen, in order.
#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<f32>>>);

impl Log {
    fn note(&self, value: impl Fn(&Scene, NodeId) -> f32 + Send + Sync + 'static) -> Action {
        let log = self.clone();
        Action::call(move |scene, node| log.0.lock().unwrap().push(value(scene, node)))
    }

    fn mark(&self, value: f32) -> Action {
        self.note(move |_, _| value)
    }

    fn seen(&self) -> Vec<f32> {
        self.0.lock().unwrap().clone()
    }
}

#[test]
fn each_property_goes_to_a_value_or_by_one() {
    let to = Action::parallel([
        Action::move_to(2.0, [30.0, 0.0]),
        Action::rotate_to(2.0, 270.0),
        Action::scale_to(2.0, [6.0, -2.0]),
        Action::fade_to(2.0, 0.25),
        Action::tint_to(2.0, Color::rgb(200, 0, 100)),
    ]);
    let by = Action::parallel([
        Action::move_by(2.0, [20.0, -20.0]),
        Action::rotate_by(2.0, 260.0),
        Action::scale_by(2.0, [3.0, -1.0]),
        Action::fade_by(2.0, -0.5),
        Action::tint_by(2.0, [100, -100, 0]),
    ]);
    for action in [to, by] {
        let node = Node::new().position([10.0, 20.0]).rotation(10.0).scale([2.0, 2.0]);
        let (mut scene, node, id) = running(node.opacity(0.75).color(Color::hex(0x646464)), action);
        scene.advance(1.0);
        let halfway = (vec2(20.0, 10.0), 140.0, vec2(4.0, 0.0), 0.5, Color::rgb(150, 50, 100));
        assert_eq!((state(&scene, node), scene.is_running(id)), (halfway, true));
        scene.advance(1.0);
        let end = (vec2(30.0, 0.0), 270.0, vec2(6.0, -2.0), 0.25, Color::rgb(200, 0, 100));
        assert_eq!((state(&scene, node), scene.is_running(id)), (end, false));
    }
}

#[test]
fn a_turn_goes_the_shorter_way_round() {
    let (mut scene, node, _) = running(Node::new().rotation(350.0), Action::turn_to(1.0, 30.0));
    scene.advance(0.5);
    assert_eq!(state(&scene, node).1, 10.0);
    scene.advance(0.5);
    assert_eq!(state(&scene, node).1, 30.0);
}

#[test]
fn every_ease_ends_exactly_and_on_time() {
    for (&ease, steps) in Ease::ALL.iter().zip([7, 30, 60, 100, 144].into_iter().cycle()) {
        let action = Action::move_to(0.7, [0.1, 1e-3]).with(Action::rotate_by(0.7, 33.3));
        let node = Node::new().position([1e6, -7.7]).rotation(0.3);
        let (mut scene, node, id) = running(node, action.ease(ease));
        advance_in(&mut scene, steps, 0.7);
        let (position, rotation, ..) = state(&scene, node);
        assert_eq!((position, rotation), (vec2(0.1, 1e-3), 0.3 + 33.3), "{}", ease.name());
        assert!(!scene.is_running(id));
    }
    for (ease, x) in [(Ease::QuadIn, 4.0), (Ease::QuadOut, 28.0), (Ease::CubicInOut, 4.0)] {
        let (mut scene, node, _) = running(Node::new(), right(1.0, 64.0).ease(ease));
        scene.advance(0.25);
        assert_eq!(x_of(&scene, node), x);
    }
}

#[test]
fn by_actions_stack_with_each_other_and_with_edits() {
    let (mut scene, node, _) = running(Node::new(), right(1.0, 100.0).ease(Ease::BackOut));
    let others =
        [right(0.5, -30.0), Action::scale_by(1.0, [2.0; 2]), Action::scale_by(0.8, [3.0; 2])];
    let reds = [Action::tint_by(1.0, [-100, 0, 0]), Action::tint_by(0.9, [-55, 0, 0])];
    others.into_iter().chain(reds).for_each(|action| _ = scene.run(node, action).unwrap());
    for _ in 0..1000 {
        scene.advance(0.001);
        scene.node_mut(node).unwrap().translate([0.0, 0.25]);
    }
    let (position, _, scale, _, color) = state(&scene, node);
    assert!(position.abs_diff_eq(vec2(70.0, 250.0), 2e-5), "{position}");
    assert!(scale.abs_diff_eq(Vec2::splat(6.0), 2e-6), "{scale}");
    assert_eq!(color, Color::rgb(100, 255, 255));
}

#[test]
fn a_flip_through_zero_does_not_flatten_another_scaling() {
    let flip = Action::scale_by(1.0, [-1.0, 1.0]).with(Action::scale_by(1.0, [2.0, 2.0]));
    let (mut scene, node, _) = running(Node::new(), flip);
    advance_in(&mut scene, 64, 1.0);
    let scale = state(&scene, node).2;
    assert!(scale.abs_diff_eq(vec2(-2.0, 2.0), 0.05), "{scale}");
}

#[test]
fn results_do_not_depend_on_the_frame_rate() {
    let outcome = |steps| {
        let log = Log::default();
        let watch = Action::delay(0.25).then(log.note(x_of)).repeat(3);
        let round = right(0.3, 30.0).then(Action::Hide).then(right(0.6, -6.0)).with(watch);
        let spin = Action::call(|scene, node| _ = scene.run(node, Action::rotate_by(2.0, 20.0)));
        let (mut scene, node, _) = running(Node::new(), round.then(spin).forever());
        advance_in(&mut scene, steps, 2.0);
        assert!(!scene.node(node).unwrap().visible());
        [log.seen(), vec![x_of(&scene, node), state(&scene, node).1]].concat()
    };
    let expected = [25.0, 28.0, 25.5, 49.0, 52.0, 49.5, 68.0, 13.0];
    for steps in [1, 3, 120, 997] {
        let found = outcome(steps);
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
    }
}

#[test]
fn repeats_count_their_rounds_and_empty_actions_end_at_once() {
    let (mut scene, node, id) = running(Node::new(), right(0.5, 1.0).repeat(3).repeat(2));
    scene.advance(2.75);
    assert_eq!((x_of(&scene, node), scene.is_running(id)), (5.5, true));
    scene.advance(9.0);
    assert_eq!((x_of(&scene, node), scene.is_running(id)), (6.0, false));
    let empty = [right(1.0, 1.0).repeat(0), Action::sequence([]), Action::parallel([])];
    let id = scene.run(node, Action::sequence(empty).then(right(0.0, 4.0))).unwrap();
    scene.advance(0.0);
    assert_eq!((x_of(&scene, node), scene.is_running(id)), (10.0, false));
}

#[test]
fn an_endless_action_that_takes_no_time_happens_once_a_step() {
    let (mut scene, node, _) =
        running(Node::new(), right(0.0, 1.0).forever().with(right(1.0, 8.0)));
    advance_in(&mut scene, 8, 2.0);
    assert_eq!(x_of(&scene, node), 16.0);
}

fn again_after(seconds: f32) -> Action {
    let again = Action::call(move |scene, node| _ = scene.run(node, again_after(seconds)).unwrap());
    right(seconds, 1.0).then(again)
}

#[test]
fn a_huge_step_or_an_endless_chain_does_not_hang() {
    for action in [
        right(1e-3, 1.0).forever(),
        right(0.0, 1.0).repeat(u32::MAX).repeat(u32::MAX),
        again_after(0.0),
        again_after(1e-3),
    ] {
        let (mut scene, node, _) = running(Node::new(), action);
        let bystander = scene.spawn(Node::new());
        scene.run(bystander, right(1.0, 1.0).repeat(5)).unwrap();
        scene.advance(f32::MAX);
        let reached = x_of(&scene, node);
        assert!((1.0..2.0 * MAX_ACTION_EVENTS as f32).contains(&reached), "{reached}");
        assert_eq!(x_of(&scene, bystander), 5.0);
        scene.advance(0.01);
        assert!(x_of(&scene, node) > reached);
    }
}

#[test]
fn actions_take_their_turns_in_the_order_that_they_were_started() {
    let mut scene = Scene::new([8.0, 8.0]);
    let log = Log::default();
    let nodes = [(); 3].map(|()| scene.spawn(Node::new()));
    for (order, index) in [2, 0, 1, 0].into_iter().enumerate() {
        let marks = log.mark(order as f32).with(log.mark(order as f32 + 0.5));
        scene.run(nodes[index], Action::delay(1.0).then(marks)).unwrap();
    }
    scene.advance(1.0);
    assert_eq!(log.seen(), [0.0, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5]);
}

#[test]
fn actions_can_be_listed_and_cancelled() {
    let (mut scene, node, slide) = running(Node::new(), right(1.0, 8.0));
    let spin = scene.run(node, Action::rotate_by(1.0, 90.0).forever()).unwrap();
    scene.advance(0.5);
    let tween =
        Action::Tween { tween: Tween::MoveBy(vec2(8.0, 0.0)), seconds: 1.0, ease: Ease::Linear };
    let first = RunningAction { id: slide, action: &tween, elapsed: 0.5 };
    assert_eq!(scene.actions(node).next(), Some(first));
    assert_eq!([scene.cancel(slide), scene.cancel(slide)], [true, false]);
    assert_eq!(scene.actions(node).map(|running| running.id).collect::<Vec<_>>(), [spin]);
    scene.advance(0.5);
    let mut copy = scene.clone();
    copy.advance(0.25);
    assert!(copy.is_running(spin) && state(&copy, node).1 > state(&scene, node).1);
    assert_eq!(scene.cancel_all(node), 1);
    scene.advance(0.5);
    assert_eq!((x_of(&scene, node), state(&scene, node).1), (4.0, 90.0));
}

#[test]
fn removing_a_node_ends_its_actions_even_from_a_callback() {
    let replace_parent = Action::try_call(|scene, node| {
        scene.remove(scene.node(node)?.parent().unwrap())?;
        (0..2).for_each(|_| _ = scene.spawn(Node::new()));
        Ok(())
    });
    for removal in [Action::Remove, replace_parent] {
        let mut scene = Scene::new([8.0, 8.0]);
        let log = Log::default();
        let parent = scene.spawn(Node::new());
        let node = scene.add(parent, Node::new()).unwrap();
        let first = log.mark(1.0).then(removal).then(log.mark(2.0)).with(log.mark(3.0));
        let ids =
            [first, log.mark(4.0), right(1.0, 5.0).forever()].map(|a| scene.run(node, a).unwrap());
        advance_in(&mut scene, 2, 1.0);
        assert!(!scene.contains(node) && !ids.iter().any(|id| scene.is_running(*id)));
        assert_eq!(log.seen(), [1.0]);
        assert!(scene.nodes().all(|heir| heir.position() == Vec2::ZERO));
        assert!(scene.take_action_error().is_none());
    }
}

#[test]
fn a_callback_may_cancel_its_own_action_and_start_another() {
    let switch = Action::call(|scene, node| {
        assert_eq!(scene.cancel_all(node), 2);
        scene.run(node, right(1.0, 4.0)).unwrap();
        scene.advance(100.0);
    });
    let action = Action::delay(0.25).then(switch).then(right(0.0, 100.0));
    let (mut scene, node, id) = running(Node::new(), action);
    scene.run(node, right(0.0, 1000.0)).unwrap();
    scene.advance(1.0);
    assert_eq!((x_of(&scene, node), scene.is_running(id)), (3.0, false));
}

#[test]
fn a_callback_may_put_another_scene_in_its_place() {
    let next_level = Action::call(|scene, _| *scene = running(Node::new(), right(1.0, 4.0)).0);
    let (mut scene, node, _) = running(Node::new(), Action::delay(9.0));
    scene.run(node, next_level.then(Action::Remove)).unwrap();
    advance_in(&mut scene, 2, 1.0);
    assert_eq!(scene.nodes().map(|node| node.position().x).collect::<Vec<_>>(), [2.0]);
}

#[test]
fn a_failed_callback_ends_its_action_alone_and_is_reported() {
    let fail = Action::try_call(|scene, _| Ok(scene.find_path("nowhere").map(drop)?));
    let (mut scene, node, id) = running(Node::new().name("ship"), fail.then(right(0.0, 100.0)));
    scene.run(node, right(1.0, 1.0)).unwrap();
    scene.advance(1.0);
    let error = scene.take_action_error().unwrap();
    assert_eq!(error.to_string(), "an action of `ship` failed: no node is at `nowhere`");
    assert_eq!((error.action, x_of(&scene, node)), (id, 1.0));
    assert!(scene.take_action_error().is_none());
}

#[test]
fn bad_actions_are_refused() {
    let (mut scene, node, _) = running(Node::new(), Action::Show);
    let frames = SpriteFrame::grid(&quarters(8), 2, 2);
    let nested = |depth| (1..depth).fold(Action::Hide, |inner, _| inner.repeat(1));
    for (action, cause) in [
        (right(f32::NAN, 1.0), "is NaN"),
        (Action::Show.then(Action::delay(-1.0)), "is -1"),
        (right(1.0, f32::INFINITY), "MoveBy"),
        (Action::play(&Clip::default()), "no frames"),
        (Action::play(&Clip::new(frames.clone(), 0.0)), "is inf"),
        (nested(MAX_ACTION_DEPTH + 1), "limit of 64"),
    ] {
        let message = scene.run(node, action).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    scene.run(node, nested(MAX_ACTION_DEPTH)).unwrap();
    assert!(matches!(scene.run(scene.root(), Action::Remove), Err(SceneError::Root)));
    let batch = scene.spawn(Node::with(SpriteBatch::new(&quarters(8), [])));
    let played = scene.play(batch, &Clip::new(frames, 8.0));
    assert!(matches!(played, Err(SceneError::WrongDrawable { .. })));
    scene.remove(node).unwrap();
    assert!(matches!(scene.run(node, Action::Show), Err(SceneError::StaleHandle(_))));
}

#[test]
fn actions_of_removed_nodes_are_freed_whether_or_not_time_passes() {
    let log = Log::default();
    let mut scene = Scene::new([8.0, 8.0]);
    for _ in 0..10_000 {
        let node = scene.spawn(Node::new());
        scene.run(node, Action::delay(1.0).then(log.mark(0.0)).forever()).unwrap();
        scene.remove(node).unwrap();
        assert!(Arc::strong_count(&log.0) < 100);
    }
    scene.advance(0.0);
    assert_eq!(Arc::strong_count(&log.0), 1);
}

#[test]
fn ten_thousand_tweens_each_reach_their_own_goal() {
    let mut scene = Scene::new([8.0, 8.0]);
    let nodes: Vec<_> = (0..10_000).map(|_| scene.spawn(Node::new())).collect();
    for (index, node) in nodes.iter().enumerate() {
        scene.run(*node, right(0.1 + (index % 10) as f32 / 10.0, index as f32)).unwrap();
    }
    advance_in(&mut scene, 60, 1.0);
    assert!(nodes.iter().enumerate().all(|(index, node)| x_of(&scene, *node) == index as f32));
    assert!(nodes.iter().all(|node| scene.actions(*node).next().is_none()));
}

const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<Scene>();
};

/// Red, green and blue frames that last a quarter, a half and a quarter of a second.
fn uneven_clip() -> Clip {
    let frames = SpriteFrame::grid(&quarters(32), 2, 2);
    Clip::timed(frames.into_iter().zip([0.25, 0.5, 0.25]))
}

fn frame_of(scene: &Scene, node: NodeId, clip: &Clip) -> Option<usize> {
    let shown = scene.node(node).unwrap().get::<Sprite>().unwrap().sprite_frame();
    clip.frames.iter().position(|(frame, _)| Some(frame) == shown)
}

#[test]
fn a_clip_gives_each_frame_its_own_time() {
    let clip = uneven_clip();
    let once = Action::play(&clip);
    let looped = Action::play(&clip).forever();
    for (action, expected) in
        [(once, [0, 1, 1, 1, 1, 2, 2, 2, 2, 2]), (looped, [0, 1, 1, 1, 1, 2, 2, 0, 0, 1])]
    {
        let (mut scene, node, _) = running(Node::new(), action);
        let shown = expected.map(|_| {
            scene.advance(0.125);
            frame_of(&scene, node, &clip).unwrap()
        });
        assert_eq!(shown, expected);
    }
}

#[test]
fn a_clip_brings_its_pivots_and_keeps_the_style_of_the_sprite() {
    let sheet = quarters(32);
    let frame = |x, pivot| {
        let layout = FrameLayout { pivot: Some(pivot), ..FrameLayout::new([x, 0.0, 16.0, 16.0]) };
        SpriteFrame::with(&sheet, layout, None)
    };
    let clip = Clip::new([frame(0.0, Vec2::ZERO), frame(16.0, Vec2::ONE)], 1.0);
    for mut renderer in renderers() {
        let node = Node::with(Sprite::new(&sheet).flip(true, false)).position([32.0, 32.0]);
        let (mut scene, node, _) = running(node, Action::play(&clip).with(right(2.0, 16.0)));
        for (place, color) in [([28, 40], RED), ([52, 24], GREEN)] {
            scene.advance(if color == RED { 0.5 } else { 1.0 });
            let picture = renderer.capture(&mut scene).unwrap();
            assert_at(&picture, place, color);
            assert_eq!(count(&picture, |color| color != Color::BLACK), 16 * 16);
        }
        assert_eq!(scene.node(node).unwrap().get::<Sprite>().unwrap().flip, [true, false]);
    }
}

#[test]
fn playing_a_clip_restarts_it_only_after_another() {
    let walk = uneven_clip();
    let idle = uneven_clip();
    let (mut scene, node, slide) = running(Node::new(), right(9.0, 9.0));
    let walking = scene.play(node, &walk).unwrap();
    for _ in 0..4 {
        scene.advance(0.2);
        assert_eq!(scene.play(node, &walk.clone()).unwrap(), walking);
    }
    assert_eq!(frame_of(&scene, node, &walk), Some(2));
    scene.play(node, &idle).unwrap();
    assert_eq!(frame_of(&scene, node, &idle), Some(0));
    assert_eq!([walking, slide].map(|id| scene.is_running(id)), [false, true]);
    assert_ne!(scene.play(node, &walk).unwrap(), walking);
}

#[test]
fn a_clip_whose_sprite_is_replaced_ends_with_an_error() {
    let (mut scene, node, id) = running(Node::new(), Action::play(&uneven_clip()));
    scene.node_mut(node).unwrap().set_drawable(SpriteBatch::new(&quarters(8), []));
    scene.advance(0.1);
    assert!(scene.take_action_error().unwrap().to_string().contains("not a sprite"));
    assert!(!scene.is_running(id));
}

#[test]
fn a_flash_keeps_its_colour_as_it_fades_in_and_out() {
    let blink = Action::flash_to(1.0, RED).then(Action::flash_to(1.0, Color::TRANSPARENT));
    let (mut scene, node, _) = running(Node::new(), blink);
    for expected in [RED.with_alpha(128), RED, RED.with_alpha(128), Color::TRANSPARENT] {
        scene.advance(0.5);
        assert_eq!(scene.node(node).unwrap().flash(), expected);
    }
}

#[test]
fn nodes_that_loop_like_clips_each_keep_their_own_frames_and_time() {
    let frames = SpriteFrame::grid(&quarters(8), 2, 2);
    let orders = [[0, 1, 2], [0, 2, 3], [0, 1, 2], [0, 1, 2]];
    let mut scene = Scene::new([8.0, 8.0]);
    let mut nodes = Vec::new();
    for step in 0..12 {
        if let Some(order) = orders.get(step) {
            nodes.push(scene.spawn(Node::new()));
            let clip = Clip::new(order.map(|index| frames[index].clone()), 4.0);
            scene.play(nodes[step], &clip).unwrap();
        }
        for (began, node) in nodes.iter().enumerate() {
            let shown = scene.node(*node).unwrap().get::<Sprite>().unwrap().sprite_frame();
            assert_eq!(shown, Some(&frames[orders[began][(step - began) % 3]]));
        }
        scene.advance(0.25);
    }
}
