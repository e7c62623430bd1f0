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

/// The most times faster than real time that a scene or a node runs.
pub const MAX_SPEED: f32 = 1000.0;

/// Keeps a speed between 0 and [`MAX_SPEED`].
#[inline]
pub(crate) fn speed(value: f32) -> f32 {
    if value > 0.0 { value.min(MAX_SPEED) } else { 0.0 }
}

/// Seconds that are negative or not finite count as none.
#[inline]
pub(crate) fn duration(seconds: f32) -> f32 {
    if seconds.is_finite() { seconds.max(0.0) } else { 0.0 }
}
