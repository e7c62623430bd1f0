//! The demos: as the `twinpipe` command on the desktop, and as a page in a browser.

#[cfg(not(target_family = "wasm"))]
mod commands;
mod demos;
#[cfg(target_family = "wasm")]
mod page;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    commands::run()
}

#[cfg(target_family = "wasm")]
fn main() {
    page::open();
}
