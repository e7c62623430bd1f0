//! TexturePacker and Aseprite.

use twinpipe::Origin;

use super::*;

fn trimmed(x: u32, rotated: bool) -> Value {
    json!({
        "frame": { "x": x, "y": 0, "w": 16, "h": 8.0 },
        "rotated": rotated,
        "spriteSourceSize": { "x": 12, "y": 4, "w": 16, "h": 8 },
        "sourceSize": { "w": 32, "h": 32 },
    })
}

#[test]
fn hash_and_array_frames_come_out_upright_in_place_and_in_file_order() {
    let mut turned = trimmed(20, true);
    let mut upright = trimmed(0, false);
    let hash = json!({ "frames": { "z": turned, "a": upright } });
    turned["filename"] = "z".into();
    upright["filename"] = "a".into();
    for sheet in [hash, json!({ "frames": [turned, upright] })].map(load) {
        assert_eq!(names(&sheet), ["z", "a"]);
        sheet.frames().for_each(|(_, frame)| assert_trimmed_picture(frame));
        assert_eq!(sheet.frame("a").unwrap().origin(), Some(&Origin::item(sheet.path(), "a")));
    }
}

#[test]
fn pivots_and_borders_reach_nodes_and_sprites() {
    let mut pixi = trimmed(0, false);
    let mut phaser = trimmed(0, false);
    pixi["anchor"] = json!({ "x": 0.25, "y": 1 });
    pixi["borders"] = json!({ "left": 1, "top": 2, "right": 3, "bottom": 4 });
    phaser["pivot"] = pixi["anchor"].clone();
    phaser["scale9Borders"] = json!({ "x": 1, "y": 2, "w": 28, "h": 26 });
    let sheet = load(json!({ "frames": { "pixi": pixi, "phaser": phaser } }));
    for name in ["pixi", "phaser"] {
        let sprite = sheet.sprite(name).unwrap();
        assert_eq!(sprite.current_mode(), SpriteMode::Sliced([1.0, 2.0, 3.0, 4.0]));
        assert_eq!(Node::with(sprite).anchor, vec2(0.25, 0.0));
    }
}

#[test]
fn tags_become_clips_with_durations_directions_and_unique_names() {
    let frames = (0..5).map(|index| {
        let mut frame = cell(index);
        frame["filename"] = "hero".into();
        frame["duration"] = (100 * (index + 1)).into();
        frame
    });
    let tags = ["forward", "reverse", "pingpong", "pingpong_reverse"]
        .map(|way| json!({ "name": "go", "from": 1, "to": 4.0, "direction": way }));
    let still =
        json!({ "name": "still", "from": 0, "to": 0, "direction": "pingpong", "repeat": "3" });
    let tags = [&tags[..], &[still]].concat();
    let sheet = load(json!({ "frames": Vec::from_iter(frames), "meta": { "frameTags": tags } }));
    assert_eq!(names(&sheet), ["hero", "hero#2", "hero#3", "hero#4", "hero#5"]);
    let expected: [(&str, &[f32]); 5] = [
        ("go", &[1.0, 2.0, 3.0, 4.0]),
        ("go#2", &[4.0, 3.0, 2.0, 1.0]),
        ("go#3", &[1.0, 2.0, 3.0, 4.0, 3.0, 2.0]),
        ("go#4", &[4.0, 3.0, 2.0, 1.0, 2.0, 3.0]),
        ("still", &[0.0]),
    ];
    let found = Vec::from_iter(sheet.clips().map(|(name, clip)| (name, lefts(clip))));
    assert_eq!(found, expected.map(|(name, lefts)| (name, lefts.to_vec())));
    let seconds = Vec::from_iter(sheet.clip("go#2").unwrap().frames.iter().map(|frame| frame.1));
    assert_eq!(seconds, [0.5, 0.4, 0.3, 0.2]);
    assert_eq!([sheet.repeats("go"), sheet.repeats("still")], [None, Some(3)]);
}

#[test]
fn a_hash_that_repeats_a_key_keeps_both_frames() {
    let text = format!("\u{feff}{{\"frames\": {{\r\n\"é\": {},\r\n\"é\": {}}}}}", cell(0), cell(4));
    let sheet = with_page("page.JSON", text).atlas("page.JSON").unwrap();
    assert_eq!(names(&sheet), ["é", "é#2"]);
}

#[test]
fn slices_are_cut_from_frames_and_lend_them_their_pivot() {
    let bounds = json!({ "x": 20, "y": 0, "w": 12, "h": 8 });
    let center = json!({ "x": 1, "y": 2, "w": 8, "h": 2 });
    let key =
        json!({ "frame": 1, "bounds": bounds, "center": center, "pivot": { "x": 3, "y": 8 } });
    let slices = json!([{ "name": "corner", "keys": [key] }]);
    for (x, rotated) in [(0, false), (20, true)] {
        let frames = [trimmed(x, rotated), trimmed(x, rotated), trimmed(x, rotated)];
        let sheet = load(json!({ "frames": frames, "meta": { "slices": slices } }));
        let pivots = Vec::from_iter(sheet.frames().map(|(_, frame)| frame.layout().pivot));
        let lent = Some(vec2(23.0 / 32.0, 0.75));
        assert_eq!((pivots, sheet.slices().len()), (vec![None, lent, lent], 1));
        let slice = sheet.frame("corner").unwrap();
        assert_eq!(slice.layout().pivot, Some(vec2(0.25, 0.0)));
        assert_eq!(slice.layout().borders, Some([1.0, 2.0, 3.0, 4.0]));

        let mut scene = Scene::new([12.0, 8.0]);
        scene.spawn(Node::with(Sprite::from_frame(&slice)).anchor([0.0, 0.0]));
        let picture = render_all(&mut scene);
        assert_eq!(count(&picture, |color| color != Color::BLACK), 8 * 4);
        [[0, 0], [7, 3]].into_iter().for_each(|place| assert_at(&picture, place, GREEN));
    }
}

#[test]
fn both_kinds_of_multi_pack_make_one_sheet() {
    let first = json!({ "a": cell(0) });
    let second = json!({ "b": cell(4) });
    let animations = json!({ "both": ["b", "a", "b"] });
    let meta =
        |image, other| json!({ "image": image, "related_multi_packs": [other], "scale": "0.5" });
    let linked = json!({ "frames": first, "animations": animations, "meta": meta("page.png", "more\\1.json") });
    let other = json!({ "frames": second, "meta": meta("red.png", "../0.json") });
    let textures = json!([
        { "image": "page.png", "frames": first, "scale": 0.5 },
        { "image": "more/red.png", "frames": second },
    ]);
    for file in [linked, json!({ "textures": textures, "animations": animations })] {
        let mut assets = with_page("0.json", file);
        assets.embed("more/1.json", other.to_string().into_bytes());
        assets.embed("more/red.png", plain_page(8, 8, RED));
        assert!(assets.is_atlas("0.json").unwrap());
        let sheet = assets.atlas("0.json").unwrap();
        assert_eq!((names(&sheet), sheet.scale()), (vec!["a", "b"], 0.5));
        assert_eq!(sheet.frame("b").unwrap().texture(), &assets.texture("more/red.png").unwrap());
        assert_eq!(sheet.textures().len(), 2);
        assert_eq!(lefts(&sheet.clip("both").unwrap()), [4.0, 0.0, 4.0]);
    }
}

#[test]
fn an_image_is_found_when_it_is_named_wrongly_or_not_at_all() {
    let cases = [
        ("page.json", Value::Null),
        ("page.aseprite.json", "gone.png".into()),
        ("sheet.json", "C:\\art\\page.png".into()),
        ("sheet.json", "page.pvr.ccz".into()),
        ("page.json", "tiny.png".into()),
        ("page.json", "large.png".into()),
    ];
    for (name, image) in cases {
        let meta = json!({ "image": image, "size": { "w": 32, "h": 16 } });
        let mut assets = with_page(name, json!({ "frames": [cell(8)], "meta": meta }));
        assets.embed("tiny.png", plain_page(2, 2, RED)).embed("large.png", plain_page(64, 64, RED));
        assert_eq!(assets.atlas(name).unwrap().textures()[0].name(), "page.png", "for {image}");
    }
}

#[test]
fn each_sampling_is_loaded_once() {
    let mut assets = with_page("page.json", json!({ "frames": [trimmed(0, false)] }));
    let smooth = assets.atlas("page.json").unwrap();
    let sharp = assets.atlas_with("page.json", Sampling::NEAREST).unwrap();
    assert_eq!(assets.atlas("./page.json").unwrap().textures(), smooth.textures());
    let shades = |sheet: &SpriteSheet| {
        let mut scene = Scene::new([128.0, 128.0]);
        scene.spawn(Node::with(sheet.sprite("0").unwrap()).anchor([0.0, 0.0]).scale([4.0, 4.0]));
        let pure = [RED, GREEN, BLUE, WHITE, Color::BLACK];
        count(&render_all(&mut scene), |color| !pure.contains(&color))
    };
    assert!(shades(&sharp) == 0 && shades(&smooth) > 0);
}

#[test]
fn other_json_is_no_atlas() {
    let others = [
        json!({ "version": 1, "nodes": [] }),
        json!({ "textures": [{ "source": 0 }] }),
        json!({ "textures": { "frames": 1 } }),
        json!([1, 2]),
    ];
    for other in others {
        assert!(!with_page("a.json", &other).is_atlas("a.json").unwrap(), "{other}");
    }
    assert!(!Assets::new().is_atlas("absent.png").unwrap());
    assert_fault(with_page("a.json", "{\"frames\": [").is_atlas("a.json"), &["a.json", "EOF"]);
}

#[test]
fn a_tool_may_give_its_version_twice() {
    let text =
        format!(r#"{{ "frames": [{}], "meta": {{ "version": 1, "version": "2" }} }}"#, cell(0));
    assert_eq!(names(&with_page("page.json", text).atlas("page.json").unwrap()), ["0"]);
}
