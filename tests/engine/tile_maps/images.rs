//! A map's images: embedded, of other formats, and missing.

use base64::prelude::*;
use image::ImageEncoder;
use image::codecs::{bmp::BmpEncoder, png::PngEncoder};

use super::files::{TILESET, assets_with, named, open, tmx};
use super::*;
use crate::scene_files::assert_refused;

const CELLS: &str = r#"<layer name="l"><data encoding="csv">1,2,3,4</data></layer>"#;

fn encoded(encoder: impl ImageEncoder) {
    encoder.write_image(sheet().bytes(), 16, 16, image::ExtendedColorType::Rgba8).unwrap();
}

/// Asserts that an image shows [`sheet`] as a sheet, as a collection's tile and as a layer.
#[track_caller]
fn assert_shows_the_sheet(image: &str, file: &[u8]) {
    let collection = format!(
        r#"<tileset firstgid="9" tilewidth="16" tileheight="16"><tile id="0">{image}</tile></tileset>
        <objectgroup><object gid="9" y="16"/></objectgroup>"#
    );
    for map in [
        tmx(2, CELLS).replace(r#"<image source="sheet.png"/>"#, image),
        tmx(2, &collection),
        tmx(2, &format!("<imagelayer>{image}</imagelayer>")),
    ] {
        let mut scene = Scene::new([16.0, 16.0]);
        let mut assets = assets_with(&[("m", &map)]);
        assets.embed("file", file.to_vec()).tile_map("m").unwrap().spawn(&mut scene);
        assert_quarters(&render_all(&mut scene), [0, 0], COLORS);
    }
}

#[test]
fn an_image_may_be_embedded() {
    let text = BASE64_STANDARD.encode(sheet().encode_png().unwrap());
    let data = format!("<image format='png'><data encoding='base64'>\n  {text}\n</data></image>");
    assert_shows_the_sheet(&data, &[]);
    assert_shows_the_sheet(&format!("<image source='data:image/png;base64,{text}'/>"), &[]);
}

#[test]
fn an_image_may_be_a_bmp_file() {
    let mut file = Vec::new();
    encoded(BmpEncoder::new(&mut file));
    assert_eq!(Image::decode(&file).unwrap(), sheet());
    assert_shows_the_sheet("<image source='file'/>", &file);
}

#[test]
fn an_image_is_not_turned_as_its_exif_data_asks() {
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    encoded(encoder);
    assert_ne!(Image::decode(&file).unwrap(), sheet());
    assert_shows_the_sheet("<image source='file'/>", &file);
}

/// Of its tiles, 0 is there, 1 is missing, and 2 has 1 as a frame.
const COLLECTION: &str = r#"<tileset firstgid="9" tilewidth="16" tileheight="16">
    <tile id="0"><image source="sheet.png"/></tile><tile id="1"><image source="gone.png"/></tile>
    <tile id="2"><image source="sheet.png"/><animation><frame tileid="1" duration="9"/></animation></tile>
    </tileset>"#;

#[test]
fn a_missing_file_is_an_error_only_once_a_tile_that_needs_it_is_used() {
    let sheet = TILESET.replace("sheet.png", "gone.png").replace("=\"1\"", "=\"9\"");
    let template = "<template><tileset firstgid='1' source='set'/><object gid='3'/></template>";
    for (tileset, id, file) in [
        (COLLECTION, 1, "gone.png"),
        (COLLECTION, 2, "gone.png"),
        (&sheet, 3, "gone.png"),
        ("<tileset firstgid='9' source='set'/>", 1, "gone.png"),
        ("<tileset firstgid='9' source='gone.tsx'/>", 0, "gone.tsx"),
    ] {
        let mut scene = open(&[("m", &tmx(2, &format!("{tileset}{CELLS}"))), ("set", COLLECTION)]);
        assert_quarters(&render_all(&mut scene), [0, 0], COLORS);
        let mut layer = named(&scene, "l").get::<TileLayer>().unwrap().clone();
        let set = layer.set_tile([0, 0], Tile::new(id).tileset(1));
        assert_refused(set.map_err(Error::from), &[file, "missing"]);

        let gid = 9 + id;
        for (body, file) in [
            (CELLS.replace('4', &gid.to_string()), file),
            (format!("<objectgroup><object gid='{gid}'/></objectgroup>"), file),
            ("<objectgroup><object template='t'/></objectgroup>".into(), "gone.png"),
            ("<imagelayer><image source='gone.png'/></imagelayer>".into(), "gone.png"),
        ] {
            let map = tmx(2, &format!("{tileset}{body}"));
            let mut assets = assets_with(&[("m", &map), ("set", COLLECTION), ("t", template)]);
            assert_refused(assets.tile_map("m"), &[file, "no such file"]);
        }
    }
    let alone = assets_with(&[("set", &sheet)]).tileset("set", Filter::Linear);
    assert_refused(alone, &["gone.png", "no such file"]);
}
