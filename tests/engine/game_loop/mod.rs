//! The game loop: stepped headless, and in a real window.

mod clock;
mod drawing;
mod input;
#[cfg(feature = "text")]
mod overlay;
#[cfg(feature = "physics")]
mod physics;
mod smoothing;
#[cfg(feature = "audio-offline")]
mod sound;
#[cfg(all(feature = "window", target_os = "linux"))]
mod swap_chain;
mod transitions;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
#[cfg(all(feature = "window", target_os = "linux"))]
mod xvfb;

use twinpipe::Input;
use twinpipe::prelude::*;

use crate::support::*;

/// A red square in the middle of a blue scene.
fn arena() -> (Scene, NodeId) {
    let mut scene = Scene::new([200.0, 100.0]);
    scene.background = BLUE;
    let square = scene.spawn(block(RED, [100.0, 50.0], [20.0, 20.0]).name("square"));
    (scene, square)
}

fn idle(_: &mut Context) -> Result {
    Ok(())
}

/// Keeps what each update and each frame saw.
#[derive(Default)]
struct Witness {
    updates: Vec<(f32, Input)>,
    frames: Vec<(f32, Input)>,
}

impl Witness {
    fn watch(game: impl FnOnce(Game) -> Game) -> GameLoop<Self> {
        game(Game::new(arena().0)).start(Self::default()).unwrap()
    }

    /// The updates whose input passes a test.
    fn when(&self, test: impl Fn(&Input) -> bool) -> Vec<usize> {
        (0..self.updates.len()).filter(|index| test(&self.updates[*index].1)).collect()
    }
}

impl Logic for Witness {
    fn update(&mut self, cx: &mut Context) -> Result {
        self.updates.push((cx.delta, cx.input.clone()));
        Ok(())
    }

    fn before_draw(&mut self, cx: &mut Context) -> Result {
        self.frames.push((cx.delta, cx.input.clone()));
        Ok(())
    }
}
