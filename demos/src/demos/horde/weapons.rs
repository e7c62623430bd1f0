//! Bolts that aim by themselves, wisps that circle the hero, and the lantern's flare.

use twinpipe::prelude::*;

use super::Stock;
use super::field::{GLOWING, MONSTER, light};
use super::swarm::Swarm;
use crate::demos::pixel_art::{GOLD, ink};

const BOLT_SPEED: f32 = 260.0;
/// How many monsters one bolt goes through.
const PIERCING: usize = 3;
const FLARE_RADIUS: f32 = 105.0;
const RECHARGE_SECONDS: f32 = 6.0;

pub struct Weapons {
    hero: NodeId,
    /// Turns, with the wisps on it.
    wheel: NodeId,
    wisps: Vec<NodeId>,
    /// Each with the hits that it has left.
    bolts: Vec<(NodeId, usize)>,
    /// Each spreads to its radius as its scale goes to 1.
    rings: Vec<(NodeId, f32)>,
    /// How many bolts fly at once.
    pub volley: u32,
    /// At 1, the lantern can flare.
    pub charge: f32,
}

fn glowing(drawable: impl Into<Drawable>) -> Node {
    Node::with(drawable).layers(GLOWING).global_z(1.0)
}

/// A bright dot with a tail.
fn comet(scene: &mut Scene, parent: NodeId, place: Vec2, tail: Trail) -> Result<NodeId> {
    let comet = scene.add(parent, glowing(tail.blend(Blend::Add)).position(place))?;
    scene.add(comet, glowing(Shape::circle(1.8)))?;
    Ok(comet)
}

impl Weapons {
    pub fn new(scene: &mut Scene, hero: NodeId) -> Result<Self> {
        let wheel = scene.add(hero, Node::new().position([0.0, 6.0]))?;
        scene.run(wheel, Action::rotate_by(1.5, 360.0).forever())?;
        scene.run(hero, Action::every(0.2, "volley"))?;
        let (wisps, bolts, rings) = Default::default();
        let mut weapons = Self { hero, wheel, wisps, bolts, rings, volley: 3, charge: 1.0 };
        weapons.add_wisps(scene, 2)?;
        Ok(weapons)
    }

    pub fn add_wisps(&mut self, scene: &mut Scene, count: usize) -> Result {
        for _ in 0..count {
            let tail = Trail::new(0.35, 7.0).color(ink('c')).end_color(ink('u').with_alpha(0));
            let wisp = comet(scene, self.wheel, Vec2::ZERO, tail)?;
            scene.add(wisp, light(45.0, ink('U')))?;
            self.wisps.push(wisp);
        }
        for (index, wisp) in self.wisps.iter().enumerate() {
            let angle = std::f32::consts::TAU * index as f32 / self.wisps.len() as f32;
            let place = Vec2::from_angle(angle) * if index % 2 == 0 { 30.0 } else { 42.0 };
            scene.run(*wisp, Action::move_to(0.4, place).ease(Ease::QuadOut))?;
        }
        Ok(())
    }

    /// A ring of fire that spreads from the hero.
    pub fn blast(&mut self, scene: &mut Scene, radius: f32) -> Result {
        let ring = Shape::circle(radius).fill(ink('o').with_alpha(40)).stroke(GOLD, 3.0);
        let ring = scene.add(self.hero, glowing(ring.blend(Blend::Add)).scale([0.1, 0.1]))?;
        scene.add(ring, light(2.0 * radius, GOLD))?;
        let spread = Action::scale_to(0.4, [1.0, 1.0]).ease(Ease::CubicOut);
        scene.run(
            ring,
            spread.with(Action::fade_to(0.4, 0.0).ease(Ease::QuadIn)).then(Action::Remove),
        )?;
        self.rings.push((ring, radius));
        Ok(())
    }

    pub fn update(&mut self, cx: &mut Context, stock: &Stock, swarm: &mut Swarm) -> Result {
        self.charge = (self.charge + cx.delta / RECHARGE_SECONDS).min(1.0);
        let input = &cx.input;
        let flares = input.down(Key::Space)
            || input.down(GamepadButton::South)
            || input.touches().count() > 1;
        if flares && self.charge == 1.0 {
            self.charge = 0.0;
            cx.audio.play(&stock.nova);
            cx.scene.camera_mut().shake(4.0, 0.5);
            self.blast(&mut cx.scene, FLARE_RADIUS)?;
        }
        if cx.scene.fired("volley") {
            self.shoot(cx, stock)?;
        }
        self.bolts.retain(|(bolt, hits)| *hits > 0 && cx.scene.contains(*bolt));
        for (bolt, hits) in &mut self.bolts {
            *hits -= swarm.hit(cx, stock, cx.scene.node(*bolt)?.position(), 2.0, *hits)?;
            if *hits == 0 {
                // Its tail catches up before it goes.
                cx.scene.cancel_all(*bolt);
                cx.scene.run(*bolt, Action::fade_to(0.12, 0.0).then(Action::Remove))?;
            }
        }
        self.rings.retain(|(ring, _)| cx.scene.contains(*ring));
        for (id, radius) in
            self.wisps.iter().map(|wisp| (*wisp, 4.0)).chain(self.rings.iter().copied())
        {
            let node = cx.scene.node(id)?;
            swarm.hit(cx, stock, node.world_position(), radius * node.scale().x, usize::MAX)?;
        }
        Ok(())
    }

    fn shoot(&mut self, cx: &mut Context, stock: &Stock) -> Result {
        let Some(target) = cx.scene.nearest_to(self.hero, 220.0, MONSTER) else { return Ok(()) };
        let from = cx.scene.node(self.hero)?.position() + Vec2::Y * 6.0;
        let aim = (cx.scene.node(target)?.world_bounds().center() - from).to_angle();
        for index in 0..self.volley {
            let way = Vec2::from_angle(aim + 0.16 * (index as f32 - (self.volley / 2) as f32));
            let tail = Trail::new(0.14, 5.0).color(GOLD).end_color(ink('R').with_alpha(0));
            let root = cx.scene.root();
            let bolt = comet(&mut cx.scene, root, from, tail)?;
            cx.scene.run(bolt, Action::move_by(1.0, way * BOLT_SPEED).then(Action::Remove))?;
            self.bolts.push((bolt, PIERCING));
        }
        cx.audio.play(stock.shot.volume(0.6));
        Ok(())
    }
}
