//! A text field that fills the view.

use twinpipe::prelude::*;

pub fn play() -> Result {
    let mut scene = Scene::new([400, 200]);
    let field = scene.spawn(Node::with(TextField::new("")).layout(Layout::item().fill_view()));
    Game::new(scene).run(|cx| {
        if cx.frame == 1 {
            log::info!("ready");
        }
        if let Some(text) = cx.submitted(field) {
            log::info!("entered ({text})");
        }
        if let Some(preedit) = cx.input.preedit() {
            log::info!("composing {}", preedit.text);
        }
        if cx.input.events().contains(&InputEvent::Focus(false)) {
            log::error!("the game lost the keys");
        }
        Ok(())
    })
}
