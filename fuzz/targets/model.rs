#![no_main]

use twinpipe::prelude::*;
use twinpipe_fuzz::{fuzz, scene_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz("input.gltf", bytes, |assets| Ok(scene_of([Node::with(assets.model("input.gltf")?)])));
});
