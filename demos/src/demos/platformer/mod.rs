//! Fox Trot: run and jump through two Tiled levels. `rules.rs` is the game, and the rest is what it
//! looks and sounds like.

mod backdrop;
mod controls;
mod level;
mod rules;
mod stock;
#[cfg(test)]
mod tests;

use twinpipe::prelude::*;

use super::Update;
use rules::FoxTrot;

/// What the player sees, in pixels of the art.
const VIEW: Vec2 = vec2(320.0, 180.0);

pub fn build() -> Result<(Game, Update)> {
    let (game, mut fox_trot) = set_up(SavedGame::open("twinpipe-fox-trot")?)?;
    Ok((game, Box::new(move |cx| fox_trot.update(cx))))
}

fn set_up(save: SavedGame) -> Result<(Game, FoxTrot)> {
    embed_folder!("assets/platformer");
    let mut assets = Assets::new();
    let (scene, fox_trot) = FoxTrot::new(stock::Stock::load(&mut assets)?, save)?;
    let game = Game::new(scene).assets(assets).window_size(VIEW * 4.0).fixed_step(1.0 / 60.0);
    Ok((game, fox_trot))
}
