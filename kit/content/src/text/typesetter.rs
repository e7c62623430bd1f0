//! Sets cells in lines, for the room that there is.

use std::ops::Range;

use glam::Vec2;

use super::TextStyle;
use super::breaking::{Cell, Line, break_lines};
use super::layout::{Layout, LineMetrics};

pub(super) struct Typesetter<'a> {
    pub text: &'a str,
    pub style: &'a TextStyle,
    pub max_lines: Option<usize>,
    /// Of the line that holds these bytes.
    pub metrics: &'a dyn Fn(Range<usize>) -> LineMetrics,
}

/// Lines, one below the other.
struct Block {
    lines: Vec<Line>,
    size: Vec2,
    /// Whether there would have been more.
    is_cut: bool,
}

impl Typesetter<'_> {
    /// `box_width` is that of the box that a layout has given the node.
    pub fn set<G>(
        &self,
        cells: Vec<Cell<G>>,
        mut missing: Vec<char>,
        box_width: Option<f32>,
    ) -> Layout<G> {
        let loose = self.block(&cells, self.style.wrap);
        let loose_size = loose.size;
        let squeezed_to = box_width.filter(|width| *width < loose_size.x);
        let Block { lines, size, is_cut } =
            squeezed_to.map_or(loose, |width| self.block(&cells, Some(width)));
        let glyph_count = cells.iter().filter(|cell| cell.glyph.is_some()).count();
        missing.sort_unstable();
        missing.dedup();
        Layout { cells, lines, size, loose_size, box_width, is_cut, glyph_count, missing }
    }

    /// What a box of this width must hold. `cells` are those of the layout, in the text's order.
    pub fn size_within<G>(&self, layout: &Layout<G>, cells: &[Cell<G>], width: f32) -> Vec2 {
        let Vec2 { x: loose_width, y: loose_height } = layout.loose_size;
        if width >= loose_width {
            let wrap = self.style.wrap.filter(|_| !layout.lines.is_empty());
            return Vec2::new(wrap.map_or(loose_width, |wrap| wrap.min(width)), loose_height);
        }
        let Block { size, is_cut, .. } = self.block(cells, Some(width.max(0.0)));
        if is_cut { size.with_x(width.max(0.0)) } else { size }
    }

    fn block<G>(&self, cells: &[Cell<G>], wrap: Option<f32>) -> Block {
        let mut lines = break_lines(self.text, cells, wrap, self.style.letter_spacing);
        let max_lines = self.max_lines.unwrap_or(usize::MAX).max(1);
        let is_cut = lines.len() > max_lines;
        lines.truncate(max_lines);
        let mut top = 0.0_f64;
        for line in &mut lines {
            let font = (self.metrics)(line.bytes.clone());
            let height = font.height * self.style.line_height;
            line.top = top as f32;
            // As in CSS, half of any added height goes above the text.
            line.baseline = line.top + font.baseline + (height - font.height) / 2.0;
            top += f64::from(height);
        }
        let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        Block { lines, size: Vec2::new(widest, top as f32), is_cut }
    }
}
