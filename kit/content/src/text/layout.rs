use glam::Vec2;
use twinpipe_gfx::Rect;

use super::TextStyle;
use super::breaking::{Cell, Line};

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
    /// What that would be with no layout to squeeze it.
    pub loose_size: Vec2,
    /// Of the box that a layout has given the node.
    pub box_width: Option<f32>,
    /// Whether lines were left out.
    #[cfg_attr(not(feature = "text"), expect(dead_code))]
    pub is_cut: bool,
    /// How many cells have something to draw.
    pub glyph_count: usize,
    /// The characters that no font has, each once and in ascending order.
    pub missing: Vec<char>,
}

impl<G> Default for Layout<G> {
    fn default() -> Self {
        Self {
            cells: Vec::new(),
            lines: Vec::new(),
            size: Vec2::ZERO,
            loose_size: Vec2::ZERO,
            box_width: None,
            is_cut: false,
            glyph_count: 0,
            missing: Vec::new(),
        }
    }
}

impl<G> Layout<G> {
    /// Takes note of another box. Returns whether its lines still hold.
    pub fn refit(&mut self, box_width: Option<f32>) -> bool {
        let squeeze = |width: Option<f32>| width.filter(|width| *width < self.loose_size.x);
        let holds = squeeze(box_width) == squeeze(self.box_width);
        self.box_width = box_width;
        holds
    }

    pub fn text_lines<'a>(&'a self, text: &'a str) -> impl ExactSizeIterator<Item = TextLine<'a>> {
        self.lines.iter().map(|line| TextLine {
            text: &text[line.bytes.clone()],
            width: line.width,
            baseline: line.baseline,
        })
    }

    /// The left end of a line's baseline.
    pub fn start_of(&self, line: &Line, style: &TextStyle) -> Vec2 {
        Vec2::new((self.size.x - line.width) * style.gravity().x, -line.baseline)
    }

    /// Each of a line's cells with its place on the baseline, when that starts at `pen`.
    pub fn cells_of(
        &self,
        line: &Line,
        mut pen: Vec2,
        spacing: f32,
    ) -> impl Iterator<Item = (&Cell<G>, Vec2)> + use<'_, G> {
        let mut before = None;
        self.cells[line.cells.clone()].iter().map(move |cell| {
            pen.x += before.replace(cell).map_or(0.0, |before| cell.gap_after(before, spacing));
            let place = pen;
            pen.x += cell.advance;
            (cell, place)
        })
    }

    /// Each glyph with its place on its baseline. Lines start on multiples of `grid`.
    pub fn glyphs(&self, style: &TextStyle, grid: f32) -> impl Iterator<Item = (&G, Vec2)> {
        self.lines.iter().flat_map(move |line| {
            let start = snap(self.start_of(line, style), grid);
            let cells = self.cells_of(line, start, style.letter_spacing);
            cells.filter_map(|(cell, place)| Some((cell.glyph.as_ref()?, place)))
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
        let corner = self.block(style, bounds).at(Vec2::Y);
        // A layout puts the box on whole units, and its origin perhaps between them.
        let origin = self.box_width.map_or(Vec2::ZERO, |_| bounds.at(Vec2::Y));
        origin + snap(corner - origin, grid)
    }
}

/// Halves always go up, so that a shift by whole steps changes no rounding.
pub(super) fn snap(point: Vec2, grid: f32) -> Vec2 {
    (point / grid + 0.5).floor() * grid
}
