#![no_main]

use twinpipe::prelude::*;
use twinpipe_fuzz::{fuzz, scene_of};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz("input.fnt", bytes, |assets| {
        let font = assets.bitmap_font("input.fnt")?;
        let label = BitmapLabel::new(&font, "AB BA\tAAB\n\u{e9}\u{4e2d}?");
        Ok(scene_of([Node::with(label.clone()), Node::with(label.wrap(20.0))]))
    });
});
