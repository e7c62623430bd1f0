//! The rules of `horde`: who stands where, who is hit and who dies. An engine only shows them.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use twinpipe::glam::Vec2;

use super::horde_art::{BAR, ENEMY_KINDS, MAP_SIDE, TILE};

/// How many frames to play before the first is shown, so that the fight is in full swing.
pub const LEAD_IN: u32 = 2 * GATHERING;
/// The numbers that a hit can show.
pub const DAMAGE: Range<u32> = 10..50;
/// How many different bursts of sparks there are.
pub const SPARK_SEEDS: u32 = 8;

/// The first enemies arrive over this many frames, so that they do not walk in step.
const GATHERING: u32 = 32;
const FLASH_FRAMES: u32 = 5;
/// How far from the hero enemies spawn and bullets end: just past the corners of the view.
const REACH: f32 = 740.0;

/// The state of the game, and what happened in its last frame.
pub struct Horde {
    /// How many frames have been played.
    pub frame: u32,
    /// On a whole pixel. The camera follows it.
    pub hero: Vec2,
    /// One that spawns takes the index of one that died.
    pub enemies: Vec<Enemy>,
    /// One for every ten enemies.
    pub bullets: Vec<Bullet>,
    /// How many enemies have died.
    pub kills: u32,
    /// The indices of the enemies that spawned.
    pub spawned: Vec<usize>,
    /// The hits that landed.
    pub hits: Vec<Hit>,
    count: usize,
    random: Rng,
}

/// It closes in on the hero, and then circles.
pub struct Enemy {
    /// Its feet.
    pub position: Vec2,
    /// Which pictures it has.
    pub kind: usize,
    /// The width of its health bar's fill.
    pub health: f32,
    /// The frame in which it spawned.
    pub spawned_at: u32,
    /// The frame in which its last flash ends.
    pub flash_ends_at: u32,
    speed: f32,
    circles_at: f32,
}

/// It flies straight out from the hero, and is fired again when it is out of reach.
pub struct Bullet {
    /// Its middle.
    pub position: Vec2,
    velocity: Vec2,
}

/// A blow to an enemy.
pub struct Hit {
    /// The enemy's index.
    pub enemy: usize,
    /// Where the sparks and the number start, on a whole pixel.
    pub position: Vec2,
    /// One of [`DAMAGE`].
    pub damage: u32,
    /// Below [`SPARK_SEEDS`].
    pub spark_seed: u32,
}

impl Horde {
    /// Before the first of `count` enemies has arrived.
    pub fn new(count: usize) -> Self {
        let mut random = super::random();
        let hero = hero_at(0);
        let bullet = |_| {
            let heading = Vec2::from_angle(random.f32() * TAU);
            let position = hero + heading * REACH * random.f32();
            Bullet { position, velocity: heading * (5.0 + 3.0 * random.f32()) }
        };
        Self {
            frame: 0,
            hero,
            enemies: Vec::with_capacity(count),
            bullets: (0..count.div_ceil(10)).map(bullet).collect(),
            kills: 0,
            spawned: Vec::new(),
            hits: Vec::new(),
            count,
            random,
        }
    }

    /// Plays one frame: one enemy in 500 dies and is replaced, and one in 250 is hit.
    pub fn step(&mut self) {
        self.frame += 1;
        self.hero = hero_at(self.frame);
        self.spawned.clear();
        self.hits.clear();
        self.enemies.iter_mut().for_each(|enemy| enemy.chase(self.hero));
        self.bullets.iter_mut().for_each(|bullet| bullet.fly(self.hero));
        if self.enemies.len() < self.count {
            return self.gather();
        }
        for squad in squads(self.count, 500) {
            let index = self.random.usize(squad);
            self.enemies[index] = self.enemy(1.0);
            self.spawned.push(index);
            self.kills += 1;
        }
        for squad in squads(self.count, 250) {
            let index = self.random.usize(squad);
            self.hit(index);
        }
    }

    /// How full the experience bar is, from 0 to 1.
    pub fn experience(&self) -> f32 {
        (self.kills % 1200) as f32 / 1200.0
    }

    fn gather(&mut self) {
        let missing = self.count - self.enemies.len();
        for _ in 0..self.count.div_ceil(GATHERING as usize).min(missing) {
            let way_to_go = self.random.f32().powi(3);
            let enemy = self.enemy(way_to_go);
            self.spawned.push(self.enemies.len());
            self.enemies.push(enemy);
        }
    }

    /// A new one, with a fraction of its way to the hero still to go.
    fn enemy(&mut self, way_to_go: f32) -> Enemy {
        let circles_at = 70.0 + 560.0 * self.random.f32().sqrt();
        let distance = circles_at + (REACH - circles_at) * way_to_go;
        Enemy {
            position: self.hero + Vec2::from_angle(self.random.f32() * TAU) * distance,
            kind: self.random.usize(..ENEMY_KINDS),
            health: BAR.x,
            spawned_at: self.frame,
            flash_ends_at: 0,
            speed: 0.7 + 0.6 * self.random.f32(),
            circles_at,
        }
    }

    fn hit(&mut self, index: usize) {
        let damage = self.random.u32(DAMAGE);
        let enemy = &mut self.enemies[index];
        enemy.health = (enemy.health - (damage / 10) as f32).max(1.0);
        enemy.flash_ends_at = self.frame + FLASH_FRAMES;
        self.hits.push(Hit {
            enemy: index,
            position: enemy.position.floor() + Vec2::Y * 10.0,
            damage,
            spark_seed: self.random.u32(..SPARK_SEEDS),
        });
    }
}

impl Enemy {
    /// Where to draw it: within a quarter of a pixel of a whole one, in the same order by y.
    ///
    /// Half-way between pixels, engines would differ on which texel is the nearest.
    #[inline]
    pub fn drawn_at(&self) -> Vec2 {
        let whole = self.position.as_ivec2().as_vec2();
        whole + (self.position - whole) * 0.25
    }

    fn chase(&mut self, hero: Vec2) {
        let to_hero = hero - self.position;
        let distance = to_hero.length().max(1.0);
        let heading = if distance > self.circles_at { to_hero } else { to_hero.perp() };
        self.position += heading * (self.speed / distance);
    }
}

impl Bullet {
    fn fly(&mut self, hero: Vec2) {
        self.position += self.velocity;
        if self.position.distance_squared(hero) > REACH * REACH {
            self.position = hero;
        }
    }
}

/// The hero strolls round the middle of the map.
fn hero_at(frame: u32) -> Vec2 {
    let middle = Vec2::splat((MAP_SIDE * TILE) as f32 / 2.0);
    (middle + Vec2::from_angle(frame as f32 * 0.001) * 600.0).round()
}

/// The indices below `count`, in ranges of `size`.
fn squads(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(size).map(move |first| first..count.min(first + size))
}
