//! The actions that a file starts, and those that saving keeps.

use serde_json::json;
use twinpipe::limits::MAX_ACTION_DEPTH;

use super::*;

const SLIDE: &str = r#""actions": [{ "move_by": [10, 0], "seconds": 1 }]"#;

fn running(scene: &Scene, path: &str) -> Vec<Action> {
    scene.actions(node(scene, path).id()).map(|running| running.action.clone()).collect()
}

#[test]
fn each_copy_of_a_prefab_starts_its_actions_unless_they_are_overridden() {
    let folder = Folder::new();
    folder
        .write_prefab("bat.json", &format!(r#"{{ "children": [{{ "name": "wing", {SLIDE} }}] }}"#));
    let still = json!({ "prefab": "bat.json", "overrides": { "wing": { "actions": [] } } });
    let nodes = json!([{ "prefab": "bat.json" }, still]);
    let mut scene = folder.load(&format!("{}, {}", nodes[0], nodes[1])).unwrap();
    assert_eq!(folder.round_trip(&mut scene).1["nodes"], nodes);

    let bat =
        scene.instantiate(scene.root(), &folder.assets().prefab("bat.json").unwrap()).unwrap();
    scene.advance(0.25);
    start_actions(&mut scene, bat).unwrap();
    scene.advance(0.25);
    let moved = ["#0/wing", "#1/wing", "#2/wing"].map(|path| node(&scene, path).position().x);
    assert_eq!(moved, [5.0, 0.0, 5.0]);
}

#[test]
fn running_actions_start_again_without_their_unsaved_callbacks() {
    let folder = Folder::new();
    let mut scene = Scene::new([64.0, 64.0]);
    let fade = Action::fade_to(2.0, 0.0);
    let call = Action::call(|_, _| {}).unsaved();
    let curves =
        Action::sequence(Ease::ALL.iter().map(|ease| Action::rotate_by(1.0, 5.0).ease(*ease)));
    let parent = scene.spawn(Node::new());
    scene.spawn(Node::new().name("idle"));
    let id = scene.add(parent, Node::new().name("busy")).unwrap();
    let with_calls = fade.clone().then(call.clone().repeat(2)).then(Action::Show).forever();
    for action in [Action::delay(0.1), with_calls, call.forever(), curves.clone()] {
        scene.run(id, action).unwrap();
    }
    scene.advance(0.5);
    let (loaded, _) = folder.round_trip(&mut scene);
    assert_eq!(running(&loaded, "#0/busy"), [fade.then(Action::Show).forever(), curves]);
    assert_eq!(running(&loaded, "idle"), []);

    let old = folder.read("saved.json");
    scene.run(id, Action::delay(9.0).then(Action::call(|_, _| {}))).unwrap();
    assert_refused(folder.save(&scene), &["`#0/busy`", "callback", "`Action::unsaved`"]);
    assert_eq!(folder.read("saved.json"), old);
}

#[test]
fn a_clip_is_saved_by_its_tag_until_it_is_changed() {
    let folder = Folder::with_art();
    let mut scene = Scene::new([64.0, 64.0]);
    let mut clip = folder.assets().atlas("quarters.json").unwrap().clip("blink").unwrap();
    let id = scene.spawn(Node::new().position([32.0, 32.0]));
    let mut saved = |clip: &Clip| {
        scene.play(id, clip).unwrap();
        let (mut loaded, json) = folder.round_trip(&mut scene);
        loaded.advance(0.15);
        let shown = at(&render_all(&mut loaded), 32, 32);
        (json["nodes"][0]["actions"][0]["forever"]["play"].clone(), shown)
    };
    assert_eq!(saved(&clip), (json!({ "atlas": "quarters.json", "tag": "blink" }), GREEN));
    clip.frames[0].1 = 0.5;
    let (keys, shown) = saved(&clip);
    let first = json!({ "atlas": "quarters.json", "frame": "red", "seconds": 0.5 });
    assert_eq!((&keys["frames"][0], shown), (&first, RED));
}

#[test]
fn a_bad_action_is_refused_with_its_place_and_cause() {
    let folder = Folder::with_art();
    let nested =
        |levels| r#"{ "forever": "#.repeat(levels) + r#"{ "delay": 1 }"# + &"}".repeat(levels);
    let load = |action: &str| folder.load(&format!(r#"{{ "actions": [{action}] }}"#));
    for (action, place, cause) in [
        ("{}", "", "needs one of `move_to`"),
        (r#"{ "delay": 1, "remove": true }"#, ".remove", "with `delay`"),
        (r#"{ "fade_to": 1 }"#, "", "needs its `seconds`"),
        (r#"{ "sequence": [{ "delay": -1 }] }"#, ".sequence[0].delay", "negative"),
        (r#"{ "delay": 1, "ease": "linear" }"#, ".ease", "only a tween"),
        (r#"{ "repeat": { "delay": 1 } }"#, "", "`times`"),
        (r#"{ "play": { "atlas": "quarters.json", "tag": "blik" } }"#, ".play.tag", "blink"),
        (r#"{ "play": { "frames": [] } }"#, ".play", "some `frames`"),
        (&nested(MAX_ACTION_DEPTH), ".forever", "limit of 64"),
        (&nested(1000), ".forever", "limit of 64"),
    ] {
        assert_refused(load(action), &[&format!("line 2, at nodes[0].actions[0]{place}"), cause]);
    }
    assert_eq!(running(&load(&nested(MAX_ACTION_DEPTH - 1)).unwrap(), "#0").len(), 1);
    let play = r#""actions": [{ "play": { "atlas": "quarters.json", "tag": "blink" } }]"#;
    let disc = format!(r#"{{ "name": "disc", "shape": {{ "circle": 1 }}, {play} }}"#);
    assert_refused(folder.load(&disc), &["scene.json", "`disc`", "a sprite"]);
}

#[test]
fn a_timeline_and_a_camera_find_their_nodes_again_and_forget_those_that_are_gone() {
    let mut scene = Scene::new([64, 64]);
    let [_, twin] = [(); 2].map(|()| scene.spawn(Node::new().name("twin")));
    let [arm, leg] = ["arm", "leg"].map(|name| scene.add(twin, Node::new().name(name)).unwrap());
    let keys = [(0.0, 0.0), (1.0, 90.0)];
    let swing = Timeline::new().track("arm", Property::Rotation, keys);
    let swing = Action::timeline(swing.track("leg", Property::Rotation, keys));
    let wait = Action::tween(1.0, 0.0, 1.0, |_, _, _: f32| ()).unsaved();
    scene.run(twin, wait.then(swing)).unwrap();
    scene.camera_mut().follow = Some(Follow::new(arm));
    scene.remove(leg).unwrap();

    let (mut loaded, json) = Folder::new().round_trip(&mut scene);
    assert_eq!(json["cameras"][0]["follow"]["target"], "#1/arm");
    loaded.advance(1.5);
    assert_eq!(node(&loaded, "#1/arm").rotation(), 45.0);
}

#[test]
fn a_prefabs_copy_may_have_a_timeline_for_children_of_its_own() {
    let folder = Folder::new();
    folder.write_prefab("cart.json", "{}");
    let track = |node: &str, property: &str| {
        let track = format!(
            r#"{{ "node": "{node}", "property": "{property}", "keys": [{{ "time": 0, "value": 9 }}] }}"#
        );
        let actions = format!(r#"[{{ "timeline": {{ "tracks": [{track}] }} }}]"#);
        folder.load(&format!(r#"{{ "prefab": "cart.json", "actions": {actions}, "children": [{{ "name": "wheel" }}] }}"#))
    };
    let mut scene = track("wheel", "rotation").unwrap();
    scene.advance(0.0);
    assert_eq!(node(&scene, "#0/wheel").rotation(), 9.0);
    assert_refused(track("axle", "rotation"), &["no node is at `axle`"]);
    assert_refused(track("wheel", "spin"), &["tracks[0].property", "`spin` is no property"]);
    assert_refused(track("wheel", "size"), &["`size` takes 2 numbers, not 1"]);
}
