//! Draws a folder's scenes every way, on the desktop or in a browser, and says what is wrong.

use std::collections::BTreeMap;

use twinpipe::Explanation;
use twinpipe::prelude::*;

/// Levels out of 255, and the pixels allowed beyond them: rasterisers disagree on slanted edges.
const AGAINST_ORIGINAL: (u8, usize) = (8, 150);
const AGAINST_EACH_OTHER: (u8, usize) = (4, 30);

type Counts = BTreeMap<String, Option<u32>>;

/// One scene, drawn one way.
pub struct Case {
    pub name: String,
    pub picture: Image,
    pub faults: Vec<String>,
}

pub async fn check(device: &Device, mut assets: Assets) -> Result<Vec<Case>> {
    let scenes: BTreeMap<String, Counts> =
        serde_json::from_str(&assets.read_text("expected.json")?)?;
    let mut cases = Vec::new();
    for (name, counts) in scenes {
        let mut scene = assets.scene(format!("{name}.json"))?;
        let original = assets.image(format!("frames/{name}.png"))?;
        let own = counts.get("pixels_off").copied().flatten();
        let allowed = own.map_or(AGAINST_ORIGINAL.1, |pixels| pixels as usize);
        let mut first = None;
        for mode in Mode::all() {
            let mut renderer = Renderer::new(device, mode);
            renderer.inspect.breaks = true;
            let picture = renderer.capture_async(&mut scene).await?;
            let first = first.get_or_insert_with(|| picture.clone());
            let faults = [
                difference(&picture, &original, (AGAINST_ORIGINAL.0, allowed)),
                difference(&picture, first, AGAINST_EACH_OTHER),
                wrong_count(&renderer, &counts),
                unexplained_draws(&renderer, &scene),
            ];
            let faults = faults.into_iter().flatten().collect();
            cases.push(Case { name: format!("{name} {mode}"), picture, faults });
        }
    }
    Ok(cases)
}

fn difference(picture: &Image, other: &Image, (levels, allowed): (u8, usize)) -> Option<String> {
    let apart = picture.pixels_apart(other, levels);
    (apart > allowed).then(|| format!("{apart} pixels differ by more than {levels} levels"))
}

fn wrong_count(renderer: &Renderer, counts: &Counts) -> Option<String> {
    let draws = renderer.stats().draw_calls;
    let Mode { pipeline, batching } = renderer.mode();
    let holds = match batching {
        Batching::Tuned => (1..=counts["tuned_at_most"].unwrap()).contains(&draws),
        Batching::Classic => counts[&format!("classic_{pipeline}")].is_none_or(|n| n == draws),
    };
    (!holds).then(|| format!("{draws} draw calls against {counts:?}"))
}

fn unexplained_draws(renderer: &Renderer, scene: &Scene) -> Option<String> {
    let explanation = Explanation::of(scene, renderer.mode(), renderer.stats());
    let explained: usize = explanation.causes.iter().map(|cause| cause.draws).sum();
    let is_whole = explained + 1 == renderer.stats().draw_calls as usize;
    (!is_whole).then(|| "not every draw but the first has a reason".into())
}
