//! All that the game decides.

use twinpipe::prelude::*;

use super::controls::Controls;
use super::level::{Level, class_of, knock_out, stretch};
use super::stock::Stock;
use crate::demos::pixel_menu::{Menu, Page, asks_for_menu};

const RUN_SPEED: f32 = 110.0;
const JUMP_SPEED: f32 = 320.0;
/// A jump counts if it is asked for this long before a landing, or after a ledge.
const GRACE: f32 = 0.1;

#[derive(Clone, Copy)]
pub enum Choice {
    Resume,
    Retry,
    NewGame,
}

pub struct FoxTrot {
    stock: Stock,
    pub save: SavedGame,
    /// The level that has been reached, and the coins of those before it.
    pub progress: (usize, u32),
    pub level: Level,
    pub menu: Option<Menu<Choice>>,
    controls: Controls,
    since_ground: f32,
    since_jump_key: f32,
}

impl FoxTrot {
    pub fn new(stock: Stock, save: SavedGame) -> Result<(Scene, Self)> {
        let saved = save.get::<(usize, u32)>("progress")?;
        let progress = saved.filter(|(level, _)| *level < stock.maps.len()).unwrap_or_default();
        let (mut scene, level) = Level::new(&stock, progress.0)?;
        let both = [("Continue", Choice::Resume), ("New game", Choice::NewGame)];
        let choices = if progress.0 > 0 { &both[..] } else { &[("Play", Choice::Resume)] };
        let lines = &["Arrows run, and space jumps.", "On a phone, hold left, middle or right."];
        let page = Page { title: "Fox Trot", lines, choices, is_dismissable: false };
        let menu = Some(Menu::open(&mut scene, &stock.art, page)?);
        let (controls, since_ground, since_jump_key) = (Controls::default(), 0.0, GRACE);
        Ok((
            scene,
            Self { stock, save, progress, level, menu, controls, since_ground, since_jump_key },
        ))
    }

    fn enter(&mut self, cx: &mut Context, progress: (usize, u32)) -> Result {
        self.progress = progress;
        self.save.set("progress", &progress)?;
        let (scene, level) = Level::new(&self.stock, progress.0)?;
        self.level = level;
        cx.change_scene(scene, Transition::fade(0.8));
        Ok(())
    }

    fn finish(&mut self, cx: &mut Context) -> Result {
        let (next, coins) = (self.progress.0 + 1, self.progress.1 + self.level.coins);
        if next < self.stock.maps.len() {
            return self.enter(cx, (next, coins));
        }
        let best = coins.max(self.save.get("best")?.unwrap_or(0));
        self.save.set("best", &best)?;
        self.save.remove("progress")?;
        let lines = &[&*format!("{coins} coins. Your best is {best}.")];
        let choices = &[("Play again", Choice::NewGame)];
        self.open(cx, Page { title: "Home at last!", lines, choices, is_dismissable: false })
    }

    fn open(&mut self, cx: &mut Context, page: Page<Choice>) -> Result {
        self.menu = Some(Menu::open(&mut cx.scene, &self.stock.art, page)?);
        Ok(())
    }

    fn steer(&mut self, cx: &mut Context, controls: Controls) -> Result {
        let Level { fox, figure, .. } = self.level;
        let state = cx.physics.character(&cx.scene, fox)?;
        let mut velocity = state.velocity;
        velocity.x += (controls.run * RUN_SPEED - velocity.x) * (cx.delta * 16.0).min(1.0);
        if state.on_ground && self.since_ground > 3.0 * GRACE {
            stretch(&mut cx.scene, figure, 0.7)?;
        }
        self.since_ground = if state.on_ground { 0.0 } else { self.since_ground + cx.delta };
        self.since_jump_key =
            if controls.begins_jump { 0.0 } else { self.since_jump_key + cx.delta };
        if self.since_ground < GRACE && self.since_jump_key < GRACE {
            (self.since_ground, self.since_jump_key, velocity.y) = (GRACE, GRACE, JUMP_SPEED);
            cx.audio.play(self.stock.jump.at(fox));
            stretch(&mut cx.scene, figure, 1.3)?;
        } else if !controls.holds_jump && (0.0..JUMP_SPEED).contains(&velocity.y) {
            velocity.y -= velocity.y * (cx.delta * 9.0).min(1.0);
        }
        cx.physics.set_velocity(&cx.scene, fox, velocity)?;
        if controls.drops {
            cx.physics.drop_through(&cx.scene, fox)?;
        }
        self.level.pose(&mut cx.scene, &self.stock, controls.run, state)
    }

    fn touch(&mut self, cx: &mut Context, thing: NodeId) -> Result {
        let fox = self.level.fox;
        let velocity = cx.physics.velocity(&cx.scene, fox)?;
        match class_of(cx.scene.node(thing)?) {
            "coin" => {
                cx.audio.play(self.stock.coin.at(thing));
                self.level.take_coin(&mut cx.scene, thing)
            }
            "spring" => {
                cx.audio.play(self.stock.spring.at(thing));
                cx.physics.set_velocity(&cx.scene, fox, [velocity.x, 1.5 * JUMP_SPEED])?;
                stretch(&mut cx.scene, thing, 1.6)
            }
            "beetle" if velocity.y < 0.0 => {
                cx.audio.play(self.stock.stomp.at(thing));
                cx.physics.set_velocity(&cx.scene, fox, [velocity.x, 0.8 * JUMP_SPEED])?;
                cx.scene.hit_stop(0.06);
                knock_out(&mut cx.scene, thing, Action::scale_by(0.25, [1.5, 0.0]))
            }
            "beetle" | "spikes" => self.lose(cx),
            "flag" => {
                cx.audio.play(&self.stock.goal);
                let hop = Action::jump_by(1.0, [14.0, 0.0], 12.0, 2).then(Action::event("won"));
                knock_out(&mut cx.scene, fox, hop.then(Action::delay(1.0)))
            }
            _ => Ok(()),
        }
    }

    fn lose(&mut self, cx: &mut Context) -> Result {
        cx.audio.play(&self.stock.hurt);
        cx.scene.hit_stop(0.15);
        cx.scene.camera_mut().shake(5.0, 0.4);
        cx.scene.camera_mut().follow = None;
        let tumble =
            Action::jump_by(0.8, [-20.0, -140.0], 70.0, 1).with(Action::rotate_by(0.8, 400.0));
        knock_out(&mut cx.scene, self.level.fox, tumble.then(Action::event("lost")))
    }

    /// Whether the fox has neither lost nor won.
    pub fn is_afoot(&self, scene: &Scene) -> bool {
        scene.node(self.level.fox).is_ok_and(|fox| fox.attached::<Character>().is_some())
    }
}

impl Logic for FoxTrot {
    fn update(&mut self, cx: &mut Context) -> Result {
        cx.audio.play_music(&self.stock.tune, 1.0);
        let controls = self.controls.read(cx);
        if self.menu.is_some() {
            return match Menu::choice(&mut self.menu, cx)? {
                Some(Choice::Retry) => self.enter(cx, self.progress),
                Some(Choice::NewGame) => self.enter(cx, (0, 0)),
                Some(Choice::Resume) | None => Ok(()),
            };
        }
        if cx.scene.fired("won") {
            return self.finish(cx);
        }
        if cx.scene.fired("lost") {
            return self.enter(cx, self.progress);
        }
        if self.is_afoot(&cx.scene) {
            self.steer(cx, controls)?;
        }
        for contact in cx.physics.began(self.level.fox) {
            if self.is_afoot(&cx.scene) {
                self.touch(cx, contact.other)?;
            }
        }
        if self.is_afoot(&cx.scene) && cx.scene.node(self.level.fox)?.position().y < -20.0 {
            self.lose(cx)?;
        }
        if asks_for_menu(cx) {
            use Choice::{NewGame, Resume, Retry};
            let choices = &[("Resume", Resume), ("Retry", Retry), ("New game", NewGame)];
            self.open(cx, Page { title: "Paused", lines: &[], choices, is_dismissable: true })?;
        }
        Ok(())
    }
}
