use glam::Vec2;
use twinpipe_gfx::Rect;

use super::TextStyle;
use super::breaking::{Cell, Line, break_lines};

/// One line of a label, as it is wrapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextLine<'a> {
    /// Its part of the text, without the white space that ends it.
    pub text: &'a str,
    /// In the node's units.
    pub width: f32,
    /// How far its baseline is below the top of the first line.
    pub baseline: f32,
}

/// A font's own line, in the node's units.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LineMetrics {
    pub height: f32,
    /// Down from the top.
    pub baseline: f32,
}

/// A text in lines. Places are measured from the top left of the block that the lines make, with
/// y up, so they hold for a box of any size.
#[derive(Clone, Debug)]
pub(super) struct Layout<G> {
    pub cells: Vec<Cell<G>>,
    pub lines: Vec<Line>,
    /// Of the block: the widest line, and all lines' height.
    pub size: Vec2,
    /// How many cells have something to draw.
    pub glyph_count: usize,
    /// The characters that no font has, each once and in ascending order.
    pub missing: Vec<char>,
    metrics: LineMetrics,
}

impl<G> Default for Layout<G> {
    fn default() -> Self {
        Self {
            cells: Vec::new(),
            lines: Vec::new(),
            size: Vec2::ZERO,
            glyph_count: 0,
            missing: Vec::new(),
            metrics: LineMetrics::default(),
        }
    }
}

impl<G> Layout<G> {
    pub fn new(
        text: &str,
        style: &TextStyle,
        font: LineMetrics,
        cells: Vec<Cell<G>>,
        mut missing: Vec<char>,
    ) -> Self {
        let lines = break_lines(text, &cells, style.wrap, style.letter_spacing);
        let height = font.height * style.line_height;
        // As in CSS, half of any added height goes above the text.
        let metrics =
            LineMetrics { height, baseline: font.baseline + (height - font.height) / 2.0 };
        let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let size = Vec2::new(widest, height * lines.len() as f32);
        let glyph_count = cells.iter().filter(|cell| cell.glyph.is_some()).count();
        missing.sort_unstable();
        missing.dedup();
        Self { cells, lines, size, glyph_count, missing, metrics }
    }

    fn baseline(&self, line: usize) -> f32 {
        self.metrics.baseline + self.metrics.height * line as f32
    }

    pub fn text_lines<'a>(&'a self, text: &'a str) -> impl ExactSizeIterator<Item = TextLine<'a>> {
        self.lines.iter().enumerate().map(|(index, line)| TextLine {
            text: &text[line.bytes.clone()],
            width: line.width,
            baseline: self.baseline(index),
        })
    }

    /// Each glyph with its place on its baseline. Lines start on multiples of `grid`.
    pub fn glyphs(&self, style: &TextStyle, grid: f32) -> impl Iterator<Item = (&G, Vec2)> {
        let gravity = style.gravity().x;
        let spacing = style.letter_spacing;
        self.lines.iter().enumerate().flat_map(move |(index, line)| {
            let start = Vec2::new((self.size.x - line.width) * gravity, -self.baseline(index));
            let mut pen = snap(start, grid);
            let mut before = None;
            self.cells[line.cells.clone()].iter().filter_map(move |cell| {
                pen.x += before.replace(cell).map_or(0.0, |before| cell.gap_after(before, spacing));
                let place = pen;
                pen.x += cell.advance;
                Some((cell.glyph.as_ref()?, place))
            })
        })
    }

    /// The size of a node's box that is not given one.
    pub fn box_size(&self, style: &TextStyle) -> Vec2 {
        let wrap = style.wrap.filter(|_| !self.lines.is_empty());
        self.size.with_x(wrap.unwrap_or(self.size.x))
    }

    /// Where the block lies in a node's box.
    pub fn block(&self, style: &TextStyle, bounds: Rect) -> Rect {
        let min = bounds.min + (bounds.size() - self.size) * style.gravity();
        Rect { min, max: min + self.size }
    }

    /// The node's box and the block together.
    pub fn extent(&self, style: &TextStyle, bounds: Rect) -> Rect {
        bounds.union(self.block(style, bounds))
    }

    /// Round the extent and the ink, which is measured from the corner.
    pub fn reach(&self, style: &TextStyle, bounds: Rect, grid: f32, ink: Rect) -> Rect {
        let extent = Rect::around(self.extent(style, bounds).corners());
        if ink == Rect::NOTHING {
            return extent;
        }
        let corner = self.corner(style, bounds, grid);
        let drawn = Rect { min: ink.min + corner, max: ink.max + corner };
        // The slack covers sums that are rounded in another order.
        extent.union(drawn.grown(grid / 16.0))
    }

    /// The block's top left, on a multiple of `grid` so that texels can meet pixels.
    pub fn corner(&self, style: &TextStyle, bounds: Rect, grid: f32) -> Vec2 {
        snap(self.block(style, bounds).at(Vec2::Y), grid)
    }
}

/// Halves always go up, so that a shift by whole steps changes no rounding.
fn snap(point: Vec2, grid: f32) -> Vec2 {
    (point / grid + 0.5).floor() * grid
}
