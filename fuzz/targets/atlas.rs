#![no_main]

use twinpipe_fuzz::fuzz_atlas;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzz_atlas(if bytes.starts_with(b"{") { "input.json" } else { "input.plist" }, bytes);
});
