//! Scenes whose pictures and classic draw calls are known from the original engine, and scenes
//! of effects whose pictures are known from a browser.

use std::collections::BTreeMap;
use std::path::Path;

use twinpipe::Explanation;
use twinpipe::prelude::*;

use crate::support::*;

/// Levels out of 255, and the pixels allowed beyond them: rasterisers disagree on slanted edges.
const AGAINST_ORIGINAL: (u8, usize) = (8, 150);
const AGAINST_EACH_OTHER: (u8, usize) = (4, 30);

#[test]
fn every_scene_matches_the_original_every_way() -> Result {
    assert_conforms("tests/conformance", 17)
}

#[test]
fn every_scene_of_effects_matches_the_browser_every_way() -> Result {
    assert_conforms("tests/conformance/effects", 12)
}

fn assert_conforms(folder: &str, scenes: usize) -> Result {
    let mut assets = Assets::in_folder(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let cases: BTreeMap<String, BTreeMap<String, Option<u32>>> =
        serde_json::from_str(&assets.read_text("expected.json")?).unwrap();
    assert_eq!(cases.len(), scenes);
    for (name, counts) in cases {
        let mut scene = assets.scene(format!("{name}.json"))?;
        let original = assets.image(format!("frames/{name}.png"))?;
        let allowed = counts
            .get("pixels_off")
            .copied()
            .flatten()
            .map_or(AGAINST_ORIGINAL.1, |pixels| pixels as usize);
        let mut first = None;
        for mut renderer in renderers() {
            let picture = renderer.capture(&mut scene)?;
            let mode = renderer.mode();
            for (other, (levels, allowed)) in [
                (&original, (AGAINST_ORIGINAL.0, allowed)),
                (first.get_or_insert_with(|| picture.clone()), AGAINST_EACH_OTHER),
            ] {
                let apart = picture.pixels_apart(other, levels);
                assert!(
                    apart <= allowed,
                    "{name}, {mode}: {apart} pixels differ; see {:?}",
                    keep(&picture, &name)
                );
            }
            let draws = renderer.stats().draw_calls;
            let holds = match mode.batching {
                Batching::Tuned => (1..=counts["tuned_at_most"].unwrap()).contains(&draws),
                Batching::Classic => {
                    counts[&format!("classic_{}", mode.pipeline)].is_none_or(|count| count == draws)
                }
            };
            assert!(holds, "{name}, {mode}: {draws} draw calls against {counts:?}");
            let explanation = Explanation::of(&scene, mode, renderer.stats());
            let explained: usize = explanation.causes.iter().map(|cause| cause.draws).sum();
            assert_eq!(
                explained + 1,
                draws as usize,
                "{name}, {mode}: every draw but the first has a reason"
            );
        }
    }
    Ok(())
}
