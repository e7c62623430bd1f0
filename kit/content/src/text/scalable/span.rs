//! Parts of a label that look different from the rest.

use std::ops::Range;

use twinpipe_core::{Error, SpriteFrame};
use twinpipe_gfx::Color;

use super::Font;
use crate::text::style::{check_count, check_positive};

/// The most spans that one label may hold.
pub const MAX_SPANS: usize = 1 << 16;

pub(super) const REGULAR: u16 = 400;
pub(super) const BOLD: u16 = 700;
/// What a picture counts as in a label's text.
const PICTURE: &str = "\u{fffc}";

/// A part of a [rich label](crate::Label::rich). What it does not set is as the label has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    /// What it says. This is never read as markup.
    pub text: String,
    /// Of its glyphs.
    pub color: Option<Color>,
    /// The size of its em, or the height of its picture.
    pub font_size: Option<f32>,
    /// Comes before the label's fonts.
    pub font: Option<Font>,
    /// As [`Label::weight`](crate::Label::weight).
    pub weight: Option<u16>,
    /// Whether a rule runs under it.
    pub underline: bool,
    /// What [`Label::link_at`](crate::Label::link_at) gives for it.
    pub link: Option<String>,
    /// Shown in place of the text, as one letter.
    pub picture: Option<SpriteFrame>,
}

impl Span {
    /// Some text, which looks as its label does.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A texture or a frame, as high as the font size.
    pub fn picture(picture: impl Into<SpriteFrame>) -> Self {
        Self { picture: Some(picture.into()), ..Self::default() }
    }

    twinpipe_core::builders! {
        color: Color => Some(color),
        font_size: f32 => Some(font_size),
        font: &Font => Some(font.clone()),
        weight: u16 => Some(weight),
    }

    /// Gives it a weight of 700.
    #[must_use]
    pub fn bold(self) -> Self {
        self.weight(BOLD)
    }

    /// Runs a rule under it.
    #[must_use]
    pub fn underline(self) -> Self {
        Self { underline: true, ..self }
    }

    /// Makes it a [`link`](field@Self::link), and underlines it.
    #[must_use]
    pub fn link(self, link: impl Into<String>) -> Self {
        Self { link: Some(link.into()), ..self.underline() }
    }

    fn shown_text(&self) -> &str {
        if self.picture.is_some() { PICTURE } else { &self.text }
    }
}

impl<T: Into<String>> From<T> for Span {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}

/// A label's spans, and where each ends in its text. A plain label has none.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spans {
    pub list: Vec<Span>,
    ends: Vec<usize>,
}

impl Spans {
    pub const NONE: Self = Self { list: Vec::new(), ends: Vec::new() };

    /// With the text that they make.
    pub fn join(list: Vec<Span>) -> (Self, String) {
        let mut text = String::new();
        let end = |span: &Span| {
            text += span.shown_text();
            text.len()
        };
        let ends = list.iter().map(end).collect();
        (Self { list, ends }, text)
    }

    /// The index of the one that holds a byte, or else of the last.
    pub fn index_at(&self, byte: usize) -> usize {
        self.ends.partition_point(|end| *end <= byte).min(self.list.len().saturating_sub(1))
    }

    pub fn at(&self, byte: usize) -> Option<&Span> {
        self.list.get(self.index_at(byte))
    }

    /// Those that hold some bytes, or the one at their start if there are none.
    pub fn across(&self, bytes: Range<usize>) -> impl Iterator<Item = &Span> {
        let last = self.index_at(bytes.end.saturating_sub(1).max(bytes.start));
        let spans = self.list.get(self.index_at(bytes.start)..=last).unwrap_or_default();
        spans.iter().filter(|span| !span.shown_text().is_empty())
    }

    pub fn check(&self) -> Result<(), Error> {
        check_count("spans of a label", self.list.len(), MAX_SPANS)?;
        self.list.iter().try_for_each(|span| {
            check_weight(span.weight.unwrap_or(REGULAR))?;
            check_positive("font size", span.font_size.unwrap_or(1.0))
        })
    }
}

pub(super) fn check_weight(weight: u16) -> Result<(), Error> {
    if (1..=1000).contains(&weight) {
        return Ok(());
    }
    Err(Error::Invalid { what: "weight", why: format!("{weight} must be from 1 to 1000") })
}
