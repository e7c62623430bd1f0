//! What twinpipe needs of a browser. It knows no nodes and no graphics, and is empty elsewhere.

#![cfg(target_family = "wasm")]

mod canvas;
mod console;
mod download;
mod error;
pub mod files;
mod keyboard;
mod page;
mod stage;
pub mod storage;
mod task;

pub use canvas::{GameCanvas, new_canvas};
pub use console::{connect_console, hush_exception, note_printed_error, report_failure};
pub use download::download_text;
pub use error::BrowserError;
pub use keyboard::{Keyboard, Typed, copy_text};
pub use page::{document, has_fullscreen, is_apple, query, was_just_used};
pub use stage::{show_message, show_progress};
pub use task::{later, next_task, rest};
pub use wasm_bindgen_futures::spawn_local as spawn;
