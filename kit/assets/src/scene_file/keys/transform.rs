//! The parts of a node's placement that most nodes do without.

use glam::{EulerRot, Quat, Vec2, Vec4};
use twinpipe_core::{Parallax, Pin, Spatial};

use super::*;

object! {
    /// The third dimension of a node's transform.
    SpatialKeys as "Spatial" {
        optional {
            /// Towards the default camera.
            z: f32,
            /// Degrees about x, then y, then z; or a quaternion's x, y, z and w.
            #[cfg_attr(feature = "schema", schemars(length(min = 3, max = 4)))]
            rotation: Vec<f32>,
            /// The scale along z.
            scale_z: f32,
        }
    }
}

impl Keys for SpatialKeys {
    type Value = Spatial;

    fn load(&self, _: &mut Loader) -> Outcome<Spatial> {
        let usual = Spatial::default();
        let rotation = match self.rotation.0.as_deref() {
            None => usual.rotation,
            Some(&[x, y, z]) => Spatial::rotation_of([x, y, z]),
            Some(&[x, y, z, w]) if Vec4::new(x, y, z, w).try_normalize().is_some() => {
                Quat::from_xyzw(x, y, z, w)
            }
            _ => return Err("write three angles, or a quaternion that is not zero").at("rotation"),
        };
        Ok(Spatial { z: self.z.or(usual.z), rotation, scale_z: self.scale_z.or(usual.scale_z) })
    }

    fn save(&Spatial { z, rotation, scale_z }: &Spatial, _: &mut Saver) -> Outcome<Self> {
        let usual = Spatial::default();
        let numbers = || to_degrees(rotation).map_or(rotation.to_array().into(), Vec::from);
        Ok(Self {
            z: Key::unless(z, usual.z),
            rotation: Key((rotation != usual.rotation).then(numbers)),
            scale_z: Key::unless(scale_z, usual.scale_z),
        })
    }
}

/// Short angles that give exactly this rotation, if there are any.
fn to_degrees(rotation: Quat) -> Option<[f32; 3]> {
    let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
    let degrees = [x, y, z].map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0);
    (Spatial::rotation_of(degrees) == rotation).then_some(degrees)
}

object! {
    /// A point of the view.
    PinKeys as "Pin" {
        required {
            /// From [0, 0] at the view's bottom left to [1, 1] at its top right.
            at: Numbers<2>,
        }
        optional {
            /// From there, in design units.
            offset: Numbers<2>,
        }
    }
}

impl Keys for PinKeys {
    type Value = Pin;

    fn load(&self, _: &mut Loader) -> Outcome<Pin> {
        Ok(Pin { at: self.at.into(), offset: self.offset.or(Vec2::ZERO) })
    }

    fn save(pin: &Pin, _: &mut Saver) -> Outcome<Self> {
        Ok(Self { at: pin.at.into(), offset: Key::unless(pin.offset, Vec2::ZERO) })
    }
}

object! {
    /// Makes a node or a layer seem nearer or farther, by how fast it scrolls.
    ParallaxKeys as "Parallax" {
        required {
            /// Its speed along each axis: 1 scrolls with the world, and 0 stays on the screen.
            factor: Numbers<2>,
        }
        optional {
            /// It is in its own place when the middle of the view is at this point.
            origin: Numbers<2>,
            /// How the axes of `factor` are turned, in degrees.
            rotation: f32,
        }
    }
}

impl From<ParallaxKeys> for Parallax {
    fn from(ParallaxKeys { factor, origin, rotation }: ParallaxKeys) -> Self {
        let usual = Self::new(factor);
        Self { origin: origin.or(usual.origin), rotation: rotation.or(usual.rotation), ..usual }
    }
}

impl From<Parallax> for ParallaxKeys {
    fn from(Parallax { factor, origin, rotation }: Parallax) -> Self {
        let usual = Parallax::new(factor);
        Self {
            factor: factor.into(),
            origin: Key::unless(origin, usual.origin),
            rotation: Key::unless(rotation, usual.rotation),
        }
    }
}

impl Keys for ParallaxKeys {
    type Value = Parallax;

    fn load(&self, _: &mut Loader) -> Outcome<Parallax> {
        Ok(self.clone().into())
    }

    fn save(parallax: &Parallax, _: &mut Saver) -> Outcome<Self> {
        Ok((*parallax).into())
    }
}
