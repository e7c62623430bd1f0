use glam::Vec2;

/// Below this many degrees, whole steps come off an angle without rounding.
const EXACT_BELOW: f32 = 1_000_000.0;
/// Adding this to a float rounds it to a whole number, and leaves that in the lowest bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
/// A turn is cut into this many steps, whose cosines and sines are looked up.
const STEPS: usize = 64;
const STEP: f32 = 360.0 / STEPS as f32;
static DIRECTIONS: [Vec2; STEPS] = directions();

const fn directions() -> [Vec2; STEPS] {
    const QUARTER: usize = STEPS / 4;
    let mut all = [Vec2::ZERO; STEPS];
    let mut step = 0;
    while step < QUARTER {
        // A constant cannot call `sin`, so this sums the series of e^(ix).
        let x = (step as f64 * STEP as f64).to_radians();
        let mut sum = [0.0; 2];
        let mut term = [1.0, 0.0];
        let mut power = 1.0;
        while power < 24.0 {
            sum = [sum[0] + term[0], sum[1] + term[1]];
            term = [-term[1] * x / power, term[0] * x / power];
            power += 1.0;
        }
        let [cos, sin] = [sum[0] as f32, sum[1] as f32];
        all[step] = Vec2::new(cos, sin);
        all[step + QUARTER] = Vec2::new(-sin, cos);
        all[step + 2 * QUARTER] = Vec2::new(-cos, -sin);
        all[step + 3 * QUARTER] = Vec2::new(sin, -cos);
        step += 1;
    }
    all
}

/// The cosine and sine of an angle in degrees, exact at right angles so that a quarter turn keeps
/// edges on whole pixels. It is several times as fast as the standard library's.
#[inline]
pub fn turn(degrees: f32) -> Vec2 {
    let degrees = if degrees.abs() < EXACT_BELOW { degrees } else { within_a_turn(degrees) };
    let steps = degrees * (1.0 / STEP) + ROUNDER;
    let x = (degrees - (steps - ROUNDER) * STEP).to_radians();
    // Within half a step, these terms of the Taylor series are all that a float can hold.
    let square = x * x;
    let cos_less_one = square * (square * (1.0 / 24.0) - 0.5);
    let sin = x - x * square * (1.0 / 6.0);
    let near = DIRECTIONS[steps.to_bits() as usize % STEPS];
    near + (near * cos_less_one + near.perp() * sin)
}

#[cold]
fn within_a_turn(degrees: f32) -> f32 {
    degrees % 360.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_as_near_as_a_float_allows_and_exact_at_right_angles() {
        for degrees in (-20_000..20_000).map(|step| step as f32 * 0.0731).chain([999_999.0, 3e9]) {
            let exact = glam::DVec2::from_angle((f64::from(degrees) % 360.0).to_radians());
            assert!(turn(degrees).as_dvec2().abs_diff_eq(exact, 1e-7), "{degrees}");
        }
        assert_eq!(
            [0.0, 90.0, 540.0, -90.0].map(turn),
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        );
    }
}
