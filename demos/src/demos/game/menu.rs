//! A list of the nights in a modal, skinned with the game's own nine-slices.

use twinpipe::prelude::*;
use twinpipe::ui_input::{Command, Motion, UiInput};

use super::night::{NIGHTS, Night, Outcome};
use super::stage::HUD;
use crate::demos::pixel_art::{Art, CREAM, GOLD, MIST};
use crate::demos::pixel_menu::theme;

const ROW_HEIGHT: f32 = 16.0;
/// Half a row hints at more.
const LIST: Vec2 = vec2(144.0, 4.75 * ROW_HEIGHT);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Resume,
    Play(usize),
}

pub struct Menu {
    pub node: NodeId,
    pub list: NodeId,
    choices: Vec<Choice>,
}

impl Menu {
    pub fn open(scene: &mut Scene, art: &Art, night: &Night) -> Result<Self> {
        let (title, selected) = match night.outcome() {
            None => ("Lamplighter", 0),
            Some(Outcome::Won) => ("Dawn breaks!", (night.level + 1) % NIGHTS.len()),
            Some(Outcome::Lost) => ("Snuffed out", night.level),
        };
        let lit = night.lit();
        let all = night.beacons.len();
        let banished = night.monsters.banished;
        let score = format!("{lit}/{all} lit   {banished} banished   {:.0} s", night.seconds);
        let resume = night.outcome().is_none().then_some(Choice::Resume);
        let choices: Vec<_> =
            resume.into_iter().chain((0..NIGHTS.len()).map(Choice::Play)).collect();

        let modal = Modal::new().dismissable(resume.is_some());
        // The selected row says where the keys are.
        let theme = theme(art).skin(Part::Ring, Skin::color(Color::TRANSPARENT));
        let node = scene.spawn(Node::with(modal).name("menu").theme(theme));
        let panel = Node::with(Panel::new()).layout(Layout::item().align(Align::Center).gap(3.0));
        let panel = scene.add(node, panel.scale([0.7, 0.7]))?;
        scene.run(panel, Action::scale_to(0.2, [1.0, 1.0]).ease(Ease::BackOut))?;
        scene.add(panel, Node::with(art.text(title, GOLD).font_size(10.0)))?;
        scene.add(panel, Node::with(art.text(&score, CREAM)))?;
        let mut list = List::with_rows(choices.len()).row_height(ROW_HEIGHT).selected(selected);
        list.show_row(selected);
        let list = scene.add(panel, Node::with(list).size(LIST))?;
        scene.add(panel, Node::with(art.text("Enter or click to choose", MIST)))?;
        scene.node_mut(node)?.set_layers_deep(HUD);

        let menu = Self { node, list, choices };
        menu.fill_rows(scene, art)?;
        Ok(menu)
    }

    pub fn update(&self, cx: &mut Context, art: &Art) -> Result<Option<Choice>> {
        for (key, motion) in [(Key::W, Motion::Up), (Key::S, Motion::Down)] {
            if cx.input.repeated(key) {
                cx.ui.send(UiInput::Command(Command::Move(motion)));
            }
        }
        self.fill_rows(&mut cx.scene, art)?;
        let chosen = cx.clicked_row(self.list).map(|row| self.choices[row]);
        Ok(chosen.or(cx.dismissed(self.node).then_some(Choice::Resume)))
    }

    fn fill_rows(&self, scene: &mut Scene, art: &Art) -> Result {
        for (index, row) in twinpipe::Ui::new_rows(scene, self.list)? {
            let (icon, text) = match self.choices[index] {
                Choice::Resume => ("heart", "Resume".to_owned()),
                Choice::Play(level) => ("ember", format!("{}  {}", level + 1, NIGHTS[level])),
            };
            scene.add(row, Node::with(art.sprite(icon, 0)).layers(HUD))?;
            scene.add(row, Node::with(art.text(&text, CREAM)).layers(HUD))?;
        }
        Ok(())
    }
}
