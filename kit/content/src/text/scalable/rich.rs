//! A label's spans, weight, ellipsis and revealing.

use unicode_segmentation::UnicodeSegmentation;

use super::span::{BOLD, REGULAR, Spans};
use super::{Label, Span};

/// What most labels do without.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rich {
    pub spans: Spans,
    pub weight: u16,
    pub max_lines: Option<usize>,
    pub revealed: Option<usize>,
}

impl Rich {
    pub const PLAIN: Self =
        Self { spans: Spans::NONE, weight: REGULAR, max_lines: None, revealed: None };
}

impl Label {
    /// From parts that each have a look of their own. A string is a part with the label's look.
    pub fn rich(spans: impl IntoIterator<Item = impl Into<Span>>) -> Self {
        let mut label = Self::new("");
        label.set_spans(spans);
        label
    }

    /// Sets its weight: 400 is the font as it is, and 700 is bold. More than 400 thickens the
    /// outlines of any but a pixel font; nothing makes them thinner.
    #[must_use]
    pub fn weight(mut self, weight: u16) -> Self {
        self.set_weight(weight);
        self
    }

    /// Gives it a weight of 700.
    #[must_use]
    pub fn bold(self) -> Self {
        self.weight(BOLD)
    }

    /// Leaves out the lines after these, and ends the last with an ellipsis if there were any.
    #[must_use]
    pub fn max_lines(mut self, lines: usize) -> Self {
        self.set_max_lines(Some(lines));
        self
    }

    /// Shows only its first letters, each where it will be once all are shown.
    #[must_use]
    pub fn revealed(mut self, letters: usize) -> Self {
        self.set_revealed(Some(letters));
        self
    }

    /// Sets what it says, as plain text. The same text again costs one comparison.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        if !self.spans().is_empty() {
            self.rich_mut().spans = Spans::NONE;
            self.forget_layout();
        }
        self.replace_text(text.as_ref());
    }

    /// Sets what it says, in parts.
    pub fn set_spans(&mut self, spans: impl IntoIterator<Item = impl Into<Span>>) {
        let (spans, text) = Spans::join(spans.into_iter().map(Into::into).collect());
        if spans != self.rich_parts().spans {
            self.rich_mut().spans = spans;
            self.forget_layout();
        }
        self.replace_text(&text);
    }

    /// Sets its [weight](Self::weight).
    pub fn set_weight(&mut self, weight: u16) {
        if weight != self.current_weight() {
            self.rich_mut().weight = weight;
            self.forget_layout();
        }
    }

    /// Sets or lifts its [limit on lines](Self::max_lines).
    pub fn set_max_lines(&mut self, lines: Option<usize>) {
        if lines != self.current_max_lines() {
            self.rich_mut().max_lines = lines;
            self.forget_layout();
        }
    }

    /// Sets how many letters are [revealed](Self::revealed), or shows them all.
    pub fn set_revealed(&mut self, letters: Option<usize>) {
        if letters != self.current_revealed() {
            self.rich_mut().revealed = letters;
            self.forget_showing();
        }
    }

    /// Its parts; none if it is plain.
    pub fn spans(&self) -> &[Span] {
        &self.rich_parts().spans.list
    }

    /// Its [weight](Self::weight).
    pub fn current_weight(&self) -> u16 {
        self.rich_parts().weight
    }

    /// Its [limit on lines](Self::max_lines).
    pub fn current_max_lines(&self) -> Option<usize> {
        self.rich_parts().max_lines
    }

    /// How many letters are [revealed](Self::revealed), if that is set.
    pub fn current_revealed(&self) -> Option<usize> {
        self.rich_parts().revealed
    }

    /// How many letters there are to reveal. One with accents, an emoji or a picture counts once.
    pub fn letter_count(&self) -> usize {
        self.text().graphemes(true).count()
    }

    /// Whether it ends with an ellipsis.
    pub fn is_cut_short(&self) -> bool {
        self.typeset().layout.is_cut
    }
}
