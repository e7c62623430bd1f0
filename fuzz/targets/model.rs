#![no_main]

use twinpipe::prelude::*;
use twinpipe_fuzz::{fuzz, scene_of, skeletons};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz("input.gltf", bytes, |assets| {
        let still = Node::with(assets.model("input.gltf")?);
        Ok(scene_of(skeletons(&assets.rig("input.gltf")?)?.into_iter().chain([still])))
    });
});
