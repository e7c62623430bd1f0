//! Where files are, and what runs beside the game: a disk and threads, or a host and turns.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod writing;

#[cfg(target_family = "wasm")]
use browser as system;
#[cfg(not(target_family = "wasm"))]
use desktop as system;
pub use system::{
    absolute, fetch, give_way, is_file, program_folder, read, spawn, start_after_fetching, write,
};
