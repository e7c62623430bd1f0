//! The examples' own drawable and pipeline, beside the engine's.

use twinpipe::drawable::{Assembler, Paint, Primitives, Quad, UserDrawable};
use twinpipe::measure::Comparison;
use twinpipe::prelude::*;

use crate::custom_drawable::Star;
use crate::custom_pipeline::NAIVE;
use crate::support::*;

fn star_at(center: [f32; 2]) -> Node {
    Node::with(Star { tips: 4 }).color(GREEN).position(center)
}

#[test]
fn a_user_s_drawable_is_drawn_every_way_and_follows_its_edits() -> Result {
    let mut scene = Scene::new([64, 64]);
    let star = scene.spawn(star_at([32.0, 32.0]));
    let picture = render_all(&mut scene);
    assert_at(&picture, [32, 50], GREEN);
    assert_at(&picture, [43, 43], Color::BLACK);

    for mut renderer in renderers() {
        let mut scene = scene.clone();
        renderer.capture(&mut scene)?;
        scene.node_mut(star)?.get_mut::<Star>()?.tips = 8;
        assert_at(&renderer.capture(&mut scene)?, [43, 43], GREEN);
    }
    Ok(())
}

#[test]
fn a_user_s_drawable_batches_with_sprites_and_is_culled() -> Result {
    let mut scene = Scene::new([64, 64]);
    for index in 0..1000 {
        let center = [50.0 * index as f32, 32.0];
        scene.spawn(Node::sprite(Texture2D::white()).position(center));
        scene.spawn(star_at(center));
    }
    for mut renderer in renderers() {
        renderer.capture(&mut scene)?;
        let stats = renderer.stats();
        let mode = renderer.mode();
        assert_eq!(stats.draw_calls, 1, "{mode}");
        assert!(
            mode.batching == Batching::Classic || stats.quads < 1000,
            "{mode}: {}",
            stats.quads
        );
    }
    Ok(())
}

#[test]
fn a_user_s_drawable_is_picked_where_it_says() {
    let mut scene = Scene::new([64, 64]);
    let star = scene.spawn(star_at([32.0, 32.0]));
    assert_eq!(scene.pick([32.0, 14.0]), Some(star));
    assert_eq!(scene.pick([43.0, 21.0]), None);
}

#[test]
fn a_user_s_drawable_is_named_in_errors_and_never_dropped_from_a_file() -> Result {
    let mut scene = Scene::new([64, 64]);
    let star = scene.spawn(star_at([0.0, 0.0]).name("sun"));
    let wrong = scene.node(star)?.get::<Label>().unwrap_err();
    assert_eq!(wrong.to_string(), "`sun` draws a star, not a label");

    let folder = tempfile::tempdir()?;
    let file = folder.path().join("sky.json");
    let refusal = save_scene(&scene, &file).unwrap_err().to_string();
    assert!(refusal.contains("cannot hold a star") && !file.exists(), "{refusal}");
    Ok(())
}

#[derive(Clone, Debug)]
struct Screen {
    shows: Texture2D,
    is_broken: bool,
}

impl UserDrawable for Screen {
    const NAME: &'static str = "a screen";
}

impl Assembler for Screen {
    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        emit(
            Paint::new(&self.shows, Blend::Alpha),
            Primitives::Quads(&[Quad::new(bounds, Rect::UNIT)]),
        );
    }

    fn check(&self, _: Rect) -> Result<(), SceneError> {
        let broken = SceneError::Invalid { what: "screen", why: "it is broken".into() };
        if self.is_broken { Err(broken) } else { Ok(()) }
    }
}

#[test]
fn a_user_s_drawable_is_checked_without_asking() -> Result {
    let target = Texture2D::render_target(8, 8)?;
    let mut scene = Scene::new([8, 8]);
    let screen =
        scene.spawn(Node::with(Screen { shows: target.clone(), is_broken: true }).name("tv"));
    let refusal = scene.prepare([8, 8]).unwrap_err();
    assert_eq!(refusal.to_string(), "`tv` cannot be drawn: bad screen: it is broken");

    scene.node_mut(screen)?.get_mut::<Screen>()?.is_broken = false;
    scene.prepare([8, 8])?;
    scene.cameras.push(Camera { target: Some(target), ..Camera::default() });
    assert!(matches!(scene.prepare([8, 8]), Err(SceneError::TextureFeedback { .. })));
    Ok(())
}

#[test]
fn a_user_s_pipeline_draws_the_conformance_scenes() -> Result {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance");
    let mut assets = Assets::in_folder(folder);
    let cases: serde_json::Map<_, _> = serde_json::from_str(&assets.read_text("expected.json")?)?;
    assert!(!cases.is_empty());
    for name in cases.keys() {
        let mut scene = assets.scene(format!("{name}.json"))?;
        let expected = renderer(Mode { batching: Batching::Classic, ..Mode::default() })
            .capture(&mut scene)?;
        assert_alike(&expected, &renderer(NAIVE).capture(&mut scene)?, name);
    }
    Ok(())
}

#[test]
fn a_user_s_pipeline_is_measured_beside_the_others() -> Result {
    let mut scene = Scene::new([32, 32]);
    for index in 0..5 {
        scene.spawn(block(RED, [6.0 * index as f32, 8.0], [4.0, 4.0]));
    }
    let mut comparison = Comparison::new(&device()).frames(2).beside(NAIVE);
    let measurement = comparison.add("row", &scene, |_| Ok(()))?;
    assert!(measurement.pictures_agree());
    assert_eq!(measurement.rows.len(), Mode::all().count() + 1);
    let last = measurement.rows.last().unwrap();
    assert_eq!((last.name().as_str(), last.draw_calls), ("naive classic", 5));
    assert_eq!(NAIVE.pipeline.next(), Pipeline::default());
    Ok(())
}
