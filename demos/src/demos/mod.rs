//! The demos. They use only the engine's public API.

mod bunnymark;
mod gallery;
mod game;
mod mixed;
mod scanner;

use twinpipe::{Context, Game, Result};

/// A demo's update function.
pub type Update = Box<dyn FnMut(&mut Context) -> Result>;

/// A demo's name, and the function that sets it up.
#[derive(Clone, Copy)]
pub struct Entry {
    pub name: &'static str,
    pub build: fn() -> Result<(Game, Update)>,
}

pub const DEMOS: &[Entry] = &[
    Entry { name: "game", build: game::build },
    Entry { name: "gallery", build: gallery::drawables },
    Entry { name: "effects", build: gallery::effects },
    Entry { name: "bunnymark", build: bunnymark::build },
    Entry { name: "mixed", build: mixed::build },
];
