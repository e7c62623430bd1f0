//! The monsters.

use std::collections::HashMap;

use twinpipe::prelude::*;

use super::Stock;
use super::field::{GLOWING, LIT, MONSTER};
use crate::demos::pixel_art::{Art, CREAM, GOLD, ink};

pub const MONSTERS: usize = 5000;
/// How far they keep from each other.
const ELBOW_ROOM: f32 = 12.0;
/// Each looks round once in this many frames.
const FRAMES_A_LOOK: usize = 6;
/// The seconds for which one that is hit cannot be hit again.
const RESPITE: f32 = 0.15;

pub struct Swarm {
    walkers: Vec<Walker>,
    vitals: HashMap<NodeId, Vitals>,
    random: fastrand::Rng,
    frame: usize,
}

struct Walker {
    id: NodeId,
    speed: f32,
    velocity: Vec2,
    wanted: Vec2,
}

struct Vitals {
    health: i32,
    safe_until: f32,
}

impl Swarm {
    pub fn new(scene: &mut Scene, art: &Art, parent: NodeId) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(7);
        let slime = art.clip("slime", &[0, 1, 2, 3], 7.0);
        let bat = art.clip("bat", &[0, 1, 2, 1], 10.0);
        let (mut walkers, mut vitals) = (Vec::new(), HashMap::new());
        for index in 0..MONSTERS {
            // A sunflower's spiral covers a ring evenly.
            let distance = (130.0_f32.powi(2) + 150.0 * index as f32).sqrt();
            let place = Vec2::from_angle(index as f32 * 2.399_963) * distance;
            let (clip, health, speed, scale, tint) = match random.u8(..100) {
                0 => (&slime, 140, 17.0, 2.0, 0xff9070),
                1..22 => (&bat, 8, 38.0, 1.0, 0xffffff),
                22..45 => (&slime, 18, 19.0, 1.0, 0x90ffd0),
                _ => (&slime, 10, 22.0, 1.0, 0xffffff),
            };
            let node = Node::new().anchor([0.5, 0.0]).scale([scale; 2]).color(Color::hex(tint));
            let pace = 0.8 + 0.4 * random.f32();
            let id = scene.add(parent, node.position(place).layers(LIT | MONSTER).speed(pace))?;
            scene.play(id, clip)?;
            walkers.push(Walker {
                id,
                speed: speed * pace,
                velocity: Vec2::ZERO,
                wanted: Vec2::ZERO,
            });
            vitals.insert(id, Vitals { health, safe_until: 0.0 });
        }
        Ok(Self { walkers, vitals, random, frame: 0 })
    }

    /// How many are left.
    pub fn len(&self) -> usize {
        self.vitals.len()
    }

    pub fn advance(&mut self, scene: &mut Scene, hero: Vec2, seconds: f32) -> Result {
        let is_alive = |node: NodeRef| node.layers() & MONSTER != 0;
        self.walkers.retain(|walker| scene.node(walker.id).is_ok_and(is_alive));
        self.frame += 1;
        for walker in
            self.walkers.iter_mut().skip(self.frame % FRAMES_A_LOOK).step_by(FRAMES_A_LOOK)
        {
            walker.look_round(scene, hero)?;
        }
        for Walker { id, velocity, wanted, .. } in &mut self.walkers {
            *velocity = velocity.lerp(*wanted, (6.0 * seconds).min(1.0));
            scene.node_mut(*id)?.translate(*velocity * seconds);
        }
        Ok(())
    }

    /// Hits the monsters in a circle, up to `most` of them. Returns how many it hit.
    pub fn hit(
        &mut self,
        cx: &mut Context,
        stock: &Stock,
        center: Vec2,
        radius: f32,
        most: usize,
    ) -> Result<usize> {
        let mut count = 0;
        for id in cx.scene.nodes_in_circle(center, radius, MONSTER) {
            let is_open = |vitals: &&mut Vitals| vitals.safe_until < cx.time && count < most;
            let Some(vitals) = self.vitals.get_mut(&id).filter(is_open) else { continue };
            let damage = if self.random.u8(..10) == 0 { 25 } else { self.random.i32(6..13) };
            count += 1;
            vitals.health -= damage;
            vitals.safe_until = cx.time + RESPITE;
            cx.audio.play(stock.hit.at(id).volume(0.5).pitch(0.8 + 0.5 * self.random.f32()));
            cx.scene.node_mut(id)?.set_flash(Color::WHITE);
            cx.scene.run(id, Action::flash_to(0.2, Color::TRANSPARENT))?;
            if vitals.health <= 0 {
                self.vitals.remove(&id);
                cx.scene.node_mut(id)?.set_layers(LIT);
                cx.scene.run(id, Action::scale_by(0.2, [1.6, 0.0]).then(Action::Remove))?;
            }
            self.show_damage(&mut cx.scene, &stock.art, id, damage)?;
        }
        Ok(count)
    }

    fn show_damage(&mut self, scene: &mut Scene, art: &Art, id: NodeId, damage: i32) -> Result {
        let (color, size) = if damage > 20 { (GOLD, 10.0) } else { (CREAM, 5.0) };
        let number = Node::with(art.text(&damage.to_string(), color).font_size(size));
        let place = scene.node(id)?.position() + Vec2::Y * 12.0;
        let number = scene.spawn(number.position(place).layers(GLOWING).global_z(2.0));
        let leap = Action::jump_by(0.5, [self.random.f32() * 16.0 - 8.0, 4.0], 9.0, 1);
        let fade =
            Action::fade_to(0.5, 0.0).with(Action::tint_to(0.5, ink('o'))).ease(Ease::CubicIn);
        scene.run(number, leap.with(fade).then(Action::Remove))?;
        Ok(())
    }
}

impl Walker {
    /// It makes for the hero, faster from afar, and gives way to its neighbours.
    fn look_round(&mut self, scene: &mut Scene, hero: Vec2) -> Result {
        let place = scene.node(self.id)?.position();
        let mut way = (hero - place).normalize_or_zero();
        for other in scene.nodes_in_circle(place + Vec2::Y * 6.0, 2.0, MONSTER) {
            let away = place - scene.node(other)?.position();
            way += away.normalize_or_zero() * 4.0 * (1.0 - away.length() / ELBOW_ROOM).max(0.0);
        }
        let haste = (hero.distance(place) / 300.0).max(1.0);
        self.wanted = way.clamp_length_max(1.3) * self.speed * haste;
        let faces_left = hero.x < place.x;
        if scene.node(self.id)?.get::<Sprite>()?.flip[0] != faces_left {
            scene.node_mut(self.id)?.get_mut::<Sprite>()?.flip[0] = faces_left;
        }
        Ok(())
    }
}
