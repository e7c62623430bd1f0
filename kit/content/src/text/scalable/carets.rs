//! Where a label's letters are.

use std::ops::Range;

use glam::Vec2;
use twinpipe_gfx::Rect;
use unicode_segmentation::UnicodeSegmentation;

use super::Label;
use crate::text::breaking::is_line_end;

/// A letter with its marks, measured from the left of the text's block.
#[derive(Clone, Debug)]
pub(super) struct Letter {
    pub bytes: Range<usize>,
    /// Where a caret stands before it, and after it.
    pub edges: [f32; 2],
}

impl Letter {
    pub fn left(&self) -> f32 {
        self.edges[0].min(self.edges[1])
    }

    pub fn right(&self) -> f32 {
        self.edges[0].max(self.edges[1])
    }
}

/// Points and rectangles are in the coordinates of a node whose box is `bounds`, which
/// [`NodeRef::bounds`](twinpipe_core::NodeRef::bounds) gives. Bytes are those of [`text`](Self::text).
impl Label {
    /// The caret before a byte: as high as its line, and with no width. Spaces count.
    pub fn caret(&self, bounds: Rect, byte: usize) -> Rect {
        let lines = &self.typeset().layout.lines;
        let line = lines.partition_point(|line| line.bytes.start <= byte).saturating_sub(1);
        let letters = self.letters(line);
        let before = letters.iter().find(|letter| letter.bytes.contains(&byte));
        let x = before.map(|letter| letter.edges[0]).or(letters.last().map(|last| last.edges[1]));
        let x = x.unwrap_or_else(|| self.line_start(line).x);
        self.place_in_line(bounds, line, x, x)
    }

    /// The byte whose caret is nearest to a point.
    pub fn byte_at(&self, bounds: Rect, point: impl Into<Vec2>) -> usize {
        let (line, x) = self.line_and_x(bounds, point.into());
        let lines = &self.typeset().layout.lines;
        let letters = self.letters(line);
        // The end of a line's last space is the start of the next line.
        let is_solid = |letter: &&Letter| letter.bytes.end <= lines[line].bytes.end;
        let last = letters.last().filter(|last| line + 1 == lines.len() || is_solid(last));
        let starts = letters.iter().map(|letter| (letter.bytes.start, letter.edges[0]));
        let carets = starts.chain(last.map(|last| (last.bytes.end, last.edges[1])));
        let nearest = carets.min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs()));
        nearest.map(|(byte, _)| byte).or(lines.get(line).map(|it| it.bytes.start)).unwrap_or(0)
    }

    /// The first byte of the letter that covers a point, if one is shown there.
    pub fn letter_at(&self, bounds: Rect, point: impl Into<Vec2>) -> Option<usize> {
        let point = point.into();
        let (line, _) = self.line_and_x(bounds, point);
        let covers = |letter: &&Letter| {
            self.place_in_line(bounds, line, letter.left(), letter.right()).contains(point)
        };
        let byte = self.letters(line).iter().find(covers)?.bytes.start;
        (byte < self.revealed_bytes()).then_some(byte)
    }

    /// The [link](crate::Span::link) at a point.
    pub fn link_at(&self, bounds: Rect, point: impl Into<Vec2>) -> Option<&str> {
        self.spans().first()?;
        self.source().spans.at(self.letter_at(bounds, point)?)?.link.as_deref()
    }

    /// What a selection of some bytes covers: a rectangle for each line, or more where the text
    /// changes direction.
    pub fn selection(&self, bounds: Rect, bytes: Range<usize>) -> Vec<Rect> {
        let lines = &self.typeset().layout.lines;
        let first = lines.partition_point(|line| line.bytes.start <= bytes.start).saturating_sub(1);
        let end = lines.partition_point(|line| line.bytes.start < bytes.end);
        let is_selected = |letter: &Letter| bytes.contains(&letter.bytes.start);
        let mut rects = Vec::new();
        for line in first..end {
            let mut letters = self.letters(line);
            letters.sort_by(|a, b| a.left().total_cmp(&b.left()));
            for run in letters.split(|letter| !is_selected(letter)) {
                let ends = run.first().zip(run.last());
                rects.extend(
                    ends.map(|(a, b)| self.place_in_line(bounds, line, a.left(), b.right())),
                );
            }
        }
        rects
    }

    fn corner(&self, bounds: Rect) -> Vec2 {
        self.typeset().layout.block(&self.style(), bounds).at(Vec2::Y)
    }

    pub(super) fn line_start(&self, line: usize) -> Vec2 {
        let layout = &self.typeset().layout;
        layout.lines.get(line).map_or(Vec2::ZERO, |line| layout.start_of(line, &self.style()))
    }

    fn line_and_x(&self, bounds: Rect, point: Vec2) -> (usize, f32) {
        let Vec2 { x, y } = point - self.corner(bounds);
        let lines = &self.typeset().layout.lines;
        (lines.partition_point(|line| line.top <= -y).saturating_sub(1), x)
    }

    fn place_in_line(&self, bounds: Rect, line: usize, left: f32, right: f32) -> Rect {
        let layout = &self.typeset().layout;
        let top_of = |line: usize| -layout.lines.get(line).map_or(layout.size.y, |line| line.top);
        let [min, max] = [Vec2::new(left, top_of(line + 1)), Vec2::new(right, top_of(line))];
        Rect { min, max }.moved(self.corner(bounds))
    }

    /// Those of a line, with the white space that ends it, in the order of the text.
    pub(super) fn letters(&self, index: usize) -> Vec<Letter> {
        let (text, typeset) = (self.text(), self.typeset());
        let layout = &typeset.layout;
        let Some(line) = layout.lines.get(index) else { return Vec::new() };
        let spacing = self.style().letter_spacing;
        let start = self.line_start(index);
        let cells = layout.cells_of(line, start, spacing);
        let mut steps: Vec<_> =
            cells.map(|(it, at)| (it.offset, at.x, at.x + it.advance)).collect();
        steps.retain(|(byte, ..)| *byte < line.bytes.end);
        steps.sort_by_key(|(byte, ..)| *byte);

        let (next_cell, end) = match layout.lines.get(index + 1) {
            Some(next) => (next.cells.start, next.bytes.start),
            None if layout.is_cut => (line.cells.end, line.bytes.end),
            None => (layout.cells.len(), text.len()),
        };
        let is_rtl = typeset.is_rtl(line.bytes.end);
        let mut pen = if is_rtl { start.x } else { start.x + line.width };
        for space in &layout.cells[line.cells.end..next_cell] {
            let is_end = text[space.offset..].starts_with(is_line_end);
            let step = if is_end { 0.0 } else { space.advance + spacing };
            let next = if is_rtl { pen - step } else { pen + step };
            steps.push((space.offset, pen.min(next), pen.max(next)));
            pen = next;
        }

        let mut letters = Vec::with_capacity(steps.len());
        let mut clusters = steps.chunk_by(|a, b| a.0 == b.0).peekable();
        while let Some(cluster) = clusters.next() {
            let bytes = cluster[0].0..clusters.peek().map_or(end, |next| next[0].0);
            let left = cluster.iter().map(|step| step.1).fold(f32::INFINITY, f32::min);
            let right = cluster.iter().map(|step| step.2).fold(left, f32::max);
            let edges = if typeset.is_rtl(bytes.start) { [right, left] } else { [left, right] };
            split_ligature(text, Letter { bytes, edges }, &mut letters);
        }
        letters
    }
}

/// Its letters get equal shares.
fn split_ligature(text: &str, Letter { bytes, edges: [from, to] }: Letter, into: &mut Vec<Letter>) {
    let parts = text[bytes.clone()].grapheme_indices(true);
    let share = (to - from) / parts.clone().count() as f32;
    into.extend(parts.enumerate().map(|(rank, (offset, part))| Letter {
        bytes: bytes.start + offset..bytes.start + offset + part.len(),
        edges: [rank, rank + 1].map(|rank| from + share * rank as f32),
    }));
}
