//! Finds the glyphs that a font may shape by more than the pairs that they form.

use cosmic_text::skrifa::raw::tables::layout::CoverageTable;
use cosmic_text::skrifa::raw::{FontData, FontRead};
use cosmic_text::skrifa::{GlyphId, Tag};
use rustc_hash::FxHashSet;

use super::Font;

/// Tables that shape in ways of their own.
const FOREIGN_TABLES: [&[u8; 4]; 4] = [b"morx", b"mort", b"kerx", b"trak"];
/// Features that do nothing unless they are asked for, by the beginnings of their tags.
const OPTIONAL_FEATURES: [&str; 27] = [
    "aalt", "afrc", "c2pc", "c2sc", "case", "cpsp", "cv", "dlig", "dnom", "frac", "hist", "hlig",
    "lnum", "nalt", "numr", "onum", "ordn", "pcap", "pnum", "salt", "sinf", "smcp", "ss", "subs",
    "sups", "tnum", "zero",
];
/// A font that takes more steps than this to read is left to the shaper.
const MAX_STEPS: usize = 1 << 16;

/// The numbers that a table gives to some kinds of lookup.
struct Kinds {
    table: &'static [u8; 4],
    pair: Option<u16>,
    context: u16,
    chain: u16,
    extension: u16,
}

const TABLES: [Kinds; 2] = [
    Kinds { table: b"GSUB", pair: None, context: 5, chain: 6, extension: 7 },
    Kinds { table: b"GPOS", pair: Some(2), context: 7, chain: 8, extension: 9 },
];

/// For each glyph, whether a lookup other than plain pair kerning may begin at it. `None` if that
/// cannot be told.
pub(super) fn find_contextual(font: &Font, glyphs: &[u16]) -> Option<Vec<bool>> {
    let table =
        |tag: &[u8; 4]| font.outlines().table(swash::tag_from_bytes(tag)).map(FontData::new);
    // Without GPOS, the old kerning table is used, which may hold state machines.
    let has_old_kerning = table(b"kern").is_some() && table(b"GPOS").is_none();
    if has_old_kerning || FOREIGN_TABLES.into_iter().any(|tag| table(tag).is_some()) {
        return None;
    }
    let mut found = vec![false; glyphs.len()];
    for kinds in &TABLES {
        let Some(table) = table(kinds.table) else { continue };
        let mut steps = 0..MAX_STEPS;
        for index in used_lookups(table)? {
            let lookup = child(child(table, 8)?, 2 + 2 * usize::from(index))?;
            for subtable in 0..number(lookup, 4)? {
                steps.next()?;
                let Some(coverage) = first_coverage(kinds, lookup, subtable)? else { continue };
                for (glyph, found) in glyphs.iter().zip(&mut found) {
                    *found |= coverage.get(GlyphId::from(*glyph)).is_some();
                }
            }
        }
    }
    Some(found)
}

fn number(data: FontData, at: usize) -> Option<u16> {
    data.read_at(at).ok()
}

/// What the 16-bit offset at a place points to.
fn child(data: FontData<'_>, at: usize) -> Option<FontData<'_>> {
    data.split_off(number(data, at)?.into())
}

/// The lookups of the features that may be on, in any script.
fn used_lookups(table: FontData) -> Option<FxHashSet<u16>> {
    let has_variations = number(table, 2)? > 0 && table.read_at::<u32>(10).ok()? != 0;
    let features = child(table, 6).filter(|_| !has_variations)?;
    let required = required_features(child(table, 4)?)?;
    let mut lookups = FxHashSet::default();
    let mut steps = 0..MAX_STEPS;
    for index in 0..number(features, 0)? {
        let record = 2 + 6 * usize::from(index);
        let tag = features.read_at::<Tag>(record).ok()?.to_be_bytes();
        let is_optional = OPTIONAL_FEATURES.iter().any(|start| tag.starts_with(start.as_bytes()));
        if !is_optional || required.contains(&index) {
            let feature = child(features, record + 4)?;
            for place in 0..usize::from(number(feature, 2)?) {
                steps.next()?;
                lookups.insert(number(feature, 4 + 2 * place)?);
            }
        }
    }
    Some(lookups)
}

/// The features that some script's default language cannot do without.
fn required_features(scripts: FontData) -> Option<FxHashSet<u16>> {
    let required = (0..usize::from(number(scripts, 0)?)).map(|index| {
        let script = child(scripts, 2 + 6 * index + 4)?;
        if number(script, 0)? == 0 { Some(u16::MAX) } else { number(child(script, 0)?, 2) }
    });
    required.collect()
}

/// The glyphs at which one of a lookup's subtables may begin; `Some(None)` for plain pair kerning.
fn first_coverage<'a>(
    kinds: &Kinds,
    lookup: FontData<'a>,
    index: u16,
) -> Option<Option<CoverageTable<'a>>> {
    const SKIPS_BASES_OR_LIGATURES: u16 = 0b110;
    let mut kind = number(lookup, 0)?;
    let mut subtable = child(lookup, 6 + 2 * usize::from(index))?;
    if kind == kinds.extension {
        kind = number(subtable, 2)?;
        subtable = subtable.split_off(subtable.read_at::<u32>(4).ok()? as usize)?;
    }
    if Some(kind) == kinds.pair {
        let moves_second_glyph = number(subtable, 6)? != 0;
        if !moves_second_glyph && number(lookup, 2)? & SKIPS_BASES_OR_LIGATURES == 0 {
            return Some(None);
        }
    }
    let place = match number(subtable, 0)? {
        3 if kind == kinds.context => 6,
        3 if kind == kinds.chain => 6 + 2 * usize::from(number(subtable, 2)?),
        _ => 2,
    };
    CoverageTable::read(child(subtable, place)?).ok().map(Some)
}
