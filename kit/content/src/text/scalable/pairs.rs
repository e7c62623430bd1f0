//! Shapes plain ASCII from what the shaper has said of its pairs, many times faster.

use std::ops::RangeInclusive;

use cosmic_text::harfrust::GlyphBuffer;
use rustc_hash::FxHashMap;

use super::Font;
use super::contexts::find_contextual;

const LETTERS: RangeInclusive<u8> = b' '..=b'~';
const COUNT: usize = (*LETTERS.end() - *LETTERS.start() + 1) as usize;

/// The tables of the fonts in recent use, by their ids and whether ligatures are on.
#[derive(Default)]
pub(super) struct PairTables(FxHashMap<(u64, bool), PairTable>);

impl PairTables {
    const MAX_FONTS: usize = 64;

    pub fn of(&mut self, font: &Font, has_ligatures: bool) -> &mut PairTable {
        if self.0.len() > Self::MAX_FONTS {
            self.0.clear();
        }
        self.0.entry((font.id(), has_ligatures)).or_insert_with(|| PairTable::new(font))
    }
}

/// What one font does with printable ASCII.
pub(super) struct PairTable {
    /// For each character, its glyph; `None` if it has none or takes part in more than kerning.
    glyphs: [Option<u16>; COUNT],
    /// For each character that has been met, its advance before each other, and then at the end.
    advances: [Option<Box<[Advance; COUNT + 1]>>; COUNT],
}

#[derive(Clone, Copy, PartialEq)]
enum Advance {
    Unknown,
    /// In the font's units.
    Plain(i16),
    /// More happens to the pair than a change of advance.
    Other,
}

/// A glyph that needs no shaping.
pub(super) struct PlainGlyph {
    pub id: u16,
    /// In the font's units.
    pub advance: i16,
}

impl PairTable {
    pub fn new(font: &Font) -> Self {
        let all: Vec<u16> = LETTERS.map(|letter| font.glyph_of(letter.into())).collect();
        let contextual = find_contextual(font, &all);
        let plain = |index: usize| {
            Some(all[index])
                .filter(|id| *id != 0 && contextual.as_ref().is_some_and(|found| !found[index]))
        };
        Self { glyphs: std::array::from_fn(plain), advances: [const { None }; _] }
    }

    /// The glyph and the advance of the character at a byte of a text, unless only the shaper can
    /// tell. `learn` has the shaper read a short text.
    #[inline]
    pub fn get(
        &mut self,
        text: &str,
        at: usize,
        learn: impl FnOnce(&str, &dyn Fn(&GlyphBuffer) -> Option<i16>) -> Option<i16>,
    ) -> Option<PlainGlyph> {
        let index = |byte: &u8| LETTERS.contains(byte).then(|| usize::from(byte - LETTERS.start()));
        let first = index(&text.as_bytes()[at])?;
        let second = text.as_bytes().get(at + 1).map_or(Some(COUNT), index)?;
        let glyph = self.glyphs[first]?;
        let row = self.advances[first].get_or_insert_with(|| Box::new([Advance::Unknown; _]));
        if row[second] == Advance::Unknown {
            let pair = &text[at..text.len().min(at + 2)];
            let advance = learn(pair, &|shaped| plain_advance(shaped, glyph, pair.len()));
            row[second] = advance.map_or(Advance::Other, Advance::Plain);
        }
        if let Advance::Plain(advance) = row[second] {
            Some(PlainGlyph { id: glyph, advance })
        } else {
            None
        }
    }
}

/// The advance of the first of `count` glyphs, if they came out as they went in. One with no
/// advance may be a mark, which kerning looks past.
fn plain_advance(shaped: &GlyphBuffer, first: u16, count: usize) -> Option<i16> {
    let places = shaped.glyph_positions();
    let is_plain = places.len() == count
        && shaped.glyph_infos()[0].glyph_id == u32::from(first)
        && places.iter().all(|at| at.x_offset == 0 && at.y_offset == 0 && at.x_advance > 0);
    is_plain.then(|| places[0].x_advance.try_into().ok())?
}
