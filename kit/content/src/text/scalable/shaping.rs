//! From characters to glyphs: runs of one font, script and direction, shaped by harfrust.

use std::cell::RefCell;
use std::ops::Range;

use cosmic_text::harfrust::GlyphBuffer;
use glam::Vec2;
use twinpipe_gfx::Color;
use unicode_bidi::Level;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::fallback::FontChain;
use super::pairs::{PairTable, PairTables, PlainGlyph};
use super::shaper::{Manner, Shaper};
use super::span::{REGULAR, Spans};
use super::{Font, Span};
use crate::TextStyle;
use crate::text::breaking::{Cell, control_width};
use crate::text::spacing::{group_letters, is_joining};

/// How much stems are thickened for each unit of weight, in ems.
const BOLDNESS_PER_WEIGHT: f32 = 0.0002;

#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct Glyph {
    /// An index into [`Shaped::fonts`].
    pub font: u32,
    pub id: u16,
    /// The index of its span, if the label has any.
    pub span: u16,
    /// At which its cluster starts.
    pub byte: u32,
    /// From the pen, in the node's units.
    pub offset: Vec2,
}

/// All that decides a label's glyphs.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub style: &'a TextStyle,
    pub chain: &'a FontChain,
    pub weight: u16,
    pub spans: &'a Spans,
}

/// How some of a text is set, once its span has had its say.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Face<'a> {
    pub font: &'a Font,
    pub size: f32,
    /// In ems.
    pub boldness: f32,
    pub color: Option<Color>,
}

impl<'a> Source<'a> {
    #[inline]
    pub fn face(&self, span: Option<&'a Span>) -> Face<'a> {
        let font = span.and_then(|span| span.font.as_ref()).unwrap_or(&self.chain.first);
        let weight = span.and_then(|span| span.weight).unwrap_or(self.weight);
        // Thickening would take a pixel font off its grid.
        let is_bold = weight > REGULAR && font.native_size().is_none();
        Face {
            font,
            size: span.and_then(|span| span.font_size).unwrap_or(self.style.font_size),
            boldness: if is_bold { f32::from(weight - REGULAR) * BOLDNESS_PER_WEIGHT } else { 0.0 },
            color: span.and_then(|span| span.color),
        }
    }
}

/// A text's cells, in its order.
pub(super) struct Shaped {
    pub cells: Vec<Cell<Glyph>>,
    pub fonts: Vec<Font>,
    pub missing: Vec<char>,
}

/// What the characters that are shaped together have in common.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    /// `None` for control characters and pictures.
    font: Option<usize>,
    script: Script,
    level: Level,
    has_ligatures: bool,
    span: usize,
}

impl Run {
    fn manner(self) -> Manner {
        Manner {
            script: self.script,
            is_rtl: self.level.is_rtl(),
            has_ligatures: self.has_ligatures,
        }
    }
}

/// `levels` are those of each byte, unless all the text runs from left to right. `fonts` are those
/// that are known already, of which the first is the label's.
pub(super) fn shape(source: Source, levels: Option<&[Level]>, fonts: Vec<Font>) -> Shaped {
    thread_local!(static SHAPER: RefCell<(Shaper, PairTables)> = RefCell::default());
    SHAPER.with_borrow_mut(|(shaper, pair_tables)| {
        let mut job = Job::new(source, shaper, fonts);
        let table = pair_tables.of(&source.chain.first, !job.is_spaced);
        if !source.spans.list.is_empty() || job.shape_pairs(table).is_none() {
            job.cells.clear();
            job.shape_runs(levels);
        }
        if job.is_spaced {
            let letters = source.text.grapheme_indices(true).map(|(offset, _)| offset);
            group_letters(source.text, &mut job.cells, letters);
        }
        Shaped { cells: job.cells, fonts: job.fonts, missing: job.missing }
    })
}

/// `None` for digits, punctuation and marks, which take the script of the letters round them.
fn own_script(letter: char) -> Option<Script> {
    if letter.is_ascii() {
        return letter.is_ascii_alphabetic().then_some(Script::Latin);
    }
    let script = letter.script();
    (!matches!(script, Script::Common | Script::Inherited | Script::Unknown)).then_some(script)
}

/// Whether a cluster is several characters that make one emoji, which fonts do with ligatures.
fn is_emoji_sequence(cluster: &str) -> bool {
    let is_part = |letter| matches!(letter, '\u{200d}' | '\u{20e3}' | '\u{fe0f}' | '\u{1f000}'..);
    cluster.chars().skip(1).any(is_part) && cluster.chars().all(|it| own_script(it).is_none())
}

struct Job<'a> {
    text: &'a str,
    source: Source<'a>,
    is_spaced: bool,
    chain: &'a FontChain,
    shaper: &'a mut Shaper,
    fonts: Vec<Font>,
    cells: Vec<Cell<Glyph>>,
    missing: Vec<char>,
}

impl<'a> Job<'a> {
    fn new(source: Source<'a>, shaper: &'a mut Shaper, fonts: Vec<Font>) -> Self {
        let Source { text, style, chain, .. } = source;
        let is_spaced = style.letter_spacing != 0.0;
        let cells = Vec::with_capacity(text.len());
        Self { text, source, is_spaced, chain, shaper, fonts, cells, missing: Vec::new() }
    }

    /// What `shape_runs` would do, if the text is ASCII that the first font only kerns.
    fn shape_pairs(&mut self, table: &mut PairTable) -> Option<()> {
        let Face { font, size, boldness, .. } = self.source.face(None);
        let unit = font.unit(size);
        let manner = Manner { has_ligatures: !self.is_spaced, ..Manner::LATIN };
        for (offset, byte) in self.text.bytes().enumerate() {
            let PlainGlyph { id, advance } = table
                .get(self.text, offset, |pair, read| self.shaper.shape(font, pair, manner, read))?;
            let glyph = Glyph { font: 0, id, span: 0, byte: offset as u32, offset: Vec2::ZERO };
            let advance = f32::from(advance) * unit + boldness * size;
            self.cells.push(Cell::new(offset, advance, (byte != b' ').then_some(glyph)));
        }
        Some(())
    }

    fn shape_runs(&mut self, levels: Option<&[Level]>) {
        let mut script = self.text.chars().find_map(own_script).unwrap_or(Script::Latin);
        let mut open: Option<(usize, Run)> = None;
        for (offset, cluster) in self.text.grapheme_indices(true) {
            script = cluster.chars().find_map(own_script).unwrap_or(script);
            let is_control = cluster.starts_with(|letter| control_width(letter).is_some());
            let span = self.source.spans.index_at(offset);
            let own = self.source.spans.list.get(span);
            let has_glyphs = !is_control && own.is_none_or(|span| span.picture.is_none());
            let first = self.source.face(own).font;
            let font = has_glyphs.then(|| self.choose_font(first, cluster, script));
            let level = levels.map_or(Level::ltr(), |all| all[offset]);
            let has_ligatures =
                !self.is_spaced || cluster.starts_with(is_joining) || is_emoji_sequence(cluster);
            let run = Run { font, script, level, has_ligatures, span };
            if let Some((start, ended)) = open.take_if(|(_, open)| *open != run) {
                self.add_run(start..offset, ended);
            }
            open.get_or_insert((offset, run));
        }
        if let Some((start, run)) = open {
            self.add_run(start..self.text.len(), run);
        }
    }

    /// The first font with the whole of a cluster, or else with its first character.
    fn choose_font(&mut self, first: &Font, cluster: &str, script: Script) -> usize {
        let base = cluster.chars().next().expect("no cluster is empty");
        // Shaping makes up for some absent glyphs: accents it composes, spaces, invisible marks.
        let mut has_all = |font: &Font| {
            cluster.chars().all(|letter| font.has_char(letter))
                || (font.has_char(base) || own_script(base).is_none())
                    && self.shaper.can_shape(font, cluster, script)
        };
        if has_all(first) {
            return self.index_of(first);
        }
        let has_base = |font: &Font| font.has_char(base);
        let whole =
            self.chain.find_bundled(&mut has_all).cloned().or_else(|| {
                self.chain.find_installed(script, |font| has_base(font) && has_all(font))
            });
        let font = whole.unwrap_or_else(|| {
            let partial = self.chain.find_bundled(has_base).cloned();
            let partial = partial.or_else(|| self.chain.find_installed(script, has_base));
            let font = partial.unwrap_or_else(|| self.chain.first.clone());
            self.missing.extend(cluster.chars().filter(|letter| !font.has_char(*letter)));
            font
        });
        self.index_of(&font)
    }

    fn index_of(&mut self, font: &Font) -> usize {
        self.fonts.iter().position(|known| known == font).unwrap_or_else(|| {
            self.fonts.push(font.clone());
            self.fonts.len() - 1
        })
    }

    fn add_run(&mut self, bytes: Range<usize>, run: Run) {
        let span = self.source.spans.list.get(run.span);
        let face = self.source.face(span);
        if let Some(picture) = span.and_then(|span| span.picture.as_ref()) {
            let width = picture.size().x / picture.size().y * face.size;
            let width = if width.is_finite() { width.abs() } else { 0.0 };
            return self.cells.push(Cell::new(bytes.start, width, None));
        }
        let Some(index) = run.font else { return self.add_controls(bytes, face) };
        let font = &self.fonts[index];
        let first = self.cells.len();
        let unit = font.unit(face.size);
        let text = &self.text[bytes.clone()];
        self.shaper.shape(font, text, run.manner(), |shaped| {
            for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
                let cluster = glyph.cluster as usize;
                let is_space = text[cluster..].starts_with(char::is_whitespace);
                let offset = Vec2::new(place.x_offset as f32, place.y_offset as f32) * unit;
                let mut id = glyph.glyph_id as u16;
                if id != 0 && !font.can_draw(id) {
                    self.missing.extend(text[cluster..].chars().next());
                    id = 0;
                }
                // An accent may sit on a space.
                let glyph = (!is_space || place.x_advance == 0).then_some(Glyph {
                    font: index as u32,
                    id,
                    span: run.span as u16,
                    byte: (bytes.start + cluster) as u32,
                    offset,
                });
                let thickening = if place.x_advance > 0 { face.boldness * face.size } else { 0.0 };
                let advance = place.x_advance as f32 * unit + thickening;
                self.cells.push(Cell::new(bytes.start + cluster, advance, glyph));
            }
        });
        if run.level.is_rtl() {
            self.cells[first..].reverse();
        }
    }

    fn add_controls(&mut self, bytes: Range<usize>, Face { font, size, .. }: Face) {
        let advance = |shaped: &GlyphBuffer| shaped.glyph_positions().first().map(|p| p.x_advance);
        let space = self.shaper.shape(font, " ", Manner::LATIN, advance).unwrap_or(0);
        let space = space as f32 * font.unit(size);
        self.cells.extend(self.text[bytes.clone()].char_indices().map(|(offset, letter)| {
            let advance = control_width(letter).unwrap_or(0.0) * space;
            Cell::new(bytes.start + offset, advance, None)
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells of a text by pairs, if they serve, and by the shaper.
    fn both_ways(
        font: &Font,
        table: &mut PairTable,
        text: &str,
        is_spaced: bool,
    ) -> Option<[String; 2]> {
        let chain = &FontChain { first: font.clone(), fallbacks: Vec::new(), uses_system: false };
        let shaper = &mut Shaper::default();
        let letter_spacing = f32::from(is_spaced);
        let style = &TextStyle { font_size: 17.0, letter_spacing, ..TextStyle::default() };
        let source = Source { text, style, chain, weight: 500, spans: &Spans::NONE };
        let mut job = Job::new(source, shaper, vec![font.clone()]);
        job.shape_pairs(table)?;
        let by_pairs = format!("{:?}", std::mem::take(&mut job.cells));
        job.shape_runs(None);
        Some([by_pairs, format!("{:?}", job.cells)])
    }

    #[test]
    fn shaping_by_pairs_gives_what_the_shaper_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let fonts = [Font::sans(), Font::monospace()];
        for (font, is_spaced) in fonts.iter().flat_map(|font| [(font, false), (font, true)]) {
            let table = &mut PairTable::new(font);
            let mut served = 0;
            for _ in 0..1000 {
                let text: String = (0..random.usize(..9)).map(|_| random.char(' '..='~')).collect();
                let Some([by_pairs, shaped]) = both_ways(font, table, &text, is_spaced) else {
                    continue;
                };
                assert_eq!(by_pairs, shaped, "{text:?}");
                served += 1;
            }
            assert!(served > 500, "{font:?}: {served}");
            assert!(both_ways(font, table, "Score: 0123456789 AVATAR", is_spaced).is_some());
        }
    }

    #[test]
    fn ligatures_and_other_scripts_are_left_to_the_shaper() {
        let table = &mut PairTable::new(&Font::sans());
        for text in ["office", "caf\u{e9}", "e\u{301}", "a\nb"] {
            assert!(both_ways(&Font::sans(), table, text, false).is_none(), "{text:?}");
        }
    }
}
