#![no_main]

use twinpipe_fuzz::{fuzz, scene_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz("input.tmx", bytes, |assets| {
        let mut scene = scene_of([]);
        assets.tile_map("input.tmx")?.spawn(&mut scene);
        Ok(scene)
    });
});
