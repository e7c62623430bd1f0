//! Tiled's worlds.

use serde_json::{Value, json};

use super::*;
use crate::scene_files::{Folder, assert_refused};

fn load(world: Value) -> Result<TileMap> {
    let folder = Folder::with_art();
    for name in ["x0-y0.tmx", "x1-y1.tmx"] {
        folder.write(name, folder.read("level.tmx"));
    }
    folder.write("a.world", world.to_string());
    folder.assets().tile_map("a.world")
}

#[test]
fn maps_are_placed_by_a_list_or_by_their_names() -> Result {
    let listed = json!({ "maps": [{ "fileName": "x0-y0.tmx", "x": -48, "y": -32 }, { "fileName": "x1-y1.tmx" }] });
    let named = json!({ "patterns": [{ "regexp": r"x(\d+)-y(\d+)\.tmx", "multiplierX": 48, "multiplierY": 32 }] });
    for world in [listed, named] {
        let world = load(world)?;
        let mut scene = Scene::new(world.size());
        world.spawn(&mut scene);
        let picture = render_all(&mut scene);
        assert_eq!((picture.size(), world.level("x1-y1")?.size()), ([96, 64], vec2(48.0, 32.0)));
        assert_eq!(
            [[0, 63], [48, 31], [0, 31]].map(|[x, y]| at(&picture, x, y)),
            [RED, RED, BLACK]
        );
    }
    Ok(())
}

#[test]
fn a_broken_one_is_refused_with_its_cause() {
    for (world, cause) in [
        (json!({}), "no `maps` or `patterns`"),
        (json!({ "maps": [{ "fileName": "gone.tmx" }] }), "gone.tmx"),
        (json!({ "maps": [{ "fileName": "a.world" }] }), "must be a map"),
        (json!({ "patterns": [{ "regexp": "(" }] }), "bad pattern"),
        (json!({ "patterns": [{ "regexp": "x(.)" }] }), "two numbers"),
    ] {
        assert_refused(load(world), &[cause]);
    }
}
