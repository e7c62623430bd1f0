use std::path::Path;

use twinpipe_content::{
    Emitter, EmitterSettings, GravityMotion, ParticleMotion, ParticleSpace, RadiusMotion,
};

use super::frame::PictureKeys;
use super::varied::{RateKey, VariedColorKey, VariedKey};
use super::*;
use crate::{Assets, HasOrigin};

object! {
    /// A source of particles. Its keys change the settings of its `file`, or else the defaults.
    #[derive(Default)]
    EmitterKeys as "Emitter" {
        optional {
            /// A Particle Designer property list.
            file: String,
            /// `false` for one that is stopped, and has no particles until it is started.
            emitting: bool,
            /// What each particle shows; `null` is a soft white dot.
            picture: Option<PictureKeys>,
            /// How particles cover what is under them.
            blend: BlendKey,
            /// Equal settings give equal particles; change this to make two emitters differ.
            seed: Whole<u64>,
            /// The most particles alive at once.
            capacity: Whole<u32>,
            /// Births a second.
            rate: RateKey,
            /// How many particles are born at once at each start.
            burst: Whole<u32>,
            /// For how many seconds it emits after each start; `null` is for ever.
            duration: Option<f32>,
            /// How many seconds have already passed when it is loaded.
            prewarm: f32,
            /// Whether particles stay in the world or move with the node.
            space: SpaceKey,
            /// Whether particles are launched or circle the emitter.
            motion: MotionKey,
            /// At launch, in a gravity motion.
            speed: VariedKey,
            /// The acceleration that all share, in a gravity motion.
            gravity: Numbers<2>,
            /// Away from the emitter, in a gravity motion.
            radial_acceleration: VariedKey,
            /// Counter-clockwise round the emitter, in a gravity motion.
            tangential_acceleration: VariedKey,
            /// The distance from the emitter at birth, in a radius motion.
            start_radius: VariedKey,
            /// That at death; `null` keeps the first.
            end_radius: Option<VariedKey>,
            /// Counter-clockwise round the emitter, in a radius motion.
            degrees_per_second: VariedKey,
            /// In seconds.
            lifespan: VariedKey,
            /// How far from the node's origin a particle may start, along each axis.
            position_variance: Numbers<2>,
            /// The direction of launch, or the first place on the circle.
            angle: VariedKey,
            /// The side of a particle at birth.
            start_size: VariedKey,
            /// That at death; `null` keeps the first.
            end_size: Option<VariedKey>,
            /// A particle's own rotation at birth.
            start_rotation: VariedKey,
            /// That at death; `null` keeps the first.
            end_rotation: Option<VariedKey>,
            /// Whether each particle's `angle` is added to its rotation.
            aligned: bool,
            /// A particle's colour at birth.
            start_color: VariedColorKey,
            /// That at death; `null` keeps the first.
            end_color: Option<VariedColorKey>,
        }
    }
}

words!(SpaceKey as "ParticleSpace" for ParticleSpace { World, Local });

#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "ParticleMotion", rename_all = "snake_case")]
pub enum MotionKey {
    Gravity,
    Radius,
}

/// A motion's kind, and its settings beside the defaults of the other kind.
fn split(motion: ParticleMotion) -> (MotionKey, GravityMotion, RadiusMotion) {
    match motion {
        ParticleMotion::Gravity(gravity) => (MotionKey::Gravity, gravity, RadiusMotion::default()),
        ParticleMotion::Radius(radius) => (MotionKey::Radius, GravityMotion::default(), radius),
    }
}

impl EmitterKeys {
    fn load_motion(&self, base: ParticleMotion) -> Outcome<ParticleMotion> {
        let (kind, launch, circle) = split(base);
        let kind = self.motion.or(kind);
        let keys = presence!(self => speed, gravity, radial_acceleration, tangential_acceleration);
        only_if(kind == MotionKey::Gravity, keys, "it needs the `motion` \"gravity\"")?;
        let keys = presence!(self => start_radius, end_radius, degrees_per_second);
        only_if(kind == MotionKey::Radius, keys, "it needs the `motion` \"radius\"")?;
        Ok(match kind {
            MotionKey::Gravity => ParticleMotion::Gravity(GravityMotion {
                speed: self.speed.or(launch.speed),
                gravity: self.gravity.or(launch.gravity),
                radial_acceleration: self.radial_acceleration.or(launch.radial_acceleration),
                tangential_acceleration: (self.tangential_acceleration)
                    .or(launch.tangential_acceleration),
            }),
            MotionKey::Radius => ParticleMotion::Radius(RadiusMotion {
                start_radius: self.start_radius.or(circle.start_radius),
                end_radius: self.end_radius.nullable_or(circle.end_radius),
                degrees_per_second: self.degrees_per_second.or(circle.degrees_per_second),
            }),
        })
    }

    fn of_motion(motion: ParticleMotion, base: ParticleMotion) -> Self {
        let (usual_kind, launch, circle) = split(base);
        let rest = Self { motion: Key::unless(split(motion).0, usual_kind), ..Self::default() };
        match motion {
            ParticleMotion::Gravity(own) => Self {
                speed: Key::unless(own.speed, launch.speed),
                gravity: Key::unless(own.gravity, launch.gravity),
                radial_acceleration: Key::unless(
                    own.radial_acceleration,
                    launch.radial_acceleration,
                ),
                tangential_acceleration: Key::unless(
                    own.tangential_acceleration,
                    launch.tangential_acceleration,
                ),
                ..rest
            },
            ParticleMotion::Radius(own) => Self {
                start_radius: Key::unless(own.start_radius, circle.start_radius),
                end_radius: Key::nullable(own.end_radius, circle.end_radius),
                degrees_per_second: Key::unless(own.degrees_per_second, circle.degrees_per_second),
                ..rest
            },
        }
    }
}

impl Keys for EmitterKeys {
    type Value = Emitter;

    fn load(&self, loader: &mut Loader) -> Outcome<Emitter> {
        let file = self.file.0.as_ref().map(|file| open(&loader.locate(file), loader.assets));
        let file = file.transpose().at("file")?;
        let base = file.as_ref().map(|file| file.settings().clone()).unwrap_or_default();
        let settings = EmitterSettings {
            picture: self.picture.load(loader).at("picture")?.unwrap_or(base.picture),
            blend: self.blend.or(base.blend),
            seed: self.seed.0.map_or(base.seed, |Whole(seed)| seed),
            capacity: self.capacity.or(base.capacity),
            rate: self.rate.or(base.rate),
            burst: self.burst.or(base.burst),
            duration: self.duration.nullable_or(base.duration),
            prewarm: self.prewarm.or(base.prewarm),
            space: self.space.or(base.space),
            motion: self.load_motion(base.motion)?,
            lifespan: self.lifespan.or(base.lifespan),
            position_variance: self.position_variance.or(base.position_variance),
            angle: self.angle.or(base.angle),
            start_size: self.start_size.or(base.start_size),
            end_size: self.end_size.nullable_or(base.end_size),
            start_rotation: self.start_rotation.or(base.start_rotation),
            end_rotation: self.end_rotation.nullable_or(base.end_rotation),
            aligned: self.aligned.or(base.aligned),
            start_color: self.start_color.or(base.start_color),
            end_color: self.end_color.nullable_or(base.end_color),
        };
        let tag = file.and_then(|file| file.tag().cloned());
        if self.emitting.or(true) {
            return Ok(Emitter::with(settings, tag)?);
        }
        // It is stopped before its `prewarm` can make any particles.
        let mut emitter = Emitter::with(EmitterSettings::default(), tag)?;
        emitter.stop();
        emitter.set_settings(settings)?;
        Ok(emitter)
    }

    fn save(emitter: &Emitter, saver: &mut Saver) -> Outcome<Self> {
        let loaded = emitter.origin().and_then(|origin| {
            let file = saver.refer_to(Some(origin))?;
            Some((file, open(&origin.path, &mut saver.assets).ok()?.settings().clone()))
        });
        let (file, base) = loaded.unzip();
        let own = emitter.settings();
        let base = base.unwrap_or_default();
        let duration = own.duration.filter(|seconds| seconds.is_finite());
        Ok(Self {
            file: Key(file),
            emitting: Key::unless(!is_stopped(emitter), true),
            picture: Key::save_unless(&own.picture, &base.picture, saver)?,
            blend: Key::unless(own.blend, base.blend),
            seed: Key::unless(own.seed, base.seed),
            capacity: Key::unless(own.capacity, base.capacity),
            rate: Key::unless(own.rate, base.rate),
            burst: Key::unless(own.burst, base.burst),
            duration: Key::nullable(duration, base.duration),
            prewarm: Key::unless(own.prewarm.min(f32::MAX), base.prewarm),
            space: Key::unless(own.space, base.space),
            lifespan: Key::unless(own.lifespan, base.lifespan),
            position_variance: Key::unless(own.position_variance, base.position_variance),
            angle: Key::unless(own.angle, base.angle),
            start_size: Key::unless(own.start_size, base.start_size),
            end_size: Key::nullable(own.end_size, base.end_size),
            start_rotation: Key::unless(own.start_rotation, base.start_rotation),
            end_rotation: Key::nullable(own.end_rotation, base.end_rotation),
            aligned: Key::unless(own.aligned, base.aligned),
            start_color: Key::unless(own.start_color, base.start_color),
            end_color: Key::nullable(own.end_color, base.end_color),
            ..Self::of_motion(own.motion, base.motion)
        })
    }

    fn weight(&self) -> usize {
        self.capacity.or(EmitterSettings::default().capacity) as usize / SMALL_THINGS_PER_NODE
    }
}

/// Whether it has been stopped, or has run its course. One whose duration is over from the start,
/// such as a lone burst, has done so only when its particles are gone.
fn is_stopped(emitter: &Emitter) -> bool {
    let EmitterSettings { duration, prewarm, .. } = *emitter.settings();
    let emits_at_first = duration.is_none_or(|seconds| prewarm < seconds);
    !emitter.is_emitting() && (emits_at_first || emitter.is_finished())
}

fn open(path: &Path, assets: &mut Assets) -> Outcome<Emitter> {
    with_feature!("plist", |path, assets| assets.emitter(path))
}
