//! A beacon, which catches fire if the hero stays beside it.

use twinpipe::prelude::*;

use super::stage::{self, Stage};
use super::{effects, hud};
use crate::demos::pixel_art::{Art, GOLD, INK};

/// Monsters within this are blown away when it catches.
pub const BLAST_RADIUS: f32 = 60.0;
const REACH: f32 = 28.0;
const KINDLING_SECONDS: f32 = 2.0;

pub struct Beacon {
    node: NodeId,
    /// The empty ring, which holds the dial.
    ring: NodeId,
    dial: NodeId,
    blip: NodeId,
    pub position: Vec2,
    /// From 0 to 1, at which it burns.
    warmth: f32,
}

impl Beacon {
    pub fn spawn(scene: &mut Scene, stage: &Stage, art: &Art, position: Vec2) -> Result<Self> {
        let foot = position - vec2(0.0, 5.0);
        scene.add(stage.ground, art.shadow().position(foot + Vec2::Y).size([20.0, 8.0]))?;
        let node = scene.add(stage.actors, art.standing("beacon", 0).position(foot))?;
        let circle = |color| stage::glowing(Node::with(art.sprite("ring", 0)).color(color));
        let ring = scene.add(node, circle(INK.with_alpha(160)).position([0.0, 25.0]))?;
        let dial = scene.add(ring, circle(GOLD))?;
        let blip = scene.add(node, stage::blip(art, 3.0, INK).position([0.0, 5.0]))?;
        hud::fill_dial(scene, dial, 0.0)?;
        Ok(Self { node, ring, dial, blip, position, warmth: 0.0 })
    }

    pub fn is_lit(&self) -> bool {
        self.warmth >= 1.0
    }

    /// Warms while the hero is near and cools while not. Returns whether it has just caught.
    pub fn tend(&mut self, cx: &mut Context, art: &Art, hero: Vec2) -> Result<bool> {
        let is_near = hero.distance(self.position) < REACH;
        if self.is_lit() || (!is_near && self.warmth == 0.0) {
            return Ok(false);
        }
        let change = if is_near { cx.delta } else { -cx.delta / 2.0 };
        self.warmth = (self.warmth + change / KINDLING_SECONDS).clamp(0.0, 1.0);
        hud::fill_dial(&mut cx.scene, self.dial, self.warmth)?;
        if self.is_lit() {
            self.light(&mut cx.scene, art)?;
            effects::flare(&mut cx.scene, self.node, BLAST_RADIUS)?;
        }
        Ok(self.is_lit())
    }

    pub fn light(&mut self, scene: &mut Scene, art: &Art) -> Result {
        self.warmth = 1.0;
        scene.remove(self.ring)?;
        scene.node_mut(self.blip)?.set_color(Color::hex(0xffa030));
        let flame = scene.add(self.node, art.standing("flame", 0).position([0.0, 14.0]))?;
        scene.play(flame, &art.clip("flame", &[0, 1, 2, 3], 10.0))?;
        scene.add(flame, effects::embers(art)?.position([0.0, 8.0]))?;
        let light = scene.add(self.node, stage::firelight(90.0).position([0.0, 10.0]))?;
        scene.run(light, effects::flicker())?;
        Ok(())
    }
}
