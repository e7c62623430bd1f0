//! What the fuzz targets share.

use std::sync::LazyLock;

use landlock::{ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetStatus};
use twinpipe::drawable::Assembler;
use twinpipe::prelude::*;

/// The one picture that seeds name, `page.png`.
static PAGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let color = |x, y| Color::rgba(x as u8 * 4, y as u8 * 4, 0, (x ^ y) as u8 * 4);
    let image = Image::from_fn(64, 64, color).expect("a small image");
    image.encode_png().expect("any image can be a PNG")
});

/// The other files that seeds name.
const NEIGHBOURS: [(&str, &[u8]); 11] = [
    ("sheet.json", include_bytes!("../seeds/atlas/aseprite.json")),
    ("font.fnt", include_bytes!("../seeds/bitmap_font/text.fnt")),
    ("sparks.plist", include_bytes!("../seeds/emitter/gravity.plist")),
    ("model.gltf", include_bytes!("../seeds/model/skinned.gltf")),
    ("prefab.json", include_bytes!("../seeds/scene/prefab.json")),
    ("rig_ske.json", include_bytes!("../seeds/skeleton/puppet.json")),
    ("texture.json", include_bytes!("../seeds/text_atlas/dragonbones.json")),
    ("map.tmx", include_bytes!("../seeds/tile_map/layers.tmx")),
    ("tiles.tsx", include_bytes!("../seeds/tile_map/tiles.tsx")),
    ("crate.tx", include_bytes!("../seeds/tile_map/crate.tx")),
    ("shade.wgsl", b"fn shade(in: Fragment) -> vec4f { return vec4f(1.0); }"),
];

/// Gives `load` assets in which `name` holds `bytes`, then plays the scene that it makes. A refusal
/// is a right answer.
///
/// The input may name any path, so this runs on a thread that the kernel lets open no file.
pub fn fuzz(name: &str, bytes: &[u8], load: impl FnOnce(&mut Assets) -> Result<Scene> + Send) {
    let mut assets = Assets::in_folder("/embedded");
    assets.embed("page.png", PAGE.as_slice()).embed(name, bytes.to_vec());
    for (name, bytes) in NEIGHBOURS {
        assets.embed(name, bytes);
    }
    std::thread::scope(|scope| {
        scope.spawn(|| {
            forbid_files();
            if let Err(refusal) = load(&mut assets).and_then(play) {
                assert!(!refusal.to_string().is_empty());
            }
        });
    });
}

/// Fuzzes an atlas: a scene of all its frames and slices.
pub fn fuzz_atlas(name: &str, bytes: &[u8]) {
    fuzz(name, bytes, |assets| {
        assets.is_atlas(name)?;
        let sheet = assets.atlas(name)?;
        let frames = sheet.frames().chain(sheet.slices());
        Ok(scene_of(frames.map(|(_, frame)| Node::with(Sprite::from_frame(frame)))))
    });
}

/// Fuzzes a map or a world.
pub fn fuzz_map(name: &str, bytes: &[u8]) {
    fuzz(name, bytes, |assets| {
        let mut scene = scene_of([]);
        assets.tile_map(name)?.spawn(&mut scene);
        Ok(scene)
    });
}

/// A skeleton for each of a rig's first animations, as it fades in over the one before.
pub fn skeletons(rig: &Rig) -> Result<Vec<Node>> {
    let mut skeleton = Skeleton::new(rig);
    let mut nodes = vec![Node::with(skeleton.clone())];
    for animation in rig.data().animations.iter().take(4) {
        nodes.push(Node::with(skeleton.play(&*animation.name)?.clone()));
    }
    Ok(nodes)
}

/// A scene of these nodes.
pub fn scene_of(nodes: impl IntoIterator<Item = Node>) -> Scene {
    let mut scene = Scene::new([320.0, 240.0]);
    for node in nodes {
        scene.spawn(node);
    }
    scene
}

fn forbid_files() {
    let rules = Ruleset::default().handle_access(AccessFs::from_all(ABI::V1));
    let status = rules.and_then(Ruleset::create).and_then(|rules| rules.restrict_self());
    let is_enforced = status.is_ok_and(|status| status.ruleset == RulesetStatus::FullyEnforced);
    assert!(is_enforced, "fuzzing needs Linux with Landlock");
}

/// All the work of two frames that needs no GPU.
fn play(mut scene: Scene) -> Result {
    for seconds in [0.016, 0.5] {
        scene.advance(seconds);
        scene.prepare([320, 240])?;
        for node in scene.nodes() {
            let (drawable, size) = (node.drawable(), node.size());
            let corner = -node.anchor() * size;
            let bounds = Rect::new(corner.x, corner.y, size.x, size.y);
            let mut quads = 0;
            drawable.assemble(bounds, &mut |_, given| quads += given.quad_count());
            assert!(quads <= drawable.quad_count(bounds), "{} miscounts", drawable.name());
            drawable.each_part(&mut |_| {});
            drawable.extent(bounds);
        }
    }
    Ok(())
}
