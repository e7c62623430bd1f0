#![no_main]

use twinpipe::prelude::*;
use twinpipe_fuzz::{fuzz, scene_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = if bytes.starts_with(b"{") { "input.json" } else { "input.plist" };
    fuzz(name, bytes, |assets| {
        assets.is_atlas(name)?;
        let sheet = assets.atlas(name)?;
        let frames = sheet.frames().chain(sheet.slices());
        Ok(scene_of(frames.map(|(_, frame)| Node::with(Sprite::from_frame(frame)))))
    });
});
