//! The pictures of `horde`, drawn by twinpipe into one image so that a peer's sprites share a batch.
//!
//! A peer gets each frame of a burst or of a number as one picture, which is less work than
//! twinpipe does.

use twinpipe::prelude::*;

use super::TICK;
use super::horde::{DAMAGE, SPARK_SEEDS};
use super::horde_art::{self as art, ENEMY_KINDS, TILE, WALK_FRAMES};

const SIZE: Vec2 = vec2(2048.0, 1024.0);
const GAP: f32 = 2.0;

/// Where each picture is, in pixels from the image's top left.
pub struct Atlas {
    /// By kind, and then by frame.
    pub walks: Vec<Vec<Rect>>,
    /// The same in white, for an engine that can neither flash nor brighten a sprite.
    pub flashes: Vec<Vec<Rect>>,
    /// By seed, and then by age from one frame.
    pub sparks: Vec<Vec<Rect>>,
    /// By damage from the least, and then by age from one frame.
    pub numbers: Vec<Vec<Rect>>,
    /// Those of the count of kills, each with its left end at the middle.
    pub digits: Vec<Rect>,
    /// A character's shadow.
    pub shadow: Rect,
    /// Solid white, for bars and panels.
    pub white: Rect,
}

impl Atlas {
    /// With the scene whose [capture](Renderer::capture) is the image.
    pub fn lay_out() -> Result<(Self, Scene)> {
        let mut sheet = Sheet { scene: Scene::new(SIZE), cursor: Vec2::ZERO, bottom: 0.0 };
        sheet.scene.background = Color::TRANSPARENT;
        let white = Node::sprite(&Texture2D::solid(Color::WHITE)).size([4.0; 2]);
        let digit = |digit: u8| Node::with(art::counter(digit.to_string())).anchor([0.0, 0.5]);
        let atlas = Self {
            walks: sheet.add_walks(Color::TRANSPARENT)?,
            flashes: sheet.add_walks(Color::WHITE)?,
            sparks: (0..SPARK_SEEDS).map(|seed| sheet.add_sparks(seed)).collect::<Result<_>>()?,
            numbers: DAMAGE.map(|damage| sheet.add_number(damage)).collect(),
            digits: (0..10).map(|each| sheet.add(digit(each), Vec2::splat(24.0))).collect(),
            shadow: sheet.add(Node::sprite(&Texture2D::new(art::shadow()?)), art::SHADOW.as_vec2()),
            white: sheet.add(white, Vec2::splat(2.0)),
        };
        Ok((atlas, sheet.scene))
    }
}

/// A scene that is filled in rows from the top.
struct Sheet {
    scene: Scene,
    cursor: Vec2,
    bottom: f32,
}

impl Sheet {
    fn add(&mut self, node: Node, size: Vec2) -> Rect {
        if self.cursor.x + size.x > SIZE.x {
            self.cursor = vec2(0.0, self.bottom + GAP);
        }
        let min = self.cursor;
        let max = min + size;
        self.cursor.x = max.x + GAP;
        self.bottom = self.bottom.max(max.y);
        let middle = min.midpoint(max);
        self.scene.spawn(node.position([middle.x, SIZE.y - middle.y]));
        Rect { min, max }
    }

    /// At twice their size, at which the image's linear filter leaves their texels sharp.
    fn add_walks(&mut self, flash: Color) -> Result<Vec<Vec<Rect>>> {
        let texture = Texture2D::with(art::characters()?, Sampling::NEAREST, None);
        let size = Vec2::splat(2.0 * TILE as f32);
        let frames = SpriteFrame::grid(&texture, WALK_FRAMES as u32, ENEMY_KINDS as u32 + 1);
        let node = |frame| Node::with(Sprite::from_frame(frame)).size(size).flash(flash);
        let mut add = |frame| self.add(node(frame), size);
        Ok(frames.chunks(WALK_FRAMES).map(|walk| walk.iter().map(&mut add).collect()).collect())
    }

    fn add_sparks(&mut self, seed: u32) -> Result<Vec<Rect>> {
        let add = |age| {
            let mut sparks = art::sparks(seed)?;
            sparks.prewarm(age as f32 * TICK);
            Ok(self.add(Node::with(sparks), Vec2::splat(48.0)))
        };
        (1..art::SPARK_FRAMES).map(add).collect()
    }

    fn add_number(&mut self, damage: u32) -> Vec<Rect> {
        let add = |age| {
            let opacity = 1.0 - age as f32 / art::NUMBER_FRAMES as f32;
            self.add(Node::with(art::number(damage)).opacity(opacity), vec2(24.0, 20.0))
        };
        (1..art::NUMBER_FRAMES).map(add).collect()
    }
}
