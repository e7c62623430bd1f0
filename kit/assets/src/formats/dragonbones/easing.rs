//! The way from one key to the next.

use glam::Vec2;
use twinpipe_content::rig::Easing;
use twinpipe_core::Ease;

use super::schema::Frame;
use crate::budget::{Budget, Price};
use crate::error::Cause;

/// A longer curve is no smoother for more.
const MOST_SAMPLES: usize = 1024;
/// Each takes a search.
const SAMPLE: Price = Price { what: "curves", bytes: 128 };

/// For a key that lasts some frames.
pub fn read(key: &Frame, frames: f32, budget: &mut Budget) -> Result<Easing, Cause> {
    let curve = &*key.curve.0;
    Ok(match key.tween_easing.0 {
        _ if frames <= 0.0 => Easing::Step,
        _ if !curve.is_empty() => {
            // DragonBones joins samples with straight lines, and rigs are posed to suit that.
            let steps = (frames as usize).min(MOST_SAMPLES) + 2;
            budget.charge(SAMPLE, steps as u64)?;
            Easing::Sampled(sample(curve, steps)?.into())
        }
        None | Some(-2.0) => Easing::Step,
        Some(0.0) => Easing::Linear,
        Some(amount @ ..0.0) => Easing::Eased(Ease::QuadIn, -amount),
        Some(amount @ ..=1.0) => Easing::Eased(Ease::QuadOut, amount),
        Some(amount) => Easing::Eased(Ease::SineInOut, amount - 1.0),
    })
}

/// `curve` has the points of a chain of cubic Béziers, but for its first and its last.
fn sample(curve: &[f32], steps: usize) -> Result<Vec<f32>, Cause> {
    if curve.len() % 6 != 4 {
        return Err(format!("a `curve` has {} numbers; it needs 4, 10, 16…", curve.len()).into());
    }
    let inner = curve.as_chunks().0.iter().copied().map(Vec2::from);
    let points = Vec::from_iter([Vec2::ZERO].into_iter().chain(inner).chain([Vec2::ONE]));
    let last = points.len() - 4;
    let mut start = 0;
    let mut shares = vec![0.0];
    for step in 1..steps {
        let time = step as f32 / steps as f32;
        while start < last && points[start + 3].x < time {
            start += 3;
        }
        // DragonBones plays the outer pieces of a chain as if each were the whole.
        let is_outer = start == 0 || start == last;
        let [from, to] =
            if is_outer { [Vec2::ZERO, Vec2::ONE] } else { [points[start], points[start + 3]] };
        shares.push(height_at(time, [from, points[start + 1], points[start + 2], to]));
    }
    shares.push(1.0);
    Ok(shares)
}

fn height_at(x: f32, [a, b, c, d]: [Vec2; 4]) -> f32 {
    const HALVINGS: usize = 14;
    let (mut along, mut step, mut point) = (0.5, 0.25, a);
    for _ in 0..HALVINGS {
        let back: f32 = 1.0 - along;
        point = a * back.powi(3) + (b * back + c * along) * 3.0 * back * along + d * along.powi(3);
        along += if point.x < x { step } else { -step };
        step /= 2.0;
    }
    point.y
}
