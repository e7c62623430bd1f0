//! Large files, and those past a limit.

use twinpipe::limits::{MAX_LOAD_BYTES, MAX_NESTING, MAX_PREFAB_DEPTH};

use super::*;

fn chain(depth: usize) -> String {
    format!("{}{{}}{}", r#"{"children":["#.repeat(depth - 1), "]}".repeat(depth - 1))
}

#[test]
fn nesting_up_to_the_limit_loads_and_saves() {
    let folder = Folder::new();
    let mut scene = folder.load(&chain(MAX_NESTING)).unwrap();
    folder.save(&scene).unwrap();
    assert_eq!(load_scene(folder.path("saved.json")).unwrap().node_count(), MAX_NESTING);

    let limit = format!("limit of {MAX_NESTING} nodes deep");
    for depth in [MAX_NESTING + 1, 200_000] {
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
    let folder = Folder::new();
    let limit = format!("nodes, it is past the limit of {MAX_LOAD_BYTES}");
    assert_refused(folder.load(&("{},".repeat(1 << 21) + "{}")), &[&limit]);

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

#[test]
fn what_a_scene_names_has_a_budget_of_its_own() {
    let folder = Folder::new();
    // Each takes more than half of a budget.
    let pages = vec![
        serde_json::json!({ "image": "white.png", "frames": { "dot": { "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } } } });
        200
    ];
    let sprites = ["a.json", "b.json"].map(|name| {
        folder.write(name, serde_json::json!({ "textures": pages }).to_string());
        format!(r#"{{ "sprite": {{ "atlas": "{name}", "frame": "dot" }} }}"#)
    });
    folder.save(&folder.load(&sprites.join(",")).unwrap()).unwrap();
}
