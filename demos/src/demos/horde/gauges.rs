//! Hearts, the lantern's charge, and how many monsters are left.

use twinpipe::prelude::*;

use super::HEARTS;
use super::swarm::MONSTERS;
use crate::demos::pixel_art::{Art, CREAM, GOLD, INK, MIST};
use crate::demos::pixel_menu::HUD;

pub struct Gauges {
    hearts: Vec<NodeId>,
    charge: NodeId,
    counter: NodeId,
}

impl Gauges {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let corner = scene.spawn(Node::new().pin(Pin::TOP_LEFT.offset([6.0, -10.0])).layers(HUD));
        let mut add = |node: Node, place: [f32; 2]| {
            scene.add(corner, node.anchor([0.0, 0.5]).position(place).layers(HUD))
        };
        let mut hearts = Vec::new();
        for x in (0..HEARTS).map(|index| 11.0 * index as f32) {
            add(Node::with(art.sprite("heart", 1)), [x, 0.0])?;
            hearts.push(add(Node::with(art.sprite("heart", 0)), [x, 0.0])?);
        }
        add(art.block([65.0, 5.0], INK), [0.0, -9.0])?;
        let charge = add(art.block([63.0, 3.0], GOLD), [1.0, -9.0])?;
        let counter = Node::with(art.text(&MONSTERS.to_string(), CREAM).font_size(10.0));
        let counter = scene.spawn(counter.pin(Pin::TOP.offset([0.0, -12.0])).layers(HUD));
        Ok(Self { hearts, charge, counter })
    }

    pub fn show(&self, scene: &mut Scene, hearts: usize, monsters: usize, charge: f32) -> Result {
        for (index, heart) in self.hearts.iter().enumerate() {
            scene.node_mut(*heart)?.set_visible(index < hearts);
        }
        let color = if charge == 1.0 { GOLD } else { MIST };
        scene.node_mut(self.charge)?.set_scale([charge, 1.0]).set_color(color);
        scene.node_mut(self.counter)?.get_mut::<BitmapLabel>()?.set_text(monsters.to_string());
        Ok(())
    }
}
