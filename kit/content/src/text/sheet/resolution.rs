//! How many texels an em gets.

/// The most pixels an em is rasterised with. Larger text is stretched from this.
pub const MAX_GLYPH_PIXELS: f32 = 512.0;
const MIN_GLYPH_PIXELS: f32 = 2.0;
const ROUNDING_NOISE: f32 = 5e-5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::text) struct Resolution {
    /// Texels an em.
    pub size: f32,
    /// The size at which one of the font's own pixels is a texel, if it has pixels.
    pub native_size: Option<f32>,
    /// Whether each pixel of the screen shows the nearest texel.
    pub is_crisp: bool,
}

impl Resolution {
    /// For glyphs that can be drawn at any size.
    ///
    /// The usual display scales (1, 1.25, 1.5, 1.75, 2, 2.5 and so on) are met exactly. At any
    /// other, texels miss pixels anyway, so the size goes up to one of three in each doubling. All
    /// font sizes share those, and a zoom takes each on to the next at another moment.
    pub fn smooth(font_size: f32, density: f32) -> Self {
        let density = density.clamp(1e-12, 1e12);
        let size = usual_density(density).map(|usual| font_size * usual).unwrap_or_else(|| {
            let size = font_size * density * (1.0 - ROUNDING_NOISE);
            let steps = [1.25, 1.6, 2.0].map(|step| step * power_of_two_below(size));
            steps.into_iter().find(|step| *step >= size).unwrap_or(size)
        });
        Self { size: size.clamp(MIN_GLYPH_PIXELS, MAX_GLYPH_PIXELS), ..Self::default() }
    }

    /// For glyphs of pixels, each of which takes a whole number of texels, and no fewer than it
    /// covers of the screen. It is crisp if it covers just those.
    pub fn magnified(native_size: f32, pixels: f32) -> Self {
        let factor = pixels / native_size;
        let whole = (factor * (1.0 - ROUNDING_NOISE)).ceil().max(1.0);
        let is_crisp = whole - factor <= whole * ROUNDING_NOISE;
        let size = whole * native_size;
        Self { size, native_size: Some(native_size), is_crisp }.at_most(MAX_GLYPH_PIXELS)
    }

    pub fn at_most(self, most: f32) -> Self {
        if self.size <= most {
            return self;
        }
        match self.native_size.filter(|native| *native <= most) {
            Some(native) => Self { size: (most / native).floor() * native, ..self },
            None => Self { size: most, ..Self::default() },
        }
    }
}

/// The usual display scale that a density is, but for rounding.
pub(in crate::text) fn usual_density(density: f32) -> Option<f32> {
    let quarter = power_of_two_below(density) / 4.0;
    let usual = (density / quarter + 0.5) as u32 as f32 * quarter;
    ((density - usual).abs() <= density * ROUNDING_NOISE).then_some(usual)
}

fn power_of_two_below(number: f32) -> f32 {
    const EXPONENT_BITS: u32 = 0xff << 23;
    f32::from_bits(number.to_bits() & EXPONENT_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_densities_are_met_and_others_go_up_to_a_shared_size() {
        let sizes = |all: [f32; 5]| all.map(|density| Resolution::smooth(14.0, density).size);
        assert_eq!(sizes([0.999_99, 1.000_01, 1.25, 2.5, 3.0]), [14.0, 14.0, 17.5, 35.0, 42.0]);
        assert_eq!(sizes([0.3, 1.1, 1.2, 1.6, 2.2]), [5.0, 16.0, 20.0, 25.6, 32.0]);
    }
}
