//! From characters to glyphs: runs of one font, script and direction, shaped by harfrust.

use std::cell::RefCell;
use std::ops::Range;

use cosmic_text::harfrust::{self, Direction, Feature, GlyphBuffer, ShapePlan, UnicodeBuffer};
use glam::Vec2;
use rustc_hash::FxHashMap;
use unicode_bidi::{BidiInfo, Level};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::Font;
use super::fallback::FontChain;
use super::pairs::{PairTable, PairTables, PlainGlyph};
use crate::TextStyle;
use crate::text::breaking::{Cell, control_width};
use crate::text::layout::Layout;
use crate::text::spacing::{group_letters, is_joining};

#[derive(Clone, Copy, Debug)]
pub(in crate::text) struct Glyph {
    /// An index into [`Shaped::fonts`].
    pub font: usize,
    pub id: u16,
    /// From the pen, in the node's units.
    pub offset: Vec2,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shaped {
    /// Each line's cells run from left to right.
    pub layout: Layout<Glyph>,
    pub fonts: Vec<Font>,
}

/// What the characters that are shaped together have in common.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    /// `None` for control characters.
    font: Option<usize>,
    script: Script,
    level: Level,
    has_ligatures: bool,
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

/// How a text is shaped, beside its font.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Manner {
    script: Script,
    is_rtl: bool,
    /// Optional ones. Those that a script requires are always made.
    has_ligatures: bool,
}

impl Manner {
    const LATIN: Self = Self { script: Script::Latin, is_rtl: false, has_ligatures: true };
}

pub(super) fn shape(text: &str, style: &TextStyle, chain: &FontChain) -> Shaped {
    thread_local!(static SHAPER: RefCell<(Shaper, PairTables)> = RefCell::default());
    let levels = bidi_levels(text);
    SHAPER.with_borrow_mut(|(shaper, pair_tables)| {
        let fonts = vec![chain.first.clone()];
        let missing = Vec::new();
        let cells = Vec::with_capacity(text.len());
        let is_spaced = style.letter_spacing != 0.0;
        let font_size = style.font_size;
        let mut job = Job { text, font_size, is_spaced, chain, shaper, fonts, cells, missing };
        if job.shape_pairs(pair_tables.of(&chain.first, !is_spaced)).is_none() {
            job.cells.clear();
            job.shape_runs(levels.as_deref());
        }
        if is_spaced {
            let letters = text.grapheme_indices(true).map(|(offset, _)| offset);
            group_letters(text, &mut job.cells, letters);
        }
        let line = chain.first.line(style.font_size);
        let mut layout = Layout::new(text, style, line, job.cells, job.missing);
        if let Some(levels) = &levels {
            reorder(&mut layout, levels);
        }
        Shaped { layout, fonts: job.fonts }
    })
}

/// The level of each byte, unless all the text runs from left to right.
fn bidi_levels(text: &str) -> Option<Vec<Level>> {
    let bidi = (!text.is_ascii()).then(|| BidiInfo::new(text, None))?;
    bidi.has_rtl().then_some(bidi.levels)
}

fn reorder(layout: &mut Layout<Glyph>, levels: &[Level]) {
    for line in &layout.lines {
        let cells = &mut layout.cells[line.cells.clone()];
        let levels: Vec<Level> = cells.iter().map(|cell| levels[cell.offset]).collect();
        let order = BidiInfo::reorder_visual(&levels);
        let visual: Vec<_> = order.into_iter().map(|index| cells[index]).collect();
        cells.copy_from_slice(&visual);
    }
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
    font_size: f32,
    is_spaced: bool,
    chain: &'a FontChain,
    shaper: &'a mut Shaper,
    fonts: Vec<Font>,
    cells: Vec<Cell<Glyph>>,
    missing: Vec<char>,
}

impl Job<'_> {
    /// What `shape_runs` would do, if the text is ASCII that the first font only kerns.
    fn shape_pairs(&mut self, table: &mut PairTable) -> Option<()> {
        let font = &self.chain.first;
        let unit = font.unit(self.font_size);
        let manner = Manner { has_ligatures: !self.is_spaced, ..Manner::LATIN };
        for (offset, byte) in self.text.bytes().enumerate() {
            let PlainGlyph { id, advance } = table
                .get(self.text, offset, |pair, read| self.shaper.shape(font, pair, manner, read))?;
            let glyph = (byte != b' ').then_some(Glyph { font: 0, id, offset: Vec2::ZERO });
            self.cells.push(Cell::new(offset, f32::from(advance) * unit, glyph));
        }
        Some(())
    }

    fn shape_runs(&mut self, levels: Option<&[Level]>) {
        let mut script = self.text.chars().find_map(own_script).unwrap_or(Script::Latin);
        let mut open: Option<(usize, Run)> = None;
        for (offset, cluster) in self.text.grapheme_indices(true) {
            script = cluster.chars().find_map(own_script).unwrap_or(script);
            let is_control = cluster.starts_with(|letter| control_width(letter).is_some());
            let font = (!is_control).then(|| self.choose_font(cluster, script));
            let level = levels.map_or(Level::ltr(), |all| all[offset]);
            let has_ligatures =
                !self.is_spaced || cluster.starts_with(is_joining) || is_emoji_sequence(cluster);
            let run = Run { font, script, level, has_ligatures };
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
    fn choose_font(&mut self, cluster: &str, script: Script) -> usize {
        let base = cluster.chars().next().expect("no cluster is empty");
        // Shaping makes up for some absent glyphs: accents it composes, spaces, invisible marks.
        let mut has_all = |font: &Font| {
            cluster.chars().all(|letter| font.has_char(letter))
                || (font.has_char(base) || own_script(base).is_none())
                    && self.shaper.can_shape(font, cluster, script)
        };
        if has_all(&self.chain.first) {
            return 0;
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
        self.fonts.iter().position(|known| *known == font).unwrap_or_else(|| {
            self.fonts.push(font);
            self.fonts.len() - 1
        })
    }

    fn add_run(&mut self, bytes: Range<usize>, run: Run) {
        let Some(index) = run.font else { return self.add_controls(bytes) };
        let font = &self.fonts[index];
        let first = self.cells.len();
        let unit = font.unit(self.font_size);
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
                    font: index,
                    id,
                    offset,
                });
                let advance = place.x_advance as f32 * unit;
                self.cells.push(Cell::new(bytes.start + cluster, advance, glyph));
            }
        });
        if run.level.is_rtl() {
            self.cells[first..].reverse();
        }
    }

    fn add_controls(&mut self, bytes: Range<usize>) {
        let font = &self.chain.first;
        let advance = |shaped: &GlyphBuffer| shaped.glyph_positions().first().map(|p| p.x_advance);
        let space = self.shaper.shape(font, " ", Manner::LATIN, advance).unwrap_or(0);
        let space = space as f32 * font.unit(self.font_size);
        self.cells.extend(self.text[bytes.clone()].char_indices().map(|(offset, letter)| {
            let advance = control_width(letter).unwrap_or(0.0) * space;
            Cell::new(bytes.start + offset, advance, None)
        }));
    }
}

/// Keeps what is dear to make between one shaping and the next.
#[derive(Default)]
struct Shaper {
    buffer: Option<UnicodeBuffer>,
    plans: FxHashMap<(u64, Manner), ShapePlan>,
}

impl Shaper {
    const MAX_PLANS: usize = 128;

    fn shape<R>(
        &mut self,
        font: &Font,
        text: &str,
        manner: Manner,
        read: impl FnOnce(&GlyphBuffer) -> R,
    ) -> R {
        /// As in browsers. Fonts for code make their ligatures with the last.
        const LIGATURES: [&[u8; 4]; 3] = [b"liga", b"clig", b"calt"];
        let Manner { script, is_rtl, has_ligatures } = manner;
        let direction = if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let tag =
            harfrust::Script::from_iso15924_tag(harfrust::Tag::from_u32(script.as_iso15924_tag()));
        let tag = tag.unwrap_or(harfrust::script::UNKNOWN);
        if self.plans.len() > Self::MAX_PLANS {
            self.plans.clear();
        }
        let turned_off = LIGATURES.map(|tag| Feature::new(harfrust::Tag::new(tag), 0, ..));
        let features = if has_ligatures { &[][..] } else { &turned_off };
        let new_plan = || ShapePlan::new(font.shaper(), direction, Some(tag), None, features);
        let plan = self.plans.entry((font.id(), manner)).or_insert_with(new_plan);
        let mut buffer = self.buffer.take().unwrap_or_default();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_script(tag);
        let shaped = font.shaper().shape_with_plan(plan, buffer, features);
        let result = read(&shaped);
        self.buffer = Some(shaped.clear());
        result
    }

    fn can_shape(&mut self, font: &Font, cluster: &str, script: Script) -> bool {
        self.shape(font, cluster, Manner { script, ..Manner::LATIN }, |shaped| {
            let mut glyphs = shaped.glyph_infos().iter().map(|glyph| glyph.glyph_id as u16);
            glyphs.all(|glyph| glyph != 0 && font.can_draw(glyph))
        })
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
        let fonts = vec![font.clone()];
        let mut job = Job {
            text,
            font_size: 17.0,
            is_spaced,
            chain,
            shaper,
            fonts,
            cells: Vec::new(),
            missing: Vec::new(),
        };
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
