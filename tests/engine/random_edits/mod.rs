//! Whatever is done to a scene, each frame matches that of a freshly built copy.

mod editor;

use twinpipe::prelude::*;

use crate::support::*;
use editor::Editor;

/// `TWINPIPE_SEEDS` asks for a longer hunt.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("TWINPIPE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

/// A scene with the same properties and none of the history.
fn built_afresh(scene: &Scene) -> Scene {
    let mut copy = Scene::new(scene.size);
    copy.cameras.clone_from(&scene.cameras);
    copy.instantiate(copy.root(), &scene.prefab(scene.root()).unwrap()).unwrap();
    copy
}

/// Draws with `renderer`, which keeps its state, and compares with a copy drawn from nothing.
fn assert_fresh(scene: &mut Scene, renderer: &mut Renderer, judge: &mut Renderer, context: String) {
    let found = renderer.capture(scene).unwrap();
    let expected = judge.capture(&mut built_afresh(scene)).unwrap();
    assert_alike(
        &expected,
        &found,
        format!("{context}, {} against {}", renderer.mode(), judge.mode()),
    );
    assert_eq!(renderer.stats().draws().len(), renderer.stats().draw_calls as usize);
    assert!(renderer.stats().draws().iter().all(|draw| scene.contains(draw.node)), "{context}");
}

fn judge(seed: u64) -> Renderer {
    renderer(Mode::all().cycle().nth(seed as usize).unwrap())
}

#[test]
fn edited_scenes_match_fresh_copies() {
    for (seed, mode) in seeds(8).flat_map(|seed| Mode::all().map(move |mode| (seed, mode))) {
        let (mut editor, mut renderer, mut judge) =
            (Editor::new(seed), renderer(mode), judge(seed));
        let mut patched = 0;
        for frame in 0..40 {
            let edits = editor.edit();
            assert_fresh(
                &mut editor.scene,
                &mut renderer,
                &mut judge,
                format!("seed {seed}, frame {frame}, {edits:?}"),
            );
            patched += u32::from(renderer.stats().rebuild.is_none());
        }
        assert!(patched >= 5, "seed {seed} tried the patching of {mode} in only {patched} frames");
    }
}

#[test]
fn a_renderer_may_switch_pipeline_between_any_frames() {
    for seed in seeds(3) {
        let (mut editor, mut renderer, mut judge) =
            (Editor::new(seed + 100), judge(seed + 1), judge(seed));
        for frame in 0..30 {
            editor.edit();
            if editor.random.u8(..3) == 0 {
                renderer.set_mode(editor.random.choice(Mode::all().collect::<Vec<_>>()).unwrap());
            }
            assert_fresh(
                &mut editor.scene,
                &mut renderer,
                &mut judge,
                format!("seed {seed}, frame {frame}"),
            );
        }
    }
}

#[test]
fn renderers_that_take_turns_on_one_scene_all_stay_right() {
    for seed in seeds(3) {
        let (mut editor, mut renderers, mut judge) =
            (Editor::new(seed + 200), renderers(), judge(seed));
        let mut turn = 0;
        for frame in 0..40 {
            if editor.random.bool() {
                editor.edit();
            }
            turn = if editor.random.bool() { turn } else { editor.random.usize(..renderers.len()) };
            assert_fresh(
                &mut editor.scene,
                &mut renderers[turn],
                &mut judge,
                format!("seed {seed}, frame {frame}"),
            );
        }
    }
}
