//! One round of the game, and its rules.

use std::f32::consts::TAU;

use twinpipe::prelude::*;

use super::beacon::{BLAST_RADIUS, Beacon};
use super::effects;
use super::hero::{FLARE_RADIUS, Hero, MAX_HEARTS};
use super::island::Island;
use super::monsters::{Kind, Monsters};
use super::stage::{Stage, VIEW};
use crate::demos::pixel_art::Art;

/// The nights, from the easiest.
pub const NIGHTS: [&str; 8] = [
    "Quiet dusk",
    "First wings",
    "Restless woods",
    "Moonless",
    "The swarm",
    "Witching hour",
    "Black tide",
    "The longest night",
];

/// More bats than this do not come.
const MAX_MONSTERS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
}

pub struct Night {
    /// Its place in `NIGHTS`.
    pub level: usize,
    pub island: Island,
    pub stage: Stage,
    pub hero: Hero,
    pub monsters: Monsters,
    pub beacons: Vec<Beacon>,
    pub seconds: f32,
    next_bat_in: f32,
    random: fastrand::Rng,
}

impl Night {
    pub fn new(scene: &mut Scene, art: &Art, level: usize) -> Result<Self> {
        let island = Island::new();
        let size = island.grid.pixel_size();
        let start = island.places(b'@').next().unwrap_or_default();
        let stage = Stage::new(scene, size, start)?;
        island.spawn(scene, &stage, art)?;
        scene.spawn(effects::fireflies(art, size)?);

        let mut monsters = Monsters::new(&stage, art, 1.0 + 0.08 * level as f32)?;
        island.places(b's').try_for_each(|place| monsters.spawn(scene, Kind::Slime, place))?;
        monsters.spawn(scene, Kind::Bat, start + vec2(-130.0, 50.0))?;
        for place in island.places(b'F') {
            Beacon::spawn(scene, &stage, art, place)?.light(scene, art)?;
        }
        let beacons = island.places(b'B').map(|place| Beacon::spawn(scene, &stage, art, place));
        let beacons = beacons.collect::<Result<_>>()?;
        let hero = Hero::spawn(scene, &stage, art, start)?;
        let random = fastrand::Rng::with_seed(level as u64);
        Ok(Self {
            level,
            island,
            stage,
            hero,
            monsters,
            beacons,
            seconds: 0.0,
            next_bat_in: 3.0,
            random,
        })
    }

    /// The monsters wait for the player's first move, which leaves time to read the keys.
    pub fn has_begun(&self) -> bool {
        self.seconds > 0.0
    }

    pub fn lit(&self) -> usize {
        self.beacons.iter().filter(|beacon| beacon.is_lit()).count()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match (self.hero.hearts, self.beacons.len() - self.lit()) {
            (0, _) => Some(Outcome::Lost),
            (_, 0) => Some(Outcome::Won),
            _ => None,
        }
    }

    pub fn play(&mut self, cx: &mut Context, art: &Art) -> Result {
        self.hero.walk(cx, &self.island)?;
        let has_flared = self.hero.flare(cx, art)?;
        if has_flared {
            self.monsters.banish(&mut cx.scene, art, self.hero.position, FLARE_RADIUS)?;
            self.stage.shake = 1.0;
        }
        if !self.has_begun() && !has_flared && self.hero.heading(cx) == Vec2::ZERO {
            return Ok(());
        }
        self.seconds += cx.delta;
        self.send_bats(cx)?;
        self.monsters.chase(cx, &self.island, self.hero.position)?;
        self.tend_beacons(cx, art)?;

        if self.outcome() == Some(Outcome::Won) {
            self.monsters.banish(&mut cx.scene, art, self.hero.position, f32::INFINITY)?;
            self.hero.cheer(&mut cx.scene)?;
        } else if let Some(biter) = self.monsters.biter(self.hero.position)
            && !self.hero.is_safe()
        {
            self.hero.hurt(&mut cx.scene, art, biter)?;
            self.stage.shake = 4.0;
        }
        Ok(())
    }

    /// A beacon that catches clears the ground round it, and gives back a heart.
    fn tend_beacons(&mut self, cx: &mut Context, art: &Art) -> Result {
        for beacon in &mut self.beacons {
            if beacon.tend(cx, art, self.hero.position)? {
                self.monsters.banish(&mut cx.scene, art, beacon.position, BLAST_RADIUS)?;
                self.hero.hearts = MAX_HEARTS.min(self.hero.hearts + 1);
                self.stage.shake = 3.0;
            }
        }
        Ok(())
    }

    /// They come from just out of sight: more with each night, and with each beacon.
    fn send_bats(&mut self, cx: &mut Context) -> Result {
        self.next_bat_in -= cx.delta;
        if self.next_bat_in < 0.0 && self.monsters.positions().count() < MAX_MONSTERS {
            self.next_bat_in = 5.0 / (2 + self.lit() + 2 * self.level) as f32;
            let away = Vec2::from_angle(self.random.f32() * TAU) * VIEW * 0.72;
            self.monsters.spawn(&mut cx.scene, Kind::Bat, self.hero.position + away)?;
        }
        Ok(())
    }

    /// Moves the view, and lets each beacon bring the dawn nearer.
    pub fn follow(&mut self, cx: &mut Context) -> Result {
        let has_won = self.outcome() == Some(Outcome::Won);
        let daylight = if has_won { 1.0 } else { 0.05 * self.lit() as f32 };
        self.stage.follow(cx, self.hero.position, daylight)
    }
}
