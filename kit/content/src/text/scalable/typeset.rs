//! A label's glyphs in their lines, cut short with an ellipsis, and in the order that they are seen.

use std::ops::Range;

use glam::Vec2;
use unicode_bidi::{BidiInfo, Level};

use super::Font;
use super::shaping::{Glyph, Shaped, Source, shape};
use super::span::Spans;
use crate::text::breaking::{Cell, Line, fill_line};
use crate::text::layout::{Layout, LineMetrics};
use crate::text::typesetter::Typesetter;

#[derive(Clone, Debug, Default)]
pub(super) struct Typeset {
    /// Each line's cells run from left to right.
    pub layout: Layout<Glyph>,
    pub fonts: Vec<Font>,
    /// The largest font size.
    pub em: f32,
    /// Unless the layout's cells are as they were shaped.
    original: Option<Box<Original>>,
}

#[derive(Clone, Debug)]
struct Original {
    cells: Vec<Cell<Glyph>>,
    levels: Option<Vec<Level>>,
}

impl Typeset {
    pub fn new(source: Source, max_lines: Option<usize>, box_width: Option<f32>) -> Self {
        let levels = bidi_levels(source.text);
        let Shaped { cells, fonts, missing } =
            shape(source, levels.as_deref(), vec![source.chain.first.clone()]);
        let layout = source.with_typesetter(max_lines, |it| it.set(cells, missing, box_width));
        let sizes = source.spans.list.iter().filter_map(|span| span.font_size);
        let em = sizes.fold(source.style.font_size, f32::max);
        let mut typeset = Self { layout, fonts, em, original: None };
        if typeset.layout.is_cut || levels.is_some() {
            let cells = typeset.layout.cells.clone();
            typeset.end_with_ellipsis(source);
            levels.iter().for_each(|levels| reorder(&mut typeset.layout, levels));
            typeset.original = Some(Box::new(Original { cells, levels }));
        }
        typeset
    }

    /// All the text's cells, in its order.
    pub fn cells(&self) -> &[Cell<Glyph>] {
        self.original.as_ref().map_or(&self.layout.cells, |original| &original.cells)
    }

    pub fn is_rtl(&self, byte: usize) -> bool {
        let levels = self.original.as_ref().and_then(|original| original.levels.as_ref());
        levels.and_then(|levels| levels.get(byte)).is_some_and(Level::is_rtl)
    }

    pub fn size_within(&self, source: Source, max_lines: Option<usize>, width: f32) -> Vec2 {
        source.with_typesetter(max_lines, |it| it.size_within(&self.layout, self.cells(), width))
    }

    /// Fills the last line as far as leaves room for one, if lines were left out.
    fn end_with_ellipsis(&mut self, source: Source) {
        let Some(last) = self.layout.lines.pop_if(|_| self.layout.is_cut) else { return };
        let span = source.spans.index_at(last.bytes.end.saturating_sub(1));
        let mut dots = self.shape_ellipsis(source, span);
        let dots_width: f32 = dots.iter().map(|cell| cell.advance).sum();
        let layout = &mut self.layout;
        let room = source.style.wrap.into_iter().chain(layout.box_width).reduce(f32::min);
        let room = room.unwrap_or(f32::INFINITY) - dots_width;
        let spacing = source.style.letter_spacing;
        let Line { bytes, cells, width, .. } =
            fill_line(source.text, &layout.cells, last.cells.start, room, spacing);
        layout.cells.truncate(cells.end);
        let group = layout.cells.last().map_or(0, |cell| cell.group);
        for cell in &mut dots {
            let place = |glyph| Glyph { span: span as u16, byte: bytes.end as u32, ..glyph };
            *cell = Cell { offset: bytes.end, group, glyph: cell.glyph.map(place), ..*cell };
        }
        layout.cells.extend(dots);
        layout.glyph_count = layout.cells.iter().filter(|cell| cell.glyph.is_some()).count();
        let cells = cells.start..layout.cells.len();
        layout.lines.push(Line { bytes, cells, width: width + dots_width, ..last });
        layout.size.x = layout.size.x.max(width + dots_width);
    }

    fn shape_ellipsis(&mut self, source: Source, span: usize) -> Vec<Cell<Glyph>> {
        let own = source.spans.list.get(span);
        let text = if source.face(own).font.has_char('…') { "…" } else { "..." };
        let own = own.map(|span| super::Span { text: text.into(), picture: None, ..span.clone() });
        let (spans, _) = &Spans::join(own.into_iter().collect());
        let shaped = shape(Source { text, spans, ..source }, None, std::mem::take(&mut self.fonts));
        self.fonts = shaped.fonts;
        shaped.cells
    }
}

impl Source<'_> {
    fn with_typesetter<R>(self, max_lines: Option<usize>, work: impl FnOnce(Typesetter) -> R) -> R {
        let metrics = &|bytes| self.metrics(bytes);
        work(Typesetter { text: self.text, style: self.style, max_lines, metrics })
    }

    /// Of a line that has room for each of its spans, above the baseline and below.
    fn metrics(self, bytes: Range<usize>) -> LineMetrics {
        let of = |span| {
            let face = self.face(span);
            face.font.line(face.size)
        };
        let higher = |a: LineMetrics, b: LineMetrics| {
            let baseline = a.baseline.max(b.baseline);
            let depth = (a.height - a.baseline).max(b.height - b.baseline);
            LineMetrics { height: baseline + depth, baseline }
        };
        let of_spans = self.spans.across(bytes).map(Some).map(of);
        of_spans.reduce(higher).unwrap_or_else(|| of(None))
    }
}

/// The level of each byte, unless all the text runs from left to right.
fn bidi_levels(text: &str) -> Option<Vec<Level>> {
    let bidi = (!text.is_ascii()).then(|| BidiInfo::new(text, None))?;
    bidi.has_rtl().then_some(bidi.levels)
}

fn reorder(layout: &mut Layout<Glyph>, levels: &[Level]) {
    for line in &layout.lines {
        let cells = &mut layout.cells[line.cells.clone()];
        // An ellipsis may stand at the very end.
        let level = |cell: &Cell<Glyph>| levels[cell.offset.min(levels.len() - 1)];
        let order = BidiInfo::reorder_visual(&cells.iter().map(level).collect::<Vec<_>>());
        let visual: Vec<_> = order.into_iter().map(|index| cells[index]).collect();
        cells.copy_from_slice(&visual);
    }
}
