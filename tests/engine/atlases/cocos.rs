//! Cocos property lists.

use twinpipe::limits::MAX_LOAD_BYTES;

use super::*;

pub fn xml(file: &Value) -> String {
    let mut bytes = Vec::new();
    plist::to_writer_xml(&mut bytes, file).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn binary(file: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    plist::to_writer_binary(&mut bytes, file).unwrap();
    bytes
}

fn atlas(format: u32, frame: Value) -> Value {
    json!({ "frames": { "a": frame }, "metadata": { "format": format } })
}

#[test]
fn every_format_gives_the_same_picture_in_xml_and_binary() {
    let whole = "{32, 32}";
    let shift = "{4,8}";
    let frames = [
        json!({ "x": 0, "y": 0, "width": 16, "height": 8.0, "offsetX": 4, "offsetY": 8,
                "originalWidth": -32, "originalHeight": 32 }),
        json!({ "frame": "{{0,0},{16,8}}", "offset": shift, "sourceSize": whole }),
        json!({ "frame": "{{20,0},{16,8}}", "offset": shift, "sourceSize": whole, "rotated": true }),
        json!({ "textureRect": "{{20, 0}, {16, 8}}", "spriteSize": "{16,8}", "spriteOffset": shift,
                "spriteSourceSize": whole, "textureRotated": true }),
    ];
    for file in (0..).zip(frames).map(|(format, frame)| atlas(format, frame)) {
        let mut assets = with_page("page.plist", format!("\u{feff}{}", xml(&file)));
        assets.embed("page.binary.PLIST", binary(&file));
        let [text, packed] = ["page.plist", "page.binary.PLIST"].map(|name| {
            assert!(assets.is_atlas(name).unwrap());
            assets.atlas(name).unwrap().frame("a").unwrap()
        });
        assert_eq!(text.layout(), packed.layout());
        assert_trimmed_picture(&text);
    }
}

#[test]
fn aliases_are_other_names_and_anchors_point_up() {
    let frame = json!({ "textureRect": "{{0,0},{4,4}}", "aliases": ["b"], "anchor": "{0.25,0}" });
    let sheet = with_page("page.plist", xml(&atlas(3, frame))).atlas("page.plist").unwrap();
    assert_eq!((names(&sheet), sheet.get("b")), (vec!["a"], sheet.get("a")));
    assert_eq!(sheet.frame("b").unwrap().layout().pivot, Some(vec2(0.25, 0.0)));
}

#[test]
fn a_premultiplied_image_is_not_multiplied_again() {
    let mut file = atlas(2, json!({ "frame": "{{0,0},{4,4}}" }));
    file["metadata"]["premultiplyAlpha"] = true.into();
    let mut assets = with_page("glow.plist", xml(&file));
    assets.embed("glow.png", plain_page(4, 4, Color::rgba(100, 50, 0, 128)));
    let mut scene = Scene::new([4.0, 4.0]);
    let sprite = assets.atlas("glow.plist").unwrap().sprite("a").unwrap();
    scene.spawn(Node::with(sprite).position([2.0, 2.0]));
    assert_at(&render_all(&mut scene), [1, 1], Color::rgb(100, 50, 0));
}

#[test]
fn a_broken_list_names_its_file_and_the_cause() {
    let good = xml(&atlas(2, json!({ "frame": "{{0,0},{4,4}}" })));
    let deep = format!("<plist>{}", "<array>".repeat(100_000));
    let cases: [(String, &[&str]); 8] = [
        (good[..good.len() / 2].into(), &["ends too soon"]),
        (good.replace("dict>", "map>"), &["line 4", "UnknownXmlElement"]),
        (good.replace("{4,4}", "{4}"), &["frames.a.frame", "4 numbers"]),
        (good.replace("{4,4}", "{4,NaN}"), &["frames.a.frame", "`NaN`"]),
        (good.replace(">frame<", ">other<"), &["frames.a.frame", "missing"]),
        (good.replace(">2<", ">7<"), &["metadata.format", "0 to 3"]),
        (xml(&json!({ "maxParticles": 1 })), &["not an atlas"]),
        (deep, &["limit of 64"]),
    ];
    for (text, words) in cases {
        let loaded = with_page("page.plist", text).atlas("page.plist");
        assert_fault(loaded, &[words, &["page.plist"]].concat());
    }
}

#[test]
fn a_small_binary_list_cannot_expand_without_bound() {
    // A string, and then twenty arrays that each hold the object before them ten times.
    let mut bytes = b"bplist00\x51a".to_vec();
    let mut offsets = vec![8];
    for earlier in 0..20 {
        offsets.push(bytes.len() as u8);
        bytes.extend([0xaa].into_iter().chain([earlier; 10]));
    }
    let trailer = [0x0101, 21, 20, bytes.len() as u64].map(u64::to_be_bytes);
    bytes.extend(offsets.into_iter().chain(trailer.concat()));
    let loaded = Assets::new().embed("a.plist", bytes).atlas("a.plist");
    assert_fault(loaded, &["a.plist", &format!("limit of {MAX_LOAD_BYTES}")]);
}

#[test]
fn a_premultiplied_colour_that_is_brighter_than_its_alpha_adds_light() {
    let mut file = atlas(2, json!({ "frame": "{{0,0},{4,4}}" }));
    file["metadata"]["premultiplyAlpha"] = true.into();
    let mut assets = with_page("glow.plist", xml(&file));
    assets.embed("glow.png", plain_page(4, 4, Color::rgba(100, 50, 0, 0)));
    let mut scene = Scene::new([4.0, 4.0]);
    scene.background = Color::rgb(20, 20, 20);
    scene.spawn(Node::with(assets.atlas("glow.plist").unwrap().sprite("a").unwrap()));
    assert_at(&render_all(&mut scene), [1, 1], Color::rgb(120, 70, 20));
}
