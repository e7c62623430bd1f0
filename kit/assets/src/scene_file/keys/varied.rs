//! The values that only an emitter's keys hold.

use glam::Vec4;
use serde::{Deserialize, Serialize};
use twinpipe_content::Varied;
use twinpipe_gfx::Color;

use super::*;

/// A number, or a mean and how far each particle may be from it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, rename = "Varied", expecting = "expected a finite number, or [mean, variance]")]
pub enum VariedKey {
    Fixed(f32),
    Spread(Numbers<2>),
}

impl From<VariedKey> for Varied {
    fn from(key: VariedKey) -> Self {
        match key {
            VariedKey::Fixed(mean) => mean.into(),
            VariedKey::Spread(Numbers([mean, variance])) => Self::new(mean, variance),
        }
    }
}

impl From<Varied> for VariedKey {
    fn from(Varied { mean, variance }: Varied) -> Self {
        if variance == 0.0 { Self::Fixed(mean) } else { Self::Spread(Numbers([mean, variance])) }
    }
}

/// A colour, or a mean and a variance that each have red, green, blue and alpha from 0 to 1.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, rename = "VariedColor")]
#[serde(expecting = "expected a colour, or [mean, variance] with four finite numbers in each")]
pub enum VariedColorKey {
    Fixed(Hex),
    Spread([Numbers<4>; 2]),
}

impl From<VariedColorKey> for Varied<Vec4> {
    fn from(key: VariedColorKey) -> Self {
        match key {
            VariedColorKey::Fixed(color) => Color::from(color).into(),
            VariedColorKey::Spread([mean, variance]) => Self::new(mean.0.into(), variance.0.into()),
        }
    }
}

impl From<Varied<Vec4>> for VariedColorKey {
    fn from(color: Varied<Vec4>) -> Self {
        match Color::from_vec4(color.mean) {
            nearest if color == nearest.into() => Self::Fixed(nearest.into()),
            _ => Self::Spread([color.mean, color.variance].map(|part| Numbers(part.into()))),
        }
    }
}

/// Births a second, or `infinite` for as many as the capacity sustains.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, rename = "Rate", expecting = "expected a number, or \"infinite\"")]
pub enum RateKey {
    Finite(f32),
    Infinite(Infinite),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "snake_case")]
pub enum Infinite {
    Infinite,
}

impl From<RateKey> for f32 {
    fn from(key: RateKey) -> Self {
        if let RateKey::Finite(rate) = key { rate } else { Self::INFINITY }
    }
}

impl From<f32> for RateKey {
    fn from(rate: f32) -> Self {
        if rate == f32::INFINITY { Self::Infinite(Infinite::Infinite) } else { Self::Finite(rate) }
    }
}
