//! The demos. They use only the engine's public API.

mod bunnymark;
mod cards;
mod gallery;
mod game;
mod horde;
mod mixed;
mod pixel_art;
mod pixel_menu;
mod platformer;
mod scanner;

use twinpipe::{Batching, Context, Error, Game, Key, Result};

/// A demo's update function.
pub type Update = Box<dyn FnMut(&mut Context) -> Result>;

/// A demo's name, what it shows, and the function that sets it up.
#[derive(Clone, Copy)]
pub struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub build: fn() -> Result<(Game, Update)>,
}

impl Entry {
    pub fn named(name: &str) -> Result<Self> {
        let unknown = || Error::unknown("demo", name, DEMOS.iter().map(|demo| demo.name));
        DEMOS.iter().find(|demo| demo.name == name).copied().ok_or_else(unknown)
    }
}

pub const DEMOS: &[Entry] = &[
    Entry {
        name: "game",
        about: "Light an island's five beacons before the night puts you out",
        build: game::build,
    },
    Entry {
        name: "platformer",
        about: "Fox Trot: two Tiled levels with slopes, lifts and beetles, and a saved game",
        build: platformer::build,
    },
    Entry {
        name: "horde",
        about: "Last Lantern: banish 5,000 monsters, among trails, lights and bloom",
        build: horde::build,
    },
    Entry {
        name: "cards",
        about: "Totems, a card game: menus, settings, a deck list, dragging and flips",
        build: cards::build,
    },
    Entry {
        name: "gallery",
        about: "Each drawable on a card: sprites, text, shapes, tiles, particles, a skeleton and meshes",
        build: gallery::drawables,
    },
    Entry {
        name: "effects",
        about: "Each effect on a card: blurs, shadows, blend modes, soft masks and lights",
        build: gallery::effects,
    },
    Entry {
        name: "bunnymark",
        about: "Bunnies, a node each, for as long as the frame rate holds",
        build: bunnymark::build,
    },
    Entry {
        name: "mixed",
        about: "Every group, command and kind of camera in one scene",
        build: mixed::build,
    },
];

/// P switches pipeline and B switches batching, unless they are being typed.
pub fn switch_mode(cx: &mut Context) {
    if cx.ui.is_typing(&cx.scene) {
        return;
    }
    if cx.input.pressed(Key::P) {
        cx.mode.pipeline = cx.mode.pipeline.next();
    }
    if cx.input.pressed(Key::B) {
        cx.mode.batching =
            if cx.mode.batching == Batching::Tuned { Batching::Classic } else { Batching::Tuned };
    }
}

/// Call it after the demo's update, which may have opened a menu.
#[cfg(not(target_family = "wasm"))]
pub fn quit_on_escape(cx: &mut Context) {
    let is_in_menu =
        || cx.scene.nodes().any(|node| node.visible() && node.drawable().is::<twinpipe::Modal>());
    if cx.input.pressed(Key::Escape) && !cx.ui.took_keys() && !is_in_menu() {
        cx.quit();
    }
}
