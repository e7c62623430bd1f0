//! Files as people save them, and what a broken one says.

use super::*;

#[test]
fn a_file_as_people_save_it_gives_the_clean_result() {
    let folder = Folder::new();
    folder.write("bilder für mich/Weiß.PNG", png(8, Color::WHITE));
    let nodes = r##"{ "position": [32, 32.0], "z_index": 1.0, "layers": 1e0, "color": "#FF0000",
        "sprite": { "texture": "..\\bilder für mich\\Weiß.PNG" } }"##;
    let text =
        format!("\u{feff}{}", scene_with(nodes).replace('\n', "\r\n").replacen('1', "1.0", 1));
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf_16] {
        let mut scene = load_scene(folder.write("场景/Level 1.JSON", bytes)).unwrap();
        assert_eq!(node(&scene, "#0").z_index(), 1);
        assert_eq!(count(&render_all(&mut scene), |color| color == RED), 64);
    }
}

#[test]
fn the_order_of_keys_does_not_matter() {
    let mut assets = Assets::in_folder(fixture::in_project("tests/fixtures/version-1"));
    let mut json: Value = serde_json::from_slice(&assets.read("scene.json").unwrap()).unwrap();
    json.sort_all_objects();
    assets.embed("sorted.json", json.to_string().into_bytes());
    let [sorted, clean] =
        ["sorted.json", "scene.json"].map(|file| render_all(&mut assets.scene(file).unwrap()));
    assert_eq!(sorted, clean);
}

#[test]
fn a_misspelt_key_names_itself_its_line_and_the_nearest() {
    let folder = Folder::new();
    let nodes = "{}, { \"children\": [{\n\"sprite\": {\n\"blnd\":\n\"add\" } }] }";
    let Err(Error::File(error)) = folder.load(nodes) else { panic!("it was not a file's error") };
    assert_eq!((&error.path, error.line), (&folder.path("scene.json"), Some(4)));
    assert_eq!(error.key_path.as_deref(), Some("nodes[1].children[0].sprite.blnd"));
    assert!(
        error.cause.to_string().starts_with("unknown key `blnd`; the nearest is `blend`"),
        "{error}"
    );

    for (wrong, right) in [("postion", "position"), ("zIndex", "z_index"), ("Colour", "color")] {
        let nearest = format!("the nearest is `{right}`");
        assert_refused(folder.load(&format!("{{ \"{wrong}\": 0 }}")), &[wrong, &nearest]);
    }
}

#[test]
fn a_bad_value_is_refused_with_its_place_and_cause() {
    let folder = Folder::new();
    let sprite = |keys: &str| format!(r#""sprite": {{ "texture": "white.png", {keys} }}"#);
    let material = |keys: &str| sprite(&format!(r#""material": {{ {keys} }}"#));
    let mesh = |keys: &str| {
        format!(r#""mesh_2d": {{ "geometry": {{ "format": [["position", "float2"]], {keys} }} }}"#)
    };
    let cases = [
        (r#""position": [1]"#.into(), "position: ", "a list of 2 numbers"),
        (r#""position": [1, 2, 3]"#.into(), "position: ", "a list of 2 numbers"),
        (r#""rotation": "1""#.into(), "rotation: ", "expected a number"),
        (r#""rotation": null"#.into(), "rotation: ", "expected a number"),
        (r#""rotation": 1e39"#.into(), "rotation: ", "out of range"),
        (r#""z_index": 1.5"#.into(), "z_index: ", "not a whole number"),
        (r#""layers": -1"#.into(), "layers: ", "from 0 to"),
        (r#""opacity": 255"#.into(), "opacity: ", "from 0 to 1"),
        (r#""color": "red""#.into(), "color: ", "not a colour"),
        (r#""name": "a", "name": "b""#.into(), "name: ", "given twice"),
        (r#""spatial": { "rotation": [0, 0, 0, 0] }"#.into(), "spatial.rotation", "not zero"),
        (r#""overrides": {}"#.into(), "overrides: ", "needs a `prefab`"),
        (r#""children": [[]]"#.into(), "children[0]: ", "expected an object"),
        (r#""sprite": {}"#.into(), "sprite: ", "needs a `texture`"),
        (r#""sprite": { "texture": "art/gone.png" }"#.into(), "sprite.texture: ", "gone.png"),
        (r#""sprite": { "texture": "scene.json" }"#.into(), "sprite.texture: ", "cannot decode"),
        (r#""sprite": { "texture": { "size": [0, 1] } }"#.into(), "sprite.texture.size", "limit"),
        (r#""sprite": { "texture": { "filtr": 1 } }"#.into(), "sprite.texture.filtr", "`filter`"),
        (r#""mask": { "shape": "image" }"#.into(), "mask: ", "needs a `texture`"),
        (r#""mesh": {}"#.into(), "mesh: ", "needs one of"),
        (sprite(r#""blend": "additive""#), "sprite.blend: ", "the nearest is `add`"),
        (sprite(r#""rect": [0, 0, -1, 1]"#), "sprite.rect: ", "negative"),
        (sprite(r#""slice": [1, 1, 1, 1], "tiled": true"#), "sprite.tiled: ", "with `slice`"),
        (sprite(r#""material": "glow""#), "sprite.material: ", "unknown material `glow`"),
        (sprite(r#""tiled": true"#) + r#", "mesh": {}"#, "mesh: ", "with `sprite`"),
        (material(r#""source": "\nfn shade(""#), "sprite.material.source", "does not compile"),
        (material(r#""uniforms": { "a": 1, "a": 1 }"#), "sprite.material.uniforms.a", "twice"),
        (mesh(r#""vertices": [[0, 0], [1]]"#), "mesh_2d.geometry.vertices[1]", "takes 2"),
        (mesh(r#""vertices": [], "indices": [0, 1, 2]"#), "mesh_2d.geometry.indices", "past"),
    ];
    for (keys, place, cause) in cases {
        let place = format!("scene.json, line 3, at nodes[0].{place}");
        assert_refused(folder.load(&format!("{{\n{keys}\n}}")), &[&place, cause]);
    }
}

#[test]
fn a_file_that_is_no_scene_of_this_version_says_so() {
    let folder = Folder::new();
    for (text, cause) in [
        (r#"{ "holograms": [], "version": 2 }"#, "version 2 is newer"),
        (r#"{ "size": [1, 1] }"#, "`version` is missing"),
        (r#"{ "version": 0 }"#, "begin at 1"),
        (r#"{ "version": 1 }"#, "`size` is missing"),
        (r#"{ "version": 1, "size": [0, 1] }"#, "above 0"),
        (
            r#"{ "version": 1, "size": [1, 1], "cameras": [{ "perspective": { "fov": 0 } }] }"#,
            "cameras[0]: ",
        ),
        ("{ \"version\": 1,\n\"size\": [1, 1],\n}", "line 3"),
        ("", "not a valid JSON"),
        ("[1]", "an object"),
    ] {
        assert_refused(load_scene(folder.write("bad.json", text)), &["bad.json", cause]);
    }
    assert_refused(load_scene(folder.path("gone.json")), &["gone.json", "no such file"]);
}

#[test]
fn no_cut_or_changed_byte_causes_a_panic() {
    let mut assets = Assets::in_folder(fixture::in_project("tests/fixtures/version-1"));
    let clean = ["scene.json", "content.json"].map(|file| assets.read(file).unwrap());
    let mut random = fastrand::Rng::with_seed(8);
    for mut bytes in clean.into_iter().cycle().take(600) {
        let place = random.usize(..bytes.len() - 2);
        let cut = str::from_utf8(&bytes).unwrap().floor_char_boundary(place);
        assert_refused(assets.embed("x.json", bytes[..cut].to_vec()).scene("x.json"), &["line"]);
        bytes[place] = random.choice(*b"\"\\{}[],:-09e ").unwrap();
        if let Err(error) = assets.embed("x.json", bytes).scene("x.json") {
            assert!(error.to_string().contains("x.json"), "{error}");
        }
    }
}
