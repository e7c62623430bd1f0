//! Seeded random values.

use std::ops::{Deref, DerefMut};

use fastrand::Rng;
use twinpipe::Spatial;
use twinpipe::prelude::*;

pub struct Dice(pub Rng);

impl Deref for Dice {
    type Target = Rng;

    fn deref(&self) -> &Rng {
        &self.0
    }
}

impl DerefMut for Dice {
    fn deref_mut(&mut self) -> &mut Rng {
        &mut self.0
    }
}

impl Dice {
    pub fn one_in(&mut self, times: u32) -> bool {
        self.u32(..times) == 0
    }

    pub fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.usize(..choices.len())].clone()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.f32() * (high - low)
    }

    pub fn offset(&mut self, reach: f32) -> Vec2 {
        vec2(self.between(-reach, reach), self.between(-reach, reach))
    }

    pub fn size(&mut self, least: f32, most: f32) -> Vec2 {
        vec2(self.between(least, most), self.between(least, most))
    }

    pub fn color(&mut self) -> Color {
        Color::rgba(self.u8(99..), self.u8(99..), self.u8(99..), self.u8(240..))
    }

    pub fn flash(&mut self) -> Color {
        let alpha = self.one_of(&[0, 90, 255]);
        self.color().with_alpha(alpha)
    }

    pub fn values(&mut self) -> [f32; 4] {
        std::array::from_fn(|_| self.f32())
    }

    /// From -2 to 2, so that ties are common.
    pub fn order(&mut self) -> i8 {
        self.i8(-2..3)
    }

    /// Up to four digits, or none.
    pub fn number(&mut self) -> String {
        (0..self.u8(..5)).map(|_| self.digit(10)).collect()
    }

    pub fn tilt(&mut self) -> Spatial {
        let angles = self.offset(0.8);
        let rotation = Quat::from_rotation_y(angles.y) * Quat::from_rotation_x(angles.x);
        Spatial { z: self.between(-15.0, 15.0), rotation, ..Spatial::default() }
    }
}
