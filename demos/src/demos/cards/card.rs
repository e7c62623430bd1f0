//! One card's nodes, and how it turns over.

use std::f32::consts::PI;

use twinpipe::prelude::*;

use super::art::{Art, CARD, CREAM, color_of};
use super::rules::{Side, TOTEMS};

const HALF_TURNS_A_SECOND: f32 = 2.6;
/// How far it comes off the table as it turns, and how far up when it is chosen, in its heights.
const LIFT: [f32; 2] = [0.9, 0.1];

pub struct Card {
    pub totem: usize,
    pub owner: Side,
    /// The box that a layout places and the player drags. What shows is scaled to fill it.
    pub node: NodeId,
    body: NodeId,
    front: NodeId,
    back: NodeId,
    /// An even number of them leaves it face up.
    half_turns: f32,
    goal: f32,
    lift: f32,
}

impl Card {
    /// Face down.
    pub fn add(
        scene: &mut Scene,
        art: &Art,
        parent: NodeId,
        totem: usize,
        owner: Side,
    ) -> Result<Self> {
        let node = scene.add(parent, Node::new().size(CARD))?;
        let body = scene.add(node, Node::new().rotation_3d(Quat::from_rotation_y(PI)))?;
        let back = scene.add(body, Node::sprite(&art.back).size(CARD))?;
        let front = scene.add(body, Node::sprite(&art.face).size(CARD).color(color_of(owner)))?;
        scene
            .add(front, Node::with(Label::new(TOTEMS[totem].sign).font_size(44.0).color(CREAM)))?;
        let places = [[0.0, 53.0], [44.0, 0.0], [0.0, -53.0], [-44.0, 0.0]];
        for (number, place) in TOTEMS[totem].sides.into_iter().zip(places) {
            let label = Label::new(number.to_string()).font_size(28.0).weight(850);
            let label = label.shadow([0.0, -1.5], Color::BLACK.with_alpha(110));
            scene.add(front, Node::with(label).position(place))?;
        }
        Ok(Self { totem, owner, node, body, front, back, half_turns: 1.0, goal: 1.0, lift: 0.0 })
    }

    pub fn set_face_up(&mut self, is_up: bool) {
        if (self.goal % 2.0 == 0.0) != is_up {
            self.goal += 1.0;
        }
    }

    /// It turns right round, and comes up in the other colour.
    pub fn change_sides(&mut self) {
        self.owner = self.owner.other();
        self.goal += 2.0;
    }

    pub fn is_turning(&self) -> bool {
        self.half_turns < self.goal
    }

    pub fn animate(&mut self, scene: &mut Scene, seconds: f32, is_chosen: bool) -> Result {
        let before = self.half_turns;
        self.half_turns = (before + seconds * HALF_TURNS_A_SECOND).min(self.goal);
        let step = seconds * 8.0;
        self.lift += (f32::from(is_chosen) - self.lift).clamp(-step, step);
        let size = scene.node(self.node)?.size();
        let angle = self.half_turns % 2.0 * PI;
        let height = if self.is_turning() { angle.sin().abs() * LIFT[0] } else { 0.0 };
        let place = vec3(0.0, self.lift * LIFT[1], height) * size.y;
        let scale = size.y / CARD.y;
        let body = scene.node(self.body)?;
        if before != self.half_turns || body.position_3d() != place || body.scale().y != scale {
            let mut body = scene.node_mut(self.body)?;
            body.set_position_3d(place).set_rotation_3d(Quat::from_rotation_y(angle));
            body.set_scale([scale; 2]);
        }
        let shows_front = scene.shows_front(self.body);
        scene.node_mut(self.back)?.set_visible(!shows_front);
        scene.node_mut(self.front)?.set_visible(shows_front);
        if !shows_front || !self.is_turning() {
            scene.node_mut(self.front)?.set_color(color_of(self.owner));
        }
        Ok(())
    }
}
