//! What an emitter is told, as plain data.

use glam::{Vec2, Vec4};
use twinpipe_core::{Error, SpriteFrame};
use twinpipe_gfx::{Blend, Color};

/// The most particles that one emitter may hold.
pub const MAX_PARTICLES: u32 = 1 << 20;
/// The most seconds that a particle may live.
pub const MAX_PARTICLE_LIFESPAN: f32 = 3600.0;
/// The most that capacity times longest lifespan may be, for an emitter with radial or tangential
/// acceleration. Such particles move step by step, so this bounds the work of one long advance.
pub const MAX_STEERED_PARTICLE_SECONDS: u32 = 1 << 24;

/// A value that each particle draws evenly from `mean - variance` to `mean + variance`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Varied<T = f32> {
    /// The middle of the range.
    pub mean: T,
    /// How far it reaches to either side.
    pub variance: T,
}

impl<T> Varied<T> {
    /// From the middle of the range and its reach to either side.
    pub const fn new(mean: T, variance: T) -> Self {
        Self { mean, variance }
    }
}

impl From<f32> for Varied {
    /// The same for every particle.
    fn from(mean: f32) -> Self {
        Self::new(mean, 0.0)
    }
}

impl From<Color> for Varied<Vec4> {
    /// The same for every particle.
    fn from(color: Color) -> Self {
        Self::new(color.to_vec4(), Vec4::ZERO)
    }
}

impl Varied {
    pub(super) fn is_zero(self) -> bool {
        self == Self::default()
    }

    pub(super) fn greatest(self) -> f32 {
        self.mean + self.variance.abs()
    }

    /// The average draw, with negative ones counted as zero.
    pub(super) fn positive_mean(self) -> f32 {
        let reach = self.variance.abs();
        if reach <= self.mean { self.mean } else { self.greatest().powi(2) / (4.0 * reach) }
    }
}

/// How particles move. Distances are in the node's units, and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParticleMotion {
    /// They are launched and then accelerated.
    Gravity(GravityMotion),
    /// They circle the emitter.
    Radius(RadiusMotion),
}

/// The motion of particles that are launched at their [`angle`](EmitterSettings::angle).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GravityMotion {
    /// At launch.
    pub speed: Varied,
    /// An acceleration that all share.
    pub gravity: Vec2,
    /// Away from the emitter.
    pub radial_acceleration: Varied,
    /// Counter-clockwise round the emitter.
    pub tangential_acceleration: Varied,
}

/// The motion of particles that begin on a circle at their [`angle`](EmitterSettings::angle).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RadiusMotion {
    /// The distance from the emitter at birth.
    pub start_radius: Varied,
    /// That at death; `None` keeps the first.
    pub end_radius: Option<Varied>,
    /// Counter-clockwise round the emitter.
    pub degrees_per_second: Varied,
}

impl From<GravityMotion> for ParticleMotion {
    fn from(motion: GravityMotion) -> Self {
        Self::Gravity(motion)
    }
}

impl From<RadiusMotion> for ParticleMotion {
    fn from(motion: RadiusMotion) -> Self {
        Self::Radius(motion)
    }
}

impl ParticleMotion {
    pub(super) fn is_polar(&self) -> bool {
        matches!(self, Self::Radius(_))
    }

    pub(super) fn gravity(&self) -> Vec2 {
        if let Self::Gravity(motion) = self { motion.gravity } else { Vec2::ZERO }
    }

    /// Whether it has no closed form.
    pub(super) fn steers(&self) -> bool {
        let Self::Gravity(motion) = self else { return false };
        !motion.radial_acceleration.is_zero() || !motion.tangential_acceleration.is_zero()
    }

    fn is_finite(&self) -> bool {
        let values = match *self {
            Self::Gravity(m) => [m.speed, m.radial_acceleration, m.tangential_acceleration],
            Self::Radius(m) => {
                [m.start_radius, m.end_radius.unwrap_or_default(), m.degrees_per_second]
            }
        };
        self.gravity().is_finite() && values.iter().all(|value| value.greatest().is_finite())
    }
}

/// What becomes of particles when their emitter's node moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ParticleSpace {
    /// Each keeps the place, rotation and scale that the node had at its birth.
    #[default]
    World,
    /// They move with the node.
    Local,
}

/// All that decides what an [`Emitter`](crate::Emitter) does. Angles are in degrees,
/// counter-clockwise from the right. Size, rotation and colour go linearly from start to end.
#[derive(Clone, Debug, PartialEq)]
pub struct EmitterSettings {
    /// What each particle shows, stretched over a square; `None` is a soft white dot.
    pub picture: Option<SpriteFrame>,
    /// How particles cover what is under them.
    pub blend: Blend,
    /// Equal settings give equal particles; change this to make two emitters differ.
    pub seed: u64,
    /// The most particles alive at once. A birth beyond it ends the oldest.
    pub capacity: u32,
    /// Births a second. It is lowered to what the capacity can sustain, so it may be infinite.
    pub rate: f32,
    /// How many particles are born at once at each start.
    pub burst: u32,
    /// For how many seconds it emits after each start; `None` is for ever.
    pub duration: Option<f32>,
    /// How many seconds have already passed when it is made or restarted.
    pub prewarm: f32,
    /// Whether particles follow the node.
    pub space: ParticleSpace,
    /// How they move.
    pub motion: ParticleMotion,
    /// In seconds. A particle that draws none is never seen.
    pub lifespan: Varied,
    /// How far from the node's origin a particle may start, along each axis.
    pub position_variance: Vec2,
    /// The direction of launch, or the first place on the circle.
    pub angle: Varied,
    /// The side of a particle at birth.
    pub start_size: Varied,
    /// That at death; `None` keeps the first.
    pub end_size: Option<Varied>,
    /// A particle's own rotation at birth.
    pub start_rotation: Varied,
    /// That at death; `None` keeps the first.
    pub end_rotation: Option<Varied>,
    /// Adds each particle's `angle` to its rotation, so that it points the way it was launched.
    pub aligned: bool,
    /// Red, green, blue and straight alpha at birth, from 0 to 1.
    pub start_color: Varied<Vec4>,
    /// That at death; `None` keeps the first.
    pub end_color: Option<Varied<Vec4>>,
}

impl Default for EmitterSettings {
    /// White dots that fly out in all directions and fade in a second.
    fn default() -> Self {
        Self {
            picture: None,
            blend: Blend::Alpha,
            seed: 0,
            capacity: 1000,
            rate: 100.0,
            burst: 0,
            duration: None,
            prewarm: 0.0,
            space: ParticleSpace::World,
            motion: GravityMotion { speed: 100.0.into(), ..Default::default() }.into(),
            lifespan: 1.0.into(),
            position_variance: Vec2::ZERO,
            angle: Varied::new(90.0, 180.0),
            start_size: 16.0.into(),
            end_size: None,
            start_rotation: Varied::default(),
            end_rotation: None,
            aligned: false,
            start_color: Color::WHITE.into(),
            end_color: Some(Color::WHITE.with_alpha(0).into()),
        }
    }
}

impl EmitterSettings {
    /// Births a second, no more than fill the capacity on average.
    pub(super) fn sustained_rate(&self) -> f64 {
        // The floors bound the births of one step.
        let life = self.lifespan.positive_mean().max(0.01);
        let filling_time = self.duration.map_or(life, |duration| duration.clamp(0.001, life));
        (f64::from(self.capacity) / f64::from(filling_time)).min(self.rate.into())
    }

    pub(super) fn rotates(&self) -> bool {
        let end = self.end_rotation.unwrap_or_default();
        self.aligned || !self.start_rotation.is_zero() || !end.is_zero()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let finite = |value: Varied| value.greatest().is_finite();
        let finite_color = |color: Varied<Vec4>| (color.mean + color.variance).is_finite();
        let numbers = [
            ("motion", self.motion.is_finite()),
            ("lifespan", finite(self.lifespan)),
            ("position_variance", self.position_variance.is_finite()),
            ("angle", finite(self.angle)),
            ("start_size", finite(self.start_size)),
            ("end_size", self.end_size.is_none_or(finite)),
            ("start_rotation", finite(self.start_rotation)),
            ("end_rotation", self.end_rotation.is_none_or(finite)),
            ("start_color", finite_color(self.start_color)),
            ("end_color", self.end_color.is_none_or(finite_color)),
        ];
        let invalid = |why| Err(Error::Invalid { what: "emitter settings", why });
        if let Some((name, _)) = numbers.iter().find(|(_, is_finite)| !is_finite) {
            return invalid(format!("`{name}` is not finite"));
        }
        let amounts = [
            ("rate", self.rate),
            ("duration", self.duration.unwrap_or(0.0)),
            ("prewarm", self.prewarm),
            ("lifespan", self.lifespan.mean),
        ];
        match amounts.iter().find(|(_, amount)| amount.is_nan() || *amount < 0.0) {
            Some((name, amount)) => invalid(format!("`{name}` is {amount}; it must be 0 or more")),
            None => self.check_limits(),
        }
    }

    fn check_limits(&self) -> Result<(), Error> {
        let capacity = f64::from(self.capacity);
        let life = f64::from(self.lifespan.greatest());
        let steered = if self.motion.steers() { capacity * life } else { 0.0 };
        let limits = [
            ("particles of an emitter", capacity, MAX_PARTICLES),
            ("seconds of a particle's lifespan", life, MAX_PARTICLE_LIFESPAN as u32),
            (
                "capacity times lifespan, with radial or tangential acceleration",
                steered,
                MAX_STEERED_PARTICLE_SECONDS,
            ),
        ];
        match limits.into_iter().find(|(_, found, limit)| *found > f64::from(*limit)) {
            Some((what, found, limit)) => {
                Err(Error::Limit { what, found: found.ceil() as u64, limit: limit.into() })
            }
            None => Ok(()),
        }
    }
}
