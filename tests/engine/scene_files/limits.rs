//! Large files, and those past a limit.

use twinpipe::limits::{MAX_PREFAB_DEPTH, MAX_SCENE_DEPTH, MAX_SCENE_NODES};

use super::*;

fn chain(depth: usize) -> String {
    format!("{}{{}}{}", r#"{"children":["#.repeat(depth - 1), "]}".repeat(depth - 1))
}

#[test]
fn nesting_up_to_the_limit_loads_and_saves() {
    let folder = Folder::new();
    let mut scene = folder.load(&chain(MAX_SCENE_DEPTH)).unwrap();
    folder.save(&scene).unwrap();
    assert_eq!(load_scene(folder.path("saved.json")).unwrap().node_count(), MAX_SCENE_DEPTH);

    let limit = format!("limit of {MAX_SCENE_DEPTH} nodes deep");
    for depth in [MAX_SCENE_DEPTH + 1, 200_000] {
        assert_refused(folder.load(&chain(depth)), &["line 2", &limit]);
    }
    assert_refused(folder.load(&("[".repeat(200_000) + &"]".repeat(200_000))), &[&limit]);
    let mut last = scene.nodes().last().unwrap().id();
    for _ in 0..100_000 {
        last = scene.add(last, Node::new()).unwrap();
    }
    assert_refused(folder.save(&scene), &["not saved", &limit]);
}

#[test]
fn a_hundred_thousand_nodes_load() {
    let sprite =
        |x| format!(r#"{{ "position": [{x}, 1], "sprite": {{ "texture": "white.png" }} }}"#);
    let scene =
        Folder::new().load(&(0..100_000).map(sprite).collect::<Vec<_>>().join(",\n")).unwrap();
    assert!(scene.nodes().map(|node| node.position().x as u32).eq(0..100_000));
}

#[test]
fn too_many_nodes_are_refused_before_they_are_made() {
    let (folder, limit) = (Folder::new(), format!("limit of {MAX_SCENE_NODES} nodes"));
    assert_refused(folder.load(&("{},".repeat(MAX_SCENE_NODES) + "{}")), &[&limit]);

    let copies = |file: &str, count| vec![format!(r#"{{ "prefab": "{file}" }}"#); count].join(",");
    folder.write_prefab("0.json", "{}");
    for level in 1..20 {
        let children = copies(&format!("{}.json", level - 1), 10);
        folder
            .write_prefab(&format!("{level}.json"), &format!(r#"{{ "children": [{children}] }}"#));
    }
    assert_eq!(folder.load(&copies("3.json", 1)).unwrap().node_count(), 1111);
    assert_refused(folder.load(&copies("19.json", 1)), &["scene.json", &limit]);

    let items = vec!["{}"; 10_000].join(",");
    let batch =
        format!(r#"{{ "sprite_batch": {{ "texture": "white.png", "items": [{items}] }} }}"#);
    folder.write_prefab("batch.json", &batch);
    assert_refused(folder.load(&copies("batch.json", 10_000)), &[&limit]);
}

#[test]
fn prefabs_nest_up_to_their_limit() {
    let folder = Folder::new();
    let copy = |level: usize| format!(r#"{{ "prefab": "{level}.json" }}"#);
    folder.write_prefab("1.json", r#"{ "name": "innermost" }"#);
    (1..=MAX_PREFAB_DEPTH).for_each(|n| folder.write_prefab(&format!("{}.json", n + 1), &copy(n)));
    assert!(folder.load(&copy(MAX_PREFAB_DEPTH)).unwrap().find("innermost").is_some());
    let limit = format!("limit of {MAX_PREFAB_DEPTH} files");
    assert_refused(folder.load(&copy(MAX_PREFAB_DEPTH + 1)), &[&limit]);
}
