//! What the player can choose, and the dialog for it.

use twinpipe::prelude::*;

use super::art::Art;
use super::dialog::Dialog;

pub struct Settings {
    pub dialog: Dialog,
    typed_name: String,
    /// How many moves the rival looks ahead.
    pub rival: usize,
    pub speed: f32,
    pub open_hands: bool,
    done: NodeId,
}

impl Settings {
    pub fn add(scene: &mut Scene, art: &Art) -> Result<Self> {
        let (rival, speed, open_hands) = (1, 1.0, false);
        let dialog = Dialog::add(scene, art, "Settings", 420.0)?;
        let columns = Layout::table([Length::Auto, Length::Share(1.0)]).align(Align::Center);
        let form = scene.add(dialog.panel, Node::with(ScrollView::new()).layout(columns))?;
        let name = TextField::new("").placeholder("Player").max_letters(24);
        let rivals = Dropdown::new(["Careless", "Greedy", "Cunning"], rival);
        let speeds = Slider::new(0.5..=3.0, speed).step(0.25);
        let hands = Toggle::new("Show the rival's", open_hands);
        for (text, control) in [
            ("Name", Node::with(name)),
            ("Rival", Node::with(rivals).tooltip("A cunning rival thinks of your answer.")),
            ("Speed", Node::with(speeds).tooltip("How fast cards turn and the rival plays.")),
            ("Cards", Node::with(hands)),
        ] {
            scene.add(form, Node::with(art.theme.label(text)))?;
            scene.add(form, control.name(text))?;
        }
        let [done] = dialog.add_buttons(scene, ["Done"])?;
        Ok(Self { dialog, typed_name: String::new(), rival, speed, open_hands, done })
    }

    pub fn name(&self) -> &str {
        Some(self.typed_name.trim()).filter(|name| !name.is_empty()).unwrap_or("Player")
    }

    pub fn update(&mut self, cx: &mut Context) -> Result {
        let form = self.dialog.panel;
        if let Some(field) = cx.changed::<TextField>(form) {
            self.typed_name.clone_from(&field.text);
        }
        self.rival = cx.changed::<Dropdown>(form).map_or(self.rival, |it| it.selected);
        self.speed = cx.changed::<Slider>(form).map_or(self.speed, |it| it.value);
        self.open_hands = cx.changed::<Toggle>(form).map_or(self.open_hands, |it| it.on);
        if cx.submitted(form).is_some() {
            cx.ui.focus(self.done);
        }
        if cx.clicked(self.done) {
            self.dialog.close(&mut cx.scene)?;
        }
        Ok(())
    }
}
