//! From DragonBones' axes and units to the engine's.

use glam::{Affine2, Vec2, Vec4};
use twinpipe_content::rig::BonePose;

use super::schema::{Color, Transform};

/// Turns y over, either way.
pub const FLIP: Vec2 = Vec2::new(1.0, -1.0);

/// The same direction, above −180° and up to 180°. Which way half a turn goes depends on this.
pub fn normalized(degrees: f32) -> f32 {
    180.0 - (180.0 - degrees).rem_euclid(360.0)
}

/// From `[a, b, c, d, tx, ty]`.
pub fn matrix(numbers: &[f32; 6]) -> Affine2 {
    Affine2::from_scale(FLIP) * Affine2::from_cols_array(numbers) * Affine2::from_scale(FLIP)
}

impl Transform {
    /// Its rotation and its skew, clockwise.
    pub fn angles(&self) -> [f32; 2] {
        if self.rotate.0.or(self.skew.0).is_some() {
            return [self.rotate, self.skew].map(|angle| normalized(angle.or(0.0)));
        }
        let rotation = normalized(self.sk_y.or(0.0));
        [rotation, normalized(self.sk_x.or(0.0)) - rotation]
    }

    pub fn pose(&self) -> BonePose {
        let [rotation, skew] = self.angles();
        BonePose {
            position: Vec2::new(self.x.or(0.0), self.y.or(0.0)) * FLIP,
            rotation: -rotation,
            skew: -skew,
            scale: Vec2::new(self.sc_x.or(1.0), self.sc_y.or(1.0)),
        }
    }
}

impl Color {
    pub fn shares(&self) -> Vec4 {
        Vec4::from([self.r_m, self.g_m, self.b_m, self.a_m].map(|part| part.or(100.0))) / 100.0
    }
}
