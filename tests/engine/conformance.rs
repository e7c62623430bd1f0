//! Scenes whose pictures and classic draw calls are known from the original engine, and scenes
//! of effects whose pictures are known from a browser.

#[path = "../conformance/check.rs"]
mod check;

use std::path::Path;

use twinpipe::prelude::*;

use crate::support::*;

#[test]
fn every_scene_matches_the_original_every_way() -> Result {
    assert_conforms("tests/conformance", 17)
}

#[test]
fn every_scene_of_effects_matches_the_browser_every_way() -> Result {
    assert_conforms("tests/conformance/effects", 12)
}

fn assert_conforms(folder: &str, scenes: usize) -> Result {
    let assets = Assets::in_folder(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
    let cases = pollster::block_on(check::check(&device(), assets))?;
    assert_eq!(cases.len(), scenes * Mode::all().count());
    for check::Case { name, picture, faults } in cases {
        assert!(faults.is_empty(), "{name}: {faults:?}; see {:?}", keep(&picture, &name));
    }
    Ok(())
}
