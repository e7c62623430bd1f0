//! Tiled maps, and tile layers that were built in code.

use serde_json::json;
use twinpipe::{SheetLayout, TileOrientation};

use super::*;

fn ground<'a>(scene: &'a mut Scene, path: &str) -> &'a mut TileLayer {
    node_mut(scene, path).get_mut().unwrap()
}

#[test]
fn a_spawned_map_is_saved_as_its_file_and_what_has_changed() {
    let folder = Folder::with_art();
    let mut scene = Scene::new([64.0, 64.0]);
    folder.assets().tile_map("level.tmx").unwrap().spawn(&mut scene);
    assert_eq!(folder.round_trip(&mut scene).1["nodes"], json!([{ "map": "level.tmx" }]));

    let layer = ground(&mut scene, "level/ground");
    layer.remove_tile([0, 0]);
    layer.set_tile([1, 0], Tile::new(1).tileset(1).flip(TileFlip::VERTICAL)).unwrap();
    layer.set_tile([3, -1], 3).unwrap();
    node_mut(&mut scene, "level/things/coin").set_visible(false);
    let (loaded, json) = folder.round_trip(&mut scene);
    let ground = json!({ "tiles": { "3,-1": "3", "0,0": ". 1:1v" } });
    let overrides = json!({ "ground": ground, "things/coin": { "visible": false } });
    assert_eq!(json["nodes"], json!([{ "map": "level.tmx", "overrides": overrides }]));
    assert_eq!(node(&loaded, "level/things/coin").attached::<MapObject>().unwrap().id, 1);
}

#[test]
fn a_map_that_lost_an_object_keeps_all_that_it_says_of_the_rest() {
    let folder = Folder::with_art();
    let value = r#"<properties><property name="gold" type="int" value="7"/></properties>"#;
    let map = format!(
        r##"<map orientation="isometric" width="3" height="2" tilewidth="16" tileheight="8"
            backgroundcolor="#102030" class="Cave">{value}
          <tileset firstgid="1" source="quarters.tsx"/>
          <group id="4" name="all" class="Loot">{value}<objectgroup id="2" name="things">
            <object id="1" name="key" x="1" y="1"/>
            <object id="2" name="coin" gid="4" x="6" y="8" width="8" height="8">{value}</object>
            <object id="3" name="pit" type="Trap" x="2" y="3" rotation="30"><polygon points="0,0 9,1 4,7"/></object>
            <object id="4" name="sign" width="40" height="20"><text bold="1" wrap="1">Hi</text></object>
          </objectgroup></group>
        </map>"##
    );
    folder.write("cave.tmx", map);
    let mut scene = folder.load(r#"{ "map": "cave.tmx" }"#).unwrap();
    scene.remove(scene.find("key").unwrap()).unwrap();
    scene.reparent(scene.find("pit").unwrap(), scene.root()).unwrap();
    let (mut loaded, first) = folder.round_trip(&mut scene);
    assert_eq!(folder.round_trip(&mut loaded).1, first);

    // Tilesets that were loaded apart print alike, and do not compare equal.
    let said = |scene: &Scene| {
        let of = |node: NodeRef| {
            let map = node.attached::<MapInfo>();
            format!("{map:?} {:?} {:?}", node.attached::<MapLayer>(), node.attached::<MapObject>())
        };
        scene.nodes().map(of).collect::<Vec<_>>()
    };
    assert_eq!(said(&loaded), said(&scene));
    let coin = node(&loaded, "cave/all/things/coin").attached::<MapObject>().unwrap();
    assert_eq!(coin.property("gold"), Some(&MapProperty::Int(7)));
    assert_eq!(node(&loaded, "pit").world_bounds(), node(&scene, "pit").world_bounds());
}

#[test]
fn an_object_that_the_game_changed_is_saved_as_an_override() {
    let folder = Folder::with_art();
    let mut scene = folder.load(r#"{ "map": "level.tmx" }"#).unwrap();
    let mut coin = node(&scene, "level/things/coin").attached::<MapObject>().unwrap().clone();
    coin.properties.insert("taken".into(), MapProperty::Bool(true));
    node_mut(&mut scene, "level/things/coin").attach(coin);
    let (loaded, json) = folder.round_trip(&mut scene);
    assert_eq!(json["nodes"][0]["map"], "level.tmx");
    let coin = node(&loaded, "level/things/coin").attached::<MapObject>().unwrap();
    assert_eq!(coin.property("taken"), Some(&MapProperty::Bool(true)));
}

#[test]
fn a_map_that_lost_a_node_keeps_its_tiles_and_refers_to_its_tilesets() {
    let folder = Folder::with_art();
    let mut scene = folder.load(r#"{ "map": "level.tmx" }"#).unwrap();
    ground(&mut scene, "level/ground").set_tile([2, 0], 3).unwrap();
    scene.remove(scene.find("coin").unwrap()).unwrap();
    let (mut loaded, json) = folder.round_trip(&mut scene);
    let tilesets: Vec<_> = json["tilesets"].as_object().unwrap().values().cloned().collect();
    assert_eq!(
        tilesets,
        [json!({ "file": "quarters.tsx" }), json!({ "file": "level.tmx", "index": 1 })]
    );
    assert_eq!(&*ground(&mut loaded, "level/ground").tile_type([1, 1]).unwrap().class, "water");
}

#[test]
fn a_layer_built_in_code_comes_back_with_every_kind_of_tileset() {
    let folder = Folder::with_art();
    let mut random = fastrand::Rng::with_seed(5);
    let noise =
        Image::from_fn(29, 11, |x, y| Color::rgba(x as u8 * 8, y as u8 * 20, 90, 200)).unwrap();
    let spaced = SheetLayout { margin: 1, spacing: 1, ..[8, 8].into() };
    let parts = [(0, &noise, None), (2, &noise, Some(Rect::new(3.0, 1.0, 5.0, 9.0)))];
    let target = Texture2D::render_target(24, 8).unwrap();
    let tilesets = [
        Tileset::new(&noise, spaced, Filter::Nearest).unwrap(),
        Tileset::collection(parts, Filter::Linear).unwrap(),
        folder.assets().tile_sheet("quarters.png", [16, 16], Filter::Nearest).unwrap(),
        Tileset::from_texture(&quarters(16), [8, 8]).unwrap(),
        Tileset::from_texture(&target, [8, 8]).unwrap(),
    ];
    let grid = TileGrid::new([9, 9], [12.0, 6.0]).orientation(TileOrientation::Isometric);
    let mut layer = TileLayer::with_tilesets(grid, tilesets.map(Into::into)).unwrap();
    let tile = |_, _| {
        let flip = TileFlip::from_bits_truncate(random.u8(..));
        let tile = Tile::new(2 * random.u32(..2)).tileset(random.u16(..5)).flip(flip);
        random.bool().then_some(tile)
    };
    layer.fill(tile).unwrap();
    layer.set_tile([-900_000, 900_000], 1).unwrap();
    let mut scene = Scene::new([110.0, 64.0]);
    scene.cameras.push(Camera {
        target: Some(target),
        clear: Some(GREEN),
        mask: 2,
        ..Camera::default()
    });
    scene.spawn(Node::with(layer.clone()));

    let (mut loaded, json) = folder.round_trip(&mut scene);
    assert!(ground(&mut loaded, "#0").tiles().eq(layer.tiles()));
    assert_eq!(json["tilesets"]["tileset-3"]["texture"], "quarters.png");
    assert_eq!(folder.round_trip(&mut loaded).1, json);
}

#[test]
fn bad_tiles_are_refused_with_their_place_and_cause() {
    let folder = Folder::with_art();
    let layer = |tileset: &str| {
        format!(r#""tile_layer": {{ "size": [1, 1], "cell": [8, 8], "tilesets": [{tileset}] }}"#)
    };
    let tiles = |lines: &str| {
        layer(r#"{ "file": "quarters.tsx" }"#) + &format!(r#", "tiles": {{ {lines} }}"#)
    };
    let own = |keys: &str| layer(&format!(r#"{{ "file": "quarters.tsx", {keys} }}"#));
    let deep = format!(r#""properties": {{ "a": {}{} }}"#, "[".repeat(900), "]".repeat(900));
    let scattered: Vec<_> = (0..=(1 << 25) / 256)
        .map(|n| format!(r#""{},{}": "0""#, n % 999 * 16, n / 999 * 16))
        .collect();
    for (keys, place, cause) in [
        (r#""map": "gone.tmx""#.into(), "map", "no such file"),
        (r#""map": "level.tmx", "prefab": "a.json""#.into(), "map", "with `prefab`"),
        (
            r#""map": "level.tmx", "overrides": { "grund": {} }"#.into(),
            "overrides.grund",
            "`ground`",
        ),
        (r#""tiles": { "0,0": "1" }"#.into(), "tiles", "needs a `tile_layer`"),
        (tiles(r#""0": "1""#), "tiles.0", "a column and a row"),
        (tiles(r#""0,2000000": "1""#), "tiles.0,2000000", "1048576"),
        (tiles(r#""0,0": "1,2""#), "tiles.0,0", "`1,2` is not a tile"),
        (tiles(r#""0,0": "9""#), "tiles.0,0", "no tile 9"),
        (tiles(r#""0,0": "1:0""#), "tiles.0,0", "no tileset 1"),
        (tiles(&scattered.join(",")), "tiles.", "cells, it is past the limit"),
        (layer(r#"{ "texture": "white.png" }"#), "tile_layer.tilesets[0]", "`tile`"),
        (
            layer(r#"{ "file": "level.tmx", "index": 2 }"#),
            "tile_layer.tilesets[0].file",
            "no tileset 2",
        ),
        (own(r#""types": { "lava": {} }"#), "tile_layer.tilesets[0].types.lava", "whole number"),
        (own(r#""properties": { "a": null }"#), "tile_layer.tilesets[0].properties.a", "a boolean"),
        (own(&deep), "tile_layer.tilesets[0].properties.a", "limit of 64"),
    ] {
        let place = format!("scene.json, line 2, at nodes[0].{place}");
        assert_refused(folder.load(&format!("{{ {keys} }}")), &[&place, cause]);
    }
}

#[test]
fn a_map_that_lost_a_node_keeps_its_shapes_its_text_and_its_missing_tiles() {
    let folder = Folder::with_art();
    let map = r##"<map orientation="oblique" skewx="4" width="2" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="8" tileheight="8" fillmode="preserve-aspect-fit">
        <tile id="0"><image source="white.png"/></tile><tile id="1"><image source="gone.png"/></tile></tileset>
        <layer name="ground"><data encoding="csv">1,0,0,1</data></layer>
        <objectgroup name="things"><object name="coin"/><object gid="1" y="30" width="20" height="6"/>
        <object name="pond" width="9" height="5" rotation="20"><ellipse/></object>
        <object width="30" height="12"><text color="#ff0000" italic="1">Too long</text></object>
        </objectgroup></map>"##;
    folder.write("m.tmx", map);
    let mut scene = folder.load(r#"{ "map": "m.tmx" }"#).unwrap();
    scene.remove(scene.find("coin").unwrap()).unwrap();
    let (mut loaded, _) = folder.round_trip(&mut scene);
    let bounds = |scene| node(scene, "m/things/pond").world_bounds();
    assert_eq!(bounds(&loaded), bounds(&scene));
    let set = ground(&mut loaded, "m/ground").set_tile([0, 0], 1);
    assert_refused(set.map_err(Error::from), &["gone.png"]);
}

#[test]
fn a_sheet_that_was_painted_on_is_saved_as_it_is_now() {
    let folder = Folder::with_art();
    let sheet = folder.assets().texture("quarters.png").unwrap();
    let tileset = Tileset::from_texture(&sheet, [16, 16]).unwrap();
    let mut layer = TileLayer::new(TileGrid::new([1, 1], [16.0; 2]), tileset).unwrap();
    layer.set_tile([0, 0], 0).unwrap();
    let mut scene = Scene::new([16.0, 16.0]);
    scene.spawn(Node::with(layer));
    sheet.update(0, 0, &Image::from_fn(16, 16, |_, _| BLUE).unwrap()).unwrap();
    assert_at(&render_all(&mut folder.round_trip(&mut scene).0), [8, 8], BLUE);
}
