//! The cards that the player's hands are dealt from, and the list that picks them.

use twinpipe::prelude::*;

use super::art::{Art, GOLD, MIST};
use super::dialog::Dialog;
use super::rules::{HAND, TOTEMS};

const MOST: usize = 10;

pub struct Deck {
    pub dialog: Dialog,
    pub totems: Vec<usize>,
    pub list: NodeId,
    bar: NodeId,
    done: NodeId,
}

impl Deck {
    pub fn add(scene: &mut Scene, art: &Art) -> Result<Self> {
        let dialog = Dialog::add(scene, art, "Your deck", 440.0)?;
        let bar = scene.add(dialog.panel, Node::with(ProgressBar::new(0.0)))?;
        let list = Node::with(List::with_rows(TOTEMS.len()).row_height(44.0));
        let list = scene.add(dialog.panel, list.layout(Layout::item().height(380.0)))?;
        let [done] = dialog.add_buttons(scene, ["Done"])?;
        let deck = Self { dialog, totems: (0..8).collect(), list, bar, done };
        deck.show_count(scene)?;
        Ok(deck)
    }

    pub fn update(&mut self, cx: &mut Context, art: &Art) -> Result {
        if let Some(totem) = cx.clicked_row(self.list) {
            match self.totems.iter().position(|held| *held == totem) {
                Some(place) if self.totems.len() > HAND => _ = self.totems.remove(place),
                None if self.totems.len() < MOST => self.totems.push(totem),
                _ => {}
            }
            self.show_count(&mut cx.scene)?;
            cx.scene.node_mut(self.list)?.get_mut::<List>()?.refresh();
        }
        for (totem, row) in cx.new_rows(self.list)? {
            self.fill_row(&mut cx.scene, art, totem, row)?;
        }
        if cx.clicked(self.done) {
            self.dialog.close(&mut cx.scene)?;
        }
        Ok(())
    }

    fn show_count(&self, scene: &mut Scene) -> Result {
        let count = self.totems.len();
        scene.node_mut(self.bar)?.get_mut::<ProgressBar>()?.value = count as f32 / MOST as f32;
        let note = Span::new(format!("   {count} cards, of {HAND} to {MOST}")).font_size(16.0);
        let heading = scene.node_mut(self.dialog.heading)?.get_mut::<Label>()?;
        heading.set_spans(["Your deck".into(), note.color(MIST).weight(500)]);
        Ok(())
    }

    fn fill_row(&self, scene: &mut Scene, art: &Art, index: usize, row: NodeId) -> Result {
        let totem = &TOTEMS[index];
        let is_held = self.totems.contains(&index);
        let sign = Label::new(totem.sign).font_size(24.0).color(if is_held { GOLD } else { MIST });
        let sides = totem.sides.map(|side| side.to_string()).join(" · ");
        scene.add(row, Node::with(sign))?;
        let name = art.theme.label(totem.name).max_lines(1);
        scene.add(row, Node::with(name).layout(Layout::item().grow(1.0)))?;
        let sides = art.theme.label(sides).font_size(16.0).color(MIST).max_lines(1);
        scene.add(row, Node::with(sides))?;
        // The whole row is the switch.
        scene.add(row, Node::with(Toggle::new("", is_held)).pickable(false))?;
        Ok(())
    }
}
