use glam::Vec2;
use twinpipe_core::Error;
use twinpipe_gfx::{Blend, Color};

/// The most bytes of UTF-8 that one label may hold.
pub const MAX_TEXT_BYTES: usize = 1 << 18;
/// The largest font size, and the most that any other number of a [`TextStyle`] may be.
pub const MAX_FONT_SIZE: f32 = 1_000_000.0;

/// Where each line sits between the sides of its node's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum TextAlign {
    #[default]
    Left,
    Center,
    Right,
}

/// Where the lines sit between the top and bottom of their node's box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum VerticalAlign {
    #[default]
    Top,
    Center,
    Bottom,
}

/// A copy of the text, drawn under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextShadow {
    /// From the text, in the node's units. Y points up.
    pub offset: Vec2,
    /// Its colour, which the node's tint multiplies.
    pub color: Color,
}

/// The settings that both kinds of label have. Lengths are in the node's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The size of an em.
    pub font_size: f32,
    /// Where each line sits across the node's box.
    pub align: TextAlign,
    /// Where the lines sit in a box that is taller or shorter than they are.
    pub vertical_align: VerticalAlign,
    /// The width at which lines break. It is also the width of the node's box, unless one is set.
    pub wrap: Option<f32>,
    /// The distance between baselines, as a multiple of the font's own.
    pub line_height: f32,
    /// Added between letters, but not inside a word of a joined script. It may be negative. Any
    /// but 0 turns optional ligatures off.
    pub letter_spacing: f32,
    /// The colour of the glyphs alone; the node's tint also multiplies the outline and shadow.
    pub color: Color,
    /// A copy under the text.
    pub shadow: Option<TextShadow>,
    /// How it covers what is under it.
    pub blend: Blend,
}

impl Default for TextStyle {
    /// White, 24 units high, from the top left, and not wrapped.
    fn default() -> Self {
        Self {
            font_size: 24.0,
            align: TextAlign::Left,
            vertical_align: VerticalAlign::Top,
            wrap: None,
            line_height: 1.0,
            letter_spacing: 0.0,
            color: Color::WHITE,
            shadow: None,
            blend: Blend::Alpha,
        }
    }
}

impl TextStyle {
    /// The fraction of the spare width that goes to the left, and of the spare height below.
    pub(super) fn gravity(&self) -> Vec2 {
        let x = match self.align {
            TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        };
        let y = match self.vertical_align {
            VerticalAlign::Top => 1.0,
            VerticalAlign::Center => 0.5,
            VerticalAlign::Bottom => 0.0,
        };
        Vec2::new(x, y)
    }

    pub(super) fn shadow_color(&self) -> Color {
        self.shadow.map_or(Color::TRANSPARENT, |shadow| shadow.color)
    }

    /// Whether the two differ only in paint, so that one layout serves both.
    pub(super) fn lays_out_like(&self, other: &Self) -> bool {
        Self { color: other.color, shadow: other.shadow, blend: other.blend, ..*self } == *other
    }

    /// Refuses a text that cannot be laid out in this style.
    pub(super) fn check(&self, text: &str) -> Result<(), Error> {
        check_count("bytes of a label's text", text.len(), MAX_TEXT_BYTES)?;
        check_positive("font size", self.font_size)?;
        check_positive("line height", self.line_height)?;
        check_positive("wrap width", self.wrap.unwrap_or(1.0))?;
        check_length("letter spacing", self.letter_spacing)
    }

    /// Refuses paint that cannot be drawn.
    pub(super) fn check_paint(&self) -> Result<(), Error> {
        let offset = self.shadow.map_or(Vec2::ZERO, |shadow| shadow.offset);
        offset.to_array().into_iter().try_for_each(|part| check_length("shadow offset", part))
    }
}

pub(super) fn check_count(what: &'static str, found: usize, limit: usize) -> Result<(), Error> {
    if found > limit {
        return Err(Error::Limit { what, found: found as u64, limit: limit as u64 });
    }
    Ok(())
}

pub(super) fn check_positive(what: &'static str, value: f32) -> Result<(), Error> {
    if value > 0.0 && value <= MAX_FONT_SIZE {
        return Ok(());
    }
    let why = format!("{value} must be above 0, and within the limit of {MAX_FONT_SIZE}");
    Err(Error::Invalid { what, why })
}

pub(super) fn check_length(what: &'static str, value: f32) -> Result<(), Error> {
    if value.abs() <= MAX_FONT_SIZE {
        return Ok(());
    }
    let why = format!("{value} must be a number within the limit of ±{MAX_FONT_SIZE}");
    Err(Error::Invalid { what, why })
}
