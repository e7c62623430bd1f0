//! Whatever is done to a scene, each frame matches that of a freshly built copy, and none but the
//! first rebuilds.
//!
//! `TWINPIPE_SEEDS=300` hunts for longer, and `TWINPIPE_SEEDS=7..8` repeats one seed.
//! `TWINPIPE_PIPELINE` and `TWINPIPE_BATCHING` keep to one mode.

mod dice;
mod editor;
mod effect_edits;
mod motion_edits;
mod node_edits;
mod plain_pick;
mod scene_edits;
mod skeleton_edits;
mod stock;
mod ui_edits;
mod worlds;

use std::ops::Range;

use twinpipe::prelude::*;

use crate::support::*;
use editor::{Editor, VIEW};
use worlds::World;

const FRAMES: usize = 40;

fn seeds(usual: u64) -> Range<u64> {
    let Ok(asked) = std::env::var("TWINPIPE_SEEDS") else { return 0..usual };
    let (first, end) = asked.split_once("..").unwrap_or(("0", &asked));
    first.parse().unwrap()..end.parse().unwrap()
}

fn modes() -> impl Iterator<Item = Mode> {
    let allows = |variable, name| std::env::var(variable).ok().is_none_or(|asked| asked == name);
    Mode::all().filter(move |mode| {
        allows("TWINPIPE_PIPELINE", mode.pipeline.name())
            && allows("TWINPIPE_BATCHING", mode.batching.name())
    })
}

/// A scene with the same properties and none of the history.
fn built_afresh(scene: &Scene) -> Scene {
    let mut copy = Scene::new(scene.size);
    copy.cameras.clone_from(&scene.cameras);
    copy.lighting = scene.lighting;
    copy.instantiate(copy.root(), &scene.prefab(scene.root()).unwrap()).unwrap();
    copy
}

/// One seed's scene, and a classic renderer that draws fresh copies of it.
struct Trial {
    seed: u64,
    editor: Editor,
    judge: Renderer,
}

impl Trial {
    fn new(world: World, seed: u64) -> Self {
        let pipeline = Pipeline::ALL[seed as usize / 2 % Pipeline::ALL.len()];
        let judge = renderer(Mode { pipeline, batching: Batching::Classic });
        Self { seed, editor: Editor::new(world, seed), judge }
    }

    fn with_effects(mut self) -> Self {
        self.editor.has_effects = true;
        self
    }

    fn with_ui(mut self) -> Self {
        self.editor.has_ui = true;
        self
    }

    fn with_motion(mut self) -> Self {
        self.editor.has_motion = true;
        self
    }

    fn with_skeletons(mut self) -> Self {
        self.editor.has_skeletons = true;
        self
    }

    /// Odd seeds also pick between edits, which may bring forward work that a frame would do.
    fn edit(&mut self) {
        let seed = self.seed;
        self.editor.edit(|editor| {
            if seed % 2 == 1 && editor.dice().one_in(3) {
                let pixel = editor.dice().size(0.0, 1.0) * VIEW;
                editor.note("(pick)");
                plain_pick::assert_picks(&editor.scene, pixel, || describe(seed, editor));
                let point = editor.scene.screen_to_world(0, pixel).unwrap();
                motion_edits::assert_overlaps(&editor.scene, point, || describe(seed, editor));
            }
        });
    }

    /// Draws with `renderer`, which keeps its state, and compares with a copy drawn from nothing.
    fn assert_fresh(&mut self, renderer: &mut Renderer) -> Image {
        let context = format!(
            "{} against {}, {}",
            renderer.mode(),
            self.judge.mode(),
            describe(self.seed, &self.editor)
        );
        let scene = &mut self.editor.scene;
        let found = renderer.capture(scene).unwrap_or_else(|error| panic!("{context}{error}"));
        let mut fresh = built_afresh(scene);
        let expected = self.judge.capture(&mut fresh).unwrap();
        if self.editor.has_ui {
            ui_edits::assert_laid_out_alike(scene, &fresh, &context);
        }
        assert_alike(&expected, &found, Mismatch { context: &context, scene, renderer });
        let stats = renderer.stats();
        assert_eq!(stats.draws().len(), stats.draw_calls as usize, "{context}");
        assert!(stats.draws().iter().all(|draw| scene.contains(draw.node)), "{context}");
        found
    }
}

fn describe(seed: u64, editor: &Editor) -> String {
    let last_frames = &editor.log[editor.log.len().saturating_sub(4)..];
    format!("seed {seed} ({:?}), after\n{}\n", editor.stock.variety, last_frames.join("\n"))
}

/// Says whether the fault lies in what a renderer kept, or shows in a first frame too.
struct Mismatch<'a> {
    context: &'a str,
    scene: &'a Scene,
    renderer: &'a Renderer,
}

impl std::fmt::Display for Mismatch<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let first = renderer(self.renderer.mode()).capture(&mut built_afresh(self.scene)).unwrap();
        let apart = first.pixels_apart(&self.renderer.read_offscreen().unwrap(), 3);
        write!(
            f,
            "{}{apart} pixels from a first frame of its own mode; from the judge",
            self.context
        )
    }
}

fn follow_edits(world: World) {
    follow(|seed| Trial::new(world, seed));
}

fn follow(trial: impl Fn(u64) -> Trial) {
    for seed in seeds(6) {
        // Classic keeps little from frame to frame, so half of the seeds are enough for it.
        for mode in modes().filter(|mode| mode.batching == Batching::Tuned || seed % 2 == 0) {
            let mut trial = trial(seed);
            let mut renderer = renderer(mode);
            let mut last = trial.assert_fresh(&mut renderer);
            let mut changed = 0;
            for _ in 0..FRAMES {
                trial.edit();
                let picture = trial.assert_fresh(&mut renderer);
                let rebuild = renderer.stats().rebuild;
                assert_eq!(rebuild, None, "{mode}, {}", describe(seed, &trial.editor));
                changed += usize::from(picture.bytes() != last.bytes());
                last = picture;
            }
            assert!(changed > 0, "no edit of seed {seed} showed");
        }
    }
}

#[test]
fn a_small_scene_follows_its_edits() {
    follow_edits(worlds::room);
}

#[test]
fn a_world_far_larger_than_the_view_follows_its_edits() {
    follow_edits(worlds::plain);
}

#[test]
fn large_families_follow_their_edits() {
    follow_edits(worlds::crowd);
}

#[test]
fn deep_chains_follow_their_edits() {
    follow_edits(worlds::chains);
}

#[test]
fn clipped_lists_follow_their_edits() {
    follow_edits(worlds::lists);
}

#[test]
fn rows_among_units_follow_their_edits() {
    follow_edits(worlds::wood);
}

fn any_world(seed: u64) -> World {
    worlds::ALL[seed as usize % worlds::ALL.len()]
}

#[test]
fn effects_and_lights_follow_their_edits() {
    // Each world meets each variety, given seeds enough.
    follow(|seed| Trial::new(any_world(seed + seed / 6), seed + 300).with_effects());
}

#[test]
fn layouts_widgets_and_rich_text_follow_their_edits() {
    follow(|seed| Trial::new(ui_edits::menus, seed + 500).with_ui());
}

#[test]
fn time_parallax_and_trails_follow_their_edits() {
    follow(|seed| Trial::new(any_world(seed + seed / 6), seed + 600).with_motion());
}

#[test]
fn skeletons_and_riders_follow_their_edits() {
    follow(|seed| Trial::new(any_world(seed + seed / 6), seed + 700).with_skeletons());
}

#[test]
fn a_renderer_may_switch_pipeline_between_any_frames() {
    let modes: Vec<_> = modes().chain([crate::custom_pipeline::NAIVE]).collect();
    let plain = seeds(6).map(|seed| Trial::new(any_world(seed), seed + 100));
    let with_effects = seeds(2).map(|seed| Trial::new(any_world(seed), seed + 400).with_effects());
    for mut trial in plain.chain(with_effects) {
        let mut renderer = renderer(modes[0]);
        for _ in 0..FRAMES {
            trial.edit();
            if trial.editor.dice().one_in(3) {
                renderer.set_mode(trial.editor.dice().one_of(&modes));
            }
            trial.assert_fresh(&mut renderer);
        }
    }
}

#[test]
fn renderers_that_take_turns_on_one_scene_all_stay_right() {
    for seed in seeds(6) {
        let mut trial = Trial::new(any_world(seed), seed + 200);
        let mut renderers = renderers();
        let mut turn = 0;
        for _ in 0..FRAMES {
            if trial.editor.dice().bool() {
                trial.edit();
            }
            if trial.editor.dice().bool() {
                turn = trial.editor.dice().usize(..renderers.len());
            }
            trial.assert_fresh(&mut renderers[turn]);
        }
    }
}
