//! Brings a game's files to where it is played: inside the program, or from its page's host.

use std::path::Path;

use super::files::Files;
use crate::{Result, platform};

/// Builds a folder of the package into the program. Write it first in `main`.
///
/// After `embed_folder!("assets")`, every [`Assets::new`](crate::Assets::new) finds
/// `assets/ship.png` with no such file. Under `cargo run` the files themselves are read, so that
/// hot reload follows them.
#[macro_export]
macro_rules! embed_folder {
    ($folder:literal) => {
        $crate::embed_files(env!("CARGO_MANIFEST_DIR"), $crate::include_folder!($folder))
    };
}

#[doc(hidden)]
pub fn embed_files(package: &str, files: &[(&str, &'static [u8])]) {
    let is_under_cargo = std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|own| own == package);
    if !is_under_cargo {
        Files::of_program().embed_everywhere(files);
    }
}

/// Calls `start` once these files are at hand, named as for [`Assets::new`](crate::Assets::new).
///
/// On the desktop they are, and this gives its result. In a browser they are fetched behind a
/// progress bar: this returns at once, and any error is shown on the page.
pub fn preload(
    files: impl IntoIterator<Item: AsRef<Path>>,
    start: impl FnOnce() -> Result + 'static,
) -> Result {
    let program = Files::of_program();
    let located = files.into_iter().map(|file| program.locate(file.as_ref()));
    let wanted = located.filter(|file| !program.is_embedded(file));
    platform::start_after_fetching(wanted.collect(), start)
}
