//! Real atlases and images, against facts that were computed apart from this engine.

use twinpipe::FrameLayout;

use super::*;

/// Assets in the corpus, and each file of one kind with its facts.
fn files_of(kind: &str) -> (Assets, serde_json::Map<String, Value>) {
    let mut assets = Assets::in_folder(corpus());
    let all: Value = serde_json::from_slice(&assets.read("expected.json").unwrap()).unwrap();
    (assets, all[kind].as_object().unwrap().clone())
}

fn floats<const N: usize>(value: &Value) -> [f32; N] {
    std::array::from_fn(|index| value[index].as_f64().unwrap() as f32)
}

/// The size of the stored part, upright.
fn kept_size(layout: &FrameLayout) -> Vec2 {
    let size = layout.rect.size();
    if layout.turned { vec2(size.y, size.x) } else { size }
}

/// Pictures in a grid of 96-pixel cells, each over a box of its own size.
fn contact_sheet(pictures: Vec<SpriteFrame>) -> Image {
    let rows = pictures.len().div_ceil(8) as f32;
    let mut scene = Scene::new([8.0 * 96.0, rows * 96.0]);
    for (index, frame) in pictures.iter().enumerate() {
        let center = (vec2((index % 8) as f32, rows - 1.0 - (index / 8) as f32) + 0.5) * 96.0;
        let size = (frame.size() * 44.0 / frame.size().max_element()).round() * 2.0;
        scene.spawn(block(Color::hex(0x405060), center.into(), size.into()));
        let node = Node::with(Sprite::from_frame(frame)).anchor([0.5, 0.5]);
        scene.spawn(node.position(center + 0.01).size(size));
    }
    render_all(&mut scene)
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn atlases_match_their_facts() {
    let (mut assets, files) = files_of("atlas");
    for (path, facts) in files {
        assert!(assets.is_atlas(&path).unwrap(), "{path}");
        let sheet = assets.atlas(&path).unwrap();
        // The facts are those of one file, without the others of its multi-pack.
        let texture = &sheet.textures()[0];
        let own = sheet.frames().filter(|(_, frame)| frame.texture() == texture);
        let layouts = Vec::from_iter(own.map(|(_, frame)| frame.layout()));
        let found = json!({
            "image": texture.name(),
            "image_size": texture.dimensions(),
            "frames": layouts.len(),
            "rotated": layouts.iter().filter(|layout| layout.turned).count(),
            "trimmed": layouts.iter().filter(|layout| kept_size(layout) != layout.size).count(),
        });
        for (key, value) in found.as_object().unwrap() {
            assert_eq!(value, &facts[key], "{key} of {path}");
        }
        for sample in facts["samples"].as_array().unwrap() {
            let layout = sheet.frame(sample["name"].as_str().unwrap()).unwrap().layout();
            let corner = layout.rect.min;
            let kept = kept_size(&layout);
            let shift = (layout.offset + (kept - layout.size) / 2.0) * vec2(1.0, -1.0);
            assert_eq!([corner.x, corner.y, kept.x, kept.y], floats(&sample["rect"]), "{sample}");
            assert_eq!(layout.turned, sample["rotated"], "{sample}");
            assert_eq!(layout.size.to_array(), floats(&sample["source_size"]), "{sample}");
            assert_eq!(shift.to_array(), floats(&sample["offset"]), "{sample}");
        }
        if let Some(tags) = facts["tags"].as_array() {
            assert_tags(&sheet, tags);
        }
        let frames = sheet.frames().map(|(_, frame)| frame.clone()).collect();
        keep(&contact_sheet(frames), &path.replace('/', "-"));
    }
}

fn assert_tags(sheet: &SpriteSheet, tags: &[Value]) {
    assert_eq!(sheet.clips().len(), tags.len());
    for ((name, clip), tag) in sheet.clips().zip(tags) {
        let index_of = |shown| sheet.frames().position(|(_, frame)| frame == shown).unwrap();
        let shown = Vec::from_iter(clip.frames.iter().map(|(frame, _)| index_of(frame)));
        let [from, to] = ["from", "to"].map(|end| tag[end].as_u64().unwrap() as usize);
        let is_reversed = tag["direction"].as_str().unwrap().ends_with("reverse");
        assert_eq!(name.split('#').next(), tag["name"].as_str());
        assert_eq!([shown[0], shown[to - from]], if is_reversed { [to, from] } else { [from, to] });
    }
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn images_match_their_facts() {
    let (mut assets, files) = files_of("images");
    let pictures = files.iter().map(|(path, facts)| {
        let image = assets.image(path).unwrap();
        assert_eq!(json!(image.size()), facts["size"], "{path}");
        SpriteFrame::from(&Texture2D::new(image))
    });
    keep(&contact_sheet(pictures.collect()), "all");
}
