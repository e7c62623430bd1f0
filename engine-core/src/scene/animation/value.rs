//! The values that tweens go between.

use glam::{Vec2, Vec3, Vec4};
use twinpipe_gfx::Color;

/// What a [`Property`](super::Property) is set to. Each variant's type converts into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropertyValue {
    /// One number.
    Number(f32),
    /// Two.
    Vec2(Vec2),
    /// Three.
    Vec3(Vec3),
    /// Four.
    Vec4([f32; 4]),
    /// Counts as four numbers from 0 to 1.
    Color(Color),
    /// Counts as 0 or 1.
    Bool(bool),
}

impl PropertyValue {
    /// `None` unless there are from one to four.
    pub fn from_numbers(numbers: &[f32]) -> Option<Self> {
        Some(match *numbers {
            [x] => x.into(),
            [x, y] => [x, y].into(),
            [x, y, z] => [x, y, z].into(),
            [x, y, z, w] => [x, y, z, w].into(),
            _ => return None,
        })
    }

    /// How many numbers it counts as.
    pub fn count(self) -> usize {
        match self {
            Self::Number(_) | Self::Bool(_) => 1,
            Self::Vec2(_) => 2,
            Self::Vec3(_) => 3,
            Self::Vec4(_) | Self::Color(_) => 4,
        }
    }

    /// Those numbers, and then zeros.
    #[inline]
    pub fn numbers(self) -> Vec4 {
        match self {
            Self::Number(x) => Vec4::new(x, 0.0, 0.0, 0.0),
            Self::Vec2(pair) => pair.extend(0.0).extend(0.0),
            Self::Vec3(triple) => triple.extend(0.0),
            Self::Vec4(numbers) => numbers.into(),
            Self::Color(color) => color.to_vec4(),
            Self::Bool(is_on) => Vec4::X * f32::from(is_on),
        }
    }
}

macro_rules! conversions {
    ($($given:ty => $variant:ident,)*) => {$(
        impl From<$given> for PropertyValue {
            fn from(value: $given) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions! {
    f32 => Number,
    Vec2 => Vec2,
    [f32; 2] => Vec2,
    Vec3 => Vec3,
    [f32; 3] => Vec3,
    Vec4 => Vec4,
    [f32; 4] => Vec4,
    Color => Color,
    bool => Bool,
}

/// A value that [`Action::tween`](super::Action::tween) can go from and to.
pub trait Lerp: Clone + Send + Sync + 'static {
    /// Itself for a share of 0, and `other` for 1. Some curves go past those.
    fn lerp_to(&self, other: &Self, share: f32) -> Self;
}

macro_rules! linear {
    ($($kind:ty),*) => {$(
        impl Lerp for $kind {
            #[inline]
            fn lerp_to(&self, other: &Self, share: f32) -> Self {
                if share == 1.0 { *other } else { *self + (*other - *self) * share }
            }
        }
    )*};
}

linear!(f32, Vec2, Vec3, Vec4);

impl Lerp for Color {
    fn lerp_to(&self, other: &Self, share: f32) -> Self {
        Self::from_vec4(self.to_vec4().lerp_to(&other.to_vec4(), share))
    }
}
