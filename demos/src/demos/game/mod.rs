//! Lamplighter: light the island's five beacons before the monsters of the night put you out.

pub(super) mod beacon;
mod effects;
mod hero;
mod hud;
mod island;
mod menu;
mod monsters;
mod night;
mod stage;
pub(super) mod terrain;
#[cfg(test)]
mod tests;

use twinpipe::prelude::*;

use super::Update;
use super::pixel_art::Art;
use hud::Hud;
use menu::{Choice, Menu};
use night::Night;
use stage::{MAGNIFICATION, VIEW};

/// How long the end of a night is left to sink in before the menu opens.
const ENDING_SECONDS: f32 = 2.0;

pub fn build() -> Result<(Game, Update)> {
    let (game, mut lamplighter) = Lamplighter::new()?;
    Ok((game, Box::new(move |cx| lamplighter.update(cx))))
}

struct Lamplighter {
    art: Art,
    night: Night,
    hud: Hud,
    /// The night stands still while this is open.
    menu: Option<Menu>,
    ended_for: f32,
}

impl Lamplighter {
    fn new() -> Result<(Game, Self)> {
        let art = Art::new()?;
        let (scene, night, hud) = begin_night(&art, 0)?;
        let game = Game::new(scene).window_size(VIEW * MAGNIFICATION);
        Ok((game, Self { art, night, hud, menu: None, ended_for: 0.0 }))
    }

    fn choose(&mut self, scene: &mut Scene, choice: Choice) -> Result {
        if let Some(menu) = self.menu.take() {
            scene.remove(menu.node)?;
        }
        if let Choice::Play(level) = choice {
            (*scene, self.night, self.hud) = begin_night(&self.art, level)?;
            self.ended_for = 0.0;
        }
        Ok(())
    }
}

impl Logic for Lamplighter {
    fn update(&mut self, cx: &mut Context) -> Result {
        let has_ended = self.night.outcome().is_some();
        let toggles_menu =
            !has_ended && (cx.input.pressed(Key::Tab) || cx.input.pressed(GamepadButton::Start));

        if let Some(menu) = &self.menu {
            if let Some(choice) =
                menu.update(cx, &self.art)?.or(toggles_menu.then_some(Choice::Resume))
            {
                self.choose(&mut cx.scene, choice)?;
            }
        } else if toggles_menu || self.ended_for > ENDING_SECONDS {
            self.menu = Some(Menu::open(&mut cx.scene, &self.art, &self.night)?);
        } else if has_ended {
            self.ended_for += cx.delta;
        } else {
            self.night.play(cx, &self.art)?;
        }
        self.night.follow(cx)?;
        self.hud.show(&mut cx.scene, &self.art, &self.night)
    }
}

fn begin_night(art: &Art, level: usize) -> Result<(Scene, Night, Hud)> {
    let mut scene = Scene::new(VIEW);
    let night = Night::new(&mut scene, art, level)?;
    let hud = Hud::spawn(&mut scene, art, &night)?;
    Ok((scene, night, hud))
}
