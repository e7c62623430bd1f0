//! Last Lantern: hold out against 5,000 monsters, until none is left.

mod field;
mod gauges;
mod swarm;
#[cfg(test)]
mod tests;
mod weapons;

use twinpipe::prelude::*;

use super::Update;
use super::pixel_art::Art;
use super::pixel_menu::{Menu, Page, asks_for_menu};
use field::{FIELD, MONSTER, VIEW};
use gauges::Gauges;
use swarm::{MONSTERS, Swarm};
use weapons::Weapons;

const HEARTS: usize = 6;
const SPEED: f32 = 75.0;
/// The seconds for which a hurt hero takes no more harm.
const RESPITE: f32 = 1.2;
/// How many must have been banished for each gift.
const GIFTS_AT: [usize; 5] = [120, 450, 1000, 1900, 3200];

pub fn build() -> Result<(Game, Update)> {
    let (game, mut lantern) = LastLantern::new()?;
    Ok((game, Box::new(move |cx| lantern.update(cx))))
}

/// The pictures and the sounds.
struct Stock {
    art: Art,
    idle: Clip,
    walk: Clip,
    tune: Sound,
    shot: Sound,
    hit: Sound,
    nova: Sound,
    hurt: Sound,
    gift: Sound,
}

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Restart,
    Bolts,
    Wisps,
    Hearts,
}

struct LastLantern {
    stock: Stock,
    night: Night,
    menu: Option<Menu<Choice>>,
}

/// One attempt.
struct Night {
    hero: NodeId,
    swarm: Swarm,
    weapons: Weapons,
    gauges: Gauges,
    hearts: usize,
    gifts: usize,
    seconds: f32,
    safe_until: f32,
}

impl Night {
    fn new(stock: &Stock) -> Result<(Scene, Self)> {
        let (mut scene, actors, hero) = field::build(&stock.art)?;
        scene.play(hero, &stock.idle)?;
        let night = Self {
            hero,
            swarm: Swarm::new(&mut scene, &stock.art, actors)?,
            weapons: Weapons::new(&mut scene, hero)?,
            gauges: Gauges::new(&mut scene, &stock.art)?,
            hearts: HEARTS,
            gifts: 0,
            seconds: 0.0,
            safe_until: 0.0,
        };
        Ok((scene, night))
    }

    fn update(&mut self, cx: &mut Context, stock: &Stock) -> Result {
        self.seconds += cx.delta;
        let place = self.walk(cx, stock)?;
        self.swarm.advance(&mut cx.scene, place, cx.delta)?;
        self.weapons.update(cx, stock, &mut self.swarm)?;
        let is_caught =
            cx.scene.nodes_in_circle(place + Vec2::Y * 4.0, 0.0, MONSTER).next().is_some();
        if is_caught && self.seconds > self.safe_until {
            self.hearts -= 1;
            self.safe_until = self.seconds + RESPITE;
            cx.audio.play(&stock.hurt);
            cx.scene.hit_stop(0.12);
            cx.scene.camera_mut().shake(7.0, 0.4);
            cx.scene.node_mut(self.hero)?.set_flash(Color::hex(0xff3040));
            cx.scene.run(self.hero, Action::flash_to(RESPITE, Color::TRANSPARENT))?;
            self.weapons.blast(&mut cx.scene, 45.0)?;
        }
        self.gauges.show(&mut cx.scene, self.hearts, self.swarm.len(), self.weapons.charge)
    }

    /// By keys or a stick, or towards a finger. Returns where the hero is.
    fn walk(&self, cx: &mut Context, stock: &Stock) -> Result<Vec2> {
        let place = cx.scene.node(self.hero)?.position();
        let pointed = cx.pointer_world().filter(|_| cx.input.down(MouseButton::Left));
        let heading =
            pointed.map_or(cx.input.direction(), |to| ((to - place) / 12.0).clamp_length_max(1.0));
        let place = (place + heading * SPEED * cx.delta).clamp(FIELD.min, FIELD.max);
        let mut hero = cx.scene.node_mut(self.hero)?;
        hero.set_position(place);
        if heading.x != 0.0 {
            hero.get_mut::<Sprite>()?.flip[0] = heading.x < 0.0;
        }
        cx.scene.play(self.hero, if heading == Vec2::ZERO { &stock.idle } else { &stock.walk })?;
        Ok(place)
    }
}

impl LastLantern {
    fn new() -> Result<(Game, Self)> {
        embed_folder!("assets/horde");
        let mut assets = Assets::new();
        let mut sound = |name| assets.sound(format!("assets/horde/{name}.ogg"));
        let art = Art::new()?;
        let stock = Stock {
            idle: art.clip("hero", &[0, 1], 2.0),
            walk: art.clip("hero", &[2, 0, 3, 0], 9.0),
            tune: sound("tune")?,
            shot: sound("shot")?,
            hit: sound("hit")?,
            nova: sound("nova")?,
            hurt: sound("hurt")?,
            gift: sound("gift")?,
            art,
        };
        let (mut scene, night) = Night::new(&stock)?;
        let lines = &[
            "Banish them all. The lantern aims by itself.",
            "Arrows or a finger walk.",
            "Space or a second finger flares.",
        ];
        let choices = &[("Play", Choice::Resume)];
        let page = Page { title: "Last Lantern", lines, choices, is_dismissable: false };
        let menu = Some(Menu::open(&mut scene, &stock.art, page)?);
        let game = Game::new(scene).assets(assets).window_size(VIEW * 3.0);
        Ok((game, Self { stock, night, menu }))
    }

    fn obey(&mut self, cx: &mut Context, choice: Choice) -> Result {
        match choice {
            Choice::Resume => {}
            Choice::Restart => {
                let (scene, night) = Night::new(&self.stock)?;
                self.night = night;
                cx.change_scene(scene, Transition::cross_fade(0.5));
            }
            Choice::Bolts => self.night.weapons.volley += 2,
            Choice::Wisps => self.night.weapons.add_wisps(&mut cx.scene, 2)?,
            Choice::Hearts => self.night.hearts = HEARTS,
        }
        Ok(())
    }

    /// The menu that is due, if any.
    fn next_menu(&mut self, cx: &mut Context) -> Result<Option<Menu<Choice>>> {
        use Choice::{Bolts, Hearts, Restart, Resume, Wisps};
        let night = &mut self.night;
        let banished = MONSTERS - night.swarm.len();
        let again = &[("Play again", Restart)][..];
        let (title, choices) = if night.hearts == 0 {
            ("Snuffed out", again)
        } else if cx.scene.fired("dawn") {
            ("Dawn breaks!", again)
        } else if GIFTS_AT.get(night.gifts).is_some_and(|due| banished >= *due) {
            night.gifts += 1;
            cx.audio.play(self.stock.gift.follows_pause(false));
            ("A gift", &[("More bolts", Bolts), ("More wisps", Wisps), ("All hearts", Hearts)][..])
        } else if asks_for_menu(cx) {
            ("Paused", &[("Resume", Resume), ("Start again", Restart)][..])
        } else {
            return Ok(None);
        };
        let lines = &[&*format!("{banished} banished in {:.0} seconds", night.seconds)];
        let page = Page { title, lines, choices, is_dismissable: title == "Paused" };
        Menu::open(&mut cx.scene, &self.stock.art, page).map(Some)
    }
}

impl Logic for LastLantern {
    fn update(&mut self, cx: &mut Context) -> Result {
        cx.audio.play_music(&self.stock.tune, 1.0);
        if self.menu.is_some() {
            return Menu::choice(&mut self.menu, cx)?
                .map_or(Ok(()), |choice| self.obey(cx, choice));
        }
        let had_monsters = self.night.swarm.len() > 0;
        self.night.update(cx, &self.stock)?;
        if had_monsters && self.night.swarm.len() == 0 {
            field::bring_dawn(&mut cx.scene)?;
        }
        self.menu = self.next_menu(cx)?;
        Ok(())
    }
}
