//! Maths on four particles at once, one in each lane of a `Vec4`.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec4};
use twinpipe_gfx::Tint;

/// Adding this to a small number rounds it, and leaves the integer in the sum's low bits.
const ROUNDER: f32 = (3 << 22) as f32;

/// Copies a lane of one struct of `Vec4`s to a lane of another.
#[inline]
pub(super) fn copy_lane<T: Pod>(from: &T, source: usize, to: &mut T, target: usize) {
    let from: &[[u32; 4]] = bytemuck::cast_slice(std::slice::from_ref(from));
    let to: &mut [[u32; 4]] = bytemuck::cast_slice_mut(std::slice::from_mut(to));
    to.iter_mut().zip(from).for_each(|(to, from)| to[target] = from[source]);
}

/// Four 2D vectors.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vectors {
    pub x: Vec4,
    pub y: Vec4,
}

impl Vectors {
    #[inline]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y) }
    }

    /// Unit vectors, true to 2e-6. glam would take each lane's sine and cosine by itself.
    #[inline]
    pub fn from_degrees(degrees: Vec4) -> Self {
        let turns = degrees * (1.0 / 360.0);
        let turns = turns - ((turns + ROUNDER) - ROUNDER);
        // Half of the angle is within a quarter turn, where short Taylor series converge.
        let half = turns * (TAU / 2.0);
        let square = half * half;
        let series = |[last, earlier @ ..]: [f32; 6]| {
            let add_term = |rest, factorial: &f32| factorial.recip() - square * rest;
            earlier.iter().fold(Vec4::splat(last.recip()), add_term)
        };
        let sin = half * series([39_916_800.0, 362_880.0, 5040.0, 120.0, 6.0, 1.0]);
        let cos = series([3_628_800.0, 40_320.0, 720.0, 24.0, 2.0, 1.0]);
        Self { x: cos * cos - sin * sin, y: 2.0 * sin * cos }
    }

    /// Turned a quarter counter-clockwise.
    #[inline]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
    }

    #[inline]
    pub fn normalize_or_zero(self) -> Self {
        let square = self.x * self.x + self.y * self.y + f32::MIN_POSITIVE;
        self * square.sqrt().recip()
    }

    #[inline]
    pub fn lane(self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<Vec4> for Vectors {
    type Output = Self;

    #[inline]
    fn mul(self, factors: Vec4) -> Self {
        Self { x: self.x * factors, y: self.y * factors }
    }
}

/// Four 2D transforms.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Transforms {
    pub x_axis: Vectors,
    pub y_axis: Vectors,
    pub origin: Vectors,
}

impl Transforms {
    #[inline]
    pub fn splat(transform: &Affine2) -> Self {
        let [x_axis, y_axis, origin] =
            transform.to_cols_array_2d().map(|column| Vectors::splat(column.into()));
        Self { x_axis, y_axis, origin }
    }

    #[inline]
    pub fn vector(&self, vector: Vectors) -> Vectors {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    #[inline]
    pub fn point(&self, point: Vectors) -> Vectors {
        self.vector(point) + self.origin
    }

    /// `inner`, then these.
    #[inline]
    pub fn after(&self, inner: &Self) -> Self {
        let (x_axis, y_axis) = (self.vector(inner.x_axis), self.vector(inner.y_axis));
        Self { x_axis, y_axis, origin: self.point(inner.origin) }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Affine2 {
        Affine2::from_cols(self.x_axis.lane(lane), self.y_axis.lane(lane), self.origin.lane(lane))
    }
}

/// Four values that change linearly over their particles' lives.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ramps {
    pub start: Vec4,
    pub change: Vec4,
}

impl Ramps {
    #[inline]
    pub fn at(self, progress: Vec4) -> Vec4 {
        self.start + self.change * progress
    }
}

/// Four colours with straight alpha that change linearly. Drawing waits on memory, so each end is
/// kept in a byte a channel.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ColorRamps {
    start: [u32; 4],
    end: [u32; 4],
}

impl ColorRamps {
    /// From red, green, blue and alpha between 0 and 1.
    #[inline]
    pub fn new(channels: [Ramps; 4]) -> Self {
        let at = |progress| pack(channels.map(|channel| channel.at(progress) * 255.0));
        Self { start: at(Vec4::ZERO), end: at(Vec4::ONE) }
    }

    #[inline(always)]
    pub fn at(&self, progress: Vec4) -> [Tint; 4] {
        let channel = |shift: u32| {
            let levels = |colors: [u32; 4]| colors.map(|color| (color >> shift & 255) as f32);
            let (start, end) = (Vec4::from(levels(self.start)), Vec4::from(levels(self.end)));
            start + (end - start) * progress
        };
        let alpha = channel(24);
        let cover = alpha * (1.0 / 255.0);
        let colors = pack([channel(0) * cover, channel(8) * cover, channel(16) * cover, alpha]);
        colors.map(|color| Tint(color.to_le_bytes()))
    }
}

/// Four colours with red in the low byte, from channels between 0 and 255.
#[inline]
fn pack([red, green, blue, alpha]: [Vec4; 4]) -> [u32; 4] {
    let levels = |channel: Vec4| (channel + ROUNDER).to_array().map(|sum| sum.to_bits() & 255);
    let [r, g, b, a] = [levels(red), levels(green), levels(blue), levels(alpha)];
    std::array::from_fn(|i| r[i] | g[i] << 8 | b[i] << 16 | a[i] << 24)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_vectors_match_the_sine_and_cosine() {
        for degrees in (-1440..1440).map(|step| step as f32 / 4.0) {
            let found = Vectors::from_degrees(Vec4::splat(degrees)).lane(0).as_dvec2();
            let exact = glam::DVec2::from_angle(f64::from(degrees).to_radians());
            assert!(found.abs_diff_eq(exact, 2e-6), "{degrees}: {found}, not {exact}");
        }
    }
}
