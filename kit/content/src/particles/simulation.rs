//! How time passes for an emitter's particles.

use fastrand::Rng;
use glam::{Affine2, Vec4};

use super::EmitterSettings;
use super::lanes::{Transforms, Vectors};
use super::packet::{LaneRngs, Packet, PoseInputs};
use super::pool::Pool;
use super::stream::Stream;

/// The seconds between strokes of radial and tangential acceleration.
const STEERED_TICK: f64 = 1.0 / 64.0;
/// Without them, a tick only keeps the particles' `f32` clock small.
const FREE_TICK: f64 = 8.0;
/// A step is cut to about twelve days, so that no step costs the clock its precision.
const LONGEST_STEP: f32 = 1e6;

/// Particles and their clock.
///
/// The state depends on the total time alone, however that was cut into steps: births follow a
/// timetable, a particle's random numbers follow from its number, and all else happens on ticks,
/// which fall at fixed times.
#[derive(Clone, Default)]
pub(super) struct Simulation {
    pub pool: Pool,
    /// The seconds since it began.
    pub time: f64,
    /// The last tick, from which the particles' clock counts.
    epoch: f64,
    stream: Stream,
    /// How many particles have been born in bursts.
    burst_births: u64,
    /// When the last particle that was born under other axes than the node's will be dead.
    turned_until: f64,
    requirements: Requirements,
}

/// The most that any particle in the pool may need, whichever settings it was born under.
#[derive(Clone, Copy, Default)]
struct Requirements {
    longest_life: f32,
    steers: bool,
    rotates: bool,
}

/// The node's transform at the two ends of a step.
pub(super) struct NodeMotion {
    pub from: Affine2,
    pub to: Affine2,
}

impl NodeMotion {
    fn at(&self, progress: Vec4) -> Transforms {
        let (from, to) = (Transforms::splat(&self.from), Transforms::splat(&self.to));
        let between = |from: Vectors, to: Vectors| from + (to - from) * progress;
        let origin = between(from.origin, to.origin);
        let (a, b) = (self.from.matrix2, self.to.matrix2);
        // Axes that flip would pass through nothing on the way.
        if a.x_axis.dot(b.x_axis) <= 0.0 || a.y_axis.dot(b.y_axis) <= 0.0 {
            return Transforms { origin, ..to };
        }
        let (x_axis, y_axis) = (between(from.x_axis, to.x_axis), between(from.y_axis, to.y_axis));
        Transforms { x_axis, y_axis, origin }
    }
}

impl Simulation {
    /// Follows the settings from now on.
    pub fn adopt(&mut self, settings: &EmitterSettings) {
        let earlier =
            if self.pool.live() > 0 { self.requirements } else { Requirements::default() };
        self.requirements = Requirements {
            longest_life: earlier.longest_life.max(settings.lifespan.greatest()),
            steers: earlier.steers || settings.motion.steers(),
            rotates: earlier.rotates || settings.rotates(),
        };
        self.stream.set_rate(self.time, settings.sustained_rate());
        if self.pool.live() > settings.capacity as usize {
            self.pool.settle(self.pool.time(), settings.capacity as usize);
        }
    }

    /// What the particles look like now, under a node that has moved so since the last step.
    pub fn pose_inputs(&self, settings: &EmitterSettings, node: &NodeMotion) -> PoseInputs {
        PoseInputs {
            time: self.pool.time(),
            half_gravity: half_gravity(settings),
            is_polar: settings.motion.is_polar(),
            rotates: self.requirements.rotates,
            has_turned: self.time < self.turned_until || node.from.matrix2 != node.to.matrix2,
            to_node: Transforms::splat(&node.to.inverse()),
        }
    }

    /// Gives birth to particles now.
    pub fn burst(&mut self, settings: &EmitterSettings, count: u32, node: &Affine2) {
        let count = count.min(settings.capacity);
        let birth = Vec4::splat(self.pool.time());
        // Numbers from the top half are never those of the stream.
        let first = 1 << 63 | self.burst_births;
        self.pool.add(count, |numbers| {
            let rngs = lane_rngs(settings.seed, numbers.map(|n| first + u64::from(n)));
            Packet::new(settings, rngs, birth, Transforms::splat(node))
        });
        self.burst_births += u64::from(count);
        self.pool.settle(self.pool.time(), settings.capacity as usize);
    }

    /// Lets time pass. The stream flows up to the time `stops_at`.
    pub fn run(
        &mut self,
        settings: &EmitterSettings,
        seconds: f32,
        stops_at: f64,
        node: &NodeMotion,
    ) {
        let began = self.time;
        let seconds = f64::from(seconds.min(LONGEST_STEP));
        let end = began + seconds;
        if node.from.matrix2 != node.to.matrix2 {
            self.turned_until = end + f64::from(self.requirements.longest_life) + STEERED_TICK;
        }
        let tick = if self.requirements.steers { STEERED_TICK } else { FREE_TICK };
        let last_tick = |time: f64| (time / tick).floor() * tick;
        // Whatever was born before this is dead by the end, and has changed nothing.
        let horizon = end - f64::from(self.requirements.longest_life) - STEERED_TICK;
        if horizon > began {
            self.time = horizon;
            self.epoch = last_tick(horizon);
            self.pool.clear((self.time - self.epoch) as f32);
        }
        let progress = |birth: f64| ((birth - began) / seconds) as f32;
        while self.time < end {
            let next_tick = last_tick(self.time) + tick;
            let until = next_tick.min(end);
            self.flow(settings, until.min(stops_at), |births| {
                node.at(Vec4::from_array(births.map(progress)))
            });
            self.time = until;
            self.pool.settle((until - self.epoch) as f32, settings.capacity as usize);
            if until == next_tick {
                self.tick(settings);
            }
        }
    }

    fn flow(
        &mut self,
        settings: &EmitterSettings,
        until: f64,
        home: impl Fn([f64; 4]) -> Transforms,
    ) {
        let born = self.stream.born_in(self.time..until);
        let (earliest, latest) = (self.pool.time(), (until - self.epoch) as f32);
        self.pool.add((born.end - born.start) as u32, |numbers| {
            let numbers = numbers.map(|number| born.start.wrapping_add(number.into()));
            let births = numbers.map(|number| self.stream.birth_of(number));
            let birth = births.map(|birth| ((birth - self.epoch) as f32).min(latest).max(earliest));
            let birth = Vec4::from_array(birth);
            let rngs = lane_rngs(settings.seed, numbers);
            Packet::new(settings, rngs, birth, home(births))
        });
    }

    fn tick(&mut self, settings: &EmitterSettings) {
        if self.requirements.steers {
            let time = self.pool.time();
            let half_gravity = half_gravity(settings);
            for trajectory in self.pool.trajectories_mut() {
                trajectory.steer(time, STEERED_TICK as f32, half_gravity);
            }
        }
        self.pool.reset_clock();
        self.epoch = self.time;
    }
}

fn half_gravity(settings: &EmitterSettings) -> Vectors {
    Vectors::splat(settings.motion.gravity() / 2.0)
}

fn lane_rngs(seed: u64, numbers: [u64; 4]) -> LaneRngs {
    let scrambled = Rng::with_seed(seed).u64(..);
    LaneRngs(numbers.map(|number| Rng::with_seed(scrambled.wrapping_add(number)).fork()))
}
