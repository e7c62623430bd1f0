//! What is said of broken atlases and unknown names.

use twinpipe::limits::{MAX_IMAGE_SIDE, MAX_LOAD_BYTES};

use super::*;

#[test]
fn an_unknown_name_gets_the_nearest_ones() {
    let names = ["door", "floor", "wall", "roof", "lamp", "window", "hero_walk.png"];
    let frames = Value::from_iter(names.map(|name| (name, cell(0))));
    let sheet = with_page("page.json", json!({ "frames": frames })).atlas("page.json").unwrap();
    assert_fault(sheet.frame("Hero_walk"), &["page.json", "nearest are `hero_walk.png`"]);
    assert_fault(sheet.clip("run"), &["no clip `run`", "none at all"]);
}

#[test]
fn a_broken_atlas_names_its_file_and_the_cause() {
    let with_meta = |meta| json!({ "frames": [cell(0)], "meta": meta });
    let sized =
        |w: Value| json!({ "frames": { "a": { "frame": { "x": 0, "y": 0, "w": w, "h": 1 } } } });
    let tag = json!([{ "name": "run", "from": 0, "to": 1 }]);
    let cases: [(Value, &[&str]); 9] = [
        (json!({ "nodes": [] }), &["not an atlas"]),
        (sized("wide".into()), &["line 1", "frames.a.frame.w", "a finite number"]),
        (sized(1e99.into()), &["a finite number"]),
        (sized((-3).into()), &["`a`", "negative size"]),
        (sized(40.into()), &["`a`", "outside page.png", "32×16"]),
        (with_meta(json!({ "frameTags": tag })), &["frameTags[0]", "`run`", "0 to 1"]),
        (with_meta(json!({ "related_multi_packs": ["gone.json"] })), &["`gone.json`"]),
        (json!({ "frames": [], "animations": { "run": ["leg"] } }), &["`run`", "`leg`"]),
        (json!({ "frames": [{}] }), &["frames[0]", "missing field `frame`"]),
    ];
    for (file, words) in cases {
        let loaded = with_page("page.json", file).atlas("page.json");
        assert_fault(loaded, &[words, &["page.json"]].concat());
    }
    let lost = with_page("a.json", with_meta(json!({ "image": "gone.png" }))).atlas("a.json");
    assert_fault(lost, &["a.json", "`gone.png` is missing"]);
}

#[test]
fn an_atlas_past_a_limit_is_refused() {
    let tags = vec![json!({ "name": "all", "from": 0, "to": 1023 }); 1025];
    let page = json!({ "image": "page.png", "frames": [] });
    let cases = [
        (
            json!({ "frames": vec![cell(0); 1024], "meta": { "frameTags": tags } }).to_string(),
            "clips",
        ),
        (json!({ "textures": vec![page; 257] }).to_string(), "pages"),
        (" ".repeat((16 << 20) + 1), "text"),
    ];
    for (text, what) in cases {
        assert_fault(
            with_page("page.json", text).atlas("page.json"),
            &[&format!("its {what}, it is past the limit of {MAX_LOAD_BYTES}")],
        );
    }
}

#[test]
fn images_past_the_limit_are_refused_before_any_is_decoded() {
    let vast = png_header(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE / 2);
    assert_eq!(Image::size_of(&vast).unwrap(), [MAX_IMAGE_SIDE, MAX_IMAGE_SIDE / 2]);
    let page = json!({ "image": "vast.png", "frames": [] });
    let mut assets = with_page("a.json", json!({ "textures": vec![page; 5] }));
    let limit = format!("pixels, it is past the limit of {MAX_LOAD_BYTES}");
    assert_fault(assets.embed("vast.png", vast).atlas("a.json"), &["a.json", &limit]);
}
