//! Particle Designer's property lists.

use std::io::Read;

use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};
use twinpipe::Origin;
use twinpipe::drawable::Assembler;
use twinpipe::limits::MAX_LOAD_BYTES;

use super::*;

fn list(keys: Value) -> String {
    let mut all = json!({ "maxParticles": 50, "particleLifespan": 2, "duration": -1 });
    all.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let mut bytes = Vec::new();
    plist::to_writer_xml(&mut bytes, &all).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn load_text(text: String) -> Result<Emitter> {
    Assets::new().embed("dot.png", png(3)).embed("fx.plist", text.into_bytes()).emitter("fx.plist")
}

fn load(keys: Value) -> EmitterSettings {
    load_text(list(keys)).unwrap().settings().clone()
}

fn png(side: u32) -> Vec<u8> {
    Image::from_fn(side, side, |_, _| RED).unwrap().encode_png().unwrap()
}

fn base64(mut bytes: impl Read) -> String {
    let mut all = Vec::new();
    bytes.read_to_end(&mut all).unwrap();
    base64::engine::general_purpose::STANDARD.encode(all)
}

/// A little-endian TIFF file of one pixel, whose fourth channel is of this kind.
fn tiff(pixel: [u8; 4], extra_sample: u16) -> Vec<u8> {
    let tags = [
        (256, 1),
        (257, 1),
        (258, 8),
        (259, 1),
        (262, 2),
        (273, 8),
        (277, 4),
        (278, 1),
        (279, 4),
        (338, extra_sample),
    ];
    let entries = tags.into_iter().flat_map(|(tag, value)| [tag, 3, 1, 0, value, 0]);
    let directory = [tags.len() as u16].into_iter().chain(entries).chain([0, 0]);
    b"II*\0\x0c\0\0\0"
        .iter()
        .copied()
        .chain(pixel)
        .chain(directory.flat_map(u16::to_le_bytes))
        .collect()
}

#[test]
fn a_gravity_file_gives_every_setting() {
    let found = load(json!({
        "angle": 80, "angleVariance": 5, "speed": 100, "speedVariance": "10",
        "gravityx": 1, "gravityy": -2.5, "sourcePositionx": 160, "sourcePositiony": 240,
        "sourcePositionVariancex": -7, "sourcePositionVariancey": 8,
        "radialAcceleration": 3, "radialAccelVariance": 4,
        "tangentialAcceleration": 5, "tangentialAccelVariance": 6, "particleLifespanVariance": 0.5,
        "startParticleSize": 20, "startParticleSizeVariance": 2, "finishParticleSize": -1,
        "rotationStart": 10, "rotationStartVariance": 1, "rotationEnd": 90,
        "startColorRed": 1, "startColorAlpha": 0.5, "startColorVarianceGreen": 0.25,
        "finishColorBlue": 1, "finishColorVarianceAlpha": 0.125,
        "blendFuncSource": 770.0, "blendFuncDestination": 1, "textureFileName": "",
    }));
    let motion = GravityMotion {
        speed: Varied::new(100.0, 10.0),
        gravity: vec2(1.0, -2.5),
        radial_acceleration: Varied::new(3.0, 4.0),
        tangential_acceleration: Varied::new(5.0, 6.0),
    };
    let expected = EmitterSettings {
        blend: Blend::Add,
        capacity: 50,
        rate: 25.0,
        motion: motion.into(),
        lifespan: Varied::new(2.0, 0.5),
        position_variance: vec2(7.0, 8.0),
        angle: Varied::new(80.0, 5.0),
        start_size: Varied::new(20.0, 2.0),
        start_rotation: Varied::new(-10.0, 1.0),
        end_rotation: Some((-90.0).into()),
        start_color: Varied::new(Vec4::new(1.0, 0.0, 0.0, 0.5), Vec4::Y * 0.25),
        end_color: Some(Varied::new(Vec4::Z, Vec4::W * 0.125)),
        ..Default::default()
    };
    assert_eq!(found, expected);
}

#[test]
fn a_radius_file_starts_opposite_its_angle() {
    let keys = json!({ "emitterType": 1, "angle": 90, "maxRadius": 80, "minRadius": 0, "rotatePerSecond": 90 });
    let settings = EmitterSettings { rate: 0.0, burst: 1, ..load(keys) };
    assert_near(positions(&after(settings.clone(), [0.0]))[0], [0.0, -80.0], 1e-3);
    assert_near(positions(&after(settings, [1.0]))[0], [40.0, 0.0], 1e-3);
}

/// Where a file's particle that is born at once has put a unit square after a second.
fn after_a_second(keys: Value) -> Affine2 {
    particles(&after(EmitterSettings { rate: 0.0, burst: 1, ..load(keys) }, [1.0]))[0].0
}

#[test]
fn a_flipped_file_moves_against_its_velocity_and_every_acceleration() {
    let flipped = |mut keys: Value| {
        keys["yCoordFlipped"] = json!(-1);
        after_a_second(keys).translation
    };
    assert_near(flipped(json!({ "angle": 30, "speed": 100 })), [-86.6, -50.0], 0.01);
    assert_near(flipped(json!({ "gravityx": 20, "gravityy": -40 })), [-10.0, 20.0], 0.01);
    // Each of these is applied in strokes, which lag by a 64th.
    let braked = json!({ "angle": 90, "speed": 100, "radialAcceleration": 64 });
    assert_near(flipped(braked), [0.0, -68.5], 0.01);
    let bent = json!({ "angle": 0, "speed": 1000, "tangentialAcceleration": 6.4 });
    assert_near(flipped(bent), [-1000.0, 3.15], 0.02);
    let circling =
        json!({ "emitterType": 1, "maxRadius": 50, "minRadius": -1, "rotatePerSecond": 30 });
    assert_near(flipped(circling), [-43.3, 25.0], 0.01);
}

#[test]
fn the_direction_replaces_the_start_rotation_and_keeps_the_spin() {
    // Half of its life is half of a clockwise spin of 60.
    for (speed, flip, degrees) in [(9, 1, 60.0_f32), (9, -1, 60.0), (-9, 1, 240.0)] {
        let particle = after_a_second(json!({
            "rotationIsDir": true, "rotationStart": 45, "rotationEnd": 105, "angle": 90,
            "speed": speed, "yCoordFlipped": flip, "startParticleSize": 1, "finishParticleSize": 1,
        }));
        assert_near(particle.matrix2.x_axis, Vec2::from_angle(degrees.to_radians()).into(), 1e-4);
    }
}

fn faint_png(level: u8) -> Vec<u8> {
    crate::scene_files::png(2, Color::rgba(level, level, level, 128))
}

/// One white particle with the picture and blend of a file, over a grey of 100.
fn over_grey(file: &Emitter) -> Scene {
    let EmitterSettings { picture, blend, .. } = file.settings().clone();
    let settings = EmitterSettings { picture, blend, prewarm: 1.0, ..single() };
    let mut scene = Scene::new([4.0, 4.0]);
    scene.background = Color::rgb(100, 100, 100);
    scene.spawn(Node::with(Emitter::new(settings).unwrap()));
    scene
}

#[test]
fn a_source_factor_of_src_alpha_applies_the_picture_s_alpha_twice() {
    let folder = crate::scene_files::Folder::new();
    folder.write("faint.png", faint_png(255));
    let inside = base64(&faint_png(255)[..]);
    for (source, destination, level) in [(770, 1, 164), (770, 771, 114), (1, 771, 178), (1, 1, 228)]
    {
        for name in ["faint.png", "gone.png"] {
            let file = list(json!({
                "blendFuncSource": source, "blendFuncDestination": destination,
                "textureFileName": name, "textureImageData": inside,
            }));
            let mut scene =
                over_grey(&folder.assets().emitter(folder.write("fx.plist", file)).unwrap());
            save_scene(&scene, folder.path("saved.json")).unwrap();
            for scene in [&mut scene, &mut load_scene(folder.path("saved.json")).unwrap()] {
                assert_at(&render_all(scene), [1, 1], Color::rgb(level, level, level));
            }
        }
    }
}

#[test]
#[cfg(feature = "hot-reload")]
fn a_picture_whose_alpha_is_applied_twice_follows_its_file() {
    let folder = crate::scene_files::Folder::new();
    folder.write("faint.png", png(2));
    let keys = json!({ "blendFuncSource": 770, "blendFuncDestination": 1, "textureFileName": "faint.png" });
    let mut assets = folder.assets();
    let mut scene = over_grey(&assets.emitter(folder.write("fx.plist", list(keys))).unwrap());
    let file = std::fs::File::options().write(true).open(folder.write("faint.png", faint_png(200)));
    file.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assets.reload_now(&mut scene);
    assert_at(&render_all(&mut scene), [1, 1], Color::rgb(150, 150, 150));
}

#[test]
fn gl_factors_give_the_nearest_blend() {
    let cases = [
        (Blend::Alpha, &[[1, 771], [770, 771], [1, 0], [-5, 9999]][..]),
        (Blend::Add, &[[770, 1], [1, 1], [2, 1], [1, 769], [770, 772]]),
        (Blend::Multiply, &[[774, 771], [774, 0], [0, 768]]),
    ];
    for (blend, pairs) in cases {
        for [source, destination] in pairs {
            let found =
                load(json!({ "blendFuncSource": source, "blendFuncDestination": destination }));
            assert_eq!(found.blend, blend, "{source}, {destination}");
            assert_eq!(found.start_color.mean.w == 1.0, [*source, *destination] == [1, 1]);
        }
    }
}

#[test]
fn a_texture_may_be_embedded_in_any_packing_or_be_a_file() {
    let png = png(5);
    let fast = Compression::fast();
    let side = |keys| load(keys).picture.map(|picture| picture.size().x);
    let wrapped = format!("\r\n\t{}\n", base64(&png[..]).replace('A', "A\n"));
    for data in
        [base64(GzEncoder::new(&png[..], fast)), base64(ZlibEncoder::new(&png[..], fast)), wrapped]
    {
        assert_eq!(
            side(json!({ "textureFileName": "gone.png", "textureImageData": data })),
            Some(5.0)
        );
        assert_eq!(
            side(json!({ "textureFileName": "dot.png", "textureImageData": data })),
            Some(3.0)
        );
    }
    assert_eq!(
        side(json!({ "textureFileName": "D:\\art\\dot.png", "textureImageData": "" })),
        Some(3.0)
    );
}

#[test]
fn a_tiff_may_have_straight_or_premultiplied_alpha() {
    for file in [tiff([200, 100, 0, 128], 2), tiff([100, 50, 0, 128], 1)] {
        let data = base64(GzEncoder::new(&file[..], Compression::fast()));
        let picture = load(json!({ "textureImageData": data })).picture;
        let mut scene = Scene::new([4.0, 4.0]);
        scene.spawn(Node::with(after(EmitterSettings { picture, ..single() }, [1.0])));
        assert_at(&render_all(&mut scene), [1, 1], Color::rgb(100, 50, 0));
    }
}

#[test]
fn numbers_may_be_blank_or_of_the_wrong_type() {
    let clean = list(json!({ "angle": 0.0, "speed": 7 }));
    let sloppy = clean.replace("<real>0</real>", "<real></real>").replace(">7<", "> 7.0 <");
    assert!(sloppy.contains("<real></real>"));
    assert_eq!(load_text(sloppy).unwrap().settings(), load_text(clean).unwrap().settings());
}

#[test]
fn a_broken_file_is_named_with_the_cause() {
    let zeros = std::io::repeat(0).take(MAX_LOAD_BYTES / 16 + 1);
    let cases = [
        (json!({ "maxParticles": "" }), "not an emitter"),
        (json!({ "maxParticles": -1 }), "maxParticles"),
        (json!({ "maxParticles": 1e12 }), "limit of 1048576"),
        (json!({ "particleLifespan": -1 }), "`lifespan` is -1"),
        (json!({ "speed": "fast" }), "at speed: `fast`"),
        (json!({ "angle": 1e300 }), "at angle"),
        (json!({ "emitterType": 2 }), "at emitterType"),
        (json!({ "textureFileName": "gone.png" }), "no file `gone.png`"),
        (json!({ "textureImageData": "???" }), "not base64"),
        (json!({ "textureImageData": "H4sIAAAA" }), "cannot be unpacked"),
        (json!({ "textureImageData": base64(&png(5)[..40]) }), "at textureImageData"),
        (
            json!({ "textureImageData": base64(GzEncoder::new(zeros, Compression::fast())) }),
            "past the limit",
        ),
    ];
    for (keys, cause) in cases {
        let message = load_text(list(keys)).unwrap_err().to_string();
        assert!(
            message.contains("fx.plist") && message.contains(cause),
            "`{message}` lacks `{cause}`"
        );
    }
}

#[test]
#[ignore = "needs the corpus that TWINPIPE_CORPUS names"]
fn real_emitters_match_their_facts() {
    let mut assets = Assets::in_folder(corpus());
    let all: Value = serde_json::from_slice(&assets.read("expected.json").unwrap()).unwrap();
    for (path, facts) in all["particles"].as_object().unwrap() {
        assert!(!assets.is_atlas(path).unwrap());
        let mut emitter = assets.emitter(path).unwrap();
        assert_eq!(emitter.origin(), Some(&Origin::file(assets.locate(path))));
        let settings = emitter.settings().clone();
        let is_radius = matches!(settings.motion, ParticleMotion::Radius(_));
        assert_eq!(if is_radius { "radius" } else { "gravity" }, facts["mode"], "{path}");
        assert_eq!(settings.capacity, facts["max_particles"], "{path}");
        assert_eq!(settings.duration.unwrap_or(-1.0), facts["duration"].as_f64().unwrap() as f32);
        assert_eq!(settings.blend == Blend::Add, facts["blend"][1] == 1, "{path}");
        let texture = settings.picture.as_ref().map(SpriteFrame::texture);
        assert_eq!(json!(texture.map(Texture2D::dimensions)), facts["texture"]["size"], "{path}");
        let file = texture.filter(|it| it.origin().unwrap().item.is_none()).map(Texture2D::name);
        assert_eq!(json!(file), facts["texture"]["file"], "{path}");

        let life = settings.lifespan.mean + settings.lifespan.variance;
        emitter.prewarm(settings.duration.map_or(life, |duration| duration + life / 3.0));
        let extent = emitter.extent(Rect::default());
        let scale = (320.0 / extent.size().max_element()).min(2.0);
        let mut scene = Scene::new([320.0, 320.0]);
        let node = Node::with(emitter).scale([scale, scale]);
        scene.spawn(node.position(160.0 - extent.center() * scale));
        let picture = render_all(&mut scene);
        keep(&picture, &path.replace('/', "-"));
        assert!(count(&picture, |color| color != Color::BLACK) > 1000, "{path}");
    }
}
