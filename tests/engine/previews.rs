//! A scene for any file that the engine loads.

use serde_json::json;
use twinpipe::DrawableType;
use twinpipe::prelude::*;

use crate::scene_files::{Folder, assert_refused, png, scene_with};
use crate::support::*;

/// Holds one file of each kind, and returns their names with what each one's last node draws.
fn one_of_each() -> (Folder, Vec<(&'static str, &'static str)>) {
    let folder = Folder::with_art();
    folder.write("scene.json", scene_with(r#"{ "shape": { "circle": 9 } }"#));
    folder.write_prefab("prefab.json", r#"{ "position": [-900, 70], "shape": { "circle": 9 } }"#);
    folder.write("hack.ttf", epaint_default_fonts::HACK_REGULAR);
    let tileset = json!({
        "columns": 2, "firstgid": 1, "image": "quarters.png", "imageheight": 32, "imagewidth": 32,
        "name": "quarters", "tilecount": 4, "tileheight": 16, "tilewidth": 16,
    });
    let layer =
        json!({ "data": [1], "height": 1, "id": 1, "name": "a", "type": "tilelayer", "width": 1 });
    let map = json!({
        "height": 1, "layers": [layer], "orientation": "orthogonal", "tileheight": 16,
        "tilesets": [tileset], "tilewidth": 16, "version": "1.10", "width": 1,
    });
    folder.write("map.json", map.to_string());
    folder.write("tileset.json", tileset.to_string());
    folder.write("gdx.atlas", "quarters.png\nsize:32,32\na\nbounds:0,0,16,16");
    let frame = "<SubTexture name='a' width='16' height='16'/>";
    folder.write(
        "starling.xml",
        format!("<TextureAtlas imagePath='quarters.png'>{frame}</TextureAtlas>"),
    );
    folder.write(
        "disc.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8'><circle r='6'/></svg>",
    );
    let files = vec![
        ("scene.json", Shape::NAME),
        ("prefab.json", Shape::NAME),
        ("quarters.png", Sprite::NAME),
        ("quarters.json", Label::NAME),
        ("quarters.tsx", Label::NAME),
        ("tileset.json", Label::NAME),
        ("hack.ttf", Label::NAME),
        ("quarters.fnt", BitmapLabel::NAME),
        ("level.tmx", Sprite::NAME),
        ("map.json", TileLayer::NAME),
        ("puff.plist", Emitter::NAME),
        ("pair.gltf", Mesh::NAME),
        ("puppet_ske.json", Skeleton::NAME),
        ("puppet_tex.json", Label::NAME),
        ("cave.ldtk", TileLayer::NAME),
        ("gdx.atlas", Label::NAME),
        ("starling.xml", Label::NAME),
        ("disc.svg", Sprite::NAME),
    ];
    (folder, files)
}

fn texts(scene: &Scene) -> Vec<&str> {
    scene.nodes().filter_map(|node| Some(node.get::<Label>().ok()?.text())).collect()
}

/// The share of a preview that is not its background.
fn coverage(scene: &mut Scene) -> f32 {
    let covered = count(&render_all(scene), |color| color != scene.background);
    covered as f32 / scene.size.element_product()
}

#[test]
fn each_kind_is_shown_whatever_its_file_is_called() {
    let (folder, files) = one_of_each();
    for (file, drawn) in files {
        let mut scene = folder.assets().preview(file).unwrap();
        assert!(coverage(&mut scene) > 0.01, "{file}");
        let bytes = std::fs::read(folder.path(file)).unwrap();
        for name in [file.to_uppercase(), "no extension".into(), "other.xml".into()] {
            let other = folder.assets().embed(&name, bytes.clone()).preview(&name).unwrap();
            let last = other.nodes().last().unwrap().drawable().name();
            assert_eq!((last, other.size), (drawn, scene.size), "{file} as {name}");
        }
    }
}

#[test]
fn a_file_that_is_cut_short_gives_its_own_loaders_error() {
    let (folder, _) = one_of_each();
    type Load = fn(&mut Assets, &str) -> Result;
    let loaders: [(_, Load); 8] = [
        ("scene.json", |assets, file| assets.scene(file).map(drop)),
        ("quarters.png", |assets, file| assets.texture(file).map(drop)),
        ("quarters.json", |assets, file| assets.atlas(file).map(drop)),
        ("hack.ttf", |assets, file| assets.font(file).map(drop)),
        ("map.json", |assets, file| assets.tile_map(file).map(drop)),
        ("tileset.json", |assets, file| assets.tileset(file, Filter::Linear).map(drop)),
        ("puff.plist", |assets, file| assets.emitter(file).map(drop)),
        ("pair.gltf", |assets, file| assets.model(file).map(drop)),
    ];
    for (file, load) in loaders {
        let whole = std::fs::read(folder.path(file)).unwrap();
        let mut assets = folder.assets();
        assets.embed(file, whole[..whole.len() / 2].to_vec());
        let expected = load(&mut assets, file).unwrap_err().to_string();
        assert_refused(assets.preview(file), &[file, &expected]);
    }
}

#[test]
fn an_unknown_kind_gets_a_short_message() {
    for (file, text) in
        [("a.txt", "words"), ("a.json", r#"{ "a": 1 }"#), ("a.xml", "<note/>"), ("a", "?")]
    {
        let preview = Assets::new().embed(file, text.as_bytes()).preview(file);
        let message = preview.unwrap_err().to_string();
        assert!(message.ends_with(&format!("{file}: it is no known kind of file")), "{message}");
    }
}

#[test]
fn an_empty_file_is_said_to_be_empty() {
    for file in ["a", "a.xml", "a.svg", "a.png"] {
        assert_refused(Assets::new().embed(file, Vec::new()).preview(file), &[file, "it is empty"]);
    }
}

#[test]
fn a_small_image_is_enlarged_exactly_and_a_long_one_is_shrunk() {
    let folder = Folder::new();
    folder.write("small.png", png(5, RED));
    let picture = render_all(&mut folder.assets().preview("small.png").unwrap());
    assert_eq!((picture.size(), count(&picture, |color| color == RED)), ([510; 2], 510 * 510));
    folder.write("long.png", Image::from_fn(8192, 8, |_, _| RED).unwrap().encode_png().unwrap());
    assert_eq!(folder.assets().preview("long.png").unwrap().size, vec2(2048.0, 2.0));
}

#[test]
fn a_shader_paints_the_picture() {
    let source = b"fn shade(in: Fragment) -> vec4f { return vec4f(0.0, 1.0, 0.0, 1.0); }";
    let mut scene = Assets::new().embed("green.wgsl", source).preview("green.wgsl").unwrap();
    assert_at(&render_all(&mut scene), [100, 100], GREEN);
}

#[test]
fn an_atlas_shows_each_frame_over_its_name() {
    let folder = Folder::with_art();
    let long = "a very long folder/".repeat(9) + "panel";
    folder.write("quarters.json", folder.read("quarters.json").replace("panel", &long));
    let mut scene = folder.assets().preview("quarters.json").unwrap();
    let names = texts(&scene);
    assert!(
        names[..2] == ["red", "green"] && names[2].starts_with('…') && names[2].ends_with("/panel")
    );
    // A whole frame, and a quarter of the third, each eight times as large.
    assert_eq!(count(&render_all(&mut scene), |color| color == GREEN), 128 * 128 + 64 * 64);
}

#[test]
fn a_font_shows_only_what_it_has() {
    let folder = Folder::with_art();
    let scene = folder.assets().preview("quarters.fnt").unwrap();
    let shown: Vec<_> = scene.nodes().filter_map(|node| node.get::<BitmapLabel>().ok()).collect();
    assert_eq!((shown.len(), shown[0].text()), (1, "1 2 "));

    let fonts = [epaint_default_fonts::HACK_REGULAR, epaint_default_fonts::NOTO_EMOJI_REGULAR];
    for (bytes, labels) in fonts.into_iter().zip([5, 1]) {
        let scene = Assets::new().embed("a.otf", bytes).preview("a.otf").unwrap();
        assert_eq!(texts(&scene).len(), labels);
        for label in scene.nodes().filter_map(|node| node.get::<Label>().ok()) {
            assert!(label.text().chars().all(|c| c == ' ' || label.current_font().has_char(c)));
        }
    }
}

#[test]
fn a_map_fills_the_picture_and_a_huge_one_is_shrunk() {
    let folder = Folder::with_art();
    let picture = render_all(&mut folder.assets().preview("level.tmx").unwrap());
    assert_eq!(picture.size(), [48 * 21, 32 * 21]);
    assert_eq!(
        [at(&picture, 0, 0), at(&picture, 0, 671), at(&picture, 1007, 0)],
        [GREEN, RED, BLUE]
    );
    let wide = r#"tilewidth="4096" tileheight="384">"#;
    folder.write(
        "wide.tmx",
        folder.read("level.tmx").replace(r#"tilewidth="16" tileheight="16">"#, wide),
    );
    assert_eq!(folder.assets().preview("wide.tmx").unwrap().size, vec2(2048.0, 128.0));
}

#[test]
fn an_emitter_that_ends_is_caught_in_flight_and_starts_again() {
    let folder = Folder::with_art();
    let brief = "<dict><key>duration</key><real>0.2</real>";
    folder.write("puff.plist", folder.read("puff.plist").replace("<dict>", brief));
    let mut scene = folder.assets().preview("puff.plist").unwrap();
    let counts = [0.0, 1.0, 0.3, 0.2].map(|seconds| {
        scene.advance(seconds);
        scene.nodes().last().unwrap().get::<Emitter>().unwrap().live_count()
    });
    assert_eq!((counts[0], counts[1], counts[3]), (6, 0, 6));
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn every_file_of_the_corpus_is_shown_alike_all_four_ways() {
    let corpus = corpus();
    let facts: serde_json::Value =
        serde_json::from_slice(&std::fs::read(corpus.join("expected.json")).unwrap()).unwrap();
    let kinds = facts.as_object().unwrap().iter().filter(|(kind, _)| *kind != "conventions");
    let files: Vec<_> = kinds.flat_map(|(_, files)| files.as_object().unwrap().keys()).collect();
    assert!(!files.is_empty());
    for file in files {
        let mut scene = Assets::in_folder(&corpus).preview(file).unwrap();
        assert!(coverage(&mut scene) > 0.0, "{file}");
    }
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn every_file_from_real_games_is_shown() {
    let games = corpus().join("games");
    let files: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(games.join("files.json")).unwrap()).unwrap();
    assert!(!files.is_empty());
    let mut renderer = renderer(Pipeline::ALL[0]);
    for file in files.iter().map(|entry| entry["file"].as_str().unwrap()) {
        let mut scene = Assets::in_folder(&games).preview(file).unwrap();
        let picture = renderer.capture_at(&mut scene, [256, 256]).unwrap();
        let is_blank = count(&picture, |color| color != scene.background) == 0;
        // That map has no tiles and no objects.
        assert_eq!(is_blank, file.ends_with("test_map_5.json"), "{file}");
    }
}

#[test]
fn json_with_a_fault_of_syntax_anywhere_is_not_called_a_scene() {
    let (folder, _) = one_of_each();
    let model = folder.read("pair.gltf");
    for text in [folder.read("quarters.json"), folder.read("map.json"), model] {
        let marks = text.match_indices(['{', '}', ',', ':', '"']).map(|(at, _)| at);
        let lacking = marks.take(150).map(|at| [&text[..at], &text[at + 1..]].concat());
        let restyled = [text.replace('"', "'"), text.replace('"', ""), format!("// art\n{text}")];
        for broken in lacking.chain(restyled).chain(["{ oops".into()]) {
            if serde_json::from_str::<serde_json::Value>(&broken).is_ok() {
                continue;
            }
            let preview =
                Assets::new().embed("a.json", broken.clone().into_bytes()).preview("a.json");
            let message = preview.unwrap_err().to_string();
            let is_clear = !message.contains("JSON scene") && !message.contains('?');
            assert!(is_clear && message.contains("a.json"), "{message}: {broken}");
        }
    }
    let scene = format!("// a level\n{}", scene_with(""));
    assert_refused(
        Assets::new().embed("a.json", scene.into_bytes()).preview("a.json"),
        &["JSON scene"],
    );
}
