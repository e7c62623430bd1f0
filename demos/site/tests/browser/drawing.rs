//! The pictures are the desktop's.

use crate::chromium::{Browser, Graphics};

#[test]
fn every_conformance_scene_matches_its_frame_every_way() {
    for graphics in Graphics::BOTH {
        let browser = Browser::start(graphics);
        for (folder, scenes) in [("conformance", 17), ("conformance/effects", 12)] {
            browser.open(&format!("probe.html?probe=conformance&folder={folder}"));
            let expected = format!("{} cases on {}", 4 * scenes, graphics.backend());
            assert_eq!(browser.says("outcome:"), expected);
        }
        browser.assert_quiet();
    }
}

#[test]
fn small_uniforms_samples_in_branches_index_65_535_and_a_deep_file_work() {
    for graphics in Graphics::BOTH {
        let browser = Browser::start(graphics);
        browser.open("probe.html?probe=portable");
        let outcome = browser.says("outcome:");
        let expected = "[[100], [50], [65536], [100]] red; Err(a browser cannot wait for the GPU";
        assert!(outcome.starts_with(expected), "{graphics:?}: {outcome}");
        browser.assert_quiet();
    }
}
