//! Prefab files, their overrides, and the links that saving keeps.

use serde_json::json;

use super::*;

/// `parts/ship.json` has a `wing` and a `gun`, which is a prefab with a `tip`.
fn shipyard() -> Folder {
    let folder = Folder::new();
    let white = r#""sprite": { "texture": "../white.png" }"#;
    let tip = format!(r#"{{ "name": "tip", "position": [0, 10], {white} }}"#);
    folder.write_prefab("parts/gun.json", &format!(r#"{{ "name": "gun", "children": [{tip}] }}"#));
    let wing = format!(r#"{{ "name": "wing", "position": [10, 0], {white} }}"#);
    let gun = r##"{ "prefab": "gun.json", "overrides": { "tip": { "color": "#00ff00" } } }"##;
    let ship = format!(r#""name": "ship", "position": [20, 20], {white}"#);
    folder
        .write_prefab("parts/ship.json", &format!(r#"{{ {ship}, "children": [{wing}, {gun}] }}"#));
    folder
}

const SHIP: &str = r#"{ "prefab": "parts/ship.json" }"#;

#[test]
fn overrides_change_one_copy_through_nested_prefabs() {
    let changed = r##"{ "prefab": "parts/ship.json", "position": [44, 44], "color": "#0000ff",
        "overrides": { "#0": { "sprite": null }, "gun/tip": { "color": "#ff0000" } } }"##;
    let picture = render_all(&mut shipyard().load(&format!("{SHIP}, {changed}")).unwrap());
    let places = [[20, 20], [30, 20], [20, 30], [44, 44], [54, 44], [44, 54]];
    let colors = [Color::WHITE, Color::WHITE, GREEN, BLUE, Color::BLACK, RED];
    places.into_iter().zip(colors).for_each(|(place, color)| assert_at(&picture, place, color));
}

#[test]
fn saving_keeps_the_link_and_writes_only_what_changed() {
    let folder = shipyard();
    let mut scene = Scene::new([64.0, 64.0]);
    let prefab = folder.assets().prefab("parts/ship.json").unwrap();
    let ship = scene.instantiate(scene.root(), &prefab).unwrap();
    scene.add(ship, Node::new().name("pilot")).unwrap();
    node_mut(&mut scene, "ship").set_position([0.0, 0.0]);
    node_mut(&mut scene, "ship/gun/tip").set_color(Color::WHITE);
    node_mut(&mut scene, "ship/wing").set_drawable(()).set_name("stump");
    let expected = json!([{
        "prefab": "parts/ship.json",
        "position": [0, 0],
        "overrides": { "wing": { "name": "stump", "sprite": null }, "gun/tip": { "color": "#ffffff" } },
        "children": [{ "name": "pilot" }],
    }]);
    assert_eq!(folder.round_trip(&mut scene).1["nodes"], expected);
}

#[test]
fn a_copy_whose_structure_changed_is_written_out_and_its_own_links_stay() {
    let folder = shipyard();
    let edits: [fn(&mut Scene, NodeId, NodeId); 3] = [
        |scene, _, wing| scene.remove(wing).unwrap(),
        |scene, ship, wing| scene.reparent(wing, ship).unwrap(),
        |scene, _, wing| drop(scene.add(wing, Node::new())),
    ];
    for edit in edits {
        let mut scene = folder.load(SHIP).unwrap();
        let [ship, wing] = ["ship", "wing"].map(|name| scene.find(name).unwrap());
        edit(&mut scene, ship, wing);
        let (loaded, json) = folder.round_trip(&mut scene);
        assert!(loaded.nodes().map(NodeRef::path).eq(scene.nodes().map(NodeRef::path)));
        assert_eq!(json["nodes"][0].get("prefab"), None);
        assert!(json["nodes"][0]["children"].to_string().contains("parts/gun.json"));
    }
}

#[test]
fn a_copy_of_a_file_that_is_gone_or_overwritten_is_written_out() {
    let folder = shipyard();
    let mut scene = folder.load(SHIP).unwrap();
    let prefab = scene.prefab(scene.find("ship").unwrap()).unwrap();
    folder.assets().save_prefab(&prefab, "parts/ship.json").unwrap();
    assert_eq!(folder.round_trip(&mut scene).1["nodes"], json!([{ "prefab": "parts/ship.json" }]));

    std::fs::remove_file(folder.path("parts/ship.json")).unwrap();
    assert_eq!(folder.round_trip(&mut scene).1["nodes"][0]["name"], "ship");
}

#[test]
fn a_change_to_a_prefabs_own_material_is_saved() {
    let folder = Folder::new();
    folder.write("flat.wgsl", crate::assets::FLAT);
    let material = r#"{ "shader": "flat.wgsl", "uniforms": { "color": [1, 0, 0, 1] } }"#;
    let sprite = format!(r#""sprite": {{ "texture": "white.png", "material": {material} }}"#);
    folder.write_prefab("dot.json", &format!("{{ {sprite} }}"));
    let mut scene = folder.load(r#"{ "prefab": "dot.json" }"#).unwrap();
    assert_eq!(folder.round_trip(&mut scene).1["nodes"], json!([{ "prefab": "dot.json" }]));

    let material = node(&scene, "#0").get::<Sprite>().unwrap().current_material().unwrap();
    material.set("color", &[0.0, 0.0, 1.0, 1.0]).unwrap();
    assert_at(&render_all(&mut folder.round_trip(&mut scene).0), [1, 1], BLUE);
}

#[test]
fn a_fault_in_a_prefab_or_an_override_is_placed() {
    let folder = shipyard();
    let with =
        |keys: &str| folder.load(&SHIP.replace(" }", &format!(r#", "overrides": {keys} }}"#)));
    assert_refused(
        with(r#"{ "gun/tp": {} }"#),
        &["line 2", "overrides.gun/tp", "nearest is `tip`"],
    );
    assert_refused(with(r#"{ "gun": { "children": [] } }"#), &["gun.children", "not the tree"]);
    assert_refused(folder.load(r#"{ "prefab": "gone.json" }"#), &["nodes[0].prefab", "gone.json"]);

    folder
        .write_prefab("parts/gun.json", r#"{ "children": [{ "prefab": "../parts/ship.json" }] }"#);
    let chain = "includes itself: ship.json → gun.json → ship.json";
    assert_refused(folder.load(SHIP), &["scene.json", chain]);
    assert_refused(folder.assets().prefab("parts/ship.json"), &[chain]);
}

#[test]
fn a_copy_is_saved_whole_where_a_name_hides_a_place() {
    let folder = Folder::new();
    folder.write_prefab("pair.json", r##"{ "children": [{ "name": "#1" }, {}] }"##);
    let mut scene = Scene::new([8.0, 8.0]);
    scene.instantiate(scene.root(), &folder.assets().prefab("pair.json").unwrap()).unwrap();
    let ids: Vec<_> = scene.nodes().map(NodeRef::id).collect();
    for (id, z_index) in ids.into_iter().zip(1..) {
        scene.node_mut(id).unwrap().set_z_index(z_index);
    }
    folder.save(&scene).unwrap();
    let loaded = load_scene(folder.path("saved.json")).unwrap();
    assert_eq!(loaded.nodes().map(NodeRef::z_index).collect::<Vec<_>>(), [1, 2, 3]);
}
