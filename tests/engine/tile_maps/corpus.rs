//! Real maps, against facts that were computed elsewhere.

use serde_json::{Value, json};
use twinpipe::MapLayerKind;

use super::*;

fn facts(map: &TileMap) -> Value {
    let mut scene = Scene::new([1.0, 1.0]);
    map.spawn(&mut scene);
    let mut total = 0;
    let layers = scene.nodes().filter_map(|node| {
        let name = node.name();
        Some(match node.attached::<MapLayer>()?.kind {
            MapLayerKind::Tiles => {
                let layer = node.get::<TileLayer>().unwrap();
                let flipped = layer.tiles().filter(|(_, tile)| !tile.flip.is_empty()).count();
                total += layer.tile_count();
                json!({"name": name, "kind": "tile", "tiles": layer.tile_count(), "flipped": flipped})
            }
            MapLayerKind::Objects => {
                json!({"name": name, "kind": "object", "objects": node.children().count()})
            }
            MapLayerKind::Image => json!({"name": name, "kind": "image"}),
            MapLayerKind::Group => json!({"name": name, "kind": "group"}),
        })
    });
    let layers = Vec::from_iter(layers);
    let info = map.info();
    let orientation = format!("{:?}", info.grid.orientation).to_lowercase();
    json!({
        "orientation": orientation.split('(').next(),
        "size": info.grid.size.to_array(),
        "tile_size": info.grid.cell.as_uvec2().to_array(),
        "infinite": info.infinite,
        "tilesets": info.tilesets.len(),
        "non_empty_tiles": total,
        "layers": layers,
    })
}

fn draw_whole(map: &TileMap) -> Image {
    let bounds = map.info().bounds;
    let mut scene = Scene::new(bounds.size());
    scene.camera_mut().position = Some(bounds.center());
    map.spawn(&mut scene);
    let size = bounds.size() * (1024.0 / bounds.size().max_element()).min(1.0);
    render_all_at(&mut scene, size.as_uvec2().into())
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn real_maps_match_their_facts_and_draw_alike_every_way() {
    let folder = corpus();
    let mut assets = Assets::in_folder(folder);
    let expected: Value =
        serde_json::from_str(&assets.read_text("expected.json").unwrap()).unwrap();
    for (path, expected) in expected["tiled"].as_object().unwrap() {
        let map = assets.tile_map(path).unwrap();
        assert_eq!(facts(&map), *expected, "{path}");
        let picture = draw_whole(&map);
        keep(&picture, &path.replace('/', "-"));
        assert!(count(&picture, |color| color != BLACK) > 500, "{path}");
    }
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn the_maps_of_real_games_load_and_draw_alike_every_way() {
    let mut assets = Assets::in_folder(corpus().join("games"));
    let listed: Vec<Value> =
        serde_json::from_str(&assets.read_text("files.json").unwrap()).unwrap();
    let paths = listed.iter().map(|entry| entry["file"].as_str().unwrap());
    for path in paths.filter(|path| path.starts_with("tiled/")) {
        match assets.tile_map(path) {
            Ok(map) => drop(draw_whole(&map)),
            Err(error) => {
                let message = error.to_string();
                assert!(message.contains(".gif: ") || message.contains(".aseprite: "), "{message}");
            }
        }
    }
}
