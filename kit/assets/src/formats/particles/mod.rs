//! Particle Designer's property lists.

mod picture;

use std::path::Path;

use glam::{Vec2, Vec4};
use twinpipe_content::{
    Emitter, EmitterSettings, GravityMotion, ParticleMotion, ParticleSpace, RadiusMotion, Varied,
};
use twinpipe_gfx::{Blend, Sampling};

use super::property_list::{self, Dictionary, PropertyList};
use crate::{Assets, Error, Origin, Result};

const SOURCE: &str = "blendFuncSource";

impl Assets {
    /// A new, started emitter from a Particle Designer property list. All that come from one file
    /// share its texture, and have the seed 0.
    pub fn emitter(&mut self, path: impl AsRef<Path>) -> Result<Emitter> {
        self.cached(path, Sampling::default(), |assets, path| {
            let PropertyList { root, mut budget } = property_list::read(assets, path)?;
            let file = Dictionary::root(path, &root)?;
            if file.get("maxParticles").is_none() {
                return Err(Error::file(path, "it is not an emitter: it has no `maxParticles`"));
            }
            let mut settings = settings(&file)?;
            let has_alpha_twice = factor(&file, SOURCE)? == Some(gl::SRC_ALPHA);
            let texture = picture::load(assets, path, &file, has_alpha_twice, &mut budget)?;
            settings.picture = texture.as_ref().map(Into::into);
            Emitter::with(settings, Some(Origin::file(path).into()))
                .map_err(|why| Error::file(path, why))
        })
    }
}

/// The numbers of a file; one that is missing counts as 0.
struct Numbers<'a>(&'a Dictionary<'a>);

impl Numbers<'_> {
    fn get(&self, key: &str) -> Result<f32> {
        Ok(self.0.number(key)?.unwrap_or(0.0))
    }

    fn vector(&self, key: &str) -> Result<Vec2> {
        Ok(Vec2::new(self.get(&format!("{key}x"))?, self.get(&format!("{key}y"))?))
    }

    fn pair(&self, mean: &str, variance: &str) -> Result<Varied> {
        Ok(Varied::new(self.get(mean)?, self.get(variance)?.abs()))
    }

    fn varied(&self, key: &str) -> Result<Varied> {
        self.pair(key, &format!("{key}Variance"))
    }

    /// A mean of -1 stands for the value at birth.
    fn end(&self, key: &str) -> Result<Option<Varied>> {
        Ok(Some(self.varied(key)?).filter(|end| end.mean != -1.0))
    }

    fn color(&self, key: &str) -> Result<Varied<Vec4>> {
        let mut color = Varied::<Vec4>::default();
        for (index, channel) in ["Red", "Green", "Blue", "Alpha"].into_iter().enumerate() {
            let value =
                self.pair(&format!("{key}{channel}"), &format!("{key}Variance{channel}"))?;
            color.mean[index] = value.mean;
            color.variance[index] = value.variance;
        }
        Ok(color)
    }
}

fn times(value: Varied, sign: f32) -> Varied {
    Varied { mean: value.mean * sign, ..value }
}

fn half_turn_if(is_reversed: bool) -> f32 {
    if is_reversed { 180.0 } else { 0.0 }
}

fn settings(file: &Dictionary) -> Result<EmitterSettings> {
    let numbers = Numbers(file);
    let capacity = numbers.get("maxParticles")?;
    if capacity < 0.0 {
        return Err(file.error("maxParticles", "it must be 0 or more"));
    }
    let lifespan = numbers.varied("particleLifespan")?;
    let rate = match numbers.get("emissionRate")? {
        rate if rate > 0.0 => rate,
        _ if lifespan.mean > 0.0 => capacity / lifespan.mean,
        _ => f32::INFINITY,
    };
    let duration = match file.number("duration")? {
        // To the tool, this is a single frame.
        Some(0.0) => Some(1.0 / 60.0),
        duration => duration.filter(|seconds| *seconds > 0.0),
    };
    let is_flipped = numbers.get("yCoordFlipped")? < 0.0;
    let sign = if is_flipped { -1.0 } else { 1.0 };
    let motion = motion(&numbers, sign)?;
    let mut angle = numbers.varied("angle")?;
    let mut position_variance = numbers.vector("sourcePositionVariance")?.abs();
    // The tool's rotations are clockwise.
    let mut start_rotation = times(numbers.varied("rotationStart")?, -1.0);
    let mut end_rotation = times(numbers.varied("rotationEnd")?, -1.0);
    let mut aligned = file.flag("rotationIsDir")?;
    match motion {
        ParticleMotion::Gravity(GravityMotion { speed, .. }) => {
            angle.mean += half_turn_if(is_flipped);
            if aligned {
                // The velocity's direction replaces the start, and the spin stays. That velocity is
                // the file's, whichever way a flip then moves the particle.
                let start = half_turn_if(is_flipped != (speed.mean < 0.0));
                end_rotation.mean += start - start_rotation.mean;
                end_rotation.variance = end_rotation.variance.hypot(start_rotation.variance);
                start_rotation = start.into();
            }
        }
        ParticleMotion::Radius(_) => {
            // The tool measures from a particle to the emitter, and uses neither of the others.
            angle.mean = angle.mean * sign + 180.0;
            position_variance = Vec2::ZERO;
            aligned = false;
        }
    }
    let source = factor(file, SOURCE)?;
    let destination = factor(file, "blendFuncDestination")?;
    let mut colors = [numbers.color("startColor")?, numbers.color("finishColor")?];
    if source == Some(gl::ONE) && destination == Some(gl::ONE) {
        // Nothing multiplies such a particle by its own alpha, whereas `Blend::Add` would.
        for color in &mut colors {
            color.mean.w = 1.0;
            color.variance.w = 0.0;
        }
    }
    let follows_node = numbers.get("positionType")? != 0.0;
    Ok(EmitterSettings {
        blend: nearest_blend(source, destination),
        capacity: capacity as u32,
        rate,
        duration,
        space: if follows_node { ParticleSpace::Local } else { ParticleSpace::World },
        motion,
        lifespan,
        position_variance,
        angle,
        start_size: numbers.varied("startParticleSize")?,
        end_size: numbers.end("finishParticleSize")?,
        start_rotation,
        end_rotation: Some(end_rotation),
        aligned,
        start_color: colors[0],
        end_color: Some(colors[1]),
        ..EmitterSettings::default()
    })
}

/// `sign` is -1 for a flipped file. Cocos then moves a launched particle against its velocity, and
/// so against every acceleration, and mirrors a circling one in y.
fn motion(numbers: &Numbers, sign: f32) -> Result<ParticleMotion> {
    match numbers.get("emitterType")? {
        0.0 => Ok(ParticleMotion::Gravity(GravityMotion {
            speed: numbers.varied("speed")?,
            gravity: numbers.vector("gravity")? * sign,
            radial_acceleration: times(
                numbers.pair("radialAcceleration", "radialAccelVariance")?,
                sign,
            ),
            tangential_acceleration: times(
                numbers.pair("tangentialAcceleration", "tangentialAccelVariance")?,
                sign,
            ),
        })),
        1.0 => Ok(ParticleMotion::Radius(RadiusMotion {
            start_radius: numbers.varied("maxRadius")?,
            end_radius: numbers.end("minRadius")?,
            degrees_per_second: times(numbers.varied("rotatePerSecond")?, sign),
        })),
        other => {
            Err(numbers.0.error("emitterType", format!("{other} is not 0 (gravity) or 1 (radius)")))
        }
    }
}

fn factor(file: &Dictionary, key: &str) -> Result<Option<u32>> {
    Ok(file.number(key)?.map(|factor| factor as u32))
}

/// OpenGL's blend factors.
mod gl {
    pub const ZERO: u32 = 0;
    pub const ONE: u32 = 1;
    pub const SRC_COLOR: u32 = 0x300;
    pub const ONE_MINUS_SRC_COLOR: u32 = 0x301;
    pub const SRC_ALPHA: u32 = 0x302;
    pub const DST_ALPHA: u32 = 0x304;
    pub const DST_COLOR: u32 = 0x306;
}

/// The source factor hardly matters: textures hold premultiplied colour, and `SRC_ALPHA` is
/// applied to the picture. So one that is no GL constant does no harm.
fn nearest_blend(source: Option<u32>, destination: Option<u32>) -> Blend {
    match (source, destination) {
        (_, Some(gl::ONE | gl::DST_ALPHA | gl::ONE_MINUS_SRC_COLOR)) => Blend::Add,
        (Some(gl::DST_COLOR), _) | (Some(gl::ZERO), Some(gl::SRC_COLOR)) => Blend::Multiply,
        _ => Blend::Alpha,
    }
}
