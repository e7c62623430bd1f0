use std::fmt;
use std::str::FromStr;

use glam::Vec4;

/// An sRGB-encoded colour with straight alpha. Colours blend as stored, as in a browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the channels name themselves")]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// Leaves what it tints unchanged.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with straight alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The channels from 0 to 1.
    pub fn to_vec4(self) -> Vec4 {
        Vec4::from_array(self.to_array().map(f32::from)) / 255.0
    }

    /// From channels between 0 and 1; others are clamped.
    #[inline]
    pub fn from_vec4(channels: Vec4) -> Self {
        let [r, g, b, a] = (channels * 255.0 + 0.5).to_array().map(|channel| channel as u8);
        Self { r, g, b, a }
    }

    /// This colour at an opacity from 0 to 1, ready for a vertex.
    #[inline]
    pub fn tint(self, opacity: f32) -> Tint {
        let solid = Tint([self.r, self.g, self.b, 255]);
        if self.a == 255 && opacity >= 1.0 {
            return solid;
        }
        solid.times(Tint([(f32::from(self.a) * opacity + 0.5) as u8; 4]))
    }
}

impl FromStr for Color {
    type Err = String;

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, in either case.
    fn from_str(text: &str) -> Result<Self, String> {
        let digits: Option<Vec<u8>> = text.trim().strip_prefix('#').and_then(|hex| {
            hex.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect()
        });
        let channels: Vec<u8> = match digits.as_deref() {
            Some(short @ ([_, _, _] | [_, _, _, _])) => short.iter().map(|d| d * 17).collect(),
            Some(long) if matches!(long.len(), 6 | 8) => {
                long.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect()
            }
            _ => return Err(format!("`{text}` is not a colour; write #rrggbb or #rrggbbaa")),
        };
        let alpha = channels.get(3).copied().unwrap_or(255);
        Ok(Self::rgba(channels[0], channels[1], channels[2], alpha))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

/// A premultiplied colour, as vertices carry it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Tint(pub [u8; 4]);

impl Tint {
    /// Leaves what it tints unchanged.
    pub const WHITE: Self = Self([255; 4]);
    /// Makes what it tints invisible.
    pub const CLEAR: Self = Self([0; 4]);

    /// Both tints applied, one after the other.
    #[inline]
    pub fn times(self, other: Self) -> Self {
        if self == Self::WHITE || other == Self::WHITE {
            return if self == Self::WHITE { other } else { self };
        }
        Self(std::array::from_fn(|i| {
            ((u32::from(self.0[i]) * u32::from(other.0[i]) + 127) / 255) as u8
        }))
    }

    /// The channels from 0 to 1.
    pub fn to_vec4(self) -> Vec4 {
        Vec4::from_array(self.0.map(f32::from)) / 255.0
    }
}
