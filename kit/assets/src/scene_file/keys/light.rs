use twinpipe_core::{Assembler, Light2D, Lighting};
use twinpipe_gfx::Rect;

use super::*;

object! {
    /// A light at its node's origin.
    Light2DKeys as "Light2D" {
        required {
            /// How far it reaches.
            radius: f32,
        }
        optional {
            /// Its colour.
            color: Hex,
            /// Multiplies that.
            intensity: f32,
            /// At a part `t` of its radius it has `(1 - t)^falloff` of its strength.
            falloff: f32,
            /// The angle that it shines in, in degrees, round its node's x axis.
            cone: f32,
            /// How many degrees at each edge of the cone it fades over.
            cone_fade: f32,
            /// How far it is above the scene, which only normal maps show.
            height: f32,
            /// The radius of its source, if nodes cast shadows in it.
            shadows: f32,
        }
    }
}

impl Keys for Light2DKeys {
    type Value = Light2D;

    fn load(&self, _: &mut Loader) -> Outcome<Light2D> {
        let mut light = Light2D { shadows: self.shadows.0, ..Light2D::point(self.radius) };
        self.color.change(&mut light.color);
        self.intensity.change(&mut light.intensity);
        self.falloff.change(&mut light.falloff);
        self.cone.change(&mut light.cone);
        self.cone_fade.change(&mut light.cone_fade);
        self.height.change(&mut light.height);
        light.check(Rect::UNIT)?;
        Ok(light)
    }

    fn save(light: &Light2D, _: &mut Saver) -> Outcome<Self> {
        light.check(Rect::UNIT)?;
        let usual = Light2D::point(light.radius);
        Ok(Self {
            radius: light.radius,
            color: Key::unless(light.color, usual.color),
            intensity: Key::unless(light.intensity, usual.intensity),
            falloff: Key::unless(light.falloff, usual.falloff),
            cone: Key::unless(light.cone, usual.cone),
            cone_fade: Key::unless(light.cone_fade, usual.cone_fade),
            height: Key::unless(light.height, usual.height),
            shadows: Key(light.shadows),
        })
    }
}

object! {
    /// What 2D lights add to, and what they fall on.
    LightingKeys as "Lighting" {
        optional {
            /// Multiplies what no light reaches.
            ambient: Hex,
            /// 2D content is lit if its `layers` share a bit with this.
            layers: Whole<u32>,
        }
    }
}

impl From<LightingKeys> for Lighting {
    fn from(keys: LightingKeys) -> Self {
        let usual = Self::default();
        Self { ambient: keys.ambient.or(usual.ambient), layers: keys.layers.or(usual.layers) }
    }
}

impl From<Lighting> for LightingKeys {
    fn from(Lighting { ambient, layers }: Lighting) -> Self {
        let usual = Lighting::default();
        Self {
            ambient: Key::unless(ambient, usual.ambient),
            layers: Key::unless(layers, usual.layers),
        }
    }
}
