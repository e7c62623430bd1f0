//! The colour effects as matrices, with the factors of the W3C's Filter Effects Level 1.

use glam::{Mat3, Mat4, Vec3, Vec4};

use super::Effect;

const LUMA: Vec3 = Vec3::new(0.213, 0.715, 0.072);
/// Greyscale is defined with one more digit than saturation is.
const FINE_LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
const SEPIA: [[f32; 3]; 3] = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];
const HUE_SINE: [[f32; 3]; 3] =
    [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];

/// Takes an unpremultiplied colour to another, which is then clamped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMatrix {
    factors: Mat4,
    offset: Vec4,
}

impl ColorMatrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { factors: Mat4::IDENTITY, offset: Vec4::ZERO };

    /// That of a colour effect.
    pub fn of(effect: &Effect) -> Option<Self> {
        let by_rows = |rows: &[[f32; 3]; 3]| Mat3::from_cols_array_2d(rows).transpose();
        let grey = |luma: Vec3| by_rows(&[luma.to_array(); 3]);
        let mixing = |factors: Mat3| Self { factors: Mat4::from_mat3(factors), ..Self::IDENTITY };
        let towards = |end: Mat3, part: f32| mixing(Mat3::IDENTITY * (1.0 - part) + end * part);
        let line = |slope: f32, start: f32| Self {
            offset: Vec3::splat(start).extend(0.0),
            ..mixing(Mat3::IDENTITY * slope)
        };
        Some(match *effect {
            Effect::Brightness(amount) => line(amount, 0.0),
            Effect::Contrast(amount) => line(amount, 0.5 - amount / 2.0),
            Effect::Invert(amount) => line(1.0 - 2.0 * amount.min(1.0), amount.min(1.0)),
            Effect::Saturate(amount) => towards(grey(LUMA), 1.0 - amount),
            Effect::Grayscale(amount) => towards(grey(FINE_LUMA), amount.min(1.0)),
            Effect::Sepia(amount) => towards(by_rows(&SEPIA), amount.min(1.0)),
            Effect::HueRotate(degrees) => {
                let (sine, cosine) = (degrees % 360.0).to_radians().sin_cos();
                mixing(
                    grey(LUMA) + (Mat3::IDENTITY - grey(LUMA)) * cosine + by_rows(&HUE_SINE) * sine,
                )
            }
            Effect::Opacity(amount) => Self::fading(amount.min(1.0)),
            Effect::ColorMatrix(rows) => {
                let column = |index: usize| Vec4::from_array(rows.map(|row| row[index]));
                let factors = Mat4::from_cols(column(0), column(1), column(2), column(3));
                Self { factors, offset: column(4) }
            }
            _ => return None,
        })
    }

    fn fading(opacity: f32) -> Self {
        Self { factors: Mat4::from_diagonal(Vec3::ONE.extend(opacity)), offset: Vec4::ZERO }
    }

    /// One matrix for some effects in a row, if all are of colour and none but the last needs a clamp.
    pub fn of_all(effects: &[Effect]) -> Option<Self> {
        effects.iter().try_fold(Self::IDENTITY, |all, effect| all.then(&Self::of(effect)?))
    }

    /// Both in one, unless the clamp between them would make a difference.
    pub(crate) fn then(&self, next: &Self) -> Option<Self> {
        let joined = Self {
            factors: next.factors * self.factors,
            offset: next.factors * self.offset + next.offset,
        };
        let only_fades = next.fade().is_some_and(|fade| *next == Self::fading(fade));
        let commutes = only_fades && self.fade().is_some();
        (commutes || self.stays_in_range() && next.offset.w == 0.0).then_some(joined)
    }

    fn stays_in_range(&self) -> bool {
        const ROUNDING: f32 = 1e-4;
        let columns = self.factors.to_cols_array_2d().map(Vec4::from_array);
        let least: Vec4 = columns.iter().map(|column| column.min(Vec4::ZERO)).sum();
        let most: Vec4 = columns.iter().map(|column| column.max(Vec4::ZERO)).sum();
        (least + self.offset).min_element() >= -ROUNDING
            && (most + self.offset).max_element() <= 1.0 + ROUNDING
    }

    /// What it multiplies alpha by, if that is at most 1 and colour and alpha do not affect each other.
    pub fn fade(&self) -> Option<f32> {
        let fade = self.factors.w_axis.w;
        let alone = Vec4::W * fade;
        let is_apart =
            self.factors.w_axis == alone && self.factors.row(3) == alone && self.offset.w == 0.0;
        (is_apart && (0.0..=1.0).contains(&fade)).then_some(fade)
    }

    /// For one that has a [`fade`](Self::fade): three factors and an offset for red, green and blue.
    pub(crate) fn color_rows(&self) -> [Vec4; 3] {
        [0, 1, 2].map(|row| self.factors.row(row).with_w(self.offset[row]))
    }

    /// Its four columns, and its offset.
    pub(crate) fn columns(&self) -> [Vec4; 5] {
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = self.factors;
        [x_axis, y_axis, z_axis, w_axis, self.offset]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effects_join_only_where_no_clamp_comes_between() {
        let joins = |effects: &[Effect]| ColorMatrix::of_all(effects).is_some();
        assert!(joins(&[Effect::Grayscale(1.0), Effect::Invert(0.3), Effect::Brightness(3.0)]));
        assert!(joins(&[Effect::Brightness(3.0), Effect::Opacity(0.5)]));
        assert!(!joins(&[Effect::Brightness(3.0), Effect::Invert(1.0)]));
        assert!(!joins(&[Effect::Invert(1.0), Effect::Blur(1.0)]));
    }
}
