#![no_main]

use twinpipe_fuzz::fuzz_map;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz_map("input.world", bytes);
});
