//! Tweens of any property, paths and timelines.

use twinpipe::prelude::*;
use twinpipe::{CameraProperty, Spatial};

use crate::support::*;

fn stage(node: Node) -> (Scene, NodeId) {
    let mut scene = Scene::new([100, 100]);
    let id = scene.spawn(node);
    (scene, id)
}

fn place(scene: &Scene, id: NodeId) -> Vec2 {
    scene.node(id).unwrap().position()
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-2), "{found}, not {expected:?}");
}

fn painting() -> Material {
    let source = "struct Uniforms { paint: vec4<f32> }
        @group(2) @binding(0) var<uniform> uniforms: Uniforms;
        fn shade(in: Fragment) -> vec4<f32> { return uniforms.paint; }";
    Material::new(&Shader::new(source).unwrap())
}

#[test]
fn size_fill_materials_effects_and_the_camera_all_tween_and_show() {
    let (mut scene, bar) = stage(block(RED, [50.0, 80.0], [20.0, 10.0]));
    let material = painting();
    material.set("paint", &[0.0, 0.0, 0.0, 1.0]).unwrap();
    let painted = Node::with(Sprite::new(Texture2D::white()).material(&material));
    let painted = scene.spawn(painted.size([20.0, 20.0]).position([50.0, 50.0]));
    let dimmed =
        scene.spawn(block(GREEN, [50.0, 20.0], [20.0, 20.0]).effect(Effect::Brightness(1.0)));
    let grow = Action::size_to(1.0, [100.0, 10.0]).with(Action::fill_to(1.0, 0.0));
    scene.run(bar, grow).unwrap();
    scene.run(painted, Action::uniform_to(1.0, "paint", BLUE)).unwrap();
    scene.run(dimmed, Action::effect_to(1.0, 0, "brightness", 0.0)).unwrap();
    scene.advance(0.5);
    let picture = render_all(&mut scene);
    assert_at(&picture, [22, 80], RED);
    assert_at(&picture, [52, 80], Color::BLACK);
    assert_at(&picture, [50, 50], Color::rgb(0, 0, 128));
    assert_at(&picture, [50, 20], Color::rgb(0, 128, 0));

    scene.run(bar, Action::pan_to(1.0, [50.0, 110.0]).with(Action::zoom_to(1.0, 3.0))).unwrap();
    scene.advance(0.5);
    assert_eq!((scene.cameras[0].position, scene.cameras[0].zoom), (Some(vec2(50.0, 80.0)), 2.0));
}

#[test]
fn an_overshoot_leaves_no_effect_that_cannot_be_drawn() {
    let (mut scene, id) = stage(block(RED, [50.0, 50.0], [20.0, 20.0]).effect(Effect::Blur(4.0)));
    scene.run(id, Action::effect_to(1.0, 0, "blur", 0.0).ease(Ease::BackOut)).unwrap();
    scene.advance(0.6);
    assert_eq!(scene.node(id).unwrap().effects(), [Effect::Blur(0.0)]);
}

#[test]
fn a_tween_of_what_a_node_lacks_says_so() {
    let (mut scene, id) =
        stage(block(RED, [0.0; 2], [9.0; 2]).name("box").effect(Effect::bloom(2.0)));
    let other_camera = Property::Camera(Some(3), CameraProperty::Zoom);
    for (action, why) in [
        (Action::uniform_to(1.0, "glow", 1.0), "`box` draws with no material"),
        (Action::effect_to(1.0, 1, "blur", 1.0), "there is no effect 1"),
        (
            Action::effect_to(1.0, 0, "size", 1.0),
            "`bloom` has no `size`, but blur, threshold, strength",
        ),
        (Action::tween_to(1.0, Property::Size, 1.0), "`size` takes 2 numbers, not 1"),
        (Action::tween_to(1.0, other_camera, 1.0), "the scene has no camera 3"),
        (Action::fill_to(1.0, f32::NAN), "is not finite"),
        (Action::bezier_to(1.0, [[1.0, 1.0]; 2]), "three points a segment"),
        (Action::spline_to(1.0, [[0.0; 2]; 0]), "a path needs a point"),
        (Action::jump_by(-1.0, [1.0, 1.0], 1.0, 1), "a time must be finite and not negative"),
        (
            Action::timeline(Timeline::new().track("arm", Property::Z, [(0.0, 1.0)])),
            "no node is at `arm`",
        ),
        (Action::timeline(Timeline::new().event(f32::NAN, "x")), "a time must be finite"),
    ] {
        let error = scene.run(id, action).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }

    let fading = scene.run(id, Action::effect_to(1.0, 0, "strength", 0.0)).unwrap();
    scene.advance(0.1);
    scene.node_mut(id).unwrap().set_effects([]);
    scene.advance(0.1);
    assert!(scene.take_action_error().unwrap().to_string().contains("there is no effect 0"));
    assert!(!scene.is_running(fading));
}

#[test]
fn a_card_flips_and_spins_in_space() {
    let (mut scene, id) = stage(Node::new());
    let mut turned = |action: Action, degrees: [[f32; 3]; 2]| {
        scene.run(id, action).unwrap();
        for expected in degrees {
            scene.advance(0.5);
            let found = scene.node(id).unwrap().spatial().unwrap().rotation;
            assert!(found.dot(Spatial::rotation_of(expected)).abs() > 0.999_99, "{expected:?}");
        }
    };
    turned(Action::rotate_3d_by(1.0, [0.0, 480.0, 0.0]), [[0.0, 240.0, 0.0], [0.0, 120.0, 0.0]]);
    let back = Action::tween_to(1.0, Property::Rotation3d, [0.0, -200.0, 0.0]);
    turned(back, [[0.0, -40.0, 0.0], [0.0, 160.0, 0.0]]);
    turned(Action::turn_3d_to(1.0, [0.0, -160.0, 0.0]), [[0.0, 180.0, 0.0], [0.0, -160.0, 0.0]]);
}

#[test]
fn a_games_own_setter_gets_each_value_and_may_do_anything() {
    let (mut scene, id) = stage(Node::with(Label::new("")));
    let count = Action::try_tween(1.0, 0.0, 500.0, |scene, node, score: f32| {
        scene.node_mut(node)?.get_mut::<Label>()?.set_text(format!("{score:.0}"));
        Ok(())
    });
    let dusk = Action::tween(2.0, Color::WHITE, BLUE, |scene, _, color| scene.background = color);
    scene.run(id, count.ease(Ease::QuadIn).with(dusk)).unwrap();
    for (seconds, text) in [(0.0, "0"), (0.5, "125"), (0.5, "500")] {
        scene.advance(seconds);
        assert_eq!(scene.node(id).unwrap().get::<Label>().unwrap().text(), text);
    }
    assert_eq!(scene.background, Color::rgb(128, 128, 255));

    let remove = Action::tween(1.0, 0.0, 1.0, |scene, node, _| _ = scene.remove(node));
    scene.run(id, remove.then(Action::call(|_, _| panic!("its node is gone")))).unwrap();
    scene.advance(5.0);
    assert_eq!((scene.node_count(), scene.background), (0, BLUE));
}

#[test]
fn a_spline_passes_its_points_at_an_even_speed_and_turns_the_node() {
    let (mut scene, id) = stage(Node::new().position([10.0, 0.0]));
    let points = [vec2(20.0, 0.0), vec2(110.0, 50.0), vec2(110.0, 150.0)];
    scene.run(id, Action::spline_to(4.0, points).facing(-90.0)).unwrap();
    let mut way = vec![place(&scene, id)];
    for _ in 0..400 {
        scene.advance(0.01);
        way.push(place(&scene, id));
    }
    assert_eq!(way[400], points[2]);
    assert!(points.iter().all(|point| way.iter().any(|at| at.distance(*point) < 0.3)));
    let steps: Vec<f32> = way.array_windows().map(|[a, b]| a.distance(*b)).collect();
    assert!(steps.iter().all(|step| (step / steps[200] - 1.0).abs() < 0.05), "{steps:?}");
    assert!(scene.node(id).unwrap().rotation().abs() < 1.0, "its top points up the last stretch");
}

#[test]
fn beziers_and_jumps_end_exactly_and_relative_ones_add_to_other_moves() {
    let (mut scene, id) = stage(Node::new().position([10.0, 10.0]));
    scene.run(id, Action::bezier_to(1.0, [[10.0, 90.0], [90.0, 90.0], [90.0, 10.0]])).unwrap();
    scene.advance(0.5);
    assert_near(place(&scene, id), [50.0, 70.0]);
    scene.advance(0.5);
    assert_eq!(place(&scene, id), vec2(90.0, 10.0));

    scene.run(id, Action::jump_by(1.0, [-80.0, 0.0], 30.0, 2).repeat(2)).unwrap();
    scene.run(id, Action::move_by(2.0, [0.0, 8.0])).unwrap();
    scene.advance(0.25);
    assert_near(place(&scene, id), [70.0, 41.0]);
    scene.advance(2.0);
    assert_near(place(&scene, id), [-70.0, 18.0]);
}

fn wave() -> Timeline {
    Timeline::new()
        .track("arm", Property::Rotation, [(1.0, 90.0), (0.0, 10.0), (2.0, 0.0)])
        .track("arm/hand", Property::Visible, [(0.0, false), (1.5, true)])
        .track(
            "",
            Property::Position,
            [(0.5, [0.0, 0.0], Ease::Linear), (1.5, [8.0, 0.0], Ease::QuadIn)],
        )
        .track("", Property::Color, [Keyframe::step(0.0, RED), Keyframe::step(1.0, BLUE)])
        .event(2.0, "done")
        .event(1.0, "up")
}

fn puppet() -> (Scene, [NodeId; 3]) {
    let (mut scene, body) = stage(Node::new().position([5.0, 5.0]));
    let arm = scene.add(body, Node::new().name("arm")).unwrap();
    let hand = scene.add(arm, Node::new().name("hand")).unwrap();
    (scene, [body, arm, hand])
}

fn pose(scene: &Scene, ids: [NodeId; 3]) -> (f32, Color, f32, bool) {
    let [body, arm, hand] = ids.map(|id| scene.node(id).unwrap());
    (body.position().x, body.color(), arm.rotation(), hand.visible())
}

#[test]
fn a_timeline_poses_a_subtree_and_fires_its_events() {
    let (mut scene, ids) = puppet();
    scene.run(ids[0], Action::timeline(wave()).forever()).unwrap();
    for (seconds, expected, events) in [
        (0.0, (0.0, RED, 10.0, false), &[][..]),
        (0.5, (0.0, RED, 50.0, false), &[]),
        (0.5, (2.0, BLUE, 90.0, false), &["up"]),
        (0.5, (8.0, BLUE, 45.0, true), &[]),
        (3.0, (0.0, RED, 50.0, false), &["done", "up", "done"]),
    ] {
        scene.advance(seconds);
        assert_eq!(pose(&scene, ids), expected);
        assert_eq!(scene.events().iter().map(|it| &*it.name).collect::<Vec<_>>(), events);
    }

    scene.remove(ids[2]).unwrap();
    scene.advance(2.5);
    assert!(scene.take_action_error().is_none());
    assert_eq!(scene.node(ids[1]).unwrap().rotation(), 90.0);
}

#[test]
fn a_timeline_can_be_scrubbed() {
    let (mut scene, ids) = puppet();
    wave().seek(&mut scene, ids[0], 1.0).unwrap();
    assert_eq!(pose(&scene, ids), (2.0, BLUE, 90.0, false));
    assert!(scene.events().is_empty());
}

#[test]
fn a_property_reads_back_from_its_name() {
    for name in
        ["rotation_3d", "uniform.glow", "effect.2.blur", "camera.zoom", "camera.1.effect.0.blur"]
    {
        assert_eq!(name.parse::<Property>().unwrap().to_string(), name);
    }
    let error = "camera.size".parse::<Property>().unwrap_err();
    assert!(error.contains("`camera.size` is no property"), "{error}");
}
