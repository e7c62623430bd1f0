//! Four particles: how they are born, and where they are at any time.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use glam::{Vec2, Vec4};
use twinpipe_gfx::Tint;

use super::lanes::{ColorRamps, Ramps, Transforms, Vectors};
use super::{EmitterSettings, ParticleMotion, Varied};

/// Four particles, one in each lane. All that is seen of them is a closed form of these fields and
/// the time, so nothing here is written as time passes, except by [`Trajectory::steer`].
pub(super) struct Packet {
    pub trajectory: Trajectory,
    pub look: Look,
    pub turn: Turn,
    pub death: Vec4,
}

/// How four particles move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Trajectory {
    pub birth: Vec4,
    /// The position at an age is `start + velocity·age + gravity·age²/2`. In radius motion, x is
    /// then an angle and y a distance.
    start: Vectors,
    velocity: Vectors,
    /// Accelerations: x is radial and y tangential.
    steering: Vectors,
}

/// What only drawing needs of four particles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Look {
    /// Where the emitter was at the time of birth, in the coordinates that particles stay in.
    home: Vectors,
    size: Ramps,
    color: ColorRamps,
}

/// What drawing needs only where particles rotate, or the emitter has turned or changed size.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Turn {
    /// The emitter's axes at the time of birth.
    home_axes: [Vectors; 2],
    rotation: Ramps,
}

impl Look {
    /// From the emitter's coordinates at the time of birth to those that particles stay in.
    #[inline]
    pub fn home(&self, turn: &Turn) -> Transforms {
        let [x_axis, y_axis] = turn.home_axes;
        Transforms { x_axis, y_axis, origin: self.home }
    }

    pub fn set_home(&mut self, turn: &mut Turn, home: Transforms) {
        self.home = home.origin;
        turn.home_axes = [home.x_axis, home.y_axis];
    }
}

/// What decides how a packet looks at a moment.
pub(super) struct PoseInputs {
    pub time: f32,
    pub half_gravity: Vectors,
    pub is_polar: bool,
    pub rotates: bool,
    /// Whether some were born under other axes than the node has now.
    pub has_turned: bool,
    /// From the coordinates that particles stay in to the node's.
    pub to_node: Transforms,
}

/// The random numbers of four particles. Each has its own, whichever packet it falls in.
pub(super) struct LaneRngs(pub [Rng; 4]);

impl LaneRngs {
    #[inline]
    fn draw(&mut self, Varied { mean, variance }: Varied) -> Vec4 {
        let signed = Vec4::from_array(self.0.each_mut().map(|rng| rng.i32(..) as f32));
        mean + signed * (variance / i32::MAX as f32)
    }

    fn vectors(&mut self, variance: Vec2) -> Vectors {
        let [x, y] = variance.to_array().map(|variance| self.draw(Varied::new(0.0, variance)));
        Vectors { x, y }
    }

    #[inline]
    fn ramps(&mut self, start: Varied, end: Option<Varied>, [min, max]: [f32; 2]) -> Ramps {
        let mut draw = |value| self.draw(value).clamp(Vec4::splat(min), Vec4::splat(max));
        let start = draw(start);
        Ramps { start, change: end.map_or(Vec4::ZERO, |end| draw(end) - start) }
    }
}

impl Packet {
    pub fn new(
        settings: &EmitterSettings,
        mut rngs: LaneRngs,
        birth: Vec4,
        mut home: Transforms,
    ) -> Self {
        const ANY: [f32; 2] = [f32::MIN, f32::MAX];
        let life = rngs.draw(settings.lifespan);
        let angle = rngs.draw(settings.angle);
        let offset = rngs.vectors(settings.position_variance);
        let size = rngs.ramps(settings.start_size, settings.end_size, [0.0, f32::MAX]);
        let mut rotation = rngs.ramps(settings.start_rotation, settings.end_rotation, ANY);
        if settings.aligned {
            rotation.start += angle;
        }
        let color = std::array::from_fn(|channel| {
            let of =
                |color: Varied<Vec4>| Varied::new(color.mean[channel], color.variance[channel]);
            rngs.ramps(of(settings.start_color), settings.end_color.map(of), [0.0, 1.0])
        });
        let (start, velocity, steering) = match settings.motion {
            ParticleMotion::Gravity(motion) => {
                let velocity = Vectors::from_degrees(angle) * rngs.draw(motion.speed);
                let x = rngs.draw(motion.radial_acceleration);
                (offset, velocity, Vectors { x, y: rngs.draw(motion.tangential_acceleration) })
            }
            ParticleMotion::Radius(motion) => {
                home.origin = home.point(offset);
                let radius = rngs.ramps(motion.start_radius, motion.end_radius, ANY);
                let velocity =
                    Vectors { x: rngs.draw(motion.degrees_per_second), y: radius.change / life };
                (Vectors { x: angle, y: radius.start }, velocity, Vectors::zeroed())
            }
        };
        let trajectory = Trajectory { birth, start, velocity, steering };
        let look = Look { home: home.origin, size, color: ColorRamps::new(color) };
        let turn = Turn { home_axes: [home.x_axis, home.y_axis], rotation };
        Self { trajectory, look, turn, death: birth + life }
    }
}

impl Trajectory {
    #[inline]
    fn position(&self, age: Vec4, half_gravity: Vectors) -> Vectors {
        self.start + (self.velocity + half_gravity * age) * age
    }

    /// Applies at one stroke the steering of the `seconds` up to `time`.
    #[inline]
    pub fn steer(&mut self, time: f32, seconds: f32, half_gravity: Vectors) {
        let age = time - self.birth;
        let outward = self.position(age, half_gravity).normalize_or_zero();
        let acceleration = outward * self.steering.x + outward.perp() * self.steering.y;
        let kick = acceleration * age.min(Vec4::splat(seconds));
        self.velocity = self.velocity + kick;
        self.start = self.start - kick * age;
    }

    /// Keeps positions and velocities at `time` as they are while gravity changes by `change`.
    pub fn offset_gravity(&mut self, time: f32, change: Vec2) {
        let age = time - self.birth;
        let gained = Vectors::splat(change) * age;
        self.velocity = self.velocity - gained;
        self.start = self.start + gained * (age * 0.5);
    }

    /// Where each puts a unit square in the node's coordinates, and its tint.
    #[inline(always)]
    pub fn pose(
        &self,
        look: &Look,
        turn: &Turn,
        death: Vec4,
        inputs: &PoseInputs,
    ) -> (Transforms, [Tint; 4]) {
        let age = inputs.time - self.birth;
        let progress = age / (death - self.birth);
        let mut origin = self.position(age, inputs.half_gravity);
        if inputs.is_polar {
            origin = Vectors::from_degrees(origin.x) * origin.y;
        }
        let size = look.size.at(progress);
        let x_axis = match inputs.rotates {
            true => Vectors::from_degrees(turn.rotation.at(progress)) * size,
            false => Vectors { x: size, y: Vec4::ZERO },
        };
        let own = Transforms { x_axis, y_axis: x_axis.perp(), origin };
        let placed = match inputs.has_turned {
            true => inputs.to_node.after(&look.home(turn).after(&own)),
            false => Transforms { origin: origin + inputs.to_node.point(look.home), ..own },
        };
        (placed, look.color.at(progress))
    }
}
