//! Labels, atlas frames, emitters and shapes.

use serde_json::json;
use twinpipe::{DrawableType, Stroke};

use super::*;

fn scene_of(drawable: impl Into<Drawable>) -> Scene {
    let mut scene = Scene::new([64.0, 64.0]);
    scene.spawn(Node::with(drawable).position([32.0, 32.0]));
    scene
}

/// Asserts that a drawable comes back with the same picture, and returns it with its keys.
#[track_caller]
fn round_trip<T>(folder: &Folder, drawable: T, key: &str) -> (T, Value)
where
    T: DrawableType + Clone + Into<Drawable>,
{
    let (loaded, json) = folder.round_trip(&mut scene_of(drawable));
    (node(&loaded, "#0").get::<T>().unwrap().clone(), json["nodes"][0][key].clone())
}

#[test]
fn a_font_is_saved_by_its_file_or_its_built_in_name() {
    let folder = Folder::new();
    let bytes = epaint_default_fonts::HACK_REGULAR;
    let [file, like_a_name] = ["fonts/ü.ttf", "sans"]
        .map(|name| folder.assets().font(folder.write(name, bytes)).unwrap());
    let label = Label::new("Wi").font(&file).fallback(&like_a_name).fallback(&Font::sans());
    let expected = json!({ "text": "Wi", "font": "fonts/ü.ttf", "fallbacks": ["./sans", "sans"] });
    assert_eq!(round_trip(&folder, label, "label").1, expected);

    let unfiled = Label::new("Wi").font(&Font::from_bytes(bytes).unwrap());
    assert_refused(folder.save(&scene_of(unfiled)), &["not saved", "`Hack` has no file"]);
}

#[test]
fn a_bitmap_font_whose_file_is_gone_is_embedded() {
    let folder = Folder::with_art();
    let label = BitmapLabel::new(&folder.assets().bitmap_font("quarters.fnt").unwrap(), "212");
    assert_eq!(round_trip(&folder, label.clone(), "bitmap_label").1["font"], "quarters.fnt");
    std::fs::remove_file(folder.path("quarters.fnt")).unwrap();
    let (loaded, _) = round_trip(&folder, label.clone(), "bitmap_label");
    assert_eq!(loaded.current_font().data().glyphs, label.current_font().data().glyphs);
}

#[test]
fn a_frame_is_saved_by_name_while_its_atlas_stands_for_it() {
    let folder = Folder::with_art();
    let panel = folder.assets().atlas("quarters.json").unwrap().sprite("panel").unwrap();
    let (loaded, keys) = round_trip(&folder, panel.clone(), "sprite");
    assert_eq!(keys, json!({ "atlas": "quarters.json", "frame": "panel" }));
    assert_eq!(loaded.current_mode(), SpriteMode::Sliced([4.0; 4]));
    let (tiled, _) = round_trip(&folder, panel.clone().mode(SpriteMode::Tiled), "sprite");
    assert_eq!(tiled.current_mode(), SpriteMode::Tiled);

    folder.write("quarters.json", folder.read("quarters.json").replace("panel", "renamed"));
    let (_, keys) = round_trip(&folder, panel, "sprite");
    assert_eq!((&keys["texture"], &keys["rect"]), (&json!("quarters.png"), &json!([8, 8, 16, 16])));
}

#[test]
fn an_emitter_is_its_file_and_what_differs_from_that() {
    let folder = Folder::with_art();
    let mut puff = folder.assets().emitter("puff.plist").unwrap();
    puff.edit(|settings| (settings.prewarm, settings.rate) = (1.0, f32::INFINITY)).unwrap();
    puff.restart();
    let (loaded, keys) = round_trip(&folder, puff.clone(), "emitter");
    assert_eq!(keys, json!({ "file": "puff.plist", "rate": "infinite", "prewarm": 1 }));
    assert!(loaded.live_count() == puff.live_count() && puff.live_count() > 20);

    // With no file to stand for it, the picture inside that file is embedded.
    let (loaded, keys) =
        round_trip(&folder, Emitter::new(puff.settings().clone()).unwrap(), "emitter");
    assert_eq!(keys["picture"], json!({ "texture": "texture-1" }));
    let picture = puff.settings().picture.clone();
    assert_eq!(&EmitterSettings { picture, ..loaded.settings().clone() }, puff.settings());
}

#[test]
fn a_stopped_or_spent_emitter_stays_so_and_a_waiting_burst_still_comes() {
    let lone_burst = EmitterSettings { burst: 7, duration: Some(0.0), ..Default::default() };
    let warm = EmitterSettings { prewarm: 1.0, ..Default::default() };
    let cases: [(_, fn(&mut Emitter), _); 4] = [
        (&warm, Emitter::stop, 0),
        (&lone_burst, |_| {}, 7),
        (&lone_burst, Emitter::stop, 0),
        (&lone_burst, |emitter| emitter.prewarm(5.0), 0),
    ];
    for (settings, prepare, particles) in cases {
        let folder = Folder::new();
        let mut emitter = Emitter::new(settings.clone()).unwrap();
        prepare(&mut emitter);
        folder.save(&scene_of(emitter)).unwrap();
        let mut loaded = load_scene(folder.path("saved.json")).unwrap();
        loaded.advance(0.5);
        let emitter = node(&loaded, "#0").get::<Emitter>().unwrap();
        assert_eq!((emitter.live_count(), emitter.settings()), (particles, settings));
    }
}

#[test]
fn every_look_of_a_shape_comes_back() {
    let folder = Folder::new();
    let corners = [[0.0, 0.0], [20.0, 3.0], [4.0, 20.0]];
    let empty = Shape::path(ShapePath::new());
    for figure in [Shape::circle(9.5), Shape::polyline(corners), Shape::polygon(corners), empty] {
        for (fill, stroke) in [None, Some(Color::WHITE)].map(|f| [(f, false), (f, true)]).concat() {
            let mut shape = figure.clone();
            shape.fill = fill;
            shape.stroke = stroke.then(Stroke::default);
            assert_eq!(round_trip(&folder, shape.clone(), "shape").0, shape);
        }
    }
}

#[test]
fn bad_content_is_refused_with_its_place_and_cause() {
    let folder = Folder::with_art();
    for (keys, place, cause) in [
        (r#""label": { "font": "monospaced" }"#, "label.font", "the nearest is `monospace`"),
        (r#""label": { "fallbacks": ["white.png"] }"#, "label.fallbacks[0]", "not a TrueType"),
        (r#""label": { "font_size": 0 }"#, "label", "above 0"),
        (r#""label": { "outline": { "width": 99 } }"#, "label", "to the font size"),
        (r#""bitmap_label": { "text": "1" }"#, "bitmap_label", "`font` is missing"),
        (r#""bitmap_label": { "font": "gone.fnt" }"#, "bitmap_label.font", "no such file"),
        (r#""sprite": { "atlas": "quarters.json", "frame": "gren" }"#, "sprite.frame", "green"),
        (r#""sprite": { "texture": "white.png", "frame": "a" }"#, "sprite.frame", "an `atlas`"),
        (r#""mask": { "shape": "rect", "atlas": "quarters.json" }"#, "mask.atlas", "`image`"),
        (r#""emitter": { "rate": "lots" }"#, "emitter.rate", "infinite"),
        (r#""emitter": { "rate": -1 }"#, "emitter", "0 or more"),
        (r#""emitter": { "seed": 0.5 }"#, "emitter.seed", "whole number"),
        (r#""emitter": { "capacity": 2000000 }"#, "emitter", "limit"),
        (r#""emitter": { "angle": [1, 2, 3] }"#, "emitter.angle", "[mean, variance]"),
        (r#""emitter": { "start_radius": 3 }"#, "emitter.start_radius", "`motion`"),
        (r#""shape": {}"#, "shape", "needs one of `rect`"),
        (r#""shape": { "circle": 1, "radius": 1 }"#, "shape.radius", "only a `rect`"),
        (r#""shape": { "circle": -1 }"#, "shape", "from 0 to"),
        (r#""shape": { "path": [{ "lien": [0, 0] }] }"#, "shape.path[0]", "the nearest is `line`"),
    ] {
        let place = format!("scene.json, line 2, at nodes[0].{place}");
        assert_refused(folder.load(&format!("{{ {keys} }}")), &[&place, cause]);
    }
}
