//! LDtk's projects.

use serde_json::{Value, json};

use super::*;
use crate::scene_files::{Folder, assert_refused};

const YELLOW: Color = Color::hex(0xffff00);

fn project(folder: &Folder) -> Value {
    serde_json::from_str(&folder.read("cave.ldtk")).unwrap()
}

fn shown(map: &TileMap) -> Scene {
    let mut scene = Scene::new(map.size());
    map.spawn(&mut scene);
    scene
}

#[test]
fn levels_lie_where_the_world_has_them_with_their_layers_in_order() -> Result {
    let map = Folder::with_art().assets().tile_map("cave.ldtk")?;
    assert_eq!((map.size(), map.info().background), (vec2(64.0, 48.0), Some(Color::hex(0x102030))));
    let picture = render_all(&mut shown(&map));
    for (place, color) in [
        ([8, 40], RED),
        ([24, 40], GREEN),
        ([34, 44], Color::rgb(0, 0, 128)),
        ([40, 35], WHITE),
        ([24, 24], YELLOW),
        ([40, 24], Color::hex(0x00ffff)),
        ([56, 8], BLUE),
        ([24, 8], BLACK),
    ] {
        assert_at(&picture, place, color);
    }
    assert_eq!(map.level("Pit")?.size(), vec2(16.0, 32.0));
    assert_refused(map.level("Attic"), &["no level `Attic`", "`Hall`, `Pit`"]);
    Ok(())
}

#[test]
fn entities_are_objects_with_their_fields() -> Result {
    let hall = Folder::with_art().assets().tile_map("cave.ldtk")?.level("Hall")?;
    let scene = shown(&hall);
    let object =
        |name| scene.node(scene.find(name).unwrap()).unwrap().attached::<MapObject>().unwrap();
    let chest = object("Chest");
    let text = |text: &str| MapProperty::String(text.into());
    assert_eq!((chest.position, &*chest.class), (vec2(40.0, 16.0), "Chest"));
    assert_eq!(chest.properties["coins"], MapProperty::Int(12));
    assert_eq!(chest.properties["holds"], MapProperty::List(vec![text("Key"), text("Rope")]));
    assert_eq!(chest.properties["opens"], MapProperty::Object(object("Door").id));
    assert!(
        matches!(&chest.properties["exit"], MapProperty::Class(_, at) if at["y"] == MapProperty::Float(8.0))
    );
    assert!(
        !chest.properties.contains_key("note")
            && hall.properties()["dark"] == MapProperty::Bool(true)
    );
    assert_eq!(object("Door").shape, MapShape::Rect(Rect::new(0.0, -16.0, 4.0, 16.0)));
    Ok(())
}

#[cfg(feature = "physics")]
#[test]
fn an_int_grid_is_solid_even_under_its_tiles_and_entities_are_not() -> Result {
    let map = Folder::with_art().assets().tile_map("cave.ldtk")?;
    let mut scene = Scene::new(map.size());
    let root = map.spawn(&mut scene);
    add_map_colliders(&mut scene, root)?;
    let ball =
        |x| Node::new().position([x, 60.0]).attach(Body::dynamic()).attach(Collider::circle(2.0));
    let balls = [2.0, 40.0, 56.0].map(|x| scene.spawn(ball(x)));
    let mut physics = Physics::default();
    for _ in 0..90 {
        physics.step(&mut scene, 1.0 / 60.0)?;
    }
    assert_eq!(balls.map(|id| scene.node(id).unwrap().position().y.round()), [34.0, 34.0, 18.0]);
    Ok(())
}

#[test]
fn separate_level_files_and_several_worlds_give_the_same_levels() -> Result {
    let folder = Folder::with_art();
    let whole = folder.assets().tile_map("cave.ldtk")?;
    let mut split = project(&folder);
    let level = &mut split["levels"][0];
    folder.write("split/Hall.ldtkl", level.to_string());
    level["layerInstances"] = Value::Null;
    level["externalRelPath"] = json!("split/Hall.ldtkl");
    let levels = std::mem::replace(&mut split["levels"], json!([]));
    split["worlds"] = json!([
        { "identifier": "Up", "worldLayout": "Free", "levels": levels },
        { "identifier": "Down", "worldLayout": "LinearVertical", "levels": levels },
    ]);
    folder.write("split.ldtk", split.to_string().replace(":16,", ":16.0,"));
    let picture = |map: &TileMap| render_all(&mut shown(map));
    let worlds = folder.assets().tile_map("split.ldtk")?;
    assert_eq!(picture(&worlds), picture(&whole));
    assert_eq!(
        picture(&folder.assets().tile_map("split/Hall.ldtkl")?),
        picture(&whole.level("Hall")?)
    );
    assert_eq!(worlds.level("Down")?.size(), vec2(48.0, 64.0));
    Ok(())
}

#[test]
fn a_scene_that_names_it_follows_its_file() -> Result {
    let folder = Folder::with_art();
    folder.load(r#"{ "map": "cave.ldtk" }"#)?;
    let mut assets = folder.assets();
    let mut scene = assets.scene("scene.json")?;
    assert_eq!(folder.round_trip(&mut scene).1["nodes"], json!([{ "map": "cave.ldtk" }]));
    folder.write("cave.ldtk", folder.read("cave.ldtk").replace("#FFFF00\"", "#FF0000\" "));
    assert!((0..2).any(|_| assets.reload_now(&mut scene)));
    assert_at(&render_all(&mut scene), [24, 24], RED);
    Ok(())
}

#[test]
fn a_broken_one_is_refused_with_its_place() {
    let folder = Folder::with_art();
    let layers = "/levels/0/layerInstances";
    for (pointer, value, cause) in [
        ("/jsonVersion", json!("0.6.2"), "LDtk 0.6.2"),
        ("/defs/tilesets/0/relPath", json!("gone.png"), "gone.png"),
        (
            &format!("{layers}/1/intGridCsv"),
            json!([1]),
            "`Hall`: in the layer `Walls`: it has 1 values",
        ),
        (&format!("{layers}/1/__gridSize"), json!(0), "no size"),
        (&format!("{layers}/2/gridTiles/0/px"), json!("here"), "layerInstances[2].gridTiles[0].px"),
        (
            &format!("{layers}/0/entityInstances/0/fieldInstances/0/__value"),
            json!("x"),
            "field `coins`",
        ),
    ] {
        let mut file = project(&folder);
        *file.pointer_mut(pointer).unwrap() = value;
        folder.write("broken.ldtk", file.to_string());
        assert_refused(folder.assets().tile_map("broken.ldtk"), &["broken.ldtk", cause]);
    }
}
