//! The rules, as they are told to the player.

use twinpipe::prelude::*;

use super::art::Art;
use super::dialog::Dialog;

const RULES: &str = "Take turns to put a card [img=card] on the board.\n\n\
    Each side of a card has a [b]number[/b]. Where your card meets a [color=#f2695c][b]rival's[/b][/color], \
    the higher number wins: theirs turns over, and is now [color=#4aa8f0][b]yours[/b][/color].\n\n\
    Hold the most cards when the board is full. Your hand is dealt from \
    [color=#f2c14e][link=deck]your deck[/link][/color].";
const LETTERS_A_SECOND: f32 = 160.0;

pub struct Help {
    pub dialog: Dialog,
    pub text: NodeId,
    done: NodeId,
    open_seconds: f32,
}

impl Help {
    pub fn add(scene: &mut Scene, art: &Art) -> Result<Self> {
        let dialog = Dialog::add(scene, art, "How to play", 480.0)?;
        let mut label = art.theme.label("").line_height(1.15);
        label.set_spans(Markup::new().picture("card", &art.back).spans(RULES, &[])?);
        let page = scene.add(dialog.panel, Node::with(ScrollView::new()))?;
        let text = scene.add(page, Node::with(label.revealed(0)))?;
        let [done] = dialog.add_buttons(scene, ["Got it"])?;
        Ok(Self { dialog, text, done, open_seconds: 0.0 })
    }

    pub fn update(&mut self, cx: &mut Context) -> Result {
        self.open_seconds =
            if self.dialog.is_open(&cx.scene) { self.open_seconds + cx.delta } else { 0.0 };
        let label = cx.scene.node(self.text)?.get::<Label>()?;
        let letters =
            Some(label.letter_count().min((self.open_seconds * LETTERS_A_SECOND) as usize));
        if label.current_revealed() != letters {
            cx.scene.node_mut(self.text)?.get_mut::<Label>()?.set_revealed(letters);
        }
        if cx.clicked(self.done) {
            self.dialog.close(&mut cx.scene)?;
        }
        Ok(())
    }
}
