//! Finding a rig's files, following them, and refusing broken ones.

use twinpipe::limits::MAX_RIG_DEPTH;

use super::*;
use crate::scene_files::png;

#[test]
fn a_scene_names_a_file_and_an_animation_and_gets_the_armature_that_has_it() -> Result {
    let folder = Folder::with_art();
    let with = |keys: &str| {
        folder.load(&format!(
            r#"{{ "position": [32, 32], "skeleton": {{ "file": "puppet_ske.json" {keys} }} }}"#
        ))
    };
    for (keys, name) in [
        ("", "puppet"),
        (r#", "animation": "swing""#, "puppet"),
        (r#", "animation": "flicker""#, "lamp"),
    ] {
        let mut scene = with(keys)?;
        scene.advance(0.25);
        let (saved, _) = folder.round_trip(&mut scene);
        assert_eq!(saved.nodes().last().unwrap().get::<Skeleton>()?.rig().name(), name);
    }
    assert_refused(with(r#", "animation": "swim""#), &["skeleton.animation", "`swing`"]);
    assert_refused(with(r#", "armature": "lump""#), &["skeleton.armature", "lamp"]);
    assert_refused(with(r#", "speed": 2"#), &["skeleton.speed", "needs an `animation`"]);
    Ok(())
}

#[test]
fn a_scenes_own_is_at_rest_until_time_passes_unless_it_has_a_time() -> Result {
    let folder = Folder::with_art();
    let reaching = |more| {
        format!(r#"{{ "skeleton": {{ "file": "puppet_ske.json", "animation": "reach" {more} }} }}"#)
    };
    folder.write_prefab("prefab.json", &reaching(""));
    let nodes = [reaching(""), reaching(r#", "time": 0"#), r#"{ "prefab": "prefab.json" }"#.into()];
    let heights = |scene: &Scene| {
        let skeletons = scene.nodes().filter_map(|node| node.get::<Skeleton>().ok());
        Vec::from_iter(skeletons.map(|skeleton| skeleton.bone_position("root").unwrap().y))
    };
    let (mut scene, _) = folder.round_trip(&mut folder.load(&nodes.join(","))?);
    assert_eq!(heights(&scene), [0.0, 8.0, 8.0]);
    scene.advance(0.001);
    assert_eq!(heights(&scene), [8.0; 3]);
    Ok(())
}

#[test]
fn one_whose_rig_has_no_file_is_not_saved() -> Result {
    let data = twinpipe::rig::RigData { tag: None, ..puppet().rig().data().clone() };
    let stage = Stage::new(Skeleton::new(&Rig::new(data)?));
    assert_refused(save_scene(&stage.scene, Folder::new().path("a.json")), &["rig has no file"]);
    Ok(())
}

#[test]
fn its_pictures_are_found_by_each_name_that_the_editor_gives_them() {
    for atlas in ["hero_tex.json", "hero_tex_0.json", "hero_texture_1.json", "texture.json", ""] {
        let folder = Folder::with_art();
        folder.write("a/hero_ske.json", folder.read("puppet_ske.json"));
        assert_refused(
            folder.assets().rig("a/hero_ske.json"),
            &["needs its atlas", "hero_tex.json"],
        );
        if atlas.is_empty() {
            for (name, color) in [("red", RED), ("green", GREEN), ("blue", BLUE), ("white", WHITE)]
            {
                folder.write(&format!("a/hero_texture/{name}.png"), png(8, color));
            }
        } else {
            folder.write(
                &format!("a/{atlas}"),
                folder.read("puppet_tex.json").replace("quarters", "../quarters"),
            );
        }
        let skeleton = folder.assets().skeleton("a/hero_ske.json").unwrap();
        Stage::new(skeleton).assert_shows(&[([0, 0], RED), ([16, 0], GREEN)]);
    }
}

#[test]
fn a_saved_rig_or_atlas_shows_in_a_playing_skeleton_and_a_broken_one_does_not() -> Result {
    let folder = Folder::with_art();
    let mut assets = folder.assets();
    let mut stage = Stage::new(assets.skeleton("puppet_ske.json")?.playing("swing")?);
    stage.scene.add(stage.id, block(WHITE, [0.0, 0.0], [2.0, 2.0]).bone("hand"))?;
    stage.after(1.0);
    assets.release_unused();
    let mut save = |stage: &mut Stage, name, text: String| {
        folder.write(name, text);
        (0..2).for_each(|_| _ = assets.reload_now(&mut stage.scene));
        stage.after(0.0);
    };
    save(
        &mut stage,
        "puppet_ske.json",
        folder.read("puppet_ske.json").replace(r#"{ "x": 16 }"#, r#"{ "x": 24.0 }"#),
    );
    stage.assert_shows(&[([3, 24], GREEN), ([0, 24], WHITE), ([3, 16], BLACK)]);
    save(
        &mut stage,
        "puppet_tex.json",
        folder.read("puppet_tex.json").replace(r#""green", "x": 20"#, r#""green", "x": 4"#),
    );
    stage.assert_shows(&[([3, 24], RED)]);
    save(&mut stage, "puppet_ske.json", "{".into());
    stage.after(0.5).assert_bone("hand", polar(24.0, 45.0));

    drop(stage);
    assets.release_unused();
    assert_eq!(assets.texture_count(), 0);
    Ok(())
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let whole: Value = serde_json::from_slice(&art().read("puppet_ske.json").unwrap()).unwrap();
    let cape = "/armature/1/skin/0/slot/0/display/0";
    for (pointer, value, cause) in [
        ("/version", json!("2.3"), "version 2.3"),
        ("/armature", json!([]), "no `armature`"),
        ("/armature/1/bone/1/parent", json!("hand"), "circle of parents"),
        (
            "/armature/1/bone/1/parent",
            json!("neck"),
            "the bone `arm`: its parent `neck` is no bone",
        ),
        ("/armature/1/bone/1/length", json!("long"), "armature[1].bone[1].length"),
        ("/armature/1/skin/0/slot/2/display/1/name", json!("puppet"), "shows itself"),
        (&format!("{cape}/triangles/0"), json!(4), "`cape`, a triangle names no vertex"),
        (&format!("{cape}/weights"), json!([1, 0]), "`cape`: its `weights` are cut short"),
        (&format!("{cape}/weights/1"), json!(2), "name bone 2"),
        ("/armature/1/animation/2/zOrder/frame/1/zOrder", json!([0, 3]), "`billow`: a `zOrder`"),
        (
            "/armature/1/animation/2/slot/0/colorFrame/0/curve",
            json!([1, 1]),
            "`curve` has 2 numbers",
        ),
    ] {
        let mut file = whole.clone();
        *file.pointer_mut(pointer).unwrap() = value;
        let loaded = art().embed("other.json", file.to_string().into_bytes()).rig("other.json");
        assert_refused(loaded, &["other.json", cause]);
    }
    for (bytes, cause) in
        [(&br#"{ "skeleton": {}, "bones": [] }"#[..], "Spine"), (b"DBDT\0\0\0\x02", "as JSON")]
    {
        assert_refused(art().embed("other", bytes).preview("other"), &["other", cause]);
    }
}

#[test]
fn a_small_file_that_asks_for_too_much_is_refused() {
    let nested = |depth: usize, width: usize| {
        let armature = |level: usize| {
            let slots =
                Vec::from_iter((0..width).map(|name| json!({ "name": name, "parent": "root" })));
            let inner = json!([{ "type": "armature", "name": level + 1 }]);
            let shown =
                Vec::from_iter((0..width).map(|name| json!({ "name": name, "display": inner })));
            json!({ "name": level, "bone": [{ "name": "root" }], "slot": slots, "skin": [{ "slot": shown }] })
        };
        load((0..depth).map(armature).collect())
    };
    assert!(nested(MAX_RIG_DEPTH, 1).is_ok());
    assert_refused(nested(MAX_RIG_DEPTH + 1, 1), &["past the limit of 16"]);
    assert_refused(nested(9, 9), &["bones, slots, vertices and triangles"]);

    let folder = Folder::new();
    let mesh = json!({ "type": "mesh", "vertices": vec![0; 20_000], "uvs": vec![0; 20_000] });
    let large = json!({
        "bone": [{ "name": "root" }],
        "slot": [{ "parent": "root", "displayIndex": -1 }],
        "skin": [{ "slot": [{ "display": [mesh] }] }],
    });
    folder.write("a.json", json!({ "armature": [large] }).to_string());
    folder.write(
        "a_tex.json",
        r#"{ "imagePath": "white.png", "SubTexture": [{ "name": "", "width": 1, "height": 1 }] }"#,
    );
    folder.write_prefab("one.json", r#"{ "skeleton": { "file": "a.json" } }"#);
    let copies = |count| folder.load(&vec![r#"{ "prefab": "one.json" }"#; count].join(","));
    assert!(copies(3000).is_ok());
    assert_refused(copies(4000), &["with its skeletons"]);

    let slots = vec![json!({ "parent": "root" }); 9000];
    let orders = json!([{ "zOrder": { "frame": vec![json!({}); 9000] } }]);
    let armature = json!({ "bone": [{ "name": "root" }], "slot": slots, "animation": orders });
    assert_refused(load(json!([armature])), &["for one load"]);
}
