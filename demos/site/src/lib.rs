//! Builds twinpipe's demos for the web, and serves them.

#![cfg(not(target_family = "wasm"))]

mod build;
mod server;

pub use build::{bind, compile, target_folder, write_site};
pub use server::Server;

/// `Result` with any error.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
