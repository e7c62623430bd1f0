//! Hearts, beacons, the lantern's charge and the minimap.

use twinpipe::prelude::*;

use super::hero::MAX_HEARTS;
use super::night::{NIGHTS, Night};
use super::stage::HUD;
use crate::demos::pixel_art::{Art, CREAM, GOLD, INK, ink};

pub struct Hud {
    hearts: Vec<NodeId>,
    embers: Vec<NodeId>,
    dial: NodeId,
    /// The instructions, until the night begins.
    banner: Option<NodeId>,
    /// The hearts, lit beacons and charge that it shows.
    shown: Option<(usize, usize, f32)>,
}

impl Hud {
    pub fn spawn(scene: &mut Scene, art: &Art, night: &Night) -> Result<Self> {
        let hud = scene.spawn(Node::new().name("hud"));

        let status =
            scene.add(hud, art.panel([84.0, 30.0]).pin(Pin::TOP_LEFT.offset([46.0, -19.0])))?;
        let mut icons = |name, count, y| -> Result<Vec<_>> {
            let icon =
                |index| Node::with(art.sprite(name, 0)).position([11.0 * index as f32 - 12.0, y]);
            (0..count).map(|index| Ok(scene.add(status, icon(index))?)).collect()
        };
        let hearts = icons("heart", MAX_HEARTS, 5.5)?;
        let embers = icons("ember", night.beacons.len(), -5.5)?;
        let ring = |color| Node::with(art.sprite("ring", 0)).color(color);
        let socket = scene.add(status, ring(INK).position([-28.0, 0.0]))?;
        let dial = scene.add(socket, ring(GOLD))?;

        let frame = night.stage.minimap.size() + 6.0;
        let map =
            scene.add(hud, art.panel(frame).pin(Pin::TOP_RIGHT.offset(-frame / 2.0 - 4.0)))?;
        scene.add(map, Node::sprite(&night.stage.minimap))?;

        let title = art.text(NIGHTS[night.level], GOLD).font_size(10.0);
        let banner = scene.add(hud, Node::with(title).pin(Pin::BOTTOM.offset([0.0, 34.0])))?;
        let task = art.text("Stand by each beacon to light it", CREAM);
        scene.add(banner, Node::with(task).position([0.0, -12.0]))?;
        let keys = art.text("Arrows: walk    Space: flare    Tab: menu", ink('l'));
        scene.add(banner, Node::with(keys).position([0.0, -24.0]))?;

        scene.node_mut(hud)?.set_layers_deep(HUD);
        Ok(Self { hearts, embers, dial, banner: Some(banner), shown: None })
    }

    pub fn show(&mut self, scene: &mut Scene, art: &Art, night: &Night) -> Result {
        if let Some(banner) = self.banner.take_if(|_| night.has_begun()) {
            let leave = [Action::delay(2.0), Action::fade_to(0.6, 0.0), Action::Remove];
            scene.run(banner, Action::sequence(leave))?;
        }
        let state @ (hearts, lit, charge) = (night.hero.hearts, night.lit(), night.hero.charge);
        if self.shown.replace(state) == Some(state) {
            return Ok(());
        }
        for (icons, name, full) in [(&self.hearts, "heart", hearts), (&self.embers, "ember", lit)] {
            for (index, icon) in icons.iter().enumerate() {
                let frame = &art.frames(name)[usize::from(index >= full)];
                scene.node_mut(*icon)?.get_mut::<Sprite>()?.set_frame(frame);
            }
        }
        fill_dial(scene, self.dial, charge)
    }
}

/// Shows a part of a sprite, clockwise from the top.
pub fn fill_dial(scene: &mut Scene, dial: NodeId, amount: f32) -> Result {
    let fill = Fill::Radial { center: vec2(0.5, 0.5), start: 90.0, amount: -amount };
    scene.node_mut(dial)?.get_mut::<Sprite>()?.set_mode(SpriteMode::Filled(fill));
    Ok(())
}
