//! Slimes, which guard their ground, and bats, which come from anywhere.

use twinpipe::prelude::*;

use super::effects;
use super::island::Island;
use super::stage::{self, Stage};
use crate::demos::pixel_art::{Art, ink};

const SLIME_SIGHT: f32 = 68.0;
const BITE_RADIUS: f32 = 8.0;

#[derive(Clone, Copy)]
pub enum Kind {
    Slime,
    Bat,
}

struct Monster {
    kind: Kind,
    node: NodeId,
    body: NodeId,
    position: Vec2,
    /// Seconds along its own rhythm, so that no two move in step.
    beat: f32,
}

pub struct Monsters {
    /// By kind.
    breeds: [(Prefab, Clip); 2],
    parent: NodeId,
    alive: Vec<Monster>,
    /// Multiplies their speed.
    pace: f32,
    pub banished: u32,
}

impl Monsters {
    pub fn new(stage: &Stage, art: &Art, pace: f32) -> Result<Self> {
        let breed = |name: &str, height: f32, frames: &[usize], per_second| -> Result<_> {
            let mut prefab = Prefab::new(Node::new().name(name));
            let body = art.standing(name, 0).name("body").position([0.0, height]);
            let aura = Node::with(Light2D::point(22.0).color(Color::hex(0x803850)).falloff(1.0));
            prefab.add(Prefab::ROOT, art.shadow())?;
            prefab.add(Prefab::ROOT, body)?;
            prefab.add(Prefab::ROOT, aura.position([0.0, height + 5.0]))?;
            prefab.add(Prefab::ROOT, stage::blip(art, 1.0, ink('v')))?;
            Ok((prefab, art.clip(name, frames, per_second)))
        };
        let breeds =
            [breed("slime", 0.0, &[0, 1, 2, 3], 7.0)?, breed("bat", 7.0, &[0, 1, 2, 1], 12.0)?];
        Ok(Self { breeds, parent: stage.actors, alive: Vec::new(), pace, banished: 0 })
    }

    pub fn spawn(&mut self, scene: &mut Scene, kind: Kind, position: Vec2) -> Result {
        let (prefab, clip) = &self.breeds[kind as usize];
        let node = scene.instantiate(self.parent, prefab)?;
        let body = scene.node(node)?.find_path("body")?;
        scene.node_mut(node)?.set_position(position).set_opacity(0.0);
        scene.run(node, Action::fade_to(0.4, 1.0))?;
        scene.play(body, clip)?;
        self.alive.push(Monster { kind, node, body, position, beat: position.element_sum() });
        Ok(())
    }

    pub fn chase(&mut self, cx: &mut Context, island: &Island, prey: Vec2) -> Result {
        let stride = self.pace * cx.delta;
        for monster in &mut self.alive {
            monster.beat += cx.delta;
            let from = monster.position;
            let beat = monster.beat;
            let heading = (prey - from).normalize_or_zero();
            monster.position = match monster.kind {
                Kind::Bat => {
                    from + (heading * 48.0 + heading.perp() * 44.0 * (3.0 * beat).sin()) * stride
                }
                Kind::Slime if from.distance(prey) < SLIME_SIGHT => {
                    island.walk(from, heading * (28.0 + 22.0 * (11.0 * beat).sin()) * stride)
                }
                Kind::Slime => island.walk(from, Vec2::from_angle(beat) * 9.0 * stride),
            };
            cx.scene.node_mut(monster.node)?.set_position(monster.position);
            cx.scene.node_mut(monster.body)?.set_scale([heading.x.signum(), 1.0]);
        }
        Ok(())
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.alive.iter().map(|monster| monster.position)
    }

    /// Where a monster is that can bite someone at this place.
    pub fn biter(&self, prey: Vec2) -> Option<Vec2> {
        self.positions().find(|position| position.distance(prey) < BITE_RADIUS)
    }

    /// Blows away all that are within a circle.
    pub fn banish(&mut self, scene: &mut Scene, art: &Art, center: Vec2, radius: f32) -> Result {
        let is_caught = |monster: &mut Monster| monster.position.distance(center) < radius;
        for Monster { node, position, .. } in self.alive.extract_if(.., is_caught) {
            let away = (position - center).normalize_or_zero() * 24.0;
            let tumble = Action::parallel([
                Action::move_by(0.3, away).ease(Ease::QuadOut),
                Action::rotate_by(0.3, -8.0 * away.x),
                Action::scale_to(0.3, [0.0, 0.0]).ease(Ease::BackIn),
            ]);
            scene.run(node, tumble.then(Action::Remove))?;
            effects::burst(scene, art, position + vec2(0.0, 6.0), ink('p'), 45.0)?;
            self.banished += 1;
        }
        Ok(())
    }
}
