#![no_main]

use twinpipe_fuzz::{fuzz, scene_of, skeletons};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz("input.json", bytes, |assets| Ok(scene_of(skeletons(&assets.rig("input.json")?)?)));
});
