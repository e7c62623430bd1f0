//! The version 1 scenes that use every key, which every release must open whole.

use std::path::Path;

use super::*;

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

const FIXTURE: &str = "tests/fixtures/version-1/scene.json";
const CONTENT: &str = "tests/fixtures/version-1/content.json";
const EFFECTS: &str = "tests/fixtures/version-1/effects.json";
const UI: &str = "tests/fixtures/version-1/ui.json";
const SKELETONS: &str = "tests/fixtures/version-1/skeletons.json";
const MOTION: &str = "tests/fixtures/version-1/motion.json";
#[cfg(feature = "physics")]
const PHYSICS: &str = "tests/fixtures/version-1/physics.json";

fn json_of(fixture: &str) -> Value {
    serde_json::from_slice(&std::fs::read(in_project(fixture)).unwrap()).unwrap()
}

#[test]
fn the_fixture_opens_whole() {
    let mut scene = load_scene(in_project(FIXTURE)).unwrap();
    assert_eq!((scene.node_count(), scene.cameras.len(), scene.fit), (34, 3, Fit::Expand));
    let posed = node(&scene, "posed");
    assert_eq!((posed.rotation(), posed.skew(), posed.opacity()), (15.0, vec2(10.0, 0.0), 0.8));
    assert_eq!(posed.flash(), Color::rgba(255, 255, 0, 64));
    assert_eq!(posed.values(), [1.0, 0.5, 0.0, -2.0]);
    assert_eq!(node(&scene, "packed").anchor(), Vec2::ZERO);
    let minimap = node(&scene, "minimap").get::<Sprite>().unwrap().texture();
    assert_eq!(Some(minimap), scene.cameras[1].target.as_ref());
    assert_eq!(Some(minimap), SceneAssets::of(&scene).unwrap().texture("minimap"));

    let picture = render_all(&mut scene);
    keep(&picture, "scene");
    let background = Color::hex(0x202030);
    for (place, color) in [
        ([22, 218], RED),
        ([38, 202], Color::WHITE),
        ([43, 168], background),
        ([190, 160], background),
        ([130, 90], Color::WHITE),
        ([124, 30], BLUE),
        ([200, 30], background),
        ([34, 50], Color::hex(0x400040)),
    ] {
        assert_at(&picture, place, color);
    }
}

#[test]
fn the_content_fixture_opens_whole() {
    let mut scene = load_scene(in_project(CONTENT)).unwrap();
    assert_eq!(node(&scene, "title").get::<Label>().unwrap().lines().len(), 2);
    assert_eq!(node(&scene, "level/ground").get::<TileLayer>().unwrap().tile_count(), 5);
    assert_eq!(node(&scene, "sparks").get::<Emitter>().unwrap().settings().seed, u64::MAX);
    let picture = render_all(&mut scene);
    keep(&picture, "content");
    for (place, color) in [([20, 220], RED), ([18, 108], GREEN), ([34, 108], Color::WHITE)] {
        assert_at(&picture, place, color);
    }
    scene.advance(60.0);
    assert!(scene.find("doomed").is_none() && scene.take_action_error().is_none());
}

#[test]
fn the_effects_fixture_opens_whole() {
    let mut scene = load_scene(in_project(EFFECTS)).unwrap();
    assert_eq!((scene.lighting.layers, scene.cameras[0].pixel_art), (2, true));
    assert_eq!(node(&scene, "spread").effects()[2], Effect::outline(4.0, BLUE));
    assert_eq!(node(&scene, "lamp").get::<Light2D>().unwrap().shadows, Some(3.0));
    scene.background = Color::rgb(0, 9, 0);
    let picture = render_all(&mut scene);
    for (place, color) in [
        ([20, 100], GREEN),
        ([80, 80], RED),
        ([91, 80], BLUE),
        ([20, 20], BLUE),
        ([11, 11], scene.background),
    ] {
        assert_at(&picture, place, color);
    }
}

#[test]
fn the_ui_fixture_opens_whole() {
    let mut scene = load_scene(in_project(UI)).unwrap();
    let picture = render_all(&mut scene);
    keep(&picture, "ui");
    assert_eq!(node(&scene, "menu/play").ui_rules().tooltip, "Begins a game");
    assert_eq!(node(&scene, "menu/list").get::<List>().unwrap().rows_in_view(), 0..4);
    let bar = node(&scene, "menu/bar");
    assert_eq!(bar.size().x, 460.0);
    assert_at(&picture, [100, bar.world_position().y as u32], RED);
    assert!(
        scene.node(scene.find("story").unwrap()).unwrap().get::<Label>().unwrap().is_cut_short()
    );
}

#[test]
fn the_motion_fixture_opens_whole() {
    let mut scene = load_scene(in_project(MOTION)).unwrap();
    assert_eq!(scene.cameras[0].follow.unwrap().target, node(&scene, "hero/#0").id());
    scene.advance(9.0);
    let events: Vec<_> = scene.events().iter().map(|event| &*event.name).collect();
    assert_eq!(events, ["step", "opened"]);
    assert!(node(&scene, "menu").position().abs_diff_eq(vec2(30.0, 0.0), 1e-3));

    scene.paused = false;
    scene.advance(1.0);
    assert!(scene.fired("halfway"));
    assert_eq!((node(&scene, "hero").color(), scene.cameras[0].zoom), (GREEN, 2.0));
    assert!(count(&render_all(&mut scene), |color| color.r > 100) > 100, "the trail shows");
    assert_eq!(
        node(&scene, "hills").world_position().x,
        scene.cameras[0].position.unwrap().x / 2.0
    );
}

#[test]
fn the_skeletons_fixture_opens_whole() {
    let mut scene = load_scene(in_project(SKELETONS)).unwrap();
    let picture = render_all(&mut scene);
    let hand = node(&scene, "puppet").get::<Skeleton>().unwrap().bone_position("hand").unwrap();
    assert!(hand.abs_diff_eq(Vec2::splat(18.5 / 2f32.sqrt()), 1e-3), "{hand}");
    assert!(node(&scene, "puppet/rider").world_position().abs_diff_eq(vec2(32.0, 24.0), 1e-3));
    for (place, color) in [
        ([32, 32], Color::WHITE),
        ([45, 45], GREEN),
        ([64, 36], Color::WHITE),
        ([88, 24], RED),
        ([104, 40], RED),
    ] {
        assert_at(&picture, place, color);
    }
}

#[test]
fn saving_keeps_every_key_and_is_stable() {
    [FIXTURE, CONTENT, EFFECTS, UI, MOTION, SKELETONS]
        .into_iter()
        .for_each(assert_saved_as_written);
    #[cfg(feature = "physics")]
    assert_saved_as_written(PHYSICS);
}

fn assert_saved_as_written(fixture: &str) {
    let mut assets = Assets::in_folder(in_project(""));
    let mut scene = assets.scene(fixture).unwrap();
    let folder = Folder::new();
    folder.save(&scene).unwrap();
    let first = folder.read("saved.json");
    let mut again = load_scene(folder.path("saved.json")).unwrap();
    folder.save(&again).unwrap();
    assert_eq!(first, folder.read("saved.json"));
    assert_eq!(render_all(&mut again), render_all(&mut scene));

    // Paths now lead from another folder, and the embedded image has been encoded anew.
    fn without_places(value: &mut Value) {
        match value {
            Value::String(text) if text.starts_with("data:") => text.clear(),
            Value::String(text) => *text = text.rsplit("version-1/").next().unwrap().into(),
            Value::Array(items) => items.iter_mut().for_each(without_places),
            Value::Object(keys) => keys.values_mut().for_each(without_places),
            _ => {}
        }
    }
    let mut both = [serde_json::from_str(&first).unwrap(), json_of(fixture)];
    both.iter_mut().for_each(without_places);
    assert_eq!(both[0], both[1]);
}

#[cfg(all(feature = "schema", feature = "physics"))]
mod schema {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_published_schema_is_current() {
        let path = in_project("docs/scene.schema.json");
        if std::env::var_os("TWINPIPE_BLESS").is_some() {
            write_atomically(&path, scene_schema()).unwrap();
        }
        let published = std::fs::read_to_string(path).unwrap().replace('\r', "");
        assert!(published == scene_schema(), "run this test with TWINPIPE_BLESS=1 to rewrite it");
    }

    /// Strikes out of `unused` each key of each definition that `value` uses.
    fn strike(value: &Value, rule: &Value, of: &str, all: &Value, unused: &mut BTreeSet<String>) {
        if let Some(name) = rule["$ref"].as_str().and_then(|to| to.strip_prefix("#/$defs/")) {
            strike(value, &all["$defs"][name], name, all, unused);
        }
        for choice in rule["anyOf"].as_array().into_iter().flatten() {
            strike(value, choice, of, all, unused);
        }
        for item in value.as_array().into_iter().flatten() {
            strike(item, &rule["items"], of, all, unused);
        }
        for (key, value) in value.as_object().into_iter().flatten() {
            let own = rule["properties"].get(key);
            own.map(|_| unused.remove(&format!("{of}.{key}")));
            strike(value, own.unwrap_or(&rule["additionalProperties"]), of, all, unused);
        }
    }

    fn keys_of(schema: &Value) -> BTreeSet<String> {
        let definitions = schema["$defs"].as_object().unwrap().iter();
        let objects = definitions.map(|(name, rule)| (name.as_str(), rule)).chain([("", schema)]);
        let keys = objects.filter_map(|(name, rule)| Some((name, rule["properties"].as_object()?)));
        keys.flat_map(|(name, keys)| keys.keys().map(move |key| format!("{name}.{key}"))).collect()
    }

    #[test]
    fn the_fixture_uses_every_key_and_the_manual_names_it() {
        let schema: Value = serde_json::from_str(&scene_schema()).unwrap();
        let mut unused = keys_of(&schema);
        let manual = std::fs::read_to_string(in_project("docs/scene-format.md")).unwrap();
        for key in &unused {
            let name = key.rsplit('.').next().unwrap();
            assert!(manual.contains(&format!("`{name}`")), "the manual lacks {key}");
        }
        assert!(unused.contains("Sprite.blend"));
        for fixture in [FIXTURE, CONTENT, EFFECTS, UI, MOTION, SKELETONS, PHYSICS] {
            strike(&json_of(fixture), &schema, "", &schema, &mut unused);
        }
        assert!(unused.is_empty(), "the fixture lacks {unused:?}");
    }
}
