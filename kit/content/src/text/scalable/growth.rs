//! Grows a glyph into its outline. A stroked path would get holes wherever the outline is wider
//! than a curve is tight, as round a dot, so each pixel is covered by its distance from the edge.

use glam::{UVec2, Vec2};
use swash::zeno::{Command, PathData, Point};
use twinpipe_gfx::Rect;

/// Covers all that is within `radius` of a path, which is in pixels from the top left.
pub(super) fn grow(coverage: &mut [u8], size: UVec2, path: impl PathData, radius: f32) {
    let width = size.x as usize;
    // Squared, to the nearest segment. The inner loop has no root or branch, so it is vectorised.
    let mut distances = vec![f32::INFINITY; coverage.len()];
    each_segment(path, |from, to| {
        let near = Rect::around([from, to]).grown(radius + 0.5);
        let max = (near.max + 0.5).as_uvec2().min(size);
        let min = near.min.as_uvec2().min(max);
        let along = to - from;
        let per_length = along / along.length_squared().max(f32::MIN_POSITIVE);
        for y in min.y..max.y {
            let first = UVec2::new(min.x, y).as_vec2() + 0.5 - from;
            let row = &mut distances[y as usize * width..][min.x as usize..max.x as usize];
            for (index, nearest) in row.iter_mut().enumerate() {
                let pixel = Vec2::new(first.x + index as i32 as f32, first.y);
                let squared = pixel.distance_squared(along * pixel.dot(per_length).clamp(0.0, 1.0));
                *nearest = if squared < *nearest { squared } else { *nearest };
            }
        }
    });
    for (coverage, squared) in coverage.iter_mut().zip(distances) {
        // A rim thinner than a pixel adds no more than its own width.
        let most = f32::from(*coverage) / 255.0 + radius;
        let covered = (radius + 0.5 - squared.sqrt()).min(most);
        *coverage = (*coverage).max((covered * 255.0 + 0.5) as u8);
    }
}

/// Covers all that is within `radius` texels both across and up, which keeps pixel art square.
pub(super) fn grow_square(coverage: &mut [u8], size: UVec2, radius: usize) {
    let [width, height] = size.to_array().map(|side| side as usize);
    let rows = (0..height).map(|y| (y * width..(y + 1) * width).step_by(1));
    let columns = (0..width).map(|x| (x..width * height).step_by(width));
    for line in rows.chain(columns) {
        spread(coverage, line.clone(), radius);
        spread(coverage, line.rev(), radius);
    }
}

/// Carries each covered texel of a line on for `radius` more.
fn spread(coverage: &mut [u8], line: impl Iterator<Item = usize>, radius: usize) {
    let mut left = 0;
    for index in line {
        left = if coverage[index] > 0 { radius + 1 } else { left.saturating_sub(1) };
        coverage[index] = if left > 0 { 255 } else { 0 };
    }
}

fn each_segment(path: impl PathData, mut visit: impl FnMut(Vec2, Vec2)) {
    let vector = |point: Point| Vec2::new(point.x, point.y);
    let mut start = Vec2::ZERO;
    let mut pen = Vec2::ZERO;
    for command in path.commands() {
        let controls: &[Vec2] = match command {
            Command::MoveTo(to) => {
                start = vector(to);
                pen = vector(to);
                continue;
            }
            Command::Close => &[pen, start],
            Command::LineTo(to) => &[pen, vector(to)],
            Command::QuadTo(a, to) => &[pen, vector(a), vector(to)],
            Command::CurveTo(a, b, to) => &[pen, vector(a), vector(b), vector(to)],
        };
        // Enough steps to stay within a tenth of a pixel of the curve.
        let bends = controls.windows(3).map(|p| (p[0] - 2.0 * p[1] + p[2]).length());
        let steps = (7.5 * bends.fold(0.0, f32::max)).sqrt().ceil().max(1.0);
        for step in 1..=steps as u32 {
            let next = on_curve(controls, step as f32 / steps);
            visit(std::mem::replace(&mut pen, next), next);
        }
    }
}

/// De Casteljau's construction, for up to four control points.
fn on_curve(controls: &[Vec2], t: f32) -> Vec2 {
    let mut points = [Vec2::ZERO; 4];
    points[..controls.len()].copy_from_slice(controls);
    for count in (1..controls.len()).rev() {
        (0..count).for_each(|index| points[index] = points[index].lerp(points[index + 1], t));
    }
    points[0]
}
