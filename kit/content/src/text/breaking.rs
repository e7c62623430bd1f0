//! Where lines end.

use std::ops::Range;

use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};

/// One step of the pen. The cells of a text are in its order, and all of it has some: a cluster
/// of characters that is shaped as one has cells with the same `offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<G> {
    /// The byte at which its cluster starts.
    pub offset: usize,
    /// Letter spacing goes between cells of different groups.
    pub group: u32,
    /// A step before it, unless it starts a line.
    pub kerning: f32,
    pub advance: f32,
    /// `None` where there is nothing to draw.
    pub glyph: Option<G>,
}

impl<G> Cell<G> {
    pub fn new(offset: usize, advance: f32, glyph: Option<G>) -> Self {
        Self { offset, group: 0, kerning: 0.0, advance, glyph }
    }

    /// The step from the end of `before` to the start of this.
    pub fn gap_after(&self, before: &Self, letter_spacing: f32) -> f32 {
        self.kerning + if self.group == before.group { 0.0 } else { letter_spacing }
    }
}

/// A line, without the white space that ends it.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub bytes: Range<usize>,
    pub cells: Range<usize>,
    pub width: f32,
    /// Down from the top of the text, once the lines are stacked.
    pub top: f32,
    pub baseline: f32,
}

impl Line {
    pub fn new(bytes: Range<usize>, cells: Range<usize>, width: f32) -> Self {
        Self { bytes, cells, width, top: 0.0, baseline: 0.0 }
    }
}

/// A cell's place if the whole text were one line, so that any part is measured at once.
struct Stop {
    left: f64,
    right: f64,
    /// One past the last cell up to this one that is not white space.
    solid_end: usize,
}

struct Breaker<'a, G> {
    text: &'a str,
    cells: &'a [Cell<G>],
    stops: Vec<Stop>,
    max_width: f32,
    lines: Vec<Line>,
    /// The first cell of the line being filled.
    start: usize,
}

/// Breaks where Unicode's rules allow, as late as fits. A word that is wider than a line is cut,
/// unless the width is 0.
pub(super) fn break_lines<G>(
    text: &str,
    cells: &[Cell<G>],
    wrap: Option<f32>,
    letter_spacing: f32,
) -> Vec<Line> {
    if wrap.is_none() && !text.contains(is_line_end) {
        return vec![only_line(text, cells, letter_spacing)];
    }
    // A text must fit the width that it was measured to have, whatever the rounding.
    let max_width = wrap.map_or(f32::INFINITY, |width| width * 1.00001);
    let stops = stops(text, cells, letter_spacing).collect();
    let mut breaker = Breaker { text, cells, stops, max_width, lines: Vec::new(), start: 0 };
    let mut word = 0;
    let mut end = 0;
    for (byte, opportunity) in linebreaks(text) {
        end += cells[end..].iter().take_while(|cell| cell.offset < byte).count();
        let is_forced = opportunity == BreakOpportunity::Mandatory;
        let is_inside_cluster = breaker.byte_of(end) != byte;
        if is_inside_cluster && !is_forced {
            continue;
        }
        breaker.add_word(word..end);
        word = end;
        if is_forced {
            breaker.end_line(end);
        }
    }
    if breaker.lines.is_empty() || text.ends_with(is_line_end) {
        breaker.end_line(cells.len());
    }
    breaker.lines
}

/// The line of a text that is not broken.
fn only_line<G>(text: &str, cells: &[Cell<G>], letter_spacing: f32) -> Line {
    let solid =
        stops(text, cells, letter_spacing).zip(1..).filter(|(stop, end)| stop.solid_end == *end);
    let (right, end) = solid.last().map_or((0.0, 0), |(stop, end)| (stop.right, end));
    let byte_end = cells.get(end).map_or(text.len(), |cell| cell.offset);
    Line::new(0..byte_end, 0..end, right.max(0.0) as f32)
}

/// As much of the text from a cell on as fits one line, whether or not a word ends there.
#[cfg(feature = "text")]
pub(super) fn fill_line<G>(
    text: &str,
    cells: &[Cell<G>],
    start: usize,
    max_width: f32,
    letter_spacing: f32,
) -> Line {
    let byte_of = |cell: usize| cells.get(cell).map_or(text.len(), |cell| cell.offset);
    let mut line = Line::new(byte_of(start)..byte_of(start), start..start, 0.0);
    for (stop, end) in stops(text, &cells[start..], letter_spacing).zip(start + 1..) {
        if stop.right as f32 > max_width || text[byte_of(end - 1)..].starts_with(is_line_end) {
            break;
        }
        if start + stop.solid_end == end && byte_of(end) != byte_of(end - 1) {
            line = Line::new(byte_of(start)..byte_of(end), start..end, stop.right as f32);
        }
    }
    line
}

fn stops<G>(text: &str, cells: &[Cell<G>], letter_spacing: f32) -> impl Iterator<Item = Stop> {
    let mut right = 0.0;
    let mut solid_end = 0;
    let stop = move |(index, cell): (usize, &Cell<G>)| {
        let gap = cells[..index].last().map(|before| cell.gap_after(before, letter_spacing));
        let left = right + f64::from(gap.unwrap_or(0.0));
        right = left + f64::from(cell.advance);
        if !text[cell.offset..].starts_with(char::is_whitespace) {
            solid_end = index + 1;
        }
        Stop { left, right, solid_end }
    };
    cells.iter().enumerate().map(stop)
}

impl<G> Breaker<'_, G> {
    fn byte_of(&self, cell: usize) -> usize {
        self.cells.get(cell).map_or(self.text.len(), |cell| cell.offset)
    }

    fn line_to(&self, end: usize) -> Line {
        let end = self.stops[..end].last().map_or(0, |stop| stop.solid_end).max(self.start);
        let width = match &self.stops[self.start..end] {
            [] => 0.0,
            stops => (stops[stops.len() - 1].right - stops[0].left).max(0.0) as f32,
        };
        Line::new(self.byte_of(self.start)..self.byte_of(end), self.start..end, width)
    }

    fn overflows(&self, end: usize) -> bool {
        self.line_to(end).width > self.max_width
    }

    fn end_line(&mut self, end: usize) {
        self.lines.push(self.line_to(end));
        self.start = end;
    }

    /// Moves a piece to a new line if it overflows one that has something before it.
    fn add_piece(&mut self, piece: Range<usize>) {
        if piece.start > self.start && self.overflows(piece.end) {
            self.end_line(piece.start);
        }
    }

    fn add_word(&mut self, word: Range<usize>) {
        self.add_piece(word.clone());
        if self.max_width == 0.0 || !self.overflows(word.end) {
            return;
        }
        let mut piece = word.start;
        for cut in word.start + 1..=word.end {
            if cut == word.end || self.may_cut_before(cut) {
                self.add_piece(piece..cut);
                piece = cut;
            }
        }
    }

    /// Even in a word that must be cut, punctuation and accents stay with what they belong to.
    fn may_cut_before(&self, cell: usize) -> bool {
        use BreakClass::*;
        let (before, after) = self.text.split_at(self.byte_of(cell));
        let class = |letter: Option<char>| letter.map(|letter| break_property(letter.into()));
        let leans_on = matches!(class(before.chars().next_back()), Some(OpenPunctuation));
        let leans_back = matches!(
            class(after.chars().next()),
            Some(
                ClosePunctuation
                    | CloseParenthesis
                    | Exclamation
                    | InfixSeparator
                    | NonStarter
                    | ConditionalJapaneseStarter
                    | CombiningMark
                    | ZeroWidthJoiner
            )
        );
        let starts_cluster = self.byte_of(cell) != self.byte_of(cell - 1);
        starts_cluster && !leans_on && !leans_back && !after.starts_with(char::is_whitespace)
    }
}

/// Whether a character ends its line.
pub(super) fn is_line_end(letter: char) -> bool {
    matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// How many spaces wide a character is that no font is asked for.
pub(super) fn control_width(letter: char) -> Option<f32> {
    match letter {
        '\t' => Some(4.0),
        _ => (letter.is_control() || is_line_end(letter)).then_some(0.0),
    }
}
