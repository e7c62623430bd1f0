//! The parts of a node's placement that most nodes do without.

use glam::{EulerRot, Quat, Vec2, Vec4};
use twinpipe_core::{Pin, Spatial};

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
            Some(&[x, y, z]) => from_degrees([x, y, z]),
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

fn from_degrees(degrees: [f32; 3]) -> Quat {
    let [x, y, z] = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, z, y, x)
}

/// Short angles that give exactly this rotation, if there are any.
fn to_degrees(rotation: Quat) -> Option<[f32; 3]> {
    let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
    let degrees = [x, y, z].map(|angle| (angle.to_degrees() * 100.0).round() / 100.0 + 0.0);
    (from_degrees(degrees) == rotation).then_some(degrees)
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
