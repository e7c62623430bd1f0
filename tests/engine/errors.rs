//! `?` takes any error, and every error keeps its source.

use std::io::ErrorKind;
use std::num::ParseIntError;

use twinpipe::GraphicsError;
use twinpipe::prelude::*;

use crate::support::*;

#[derive(Debug, PartialEq)]
struct OutOfMana(u32);

impl std::fmt::Display for OutOfMana {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} mana short", self.0)
    }
}

impl std::error::Error for OutOfMana {}

fn failure_of(update: impl FnMut(&mut Context) -> Result) -> Error {
    Game::new(Scene::new([8, 8])).start(update).unwrap().step().unwrap_err()
}

#[test]
fn an_update_passes_on_any_error_whole() {
    let io = failure_of(|_| Ok(std::fs::read("no such folder/file").map(drop)?));
    assert_eq!(io.find::<std::io::Error>().unwrap().kind(), ErrorKind::NotFound);

    let parse = failure_of(|_| Ok("ten".parse::<u32>().map(drop)?));
    assert!(parse.find::<ParseIntError>().is_some());

    let own = failure_of(|_| Err(OutOfMana(3))?);
    assert_eq!(own.find(), Some(&OutOfMana(3)));
    assert_eq!(own.to_string(), "3 mana short");

    let message = failure_of(|cx| Ok(cx.scene.find("boss").map(drop).ok_or("no boss")?));
    assert!(matches!(&message, Error::Game(cause) if cause.to_string() == "no boss"));
}

#[test]
fn the_engine_s_own_errors_keep_their_variants() {
    let root = failure_of(|cx| Ok(cx.scene.remove(cx.scene.root())?));
    assert!(matches!(root, Error::Scene(SceneError::Root)));

    let empty = || Image::new(0, 0, Vec::new()).unwrap_err();
    for error in [Error::from(empty()), Error::from(SceneError::from(empty()))] {
        assert!(matches!(error, Error::Graphics(GraphicsError::ImageSize { .. })));
    }
    let boxed: Box<dyn std::error::Error + Send + Sync> = Error::file("a.png", "broken").into();
    assert!(matches!(Error::from(boxed), Error::File(_)));
}

#[test]
fn a_callback_s_error_reaches_the_loop_whole() {
    let error = failure_of(|cx| {
        let spell = Action::try_call(|_, _| Err::<(), _>(OutOfMana(7).into()));
        Ok(cx.scene.run(cx.scene.root(), spell).map(drop)?)
    });
    assert_eq!(error.find(), Some(&OutOfMana(7)));
}

#[test]
fn a_prefab_whose_action_cannot_start_adds_nothing() {
    let actions = twinpipe::InitialActions(vec![Action::delay(f32::NAN)]);
    let prefab = Prefab::new(Node::new().name("bomb").attach(actions));
    let mut scene = Scene::new([8, 8]);
    let error = scene.instantiate(scene.root(), &prefab).unwrap_err();
    let SceneError::Unrunnable { node, source } = error else { panic!("{error}") };
    assert!(node == "bomb" && matches!(*source, SceneError::Invalid { .. }));
    assert_eq!(scene.node_count(), 0);
}

#[test]
fn a_missing_file_is_not_found_however_deep_it_is_named() {
    let mut assets = Assets::new();
    let sprite = r#"{ "version": 1, "root": { "sprite": { "texture": "gone.png" } } }"#;
    let buffer =
        r#"{ "asset": { "version": "2.0" }, "buffers": [{ "uri": "gone", "byteLength": 1 }] }"#;
    let font = "common lineHeight=8\npage id=0 file=gone.png\nchar id=65 x=0 y=0 width=1 height=1 xadvance=1";
    assets.embed("prefab.json", sprite.as_bytes()).embed("model.gltf", buffer.as_bytes());
    assets.embed("font.fnt", font.as_bytes());
    assets.embed("atlas.json", r#"{ "frames": [], "meta": { "image": "gone.png" } }"#.as_bytes());
    for error in [
        assets.texture("gone.png").unwrap_err(),
        assets.prefab("prefab.json").unwrap_err(),
        assets.model("model.gltf").unwrap_err(),
        assets.bitmap_font("font.fnt").unwrap_err(),
        assets.atlas("atlas.json").unwrap_err(),
        write_atomically("no such folder/file", "").unwrap_err(),
    ] {
        let kind = error.find::<std::io::Error>().map(std::io::Error::kind);
        assert_eq!(kind, Some(ErrorKind::NotFound), "{error}");
    }
}

#[test]
fn a_parser_s_error_is_a_source_and_its_line_is_told_once() {
    let mut assets = Assets::new();
    assets
        .embed("cut.json", "{\n\"frames\": ".as_bytes())
        .embed("cut.plist", "<plist><dict>".as_bytes());
    for error in [
        assets.scene("cut.json").unwrap_err(),
        assets.atlas("cut.json").unwrap_err(),
        assets.model("cut.json").unwrap_err(),
        assets.tile_map("cut.json").unwrap_err(),
    ] {
        assert!(error.find().is_some_and(serde_json::Error::is_eof), "{error}");
        assert_eq!(error.to_string().matches("line 2").count(), 1, "{error}");
    }
    assert!(assets.emitter("cut.plist").unwrap_err().find::<plist::Error>().is_some());

    let sprite = r#"{ "version": 1, "root": { "sprite": { "texture": "data:;base64,?" } } }"#;
    let error = assets.embed("uri.json", sprite.as_bytes()).prefab("uri.json").unwrap_err();
    assert!(error.find::<base64::DecodeError>().is_some(), "{error}");
}

#[test]
fn running_out_of_gpu_memory_says_so_and_the_next_frame_starts_afresh() {
    let mut renderer = Renderer::headless().unwrap();
    let mut scene = Scene::new([4.0, 4.0]);
    scene.spawn(block(RED, [2.0; 2], [4.0; 2]));
    let device = renderer.device().clone();
    let target = twinpipe::Offscreen::new(&device, [4, 4]).unwrap();
    let limits = device.wgpu().limits();
    let side = limits.max_texture_dimension_2d;
    let _terabyte = device.wgpu().create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: side,
            height: side,
            depth_or_array_layers: limits.max_texture_array_layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let message = renderer.render(&mut scene, target.target()).unwrap_err().to_string();
    assert!(message.contains("out of memory") && !message.contains("host"), "{message}");
    assert_at(&renderer.capture(&mut scene).unwrap(), [2, 2], RED);
}
