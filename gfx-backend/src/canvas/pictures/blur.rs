//! A Gaussian blur whose cost does not grow with its width: a wide one is done on fewer texels.

use glam::{Mat2, Vec2, Vec4};

use super::region::{Region, on_grid, widened};
use super::steps::{Home, Step, Steps, numbers};
use crate::Error;
use crate::effect::BLUR_REACH;
use crate::shaders::PictureOp;

/// The deviation in texels is at least this, and below twice as much. Filtering such texels up to
/// pixels is then off by about two levels in 255.
const LEAST_DEVIATION: f32 = 2.0;
/// In pixels: below the first a blur changes nothing, and above the second nothing is left to see.
const DEVIATIONS: [f32; 2] = [0.2, 4096.0];
/// One step averages at most this many texels each way.
const MOST_SHRINKING: f32 = 8.0;

impl Steps<'_, '_> {
    /// The columns of `deviation` are what one standard deviation comes to along two directions.
    pub fn blur(&mut self, picture: Region, deviation: Mat2, home: Home) -> Result<Region, Error> {
        self.blur_above(picture, deviation, None, home)
    }

    /// The same, of the colours that are brighter than a threshold.
    pub fn blur_above(
        &mut self,
        picture: Region,
        deviation: Mat2,
        mut threshold: Option<f32>,
        home: Home,
    ) -> Result<Region, Error> {
        // Any such Gaussian is one along a slanted column, and then one along a row.
        let [across, down] = [0, 1].map(|row| deviation.row(row).clamp_length_max(DEVIATIONS[1]));
        let slant = if down.length() < DEVIATIONS[0] {
            0.0
        } else {
            across.dot(down) / down.length_squared()
        };
        let deviations = Vec2::new((across - down * slant).length(), down.length());
        let reach = Vec2::new(across.length(), down.length()) * BLUR_REACH;

        let before = picture.scale();
        let coarseness = (deviations / LEAST_DEVIATION).map(|part| part.log2().floor().exp2());
        let mut result = picture;
        while threshold.is_some() || result.is_finer_than(coarseness) {
            let threshold = threshold.take().unwrap_or(-1.0);
            result = self.shrink(PictureOp::Shrink, &result, coarseness, threshold)?;
        }
        let scale = result.scale();
        // Averaging texels, and filtering them up again, are blurs too.
        let spent = (scale * scale - before * before) / 12.0 + scale * scale / 6.0;
        let spent = Vec2::select(scale.cmpgt(before), spent, Vec2::ZERO);
        let left = (deviations * deviations - spent).max(Vec2::ZERO).map(f32::sqrt) / scale;

        let spread = widened(result.area, reach);
        let column = (Vec2::new(slant * scale.y / scale.x, 1.0), left.y);
        let row = (Vec2::X, left.x);
        let mut passes = [column, row]
            .into_iter()
            .filter(|(_, deviation)| *deviation >= DEVIATIONS[0])
            .peekable();
        while let Some((direction, deviation)) = passes.next() {
            let (area, home) = match passes.peek() {
                Some(_) => (
                    spread.intersection(widened(self.layout.limit, reach * Vec2::X)),
                    Home::Scratch,
                ),
                None => (self.limited(spread), home),
            };
            let given =
                numbers([Vec4::from((direction, deviation, (deviation * BLUR_REACH).ceil()))]);
            result = self.run(
                Step { scale, ..Step::new(PictureOp::Blur, &[&result], area, home) },
                |_| given,
            )?;
        }
        Ok(result)
    }

    /// One step of averaging texels, towards ones that cover `scale` pixels, which must be powers of two.
    pub fn shrink(
        &mut self,
        op: PictureOp,
        picture: &Region,
        scale: Vec2,
        threshold: f32,
    ) -> Result<Region, Error> {
        let before = picture.scale().round();
        let factor = (scale / before).clamp(Vec2::ONE, Vec2::splat(MOST_SHRINKING));
        let scale = before * factor;
        let area = on_grid(picture.area, scale);
        let given = numbers([Vec4::from((factor, threshold, 0.0))]);
        self.run(Step { scale, ..Step::new(op, &[picture], area, Home::Scratch) }, |_| given)
    }
}
