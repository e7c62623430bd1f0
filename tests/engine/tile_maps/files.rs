//! Maps as Tiled saves them.

use std::io::Write;

use base64::prelude::*;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::json;
use twinpipe::{Origin, Parallax};

use super::*;

pub const TILESET: &str = r#"<tileset firstgid="1" name="plain" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"#;

/// Assets with `sheet.png` and these files.
pub fn assets_with(files: &[(&str, &str)]) -> Assets {
    let mut assets = Assets::in_folder("/game");
    assets.embed("sheet.png", sheet().encode_png().unwrap());
    for (path, text) in files {
        assets.embed(path, text.as_bytes().to_vec());
    }
    assets
}

/// An orthogonal map of this many cells a side, each 8×8.
pub fn tmx(side: u32, body: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"{side}\" height=\"{side}\" tilewidth=\"8\" \
         tileheight=\"8\">\n{TILESET}\n{body}\n</map>"
    )
}

pub fn zlib(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    BASE64_STANDARD.encode(encoder.finish().unwrap())
}

/// Opens the first file.
pub fn open(files: &[(&str, &str)]) -> Scene {
    scene_with(&assets_with(files).tile_map(files[0].0).unwrap())
}

fn scene_with(map: &TileMap) -> Scene {
    let mut scene = Scene::new(map.size());
    map.spawn(&mut scene);
    scene
}

pub fn named<'a>(scene: &'a Scene, name: &str) -> NodeRef<'a> {
    scene.node(scene.find(name).unwrap()).unwrap()
}

fn object<'a>(scene: &'a Scene, name: &str) -> &'a MapObject {
    named(scene, name).attached().unwrap()
}

#[test]
fn every_encoding_gives_the_same_tiles_in_both_syntaxes() {
    let bytes = [1u32, 2, 3, 4].map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&bytes).unwrap();
    // One raw block, in a frame that states its size and in one that does not.
    let zstd =
        |header: [u8; 2]| [&[0x28, 0xB5, 0x2F, 0xFD][..], &header, &[129, 0, 0], &bytes].concat();
    let packed = [
        ("", BASE64_STANDARD.encode(&bytes)),
        ("zlib", zlib(&bytes)),
        ("gzip", BASE64_STANDARD.encode(gzip.finish().unwrap())),
        ("zstd", BASE64_STANDARD.encode(zstd([0x20, 16]))),
        ("zstd", BASE64_STANDARD.encode(zstd([0, 0]))),
    ];
    let xml =
        |data: &str| tmx(2, &format!(r#"<layer name="l" width="2" height="2">{data}</layer>"#));
    let json = |data: serde_json::Value, encoding, compression| {
        let layer = json!({"type": "tilelayer", "name": "l", "width": 2.0, "height": 2,
            "data": data, "encoding": encoding, "compression": compression});
        json!({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
            "layers": [layer], "infinite": false,
            "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8}]})
        .to_string()
    };
    let mut files = vec![
        xml("<data encoding='csv'>\r\n1,2,\r\n3,4\r\n</data>"),
        xml(r#"<data><tile gid="1"/> <tile gid="2"/> <tile gid="3"/> <tile gid="4"/></data>"#),
        json(json!([1, 2.0, 3, 4]), "csv", ""),
    ];
    for (compression, text) in packed {
        files.push(xml(&format!(
            "<data encoding='base64' compression='{compression}'>\n {text}\n</data>"
        )));
        files.push(json(text.into(), "base64", compression));
    }
    for file in files {
        let scene = open(&[("MAP.TXT", &format!("\u{feff}{file}"))]);
        let layer = named(&scene, "l").get::<TileLayer>().unwrap();
        let tiles = Vec::from_iter(layer.tiles().map(|(cell, tile)| (cell.x, cell.y, tile.id)));
        assert_eq!(tiles, [(0, 0, 0), (1, 0, 1), (0, 1, 2), (1, 1, 3)], "{file}");
    }
}

#[test]
fn an_infinite_map_has_tiles_on_every_side_of_its_grid() {
    let chunks = r#"<chunk x="-2" y="-1" width="2" height="1">1,2</chunk>
        <chunk x="500" y="30" width="1" height="1">3</chunk>"#;
    let file = tmx(2, &format!(r#"<layer name="l"><data encoding="csv">{chunks}</data></layer>"#));
    let file = file.replace("<map ", r#"<map infinite="1" "#);
    let map = assets_with(&[("m.tmx", &file)]).tile_map("m.tmx").unwrap();
    assert_eq!(map.info().bounds, Rect { min: vec2(-16.0, -232.0), max: vec2(4008.0, 24.0) });
    let mut scene = scene_with(&map);
    scene.camera_mut().position = Some(vec2(-8.0, 16.0));
    assert_quarters(&render_all(&mut scene), [0, 0], [RED, GREEN, BLACK, BLACK]);
}

#[test]
fn the_third_flag_is_a_diagonal_flip_but_a_turn_on_hexagons() {
    let gids = [0xA000_0001u32, 0x5000_0002, 0x1000_0000, 4].map(|gid| gid.to_string()).join(",");
    let file = tmx(2, &format!(r#"<layer name="l"><data encoding="csv">{gids}</data></layer>"#));
    let h = TileFlip::HORIZONTAL;
    let v = TileFlip::VERTICAL;
    for (orientation, first, second) in [
        ("orthogonal", h | TileFlip::DIAGONAL, v),
        ("hexagonal", h | TileFlip::TURN_60, v | TileFlip::TURN_120),
    ] {
        let scene = open(&[("m.tmx", &file.replace("orthogonal", orientation))]);
        let layer = named(&scene, "l").get::<TileLayer>().unwrap();
        let expected = [Some(Tile::new(0).flip(first)), Some(Tile::new(1).flip(second)), None];
        assert_eq!([[0, 0], [1, 0], [0, 1]].map(|cell| layer.tile(cell)), expected);
    }
}

#[test]
fn groups_pass_on_offset_opacity_tint_visibility_and_parallax() {
    let layer =
        |attributes| format!(r#"<layer {attributes}><data encoding="csv">4,0,0,0</data></layer>"#);
    let shown = layer(r##"name="l" offsety="8" tintcolor="#FFFF00""##);
    let hidden = layer("");
    let lagging = layer(r#"name="far" parallaxx="0.5" mode="add" opacity="0""#);
    let body = format!(
        r##"<group offsetx="8" opacity="0.5" tintcolor="#ff00ffff">{shown}</group>
        <group visible="0">{hidden}</group><group parallaxx="0.5" offsety="2">{lagging}</group>"##
    );
    let mut scene = open(&[("m.tmx", &tmx(2, &body))]);
    assert_quarters(&render_all(&mut scene), [0, 0], [BLACK, BLACK, BLACK, Color::rgb(0, 128, 0)]);
    let style = named(&scene, "far").get::<TileLayer>().unwrap().style;
    assert_eq!(style.parallax, Parallax { origin: vec2(0.0, 18.0), ..Parallax::new([0.25, 1.0]) });
    assert_eq!(style.blend, Blend::Add);
}

#[test]
fn tilesets_have_margins_spacing_transparent_colours_collections_and_animations() {
    let spaced = r##"{"type": "tileset", "image": "..\\sheet.png", "tilewidth": 4, "tileheight": 4,
        "margin": 2, "spacing": 4, "transparentcolor": "#00FF00", "tileoffset": {"x": 4, "y": -4},
        "tiles": [{"id": 0, "class": "lava", "properties": [{"name": "heat", "type": "float", "value": 2}],
            "animation": [{"tileid": 0, "duration": 500}, {"tileid": 2, "duration": 500}],
            "objectgroup": {"objects": [{"x": 1, "y": 1, "width": 2, "height": 3}]}}]}"##;
    let collection = r#"<tileset firstgid="50" tilewidth="16" tileheight="16">
        <tile id="7" x="8" y="8" width="8" height="8"><image source="sheet.png"/></tile></tileset>"#;
    let body = format!(
        r#"{collection}<tileset firstgid="9" source="día de/a b.TSJ"/>
        <layer name="l"><data encoding="csv">9,10,57,0</data></layer>"#
    );
    let mut scene = open(&[("m.tmx", &tmx(2, &body)), ("día de/a b.TSJ", spaced)]);
    let picture = render_all(&mut scene);
    let counts = COLORS.map(|wanted| count(&picture, |color| color == wanted));
    assert_eq!((counts, at(&picture, 4, 12), at(&picture, 0, 0)), ([16, 0, 0, 64], RED, WHITE));
    scene.advance(0.75);
    assert_at(&render_all(&mut scene), [4, 12], BLUE);

    let layer = named(&scene, "l").get::<TileLayer>().unwrap();
    assert_eq!(layer.property([0, 0], "heat"), Some(&MapProperty::Float(2.0)));
    let lava = layer.tile_type([0, 0]).unwrap();
    assert_eq!((&*lava.class, lava.shapes[0].position), ("lava", vec2(1.0, 3.0)));
    assert_eq!(lava.shapes[0].shape, MapShape::Rect(Rect::new(0.0, -3.0, 2.0, 3.0)));
    let origin = layer.tilesets()[1].origin().unwrap();
    assert!(origin.path.ends_with("game/día de/a b.TSJ"));
}

#[test]
fn image_layers_hang_from_the_top_left_and_repeat() {
    let image = |attributes| {
        format!(r#"<imagelayer {attributes}><image source="sheet.png"/></imagelayer>"#)
    };
    let body = image(r#"offsetx="16""#) + &image(r#"offsety="32" repeatx="1""#);
    let mut scene =
        open(&[("m.tmx", &tmx(6, &(body + r#"<imagelayer><image source=""/></imagelayer>"#)))]);
    let picture = render_all(&mut scene);
    for corner in [[16, 32], [0, 0], [32, 0]] {
        assert_quarters(&picture, corner, COLORS);
    }
    assert_eq!(count(&picture, |color| color != BLACK), 4 * 256);
    scene.camera_mut().position = Some(vec2(-1576.0, 24.0));
    assert_quarters(&render_all(&mut scene), [16, 0], COLORS);
}

#[test]
fn tile_objects_are_drawn_sized_flipped_and_turned() {
    let whole = TILESET.replace('8', "16").replace("firstgid=\"1\"", "firstgid=\"5\"");
    let centered = whole.replace("firstgid=\"5\"", "firstgid=\"6\" objectalignment=\"center\"");
    let objects = r#"<object gid="5" x="0" y="16"/> <object gid="2147483653" x="16" y="16"/>
        <object gid="5" x="0" y="16" rotation="90"/> <object gid="6" x="24" y="24"/>
        <object name="wide" gid="2" x="0" y="48" width="48" height="4"/>"#;
    // With parallax they are layers, and without it sprites.
    for parallax in ["1", "0.5"] {
        let body = format!(
            r#"{whole}{centered}<objectgroup parallaxy="{parallax}">{objects}</objectgroup>"#
        );
        let file = tmx(6, &body).replace("<map ", r#"<map parallaxoriginy="-24" "#);
        let mut scene = open(&[("m.tmx", &file)]);
        let bounds = named(&scene, "wide").world_bounds();
        assert_eq!(bounds, Rect::new(0.0, 0.0, 48.0, 4.0));
        for (rise, drop) in [(0.0, 0), (-8.0, if parallax == "1" { 8 } else { 4 })] {
            scene.camera_mut().position = Some(vec2(24.0, 24.0 + rise));
            let picture = render_all(&mut scene);
            assert_quarters(&picture, [0, 16 + drop], [BLUE, RED, WHITE, GREEN]);
            assert_quarters(&picture, [16, 16 + drop], COLORS);
            assert_at(&picture, [47, 3 + drop], GREEN);
            assert_at(&picture, [4, 35 + drop], BLUE);
            assert_at(&picture, [20, 35 + drop], WHITE);
        }
    }
}

#[test]
fn objects_keep_their_shapes_and_properties_in_both_syntaxes() {
    let xml = r##"<objectgroup name="things" class="spawns">
        <object id="1" name="oval" class="pond" x="2" y="3" width="4" height="6" rotation="30"><ellipse/>
          <properties><property name="deep" type="bool" value="true"/><property name="n" type="int" value="3.0"/>
            <property name="note">a &amp;&#10;b</property><property name="unset" type="color" value=""/>
            <property name="ink" type="color" value="#80FF0000"/><property name="next" type="file" value="..\b.tmx"/>
            <property name="loot" type="class" propertytype="Loot"><properties>
              <property name="gold" type="int" value="5"/></properties></property></properties></object>
        <object id="2" name="path" x="1" y="1"><polyline points="0,0 4,-2.5"/></object>
        <object id="3" name="spot" x="8" y="8"><point/></object>
        <object id="4" name="sign" width="16" height="16"><text wrap="1" halign="right" color="#ffffff">Hi</text></object>
        </objectgroup>"##;
    let property = |name, kind, value| json!({"name": name, "type": kind, "value": value});
    let objects = json!([
        {"id": 1, "name": "oval", "type": "pond", "x": 2, "y": 3, "width": 4, "height": 6,
         "rotation": 30, "ellipse": true, "properties": [
            property("deep", "bool", json!(true)), property("n", "int", json!(3)),
            property("note", "string", json!("a &\nb")), property("unset", "color", json!("")),
            property("ink", "color", json!("#80ff0000")), property("next", "file", json!("../b.tmx")),
            {"name": "loot", "type": "class", "propertytype": "Loot", "value": {"gold": 5}}]},
        {"id": 2, "name": "path", "x": 1, "y": 1, "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": -2.5}]},
        {"id": 3, "name": "spot", "x": 8, "y": 8, "point": true, "visible": true},
        {"id": 4, "name": "sign", "width": 16, "height": 16,
         "text": {"text": "Hi", "wrap": true, "halign": "right", "color": "#ffffff"}}]);
    let json = json!({"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8,
        "tileheight": 8, "layers": [{"type": "objectgroup", "name": "things", "class": "spawns", "objects": objects}]});
    let xml = tmx(2, xml).replace("sheet.png", "../sheet.png");
    let mut scene = open(&[("a/m.tmx", &xml)]);
    let twin = open(&[("a/m.tmj", &json.to_string())]);
    for name in ["oval", "path", "spot", "sign"] {
        assert_eq!(object(&scene, name), object(&twin, name));
    }
    assert_eq!(named(&twin, "things").attached::<MapLayer>().unwrap().class, "spawns");

    let node = named(&scene, "oval");
    let oval = object(&scene, "oval");
    assert_eq!((node.position(), node.rotation(), &*oval.class), (vec2(2.0, 13.0), -30.0, "pond"));
    assert_eq!(oval.shape, MapShape::Ellipse(Rect::new(0.0, -6.0, 4.0, 6.0)));
    let expected = [
        ("deep", MapProperty::Bool(true)),
        ("n", MapProperty::Int(3)),
        ("note", MapProperty::String("a &\nb".into())),
        ("unset", MapProperty::Color(Color::TRANSPARENT)),
        ("ink", MapProperty::Color(RED.with_alpha(128))),
        ("next", MapProperty::File(assets_with(&[]).locate("b.tmx"))),
        ("loot", MapProperty::Class("Loot".into(), [("gold".into(), MapProperty::Int(5))].into())),
    ];
    assert_eq!(oval.properties, expected.map(|(name, value)| (name.into(), value)).into());
    assert_eq!(object(&scene, "path").shape, MapShape::Polyline(vec![Vec2::ZERO, vec2(4.0, 2.5)]));
    assert_eq!(object(&scene, "spot").shape, MapShape::Point);
    let MapShape::Text(_, sign) = &object(&scene, "sign").shape else { panic!("it is text") };
    assert_eq!(
        (&*sign.text, sign.style.align, sign.style.wrap),
        ("Hi", TextAlign::Right, Some(16.0))
    );
    assert_eq!(count(&render_all(&mut scene), |color| color.r > 128) > 10, cfg!(feature = "text"));
}

#[test]
fn isometric_objects_lie_on_the_ground() {
    let body = r#"<objectgroup><object name="cell" x="8" y="0" width="8" height="8"/>
        <object name="tree" gid="1" x="12" y="4"/></objectgroup>"#;
    let file =
        tmx(2, body).replacen("orthogonal", "isometric", 1).replacen("width=\"8", "width=\"16", 1);
    let scene = open(&[("m.tmx", &file)]);
    let cell = named(&scene, "m").attached::<MapInfo>().unwrap().grid.cell_rect([1, 0]);
    let found = object(&scene, "cell");
    let MapShape::Rect(rect) = found.shape else { panic!("it is a rectangle") };
    assert_eq!(Rect::around(rect.corners().map(|c| found.position + found.projection * c)), cell);
    let foot = cell.center() - Vec2::X * 4.0;
    assert_eq!(named(&scene, "tree").world_bounds(), Rect { min: foot, max: foot + 8.0 });
}

#[test]
fn templates_in_either_syntax_fill_in_what_objects_leave_out() {
    let json = r#"{"type": "template", "tileset": {"firstgid": 1, "source": "../set.tsx"},
        "object": {"gid": 3, "width": 8, "height": 8, "name": "chest", "properties": [
            {"name": "gold", "type": "int", "value": 1}, {"name": "sound", "type": "file", "value": "open.ogg"}]}}"#;
    let tileset = TILESET.replace(
        "</",
        r#"<tile id="2" type="box"><properties>
        <property name="solid" type="bool" value="true"/></properties></tile></"#,
    );
    let xml =
        r#"<template><object type="zone" width="5" height="5"><ellipse/></object></template>"#;
    let body = r#"<objectgroup><object template="t/chest.tj" x="0" y="8" width="16">
        <properties><property name="gold" type="int" value="9"/></properties></object>
        <object template="t\zone.tx" name="z" class="trap" height="2"/></objectgroup>"#;
    let file = tmx(2, body);
    let files =
        [("m.tmx", &*file), ("t/chest.tj", json), ("set.tsx", &tileset), ("t/zone.tx", xml)];
    let mut scene = open(&files);
    assert_quarters(&render_all(&mut scene), [0, 0], [BLUE, BLUE, BLACK, BLACK]);
    let chest = object(&scene, "chest");
    let zone = object(&scene, "z");
    let sound = MapProperty::File(assets_with(&[]).locate("t/open.ogg"));
    let found = ["gold", "sound", "solid"].map(|name| chest.property(name).unwrap().clone());
    assert_eq!(found, [MapProperty::Int(9), sound, MapProperty::Bool(true)]);
    assert_eq!((&*chest.class, &*zone.class), ("box", "trap"));
    assert_eq!(zone.shape, MapShape::Ellipse(Rect::new(0.0, -2.0, 5.0, 2.0)));
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let file = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "version": 1, "properties": {"speed": 2}, "propertytypes": {"speed": "float"},
        "layers": [{"type": "tilelayer", "name": "l", "data": [2]}],
        "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8,
            "tiles": {"0": {"type": "wall"}}, "tileproperties": {"1": {"wet": true}}}]}"#;
    let map = assets_with(&[("m.json", file)]).tile_map("m.json").unwrap();
    assert_eq!(map.properties()["speed"], MapProperty::Float(2.0));
    let types = &map.info().tilesets[0].types;
    assert_eq!((&*types[&0].class, types[&1].properties["wet"].as_bool()), ("wall", Some(true)));
}

#[test]
fn maps_share_a_tileset_for_each_filter() {
    let file = tmx(1, "").replace(TILESET, r#"<tileset firstgid="1" source="set.tsx"/>"#);
    let mut assets = assets_with(&[("a.tmx", &file), ("b.tmx", &file), ("set.tsx", TILESET)]);
    let [a, b, sharp] =
        [("a.tmx", Filter::Linear), ("b.tmx", Filter::Linear), ("a.tmx", Filter::Nearest)].map(
            |(path, filter)| assets.tile_map_with(path, filter).unwrap().info().tilesets[0].clone(),
        );
    assert_eq!(a.textures(), b.textures());
    assert_eq!((a.filter(), sharp.filter()), (Filter::Linear, Filter::Nearest));
    let cut = assets.tile_sheet("sheet.png", [4, 8], Filter::Nearest).unwrap();
    assert_eq!(
        (cut.ids().len(), cut.origin().cloned()),
        (8, Some(Origin::file(assets.locate("sheet.png"))))
    );
}
