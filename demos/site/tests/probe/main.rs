//! The program that the browser tests drive. `?probe=` picks what it does, and it logs what they
//! cannot see.

#[cfg(target_family = "wasm")]
mod arena;
#[cfg(target_family = "wasm")]
mod drawing;
#[cfg(target_family = "wasm")]
mod loading;
#[cfg(target_family = "wasm")]
mod typing;

#[cfg(target_family = "wasm")]
fn main() -> twinpipe::Result {
    match &*twinpipe_web::query("probe").unwrap_or_default() {
        "arena" => arena::play(),
        "conformance" => drawing::run(drawing::conformance),
        "portable" => drawing::run(drawing::portable),
        "plain" => loading::show("art/red dot#1.png"),
        "missing" => loading::show("art/<b>gone.png"),
        "formats" => loading::formats(),
        "texts" => loading::texts(),
        "embedded" => loading::embedded(),
        "preloaded" => loading::preloaded(),
        "background" => loading::in_background(),
        "typing" => typing::play(),
        other => panic!("there is no probe called {other}"),
    }
}

#[cfg(not(target_family = "wasm"))]
fn main() {
    eprintln!("this runs only in a browser");
}
