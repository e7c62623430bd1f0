use glam::Vec2;

/// Below this many degrees, whole quarters come off an angle without rounding.
const EXACT_BELOW: f32 = 1_000_000.0;
/// Adding this to a float rounds it to a whole number, and leaves that in the lowest bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
const QUARTERS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

/// The cosine and sine of an angle in degrees, exact at right angles so that a quarter turn keeps
/// edges on whole pixels. It is several times as fast as the standard library's.
#[inline]
pub(super) fn turn(degrees: f32) -> Vec2 {
    let degrees = if degrees.abs() < EXACT_BELOW { degrees } else { within_a_turn(degrees) };
    let quarters = degrees * (1.0 / 90.0) + ROUNDER;
    let x = (degrees - (quarters - ROUNDER) * 90.0).to_radians();
    // Within an eighth of a turn, these terms of the Taylor series are all that a float can hold.
    let square = x * x;
    let series = |[a, b, c, d]: [f32; 4]| square * (a + square * (b + square * (c + square * d)));
    let cos = 1.0 + series([-1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0]);
    let sin = x + x * series([-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5_040.0, 1.0 / 362_880.0]);
    QUARTERS[quarters.to_bits() as usize % 4].rotate(Vec2::new(cos, sin))
}

#[cold]
fn within_a_turn(degrees: f32) -> f32 {
    degrees % 360.0
}
