/// How a subtree's picture meets what is below it: the sixteen blend modes of the W3C's Compositing
/// and Blending Level 1.
// Their order is mirrored in `composite.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the standard defines each")]
pub enum Composite {
    #[default]
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
}

impl Composite {
    /// All of them.
    pub const ALL: [Self; 16] = [
        Self::Normal,
        Self::Multiply,
        Self::Screen,
        Self::Overlay,
        Self::Darken,
        Self::Lighten,
        Self::ColorDodge,
        Self::ColorBurn,
        Self::HardLight,
        Self::SoftLight,
        Self::Difference,
        Self::Exclusion,
        Self::Hue,
        Self::Saturation,
        Self::Color,
        Self::Luminosity,
    ];

    /// Its name in scene files and reports.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 16] = [
            "normal",
            "multiply",
            "screen",
            "overlay",
            "darken",
            "lighten",
            "color_dodge",
            "color_burn",
            "hard_light",
            "soft_light",
            "difference",
            "exclusion",
            "hue",
            "saturation",
            "color",
            "luminosity",
        ];
        NAMES[self as usize]
    }

    /// The blend that gives the same over any backdrop. The other modes must read theirs.
    pub fn as_blend(self) -> Option<crate::Blend> {
        match self {
            Self::Normal => Some(crate::Blend::Alpha),
            Self::Screen => Some(crate::Blend::Screen),
            _ => None,
        }
    }
}
