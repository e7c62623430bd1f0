//! What a map's attributes may be, and what they are when left out.

use twinpipe::DrawableType;

use super::files::{TILESET, assets_with, tmx};
use super::*;

#[track_caller]
fn assert_fault(file: &str, words: &str, line: usize) {
    let Err(Error::File(fault)) = assets_with(&[("m", file)]).tile_map("m") else {
        panic!("expected `{words}`");
    };
    assert!(fault.cause.to_string().contains(words) && fault.line == Some(line), "{fault}");
}

fn load(files: &[(&str, &str)]) -> Scene {
    let mut scene = Scene::new([16.0, 16.0]);
    assets_with(files).tile_map(files[0].0).unwrap().spawn(&mut scene);
    scene
}

fn objects(scene: &Scene) -> Vec<&MapObject> {
    scene.nodes().filter_map(|node| node.attached()).collect()
}

#[test]
fn a_map_with_a_bad_attribute_is_refused() {
    for (attribute, words) in [
        ("renderorder='up'", "`renderorder` cannot be `up`; the choices are right-down, right-up"),
        ("staggeraxis='z'", "`staggeraxis` cannot be `z`"),
        ("staggerindex=''", "`staggerindex` cannot be ``"),
        ("hexsidelength='1.5'", "`hexsidelength` cannot be 1.5"),
        ("backgroundcolor='#12345'", "`backgroundcolor` must be #RRGGBB or #AARRGGBB"),
        ("backgroundcolor='éééé'", "`backgroundcolor` must be"),
        ("skewx='far'", "`skewx` must be a number"),
        ("width='2'", "`width` is given twice"),
    ] {
        assert_fault(&tmx(2, "").replace("<map", &format!("<map {attribute}")), words, 1);
    }
    for (good, bad, words) in [
        ("orthogonal", r#"oblique" skewx="8" skewy="8"#, "leave its cells an area"),
        ("orthogonal", "round", "`orientation` cannot be `round`"),
        ("orientation", "other", "`orientation` is missing"),
        ("tileheight", "other", "`tileheight` is missing"),
    ] {
        assert_fault(&tmx(2, "").replacen(good, bad, 1), words, 1);
    }
}

#[test]
fn a_bad_layer_or_object_is_refused() {
    let object = |inside: &str| format!("<objectgroup><object>{inside}</object></objectgroup>");
    let property = |rest: &str| object(&format!("<properties><property {rest}/></properties>"));
    for (body, words) in [
        ("<group id='-1'/>".into(), "`id` cannot be -1"),
        ("<group visible='0.5'/>".into(), "`visible` cannot be 0.5"),
        ("<objectgroup draworder='up'/>".into(), "`draworder` cannot be `up`"),
        ("<objectgroup color='red'/>".into(), "`color` must be"),
        ("<objectgroup><object id='7' gid='9'/></objectgroup>".into(), "in object `7`: bad tile"),
        ("<imagelayer><image><data/></image></imagelayer>".into(), "must be in base64"),
        (
            "<imagelayer><image><data encoding='base64'>!</data></image></imagelayer>".into(),
            "bad base64",
        ),
        ("<imagelayer><image source='data:,text'/></imagelayer>".into(), "cannot decode"),
        ("<layer><data encoding='hex'/></layer>".into(), "the encoding `hex` is not known"),
        ("<layer><data compression='zlib'/></layer>".into(), "`csv` with `zlib` is not known"),
        ("<layer><data><chunk x='0'/></data></layer>".into(), "`y` is missing"),
        // A byte short of four cells.
        ("<layer><data encoding='base64'>AAAAAAAAAAAAAAAAAAAA</data></layer>".into(), "3 of its 4"),
        (object("<polygon/>"), "it has no `points`"),
        (object("<polyline points='0,0 1'/>"), "`y` must be a number"),
        (object("<text valign='up'/>"), "`valign` cannot be `up`"),
        (object("<text pixelsize='-1'/>"), "`pixelsize` cannot be -1"),
        (property("value='1'"), "`name` is missing"),
        (property("name='p' type='date'"), "in property `p`: the type `date` is not known"),
        (property("name='p' type='bool' value='yes'"), "must be true or false, not `yes`"),
        (property("name='p' type='float' value='1,5'"), "must be a number, not `1,5`"),
        (property("name='p' type='int' value='2147483648'"), "cannot be 2147483648"),
        (property("name='p' type='object' value='-1'"), "cannot be -1"),
        (property("name='p' type='color' value='#'"), "must be #RRGGBB"),
    ] {
        assert_fault(&tmx(2, &body), words, 3);
    }
}

#[test]
fn a_bad_tileset_is_refused() {
    let with = |attribute: &str| TILESET.replace("name=", &format!("{attribute} name="));
    let holding = |child: &str| TILESET.replace("</", &format!("{child}</"));
    for (tileset, words) in [
        (with("margin='-1'"), "`margin` cannot be -1"),
        (with("fillmode='crop'"), "`fillmode` cannot be `crop`"),
        (with("tilerendersize='map'"), "`tilerendersize` cannot be `map`"),
        (with("objectalignment='middle'"), "`objectalignment` cannot be `middle`"),
        (TILESET.replace("th=\"8", "th=\"0"), "no tile of 0×8"),
        (TILESET.replace("source", "trans='pink' source"), "`trans` must be"),
        (holding("<tile/>"), "`id` is missing"),
        (holding("<tile id='0' probability='high'/>"), "`probability` must be a number"),
        (holding("<tile id='0'><animation><frame tileid='1'/></animation></tile>"), "`duration`"),
        (holding("<tileoffset x='0.5'/>"), "`x` cannot be 0.5"),
    ] {
        assert_fault(&tmx(2, &tileset), words, 3);
    }
}

#[test]
fn a_fault_in_json_names_the_line_of_its_object() {
    let map = |layer: &str| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8,
            "tileheight": 8, "layers": [{{"type": "group"}},
            {layer}]}}"#
        )
    };
    assert_fault(&map(r#"{"name": "l", "data": [0, 0]}"#), "`l`: it has more than its 1", 3);
    assert_fault(&map(r#"{"type": "group", "tintcolor": "red"}"#), "`tintcolor`", 3);
}

#[test]
fn what_is_left_out_has_the_default_that_tiled_gives_it() {
    let body = "<objectgroup><object/><object><text> a\nb </text></object></objectgroup>";
    let scene = load(&[("m", &tmx(2, body))]);
    let [plain, sign] = objects(&scene)[..] else { panic!("there are two objects") };
    assert_eq!((plain.id, plain.position), (0, vec2(0.0, 16.0)));
    assert_eq!(plain.shape, MapShape::Rect(Rect::new(0.0, 0.0, 0.0, 0.0)));
    let MapShape::Text(_, sign) = &sign.shape else { panic!("it is text") };
    assert_eq!((&*sign.text, &*sign.family), (" a\nb ", "sans-serif"));
    assert_eq!((sign.style.font_size, sign.style.color, sign.style.wrap), (16.0, BLACK, None));
}

#[test]
fn an_object_overrides_its_templates_class_by_either_word() {
    let body = "<objectgroup><object template='t' type='own'/><object template='t' type=''/>
        </objectgroup>";
    let template = "<template><object class='inherited'/></template>";
    let scene = load(&[("m", &tmx(2, body)), ("t", template)]);
    let classes = Vec::from_iter(objects(&scene).into_iter().map(|object| &*object.class));
    assert_eq!(classes, ["own", "inherited"]);
}

#[test]
fn the_last_of_overlapping_chunks_counts() {
    let body = "<layer><data><chunk x='0' y='0' width='3' height='1'>1,1,1</chunk>
        <chunk x='1' y='0' width='2' height='1'>0,2</chunk></data></layer>";
    let map = assets_with(&[("m", &tmx(2, body))]).tile_map("m").unwrap();
    let layer = TileLayer::of(&map.prefab().nodes()[1].drawable).unwrap();
    let ids = [0, 1, 2].map(|x| layer.tile([x, 0]).map(|tile| tile.id));
    assert_eq!(ids, [Some(0), None, Some(1)]);
}
