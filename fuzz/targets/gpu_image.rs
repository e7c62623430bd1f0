#![no_main]

use twinpipe::prelude::*;
use twinpipe_fuzz::{fuzz, scene_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz("input.pvr", bytes, |assets| Ok(scene_of([Node::sprite(&assets.texture("input.pvr")?)])));
});
