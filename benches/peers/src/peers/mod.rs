//! The other engines. Each runs in a process of its own, which can be stopped if it hangs.

// What only a peer's own process uses is left over when the peers are not built.
#![cfg_attr(not(feature = "peers"), expect(dead_code))]

#[cfg(feature = "peers")]
mod bevy_app;
#[cfg(feature = "peers")]
mod bevy_games;
#[cfg(feature = "peers")]
mod bevy_horde;
#[cfg(feature = "peers")]
mod bevy_rigs;
#[cfg(feature = "peers")]
mod gl_draws;
#[cfg(feature = "peers")]
mod macroquad_game;
mod process;
#[cfg(feature = "peers")]
mod thread_clocks;

use anyhow::Result;
use twinpipe::Image;
use twinpipe_benches::plan::VIEW;

pub use process::Process;

/// The size of every picture.
const PIXELS: [u32; 2] = [VIEW.x as u32, VIEW.y as u32];

/// Another engine, or one of its ways of drawing sprites.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Peer {
    BevySprite,
    BevySpriteCulled,
    BevySpriteMesh,
    /// The only one that gives wall time.
    BevyThreads,
    Macroquad,
}

impl Peer {
    pub const ALL: [Self; 5] = [
        Self::BevySprite,
        Self::BevySpriteCulled,
        Self::BevySpriteMesh,
        Self::BevyThreads,
        Self::Macroquad,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::BevySprite => "Bevy Sprite",
            Self::BevySpriteCulled => "Bevy Sprite, culled",
            Self::BevySpriteMesh => "Bevy SpriteMesh",
            Self::BevyThreads => "Bevy Sprite on its threads, wall time",
            Self::Macroquad => "macroquad",
        }
    }

    /// Whether it is built, and a workload is written for it.
    pub fn has(self, workload: &str) -> bool {
        let is_simple = matches!(
            workload,
            "bunnies" | "tree" | "still" | "sparse" | "churn" | "interleaved" | "ysort"
        );
        let is_written = match self {
            Self::BevySprite | Self::BevyThreads => {
                is_simple || matches!(workload, "horde" | "rigs")
            }
            Self::BevySpriteCulled => workload == "horde",
            Self::BevySpriteMesh => is_simple,
            Self::Macroquad => matches!(workload, "bunnies" | "interleaved"),
        };
        cfg!(feature = "peers") && is_written
    }

    /// Draws a workload at the requests of the [`Process`] that started this one.
    #[cfg(feature = "peers")]
    pub fn serve(self, workload: &'static str, nodes: usize) -> Result<()> {
        use bevy::prelude::{Sprite, SpriteMesh};
        use bevy_app::{Bevy, Settings};

        anyhow::ensure!(self.has(workload), "`{workload}` is not written for {}", self.name());
        let has_threads = self == Self::BevyThreads;
        let culls =
            self == Self::BevySpriteCulled || has_threads && Self::BevySpriteCulled.has(workload);
        let settings = Settings { culls, has_threads };
        match self {
            Self::BevySprite | Self::BevySpriteCulled | Self::BevyThreads => {
                process::serve(Bevy::new::<Sprite>(workload, nodes, settings)?)
            }
            Self::BevySpriteMesh => {
                process::serve(Bevy::new::<SpriteMesh>(workload, nodes, settings)?)
            }
            Self::Macroquad => macroquad_game::serve(workload, nodes),
        }
    }
}

/// A peer with a workload loaded.
trait Game {
    /// Updates, draws and waits for the GPU. Returns its time up to the wait.
    fn frame(&mut self) -> Result<std::time::Duration>;

    /// The last frame: [`PIXELS`] of RGBA, the top row first.
    fn picture(&mut self) -> Result<Vec<u8>>;
}

/// The textures that a workload's sprites take in turn.
fn pictures(workload: &str) -> impl Iterator<Item = Image> {
    let count = if matches!(workload, "interleaved" | "ysort") { 8 } else { 1 };
    (0..count).map(twinpipe_benches::plan::picture)
}
