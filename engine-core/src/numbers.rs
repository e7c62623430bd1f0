//! Brings a game's numbers into the ranges that the engine relies on.

/// Keeps an opacity between 0 and 1.
#[inline]
pub(crate) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// Turns NaN and -0.0 into 0, so that every sort agrees on them.
#[inline]
pub(crate) fn sortable(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value + 0.0 }
}
