//! The first screen.

use twinpipe::prelude::*;

use super::art::{Art, CARD, MIST};
use super::card::Card;
use super::rules::Side;

/// Between one card of the fan changing sides and the next.
const TURN_SECONDS: f32 = 2.2;

pub struct Title {
    pub node: NodeId,
    pub play: NodeId,
    pub deck: NodeId,
    pub settings: NodeId,
    pub help: NodeId,
    fan: Vec<Card>,
    seconds: f32,
}

impl Title {
    pub fn add(scene: &mut Scene, art: &Art) -> Result<Self> {
        // The menu is beside the name where there is room, and otherwise below it.
        let layout = Layout::row().wrap().centered().fill_view().padding(12.0);
        let node = scene.spawn(
            Node::new().name("title").layout(Layout { gap: Some(vec2(64.0, 28.0)), ..layout }),
        );
        let banner = scene.add(node, Node::new().layout(Layout::column().align(Align::Center)))?;
        let row = scene.add(banner, Node::new().layout(Layout::row().gap(-26.0).margin(12.0)))?;
        let mut fan = Vec::new();
        for (totem, side, tilt) in
            [(0, Side::Player, 1.0), (7, Side::Rival, 0.0), (4, Side::Player, -1.0_f32)]
        {
            let card = fan.push_mut(Card::add(scene, art, row, totem, side)?);
            card.set_face_up(true);
            let mut node = scene.node_mut(card.node)?;
            node.set_size(CARD * 0.88)
                .set_rotation(12.0 * tilt)
                .set_position([0.0, -12.0 * tilt.abs()]);
        }
        let name =
            art.heading("Totems").font_size(64.0).shadow([0.0, -3.0], Color::BLACK.with_alpha(90));
        scene.add(banner, Node::with(name))?;
        scene.add(
            banner,
            Node::with(
                art.theme
                    .label("Nine places, and the higher number wins")
                    .font_size(16.0)
                    .color(MIST),
            ),
        )?;

        let menu = scene.add(node, Node::with(Panel::new()).layout(Layout::item().width(260.0)))?;
        let mut add =
            |button: Button| scene.add(menu, Node::new().name(&button.text).drawable(button));
        Ok(Self {
            node,
            play: add(Button::primary("Play"))?,
            deck: add(Button::new("Deck"))?,
            settings: add(Button::new("Settings"))?,
            help: add(Button::new("How to play"))?,
            fan,
            seconds: 0.0,
        })
    }

    pub fn animate(&mut self, scene: &mut Scene, seconds: f32) -> Result {
        let turns = |seconds: f32| (seconds / TURN_SECONDS) as usize;
        let before = turns(self.seconds);
        self.seconds += seconds;
        if turns(self.seconds) != before {
            self.fan[before % 3].change_sides();
        }
        self.fan.iter_mut().try_for_each(|card| card.animate(scene, seconds * 0.7, false))
    }
}
