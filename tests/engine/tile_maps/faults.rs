//! Broken and oversized maps.

use base64::prelude::*;
use twinpipe::DrawableType;
use twinpipe::limits::{
    MAX_IMAGE_SIDE, MAX_LOAD_BYTES, MAX_NESTING, MAX_TILE_COORDINATE, MAX_TILESET_PIXELS,
    MAX_TILESET_TILES,
};

use super::files::{TILESET, assets_with, tmx, zlib};
use super::*;
use crate::atlases::png_header;
use crate::scene_files::assert_refused;

/// Asserts that the first file is refused for a fault in `culprit`, and returns that fault's line.
#[track_caller]
fn refused(files: &[(&str, &str)], culprit: &str, words: &str) -> Option<usize> {
    let Err(Error::File(fault)) = assets_with(files).tile_map(files[0].0) else {
        panic!("expected `{words}`");
    };
    assert!(fault.path.ends_with(culprit) && fault.cause.to_string().contains(words), "{fault}");
    fault.line
}

#[track_caller]
fn refused_body(body: &str, words: &str) -> Option<usize> {
    refused(&[("m.tmx", &tmx(2, body))], "m.tmx", words)
}

fn packed(side: u32, compression: &str, text: &str) -> String {
    format!(
        "<layer name='l' width='{side}' height='{side}'>\
         <data encoding='base64' compression='{compression}'>{text}</data></layer>"
    )
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let csv = |text| format!("<layer name='l'>\n<data encoding='csv'>{text}</data></layer>");
    for (body, words, line) in [
        (csv("1,2,3"), "`l`: it has 3 of its 4 cells", Some(4)),
        (csv("1,2,3,4,1"), "more than its 4 cells", Some(4)),
        (csv("1,2,x,4"), "`l`: invalid digit", Some(4)),
        (csv("1,2,3,77"), "layer `l`: bad tile: no tileset of the map has the id 77", Some(3)),
        (packed(2, "zlib", "AAAA"), "cannot be unpacked", Some(3)),
        (packed(2, "lzma", "AAAA"), "`lzma` is not zlib, gzip or zstd", Some(3)),
        (packed(2, "", "!"), "bad base64", Some(3)),
        (packed(2, "zlib", &zlib(&[0; 8])), "2 of its 4 cells", Some(3)),
        ("\n\n<group opacity='NaN'/>".into(), "`opacity` must be a number", Some(5)),
        ("<layer width='-2'/>".into(), "`width` cannot be -2", Some(3)),
        ("<group>\n<group name='g' tintcolor='red'/>\n</group>".into(), "tintcolor", Some(4)),
        ("<group>\n</layer>".into(), "expected `</group>`", Some(4)),
        (TILESET.replace("th=\"8", "th=\"99"), "`plain`: bad tileset: no tile of 99×8", Some(3)),
    ] {
        assert_eq!(refused_body(&body, words), line, "{body}");
    }
    refused(&[("m.tmx", &tmx(2, "").replacen("th=\"8", "th=\"0", 1))], "m.tmx", "cell size");
    refused(&[("m.tmx", TILESET)], "m.tmx", "holds a `tileset`, not a Tiled map");
    refused(&[("m.tmx", "")], "m.tmx", "must be XML or JSON");
    refused(&[("m.json", r#"{"frames": []}"#)], "m.json", "`width` is missing");
    assert_eq!(refused(&[("m.tmj", "{\n\"width\": }")], "m.tmj", "expected value"), Some(2));
}

#[test]
fn a_fault_is_laid_at_the_file_that_has_it() {
    let with_tileset = tmx(
        2,
        r#"<tileset firstgid="9" source="other"/><objectgroup><object gid="9"/></objectgroup>"#,
    );
    let with_template = tmx(2, r#"<objectgroup><object template="other"/></objectgroup>"#);
    let looping = r#"<template><object template="other"/></template>"#;
    for (map, other, culprit, words) in [
        (&with_tileset, r#"{"tilewidth": 8, "image": "sheet.png"}"#, "other", "tileheight"),
        (&with_tileset, &TILESET.replace("sheet", "lost"), "lost.png", "no such file"),
        (&with_tileset, &TILESET.replace("sheet.png", "other"), "other", "cannot decode"),
        (&with_tileset, &with_tileset, "other", "not a Tiled tileset"),
        (&with_template, looping, "other", "cannot use a template"),
        (&with_template, r#"{"object": {"text": {"halign": "up"}}}"#, "other", "halign"),
    ] {
        refused(&[("m.tmx", map), ("other", other)], culprit, words);
    }
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_unpacked() {
    let cells = format!("cells, it is past the limit of {MAX_LOAD_BYTES}");
    refused_body(&packed(100_000, "zlib", ""), &cells);
    refused_body(&packed(4096, "zlib", "").repeat(3), &cells);
    refused_body(&packed(2, "zlib", &zlib(&vec![0; 1 << 22])), "more than its 4 cells");
    let far = "<layer><data><chunk x='2147483640' y='0' width='16' height='1'/></data></layer>";
    refused_body(far, &format!("limit of {MAX_TILE_COORDINATE}"));

    // Each block is 128 KiB of one byte.
    let blocks = [[2, 0, 16, 0].repeat(2000), vec![3, 0, 16, 0]].concat();
    let frame = |header: [u8; 2]| {
        BASE64_STANDARD.encode([&[0x28, 0xB5, 0x2F, 0xFD][..], &header, &blocks].concat())
    };
    let limit = format!("limit of {MAX_LOAD_BYTES}");
    refused_body(&packed(2, "zstd", &frame([0, 0x58])), "more than its 4 cells");
    refused_body(&packed(2, "zstd", &frame([0, 0x90])), &(MAX_LOAD_BYTES / 16).to_string());
    refused_body(&packed(2, "zstd", &frame([0x20, 16])), "in chunk `l`");

    let template = format!("<template><object name='{}'/></template>", "x".repeat(1 << 20));
    let objects = format!("<objectgroup>{}</objectgroup>", "<object template='t'/>".repeat(200));
    refused(&[("m.tmx", &tmx(2, &objects)), ("t", &template)], "m.tmx", &limit);
    refused_body(&"<a/>".repeat(1 << 21), "its elements");
    refused_body(&format!("<a {} broken/>", "b='' ".repeat(300)), "more than 256 attributes");
    let tiles = "<tile id='0'/>".repeat(MAX_TILESET_TILES as usize + 1);
    refused_body(&format!("<tileset>{tiles}"), "tiles of a tileset");

    let claimed = tmx(2, "").replace("name=", "tilecount='4000000000' name=");
    let map = assets_with(&[("m.tmx", &claimed)]).tile_map("m.tmx").unwrap();
    assert_eq!(map.info().tilesets[0].ids().len(), 4);
}

#[test]
fn a_tile_counts_as_an_element_unless_it_is_a_cell() {
    let tiles = "<tile/><tile gid='1'/>".repeat(1 << 20);
    refused_body(&format!("<data/><!-- <data> -->{tiles}"), "its elements");
    let layer = format!("<layer width='2048' height='1024'><data>{tiles}</data></layer>");
    assets_with(&[("m.tmx", &tmx(2, &layer))]).tile_map("m.tmx").unwrap();
}

#[test]
fn groups_nest_deeply_up_to_a_limit() {
    let xml = |depth| tmx(2, &("<group>".repeat(depth) + &"</group>".repeat(depth)));
    let json = |depth| {
        let groups = r#"{"type": "group", "layers": ["#.repeat(depth) + &"]}".repeat(depth);
        let size = r#""width": 1, "height": 1, "tilewidth": 8, "tileheight": 8"#;
        format!(r#"{{"orientation": "orthogonal", {size}, "layers": [{groups}]}}"#)
    };
    let depth = MAX_NESTING - 1;
    for (deep, too_deep) in [(xml(depth), xml(100_000)), (json(depth), json(100_000))] {
        let map = assets_with(&[("m", &deep)]).tile_map("m").unwrap();
        assert_eq!(map.prefab().nodes().len(), depth + 1);
        refused(&[("m", &too_deep)], "m", &format!("limit of {MAX_NESTING} levels"));
    }
}

#[test]
fn properties_nest_deeply_up_to_a_limit() {
    let xml = |depth| {
        let items = "<item type='list'>".repeat(depth) + &"</item>".repeat(depth);
        tmx(
            2,
            &format!("<properties><property name='p' type='list'>{items}</property></properties>"),
        )
    };
    let json = |depth| {
        let classes = r#"{"p": "#.repeat(depth) + "1" + &"}".repeat(depth);
        let size = r#""width": 1, "height": 1, "tilewidth": 8, "tileheight": 8"#;
        format!(r#"{{"orientation": "orthogonal", {size}, "properties": {classes}}}"#)
    };
    let most = MAX_NESTING;
    for (deep, too_deep) in [(xml(most - 3), xml(most - 2)), (json(most), json(most + 1))] {
        let map = assets_with(&[("m", &deep)]).tile_map("m").unwrap();
        assert!(map.properties().contains_key("p"));
        refused(&[("m", &too_deep)], "m", &format!("limit of {MAX_NESTING} levels"));
    }
}

#[test]
fn a_damaged_map_is_drawn_or_refused_by_name() {
    let body = packed(2, "zlib", &zlib(&[1u32, 2, 3, 4].map(u32::to_le_bytes).concat()))
        + r#"<objectgroup parallaxx="0.5"><object gid="1" x="1" y="2" width="3" height="4"/>
        <object><polygon points="0,0 1,2"/></object></objectgroup>
        <imagelayer repeatx="1"><image source="sheet.png"/></imagelayer>"#;
    let file = tmx(2, &body);
    let mut random = fastrand::Rng::with_seed(1);
    let digits = Vec::from_iter(file.match_indices(char::is_numeric).map(|(at, _)| at));
    let mut loaded = 0;
    for round in 0..1500 {
        let mut damaged = file.clone();
        let numbers = ["0", "-1", "4294967295", "2147483647", "0.5", "1e-40", "65536", ""];
        match (round % 3, random.usize(..file.len()), random.choice(&digits).unwrap()) {
            (0, at, _) => damaged.truncate(at),
            (1, at, _) => damaged.replace_range(at..=at, &random.char(' '..'~').to_string()),
            (_, _, &at) => damaged.replace_range(at..=at, random.choice(numbers).unwrap()),
        }
        match assets_with(&[("m.tmx", &damaged)]).tile_map("m.tmx") {
            Ok(map) => {
                let mut scene = Scene::new([16.0, 16.0]);
                map.spawn(&mut scene);
                scene.prepare([16, 16]).unwrap();
                loaded += 1;
            }
            Err(error) => assert!(matches!(error, Error::File(_)), "{error}"),
        }
    }
    assert!((100..1000).contains(&loaded), "{loaded}");
}

#[test]
fn images_past_a_limit_are_refused_before_any_is_decoded() {
    let image = "<image source='vast.png'/>";
    let tileset = |side: u32, body: &str| {
        format!("<tileset firstgid='9' tilewidth='{side}' tileheight='{side}'>{body}</tileset>")
    };
    for (body, what, limit) in [
        (format!("<imagelayer>{image}</imagelayer>").repeat(2), "its pixels", MAX_LOAD_BYTES),
        (tileset(64, image).repeat(2), "its pixels", MAX_LOAD_BYTES),
        ("<tileset firstgid='9' source='t'/>".repeat(2), "its pixels", MAX_LOAD_BYTES),
        (tileset(16, image), "tiles of a tileset", MAX_TILESET_TILES),
        (
            tileset(
                8,
                &format!("<tile id='0'>{image}</tile><tile id='1' width='1'>{image}</tile>"),
            ),
            "pixels of a tileset",
            MAX_TILESET_PIXELS,
        ),
    ] {
        let mut assets = assets_with(&[("m.tmx", &tmx(2, &body)), ("t", &tileset(64, image))]);
        assets.embed("vast.png", png_header(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE));
        assert_refused(assets.tile_map("m.tmx"), &["m.tmx", what, &format!("limit of {limit}")]);
        let sheet = assets.tile_sheet("vast.png", [16, 16], Filter::Linear);
        assert_refused(sheet, &["vast.png", "tiles of a tileset"]);
    }
}

#[test]
fn zstandard_chunks_that_state_no_size_count_for_their_cells() {
    // The ids 1 to 4 over 256 cells: one compressed block in a wide window, with a checksum.
    let frame = "KLUv/QRYvQAAgAEAAAACAAAAAwAAAAQAAAABANpPNZcUEO8d";
    let map = |height: u32| {
        let chunk =
            |n| format!("<chunk x='{}' y='0' width='16' height='{height}'>{frame}</chunk>", n * 16);
        let chunks: String = (0..1100).map(chunk).collect();
        let data = format!("<data encoding='base64' compression='zstd'>{chunks}</data>");
        let file = tmx(2, &format!("<layer name='l'>{data}</layer>"));
        assets_with(&[("m.tmx", &file.replace("<map", "<map infinite='1'"))]).tile_map("m.tmx")
    };
    let whole = map(16).unwrap();
    let layer = TileLayer::of(&whole.prefab().nodes()[1].drawable).unwrap();
    assert_eq!(layer.tile([1100 * 16 - 2, 15]).map(|tile| tile.id), Some(2));
    for height in [15, 17] {
        assert_refused(map(height), &["m.tmx", "in chunk `l`"]);
    }
}

#[test]
fn a_damaged_zstandard_frame_is_refused() {
    // The ids 1 to 4 over 256 cells, with a checksum.
    let frame = BASE64_STANDARD.decode("KLUv/QRYvQAAgAEAAAACAAAAAwAAAAQAAAABANpPNZcUEO8d").unwrap();
    let layer = |frame: &[u8]| packed(16, "zstd", &BASE64_STANDARD.encode(frame));
    refused_body(&layer(&[&frame[..frame.len() - 1], &[0]].concat()), "checksum does not match");
    refused_body(&layer(&[&frame[..], &[0]].concat()), "something follows");
    let misstated = [&frame[..4], &[0x84, 0x58, 9, 0, 0, 0], &frame[6..]].concat();
    refused_body(&layer(&misstated), "not of the size that it states");
    for length in 0..frame.len() {
        refused_body(&layer(&frame[..length]), "cannot be unpacked");
    }
    for bit in 0..frame.len() * 8 {
        let mut damaged = frame.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        // Only a bit that changes no cell goes unnoticed.
        if let Ok(map) = assets_with(&[("m", &tmx(2, &layer(&damaged)))]).tile_map("m") {
            let tiles = TileLayer::of(&map.prefab().nodes()[1].drawable).unwrap().tiles();
            assert_eq!(tiles.filter(|(cell, tile)| tile.id as i32 == cell.x % 4).count(), 256);
        }
    }
}
