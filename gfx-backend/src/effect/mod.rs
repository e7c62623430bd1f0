//! What can be done to a picture, and how it then meets what is below it.

mod color_matrix;
mod composite;

use glam::Vec2;

use crate::{Color, Material};

pub use color_matrix::ColorMatrix;
pub use composite::Composite;

/// How many effects one node or camera may have.
pub const MAX_EFFECTS: usize = 32;
/// The largest magnitude of any number in an effect.
pub const MAX_EFFECT_NUMBER: f32 = 1e6;
/// A Gaussian has faded below one level in 255 this many standard deviations out.
pub(crate) const BLUR_REACH: f32 = 3.0;

/// A change to the picture of a subtree, or of a camera.
///
/// Lengths are in the node's units, and each `blur` is the standard deviation of a Gaussian. Those
/// that CSS has mean what they do there, with 1 for 100%.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Blurs it.
    Blur(f32),
    /// Paints its alpha beneath it.
    DropShadow {
        /// How far the shadow is moved. Y points up.
        offset: Vec2,
        /// How soft it is.
        blur: f32,
        /// Its colour.
        color: Color,
    },
    /// Multiplies its colours.
    Brightness(f32),
    /// 0 makes it all mid-grey, and 1 leaves it.
    Contrast(f32),
    /// 0 makes it grey, and 1 leaves it.
    Saturate(f32),
    /// 0 leaves it, and 1 makes it grey.
    Grayscale(f32),
    /// 0 leaves it, and 1 makes it brown.
    Sepia(f32),
    /// 0 leaves it, and 1 gives its negative.
    Invert(f32),
    /// Turns its hues by some degrees.
    HueRotate(f32),
    /// Fades it as a whole.
    Opacity(f32),
    /// Four rows, for red, green, blue and alpha. Each has a factor for those four, and a number to
    /// add. Pixels that are wholly transparent stay so.
    ColorMatrix([[f32; 5]; 4]),
    /// Paints a band round it, beneath it.
    Outline {
        /// How far that reaches.
        width: f32,
        /// Its colour.
        color: Color,
    },
    /// Paints a halo beneath it.
    Glow {
        /// How far that spreads.
        blur: f32,
        /// Its colour.
        color: Color,
        /// Multiplies its alpha.
        strength: f32,
    },
    /// Has its bright parts spill light.
    Bloom {
        /// How far the light spreads.
        blur: f32,
        /// Colours with no channel above this, from 0 to 1, spill none.
        threshold: f32,
        /// Multiplies the light.
        strength: f32,
    },
    /// Averages it over squares with this side.
    Pixelate(f32),
    /// Blurs what is behind it, wherever it draws at all. A node that draws nothing counts with its box.
    BackdropBlur(f32),
    /// Shades it with a material, whose `sample_texture` reads the picture.
    Shader {
        /// The material.
        material: Material,
        /// How far past the picture's edge it may draw, and how far from a pixel it may read.
        reach: f32,
    },
}

impl Effect {
    /// An [`Effect::DropShadow`].
    pub fn drop_shadow(offset: impl Into<Vec2>, blur: f32, color: Color) -> Self {
        Self::DropShadow { offset: offset.into(), blur, color }
    }

    /// An [`Effect::Outline`].
    pub fn outline(width: f32, color: Color) -> Self {
        Self::Outline { width, color }
    }

    /// An [`Effect::Glow`] with a strength of 2, which is its full colour at a straight edge.
    pub fn glow(blur: f32, color: Color) -> Self {
        Self::Glow { blur, color, strength: Self::GLOW_STRENGTH }
    }

    /// An [`Effect::Bloom`] with a threshold of 0.6 and a strength of 1.
    pub fn bloom(blur: f32) -> Self {
        Self::Bloom { blur, threshold: Self::BLOOM_THRESHOLD, strength: 1.0 }
    }

    /// An [`Effect::Shader`] with no reach.
    pub fn shader(material: &Material) -> Self {
        Self::Shader { material: material.clone(), reach: 0.0 }
    }

    /// The strength of a [`glow`](Self::glow).
    pub const GLOW_STRENGTH: f32 = 2.0;
    /// The threshold of a [`bloom`](Self::bloom).
    pub const BLOOM_THRESHOLD: f32 = 0.6;

    /// Its name in scene files and reports.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Blur(_) => "blur",
            Self::DropShadow { .. } => "drop_shadow",
            Self::Brightness(_) => "brightness",
            Self::Contrast(_) => "contrast",
            Self::Saturate(_) => "saturate",
            Self::Grayscale(_) => "grayscale",
            Self::Sepia(_) => "sepia",
            Self::Invert(_) => "invert",
            Self::HueRotate(_) => "hue_rotate",
            Self::Opacity(_) => "opacity",
            Self::ColorMatrix(_) => "color_matrix",
            Self::Outline { .. } => "outline",
            Self::Glow { .. } => "glow",
            Self::Bloom { .. } => "bloom",
            Self::Pixelate(_) => "pixelate",
            Self::BackdropBlur(_) => "backdrop_blur",
            Self::Shader { .. } => "shader",
        }
    }

    /// How far it can carry a pixel's colour.
    pub fn reach(&self) -> f32 {
        match *self {
            Self::Blur(blur) | Self::Glow { blur, .. } | Self::Bloom { blur, .. } => {
                BLUR_REACH * blur
            }
            Self::DropShadow { offset, blur, .. } => offset.abs().max_element() + BLUR_REACH * blur,
            Self::Outline { width: reach, .. }
            | Self::Pixelate(reach)
            | Self::Shader { reach, .. } => reach,
            _ => 0.0,
        }
    }

    /// Whether it changes each pixel's colour by that colour alone.
    pub fn is_of_color(&self) -> bool {
        use Effect::*;
        matches!(
            self,
            Brightness(_)
                | Contrast(_)
                | Saturate(_)
                | Grayscale(_)
                | Sepia(_)
                | Invert(_)
                | HueRotate(_)
                | Opacity(_)
                | ColorMatrix(_)
        )
    }

    /// The effects that a picture is kept with, and a last colour effect, which is applied each
    /// time that the picture is shown.
    pub fn split_last_color(effects: &[Self]) -> (&[Self], Option<&Self>) {
        match effects {
            [kept @ .., last] if last.is_of_color() => (kept, Some(last)),
            _ => (effects, None),
        }
    }

    /// Says why a list of effects cannot be drawn.
    pub fn check_all(effects: &[Self]) -> Result<(), String> {
        if effects.len() > MAX_EFFECTS {
            return Err(format!("{} effects are past the limit of {MAX_EFFECTS}", effects.len()));
        }
        effects.iter().try_for_each(Self::check)
    }

    /// Says why it cannot be drawn.
    pub fn check(&self) -> Result<(), String> {
        let within = |least: f32, numbers: &[f32]| {
            let bad = numbers.iter().find(|number| !(least..=MAX_EFFECT_NUMBER).contains(number));
            bad.map_or(Ok(()), |bad| {
                Err(format!(
                    "`{}` has {bad}, which is not from {least} to {MAX_EFFECT_NUMBER}",
                    self.name()
                ))
            })
        };
        let amounts = |numbers: &[f32]| within(0.0, numbers);
        let signed = |numbers: &[f32]| within(-MAX_EFFECT_NUMBER, numbers);
        match *self {
            Self::DropShadow { offset, blur, .. } => {
                signed(&offset.to_array()).and(amounts(&[blur]))
            }
            Self::HueRotate(degrees) => signed(&[degrees]),
            Self::ColorMatrix(ref rows) => signed(rows.as_flattened()),
            Self::Glow { blur, strength, .. } => amounts(&[blur, strength]),
            Self::Bloom { blur, threshold, strength } => amounts(&[blur, threshold, strength]),
            Self::Blur(amount)
            | Self::Brightness(amount)
            | Self::Contrast(amount)
            | Self::Saturate(amount)
            | Self::Grayscale(amount)
            | Self::Sepia(amount)
            | Self::Invert(amount)
            | Self::Opacity(amount)
            | Self::Pixelate(amount)
            | Self::BackdropBlur(amount)
            | Self::Outline { width: amount, .. }
            | Self::Shader { reach: amount, .. } => amounts(&[amount]),
        }
    }
}
