#![no_main]

use twinpipe_fuzz::fuzz;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz("input.json", bytes, |assets| assets.scene("input.json"));
});
