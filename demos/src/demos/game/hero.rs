//! The lamplighter.

use twinpipe::InputButton;
use twinpipe::prelude::*;

use super::effects;
use super::island::Island;
use super::stage::{self, Stage};
use crate::demos::pixel_art::{Art, GOLD, ink};

pub const MAX_HEARTS: usize = 5;
pub const FLARE_RADIUS: f32 = 32.0;
/// How near the hero, in logical pixels, a held pointer is no order to walk.
const POINTER_SLACK: f32 = 16.0;
const SPEED: f32 = 76.0;
const RECHARGE_SECONDS: f32 = 0.9;
/// How long a bite protects from the next.
const SAFE_SECONDS: f32 = 1.2;

pub struct Hero {
    node: NodeId,
    body: NodeId,
    idle: Clip,
    walk: Clip,
    pub position: Vec2,
    velocity: Vec2,
    pub hearts: usize,
    /// From 0 to 1, at which the lantern can flare.
    pub charge: f32,
    safe_for: f32,
}

impl Hero {
    pub fn spawn(scene: &mut Scene, stage: &Stage, art: &Art, position: Vec2) -> Result<Self> {
        let node = scene.add(stage.actors, Node::new().name("hero").position(position))?;
        scene.add(node, art.shadow())?;
        scene.add(node, stage::blip(art, 2.0, ink('R')))?;
        let lantern = scene.add(node, stage::firelight(68.0).position([0.0, 4.0]))?;
        scene.run(lantern, effects::flicker())?;
        Ok(Self {
            node,
            body: scene.add(node, art.standing("hero", 0))?,
            idle: art.clip("hero", &[0, 1], 2.5),
            walk: art.clip("hero", &[2, 0, 3, 0], 11.0),
            position,
            velocity: Vec2::ZERO,
            hearts: MAX_HEARTS,
            charge: 1.0,
            safe_for: 0.0,
        })
    }

    /// Where the keys or a stick point, or else towards a held pointer or finger.
    pub fn heading(&self, cx: &Context) -> Vec2 {
        let held = cx.input.pointer().filter(|_| cx.input.down(MouseButton::Left));
        let Some((pointer, hero)) = held.zip(cx.scene.node_to_screen(self.node)) else {
            return cx.input.direction();
        };
        let offset = (pointer - hero) * vec2(1.0, -1.0) / cx.scale_factor;
        if offset.length() > POINTER_SLACK { offset.normalize() } else { Vec2::ZERO }
    }

    pub fn walk(&mut self, cx: &mut Context, island: &Island) -> Result {
        let heading = self.heading(cx);
        self.velocity = self.velocity.move_towards(heading * SPEED, 700.0 * cx.delta);
        self.position = island.walk(self.position, self.velocity * cx.delta);
        self.safe_for -= cx.delta;

        cx.scene.node_mut(self.node)?.set_position(self.position);
        cx.scene.play(self.body, if heading == Vec2::ZERO { &self.idle } else { &self.walk })?;
        if heading.x != 0.0 {
            cx.scene.node_mut(self.body)?.set_scale([heading.x.signum(), 1.0]);
        }
        Ok(())
    }

    /// Flares the lantern if the player asks and it is charged, and returns whether it did.
    pub fn flare(&mut self, cx: &mut Context, art: &Art) -> Result<bool> {
        self.charge = (self.charge + cx.delta / RECHARGE_SECONDS).min(1.0);
        let has_second_finger = cx.input.touches().skip(1).any(|touch| touch.began);
        let buttons = [Key::Space.into(), MouseButton::Right.into(), GamepadButton::South.into()];
        let is_asked =
            has_second_finger || buttons.into_iter().any(|b: InputButton| cx.input.pressed(b));
        if !is_asked || self.charge < 1.0 {
            return Ok(false);
        }
        self.charge = 0.0;
        effects::flare(&mut cx.scene, self.node, FLARE_RADIUS)?;
        effects::burst(&mut cx.scene, art, self.position + vec2(0.0, 4.0), GOLD, 80.0)?;
        Ok(true)
    }

    pub fn is_safe(&self) -> bool {
        self.safe_for > 0.0
    }

    /// Loses a heart, and reels away from the biter.
    pub fn hurt(&mut self, scene: &mut Scene, art: &Art, biter: Vec2) -> Result {
        self.hearts -= 1;
        self.safe_for = SAFE_SECONDS;
        self.velocity = (self.position - biter).normalize_or_zero() * 150.0;
        effects::burst(scene, art, self.position + vec2(0.0, 8.0), ink('R'), 45.0)?;
        if self.hearts == 0 {
            scene.run(self.node, Action::scale_to(0.7, [0.0, 0.0]).ease(Ease::BackIn))?;
        } else {
            let blink = Action::fade_to(0.1, 0.2).then(Action::fade_to(0.1, 1.0));
            scene.run(self.body, blink.repeat((SAFE_SECONDS / 0.2) as u32))?;
        }
        Ok(())
    }

    pub fn cheer(&self, scene: &mut Scene) -> Result {
        let up = Action::move_by(0.2, [0.0, 8.0]).ease(Ease::QuadOut);
        let down = Action::move_by(0.2, [0.0, -8.0]).ease(Ease::QuadIn);
        scene.play(self.body, &self.idle)?;
        scene.run(self.body, up.then(down).forever())?;
        Ok(())
    }
}
