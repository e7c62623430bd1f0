//! A game's own values in scene files.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Health {
    points: u64,
    armour: f32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Enemy;

struct PathCache;

const HEALTH: Health = Health { points: u64::MAX, armour: 0.1 };

fn knowing_types(folder: &Folder) -> Assets {
    let mut assets = folder.assets();
    assets.register_attachment::<Health>("health").register_attachment::<Enemy>("enemy");
    assets
}

fn saved_nodes(folder: &Folder) -> Value {
    serde_json::from_str::<Value>(&folder.read("saved.json")).unwrap()["nodes"].clone()
}

#[test]
fn a_registered_attachment_is_saved_and_loaded() -> Result {
    let folder = Folder::new();
    let mut scene = Scene::new([64.0, 64.0]);
    scene.spawn(Node::new().attach(HEALTH).attach(Enemy));
    scene.node_mut(scene.root())?.attach(Enemy);
    knowing_types(&folder).save_scene(&scene, "saved.json")?;
    let keys = json!({ "enemy": null, "health": { "points": u64::MAX, "armour": 0.1 } });
    assert_eq!(saved_nodes(&folder), json!([{ "attachments": keys }]));

    // A tool that knows neither type opens the file and saves it whole.
    let text = folder.read("saved.json");
    folder.save(&load_scene(folder.path("saved.json"))?)?;
    assert_eq!(folder.read("saved.json"), text);

    let loaded = knowing_types(&folder).scene("saved.json")?;
    assert_eq!(node(&loaded, "#0").attached(), Some(&HEALTH));
    assert_eq!([node(&loaded, "#0").attached(), node(&loaded, "/").attached()], [Some(&Enemy); 2]);
    Ok(())
}

#[test]
fn a_copy_of_a_prefab_saves_only_the_attachments_that_differ() -> Result {
    let folder = Folder::new();
    let mut assets = knowing_types(&folder);
    let mut bat = Prefab::new(Node::new().attach(Enemy));
    bat.add(Prefab::ROOT, Node::new().name("wing").attach(HEALTH))?;
    assets.save_prefab(&bat, "bat.json")?;
    let mut scene = Scene::new([64.0, 64.0]);
    for _ in 0..2 {
        scene.instantiate(scene.root(), &assets.prefab("bat.json")?)?;
    }
    let hurt = Health { points: 1, armour: 0.5 };
    node_mut(&mut scene, "#1").detach::<Enemy>();
    node_mut(&mut scene, "#1/wing").attach(Health { ..hurt });
    assets.save_scene(&scene, "saved.json")?;
    assert_eq!(saved_nodes(&folder)[0], json!({ "prefab": "bat.json" }));

    let loaded = assets.scene("saved.json")?;
    assert_eq!(["#0", "#1"].map(|bat| node(&loaded, bat).attached()), [Some(&Enemy), None]);
    let wings = ["#0/wing", "#1/wing"].map(|wing| node(&loaded, wing).attached());
    assert_eq!(wings, [Some(&HEALTH), Some(&hurt)]);
    Ok(())
}

#[test]
fn anything_else_is_an_error_until_its_type_is_marked_unsaved() -> Result {
    let folder = Folder::new();
    let mut assets = knowing_types(&folder);
    let mut scene = Scene::new([64.0, 64.0]);
    scene.spawn(Node::new().name("bat").attach(PathCache).attach(Enemy));
    scene.spawn(Node::with(Custom::new(|_, _| 0)).name("glow"));
    folder.write("saved.json", "old");
    assert_refused(
        assets.save_scene(&scene, "saved.json"),
        &["`bat`", "PathCache", "register_attachment"],
    );
    assets.unsaved::<PathCache>();
    assert_refused(assets.save_scene(&scene, "saved.json"), &["`glow`", "custom callback"]);
    assert_eq!(folder.read("saved.json"), "old");
    assets.unsaved::<Custom>().save_scene(&scene, "saved.json")?;
    let bat = json!({ "name": "bat", "attachments": { "enemy": null } });
    assert_eq!(saved_nodes(&folder), json!([bat, { "name": "glow" }]));
    Ok(())
}

#[test]
fn a_value_that_would_not_come_back_is_refused_with_its_place() {
    let folder = Folder::new();
    let mut assets = knowing_types(&folder);
    let mut scene = Scene::new([64.0, 64.0]);
    scene.spawn(Node::new().attach(Health { points: 1, armour: f32::NAN }));
    assert_refused(
        assets.save_scene(&scene, "saved.json"),
        &["nodes[0].attachments.health.armour"],
    );

    folder
        .write("bad.json", scene_with(r#"{ "attachments": { "health": { "points": "many" } } }"#));
    assert_refused(assets.scene("bad.json"), &["line 2", "attachments.health.points", "many"]);
}
