//! The game's files.

use twinpipe::prelude::*;

use crate::demos::pixel_art::Art;

pub struct Stock {
    pub art: Art,
    /// In the order that they are played in.
    pub maps: [TileMap; 2],
    pub idle: Clip,
    pub run: Clip,
    pub rise: Clip,
    pub fall: Clip,
    pub coin_picture: SpriteFrame,
    pub tune: Sound,
    pub jump: Sound,
    pub coin: Sound,
    pub spring: Sound,
    pub stomp: Sound,
    pub hurt: Sound,
    pub goal: Sound,
}

impl Stock {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let path = |name: &str| format!("assets/platformer/{name}");
        let fox =
            SpriteFrame::grid(&assets.texture_with(path("fox.png"), Sampling::NEAREST)?, 8, 1);
        let things = assets.texture_with(path("things.png"), Sampling::NEAREST)?;
        let mut map = |name| assets.tile_map_with(path(name), Filter::Nearest);
        let maps = [map("meadow.tmx")?, map("peaks.tmx")?];
        let mut sound = |name| assets.sound(path(name));
        Ok(Self {
            art: Art::new()?,
            maps,
            idle: Clip::new(fox[..2].to_vec(), 2.5),
            run: Clip::new(fox[2..6].to_vec(), 13.0).event(1, "step").event(3, "step"),
            rise: Clip::new(fox[6..7].to_vec(), 1.0),
            fall: Clip::new(fox[7..].to_vec(), 1.0),
            coin_picture: SpriteFrame::new(&things, [0.0, 0.0, 16.0, 16.0]),
            tune: sound("tune.ogg")?,
            jump: sound("jump.ogg")?,
            coin: sound("coin.ogg")?,
            spring: sound("spring.ogg")?,
            stomp: sound("stomp.ogg")?,
            hurt: sound("hurt.ogg")?,
            goal: sound("goal.ogg")?,
        })
    }
}
