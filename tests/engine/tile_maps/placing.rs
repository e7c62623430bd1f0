//! Where and how Tiled draws layers and tiles.

use super::files::{TILESET, named, open, tmx};
use super::*;

const IMAGE: &str = r#"<image source="sheet.png"/>"#;

fn with_attributes(map: &str, attributes: &str) -> String {
    map.replace("<map ", &format!("<map {attributes} "))
}

#[test]
fn the_parallax_origin_is_added_to_the_middle_of_the_view() {
    let layer = format!(r#"<imagelayer parallaxx="0.5" parallaxy="0.5">{IMAGE}</imagelayer>"#);
    let file = with_attributes(&tmx(8, &layer), r#"parallaxoriginx="16" parallaxoriginy="-8""#);
    assert_quarters(&render_all(&mut open(&[("m", &file)])), [24, 64 - 12 - 16], COLORS);
}

#[test]
fn a_blend_mode_is_a_layers_own() {
    let red = |mode| format!(r#"<layer mode="{mode}"><data encoding="csv">0,1,0,0</data></layer>"#);
    let object = r#"<objectgroup><object gid="1" x="8" y="8"/></objectgroup>"#;
    for (inside, expected) in [(red("normal"), RED), (object.into(), RED), (red("multiply"), BLACK)]
    {
        let body = format!(r#"<imagelayer>{IMAGE}</imagelayer><group mode="add">{inside}</group>"#);
        assert_at(&render_all(&mut open(&[("m", &tmx(2, &body))])), [12, 12], expected);
    }
}

#[test]
fn every_other_blend_mode_is_a_composite() {
    for (mode, expected) in [
        ("screen", Color::rgb(255, 0, 255)),
        ("color-dodge", BLUE),
        ("difference", Color::rgb(255, 0, 255)),
        ("luminosity", Color::rgb(54, 54, 255)),
    ] {
        let red = format!(r#"<layer mode="{mode}"><data encoding="csv">0,1,0,0</data></layer>"#);
        let blue = r#"<layer><data encoding="csv">0,3,0,0</data></layer>"#;
        let mut scene = open(&[("m", &tmx(2, &format!("{blue}{red}")))]);
        assert_at(&render_all(&mut scene), [12, 12], expected);
    }
}

#[test]
fn x_and_y_move_a_tile_layer_by_cells_and_an_image_layer_by_pixels() {
    let body = format!(
        r#"<layer name="l" width="1" height="1" x="3" y="-1"><data encoding="csv">1</data></layer>
        <imagelayer name="old" x="32" y="16">{IMAGE}</imagelayer>
        <imagelayer name="new" x="32" y="16" offsetx="1">{IMAGE}</imagelayer>
        <objectgroup name="objects" x="2" y="2"/>"#
    );
    let scene = open(&[("m", &tmx(8, &body))]);
    let tiles = named(&scene, "l").get::<TileLayer>().unwrap().tiles();
    assert_eq!(Vec::from_iter(tiles), [(ivec2(3, -1), Tile::new(0))]);
    let positions = ["old", "new", "objects"].map(|name| named(&scene, name).position());
    assert_eq!(positions, [vec2(32.0, -16.0), vec2(1.0, 0.0), Vec2::ZERO]);
}

/// A map of one cell. Tile 5 is 8×8 and shows tile 6, which is red and green, and 16×8.
fn with_wide_frame(attributes: &str, body: &str) -> Scene {
    let tileset = format!(
        r#"<tileset firstgid="5" tilewidth="16" tileheight="8" {attributes}>
        <tile id="0" width="8" height="8">{IMAGE}<animation><frame tileid="1" duration="9"/></animation></tile>
        <tile id="1" height="8">{IMAGE}</tile></tileset>"#
    );
    open(&[("m", &tmx(4, &(tileset + body)))])
}

fn drawn_bounds(picture: &Image) -> Rect {
    let [width, height] = picture.size();
    let pixels = (0..width * height).map(|n| [n % width, n / width]);
    let drawn = pixels.filter(|[x, y]| at(picture, *x, *y) != BLACK);
    let Rect { min, max } = Rect::around(drawn.map(|pixel| pixel.map(|n| n as f32).into()));
    Rect { min, max: max + 1.0 }
}

#[test]
fn a_picture_fills_the_box_of_its_tile_or_object_or_keeps_its_shape_in_it() {
    let keep = r#"fillmode="preserve-aspect-fit""#;
    let in_grid = &format!(r#"{keep} tilerendersize="grid""#);
    let cell = |gid: u32| {
        format!(r#"<layer width="1" height="1"><data encoding="csv">{gid}</data></layer>"#)
    };
    let object = |gid| {
        format!(
            r#"<objectgroup><object name="o" gid="{gid}" y="32" width="24" height="32"/></objectgroup>"#
        )
    };
    for (attributes, body, expected) in [
        ("", cell(5), [0.0, 24.0, 8.0, 8.0]),
        (keep, cell(5), [0.0, 26.0, 8.0, 4.0]),
        (in_grid, cell(6), [0.0, 26.0, 8.0, 4.0]),
        (in_grid, cell(6 | 1 << 29), [2.0, 24.0, 4.0, 8.0]),
        ("", object(6), [0.0, 0.0, 24.0, 32.0]),
        (keep, object(6), [0.0, 10.0, 24.0, 12.0]),
        (keep, object(5), [0.0, 10.0, 24.0, 12.0]),
    ] {
        let mut scene = with_wide_frame(attributes, &body);
        assert_eq!(drawn_bounds(&render_all(&mut scene)), expected.into(), "{attributes} {body}");
        if scene.find("o").is_some() {
            assert_eq!(named(&scene, "o").world_bounds(), Rect::new(0.0, 0.0, 24.0, 32.0));
        }
    }
}

#[test]
fn an_oblique_map_shears_its_cells_and_shapes_but_no_picture() {
    let body = format!(
        r#"<layer name="l"><data encoding="csv">1,0,0,2</data></layer>
        <objectgroup><object name="cell" x="8" y="8" width="8" height="8"/>
        <object name="tile" gid="3" x="8" y="16"/></objectgroup>
        <imagelayer name="image" opacity="0">{IMAGE}</imagelayer>"#
    );
    let file = with_attributes(&tmx(2, &body), r#"skewx="-4" skewy="-2""#);
    let mut scene = open(&[("m", &file.replace("orthogonal", "oblique"))]);
    // Tiled's origin is 8 from the left and 4 from the top of a map of 24×20.
    assert_eq!(named(&scene, "image").world_bounds(), Rect::new(8.0, 0.0, 16.0, 16.0));
    assert_eq!(named(&scene, "cell").world_bounds(), Rect::new(8.0, 2.0, 12.0, 10.0));
    assert_eq!(named(&scene, "tile").world_bounds(), Rect::new(8.0, 2.0, 8.0, 8.0));
    let picture = render_all(&mut scene);
    assert_eq!(drawn_bounds(&picture), Rect::new(4.0, 2.0, 12.0, 14.0));
    assert_eq!(COLORS.map(|wanted| count(&picture, |color| color == wanted)), [56, 0, 64, 0]);
}

#[test]
fn the_automapping_tileset_is_built_in() {
    for source in [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"] {
        let body = format!(
            r#"<tileset firstgid="5" source="{source}"/>{}
            <layer name="l"><data encoding="csv">1,8,0,0</data></layer>"#,
            TILESET.replace("sheet.png", "qrc:/automap-tiles.svg").replace("=\"1\"", "=\"20\"")
        );
        let mut scene = open(&[("m", &tmx(2, &body))]);
        assert_quarters(&render_all(&mut scene), [0, 0], [RED, BLACK, BLACK, BLACK]);
        let rule = named(&scene, "l").get::<TileLayer>().unwrap().property([1, 0], "MatchType");
        assert_eq!(rule.and_then(MapProperty::as_str), Some("Empty"));
    }
}
