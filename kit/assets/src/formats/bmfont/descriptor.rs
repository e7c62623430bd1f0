//! What a BMFont file says, whichever way it is written.

use std::collections::BTreeMap;

use bmfont_rs::Packing;
use encoding_rs::Encoding;
use twinpipe_content::{BitmapGlyph, MAX_BITMAP_GLYPHS, MAX_BITMAP_KERNINGS, MAX_BITMAP_PAGES};

use crate::error::Cause;

/// The id of the glyph for missing characters, which text files write as -1.
pub(super) const MISSING_CHAR: u32 = u32::MAX;

/// A cause, and its line if that is known.
pub(super) struct LineError {
    pub line: Option<usize>,
    pub cause: Cause,
}

impl LineError {
    pub fn new(cause: impl Into<Cause>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

#[derive(Default)]
pub(super) struct Descriptor {
    pub name: String,
    pub size: f32,
    /// The code page of the ids, unless they are Unicode.
    pub encoding: Option<&'static Encoding>,
    pub line_height: f32,
    pub baseline: f32,
    /// Whether each channel of a page holds glyphs of its own.
    pub is_packed: bool,
    /// What red, green, blue and alpha hold.
    pub channels: [Packing; 4],
    pub field: Option<DistanceField>,
    /// File names by id.
    pub pages: BTreeMap<usize, String>,
    pub chars: Vec<CharRow>,
    pub kernings: Vec<([u32; 2], f32)>,
}

#[derive(Clone, Copy)]
pub(super) struct DistanceField {
    /// Whether the colour channels hold three fields.
    pub is_multichannel: bool,
    pub range: f32,
}

pub(super) struct CharRow {
    pub id: u32,
    /// Its `page` is an id, until the pages are loaded.
    pub glyph: BitmapGlyph,
    /// 1 for blue, 2 for green, 4 for red and 8 for alpha.
    pub channels: u32,
}

impl Descriptor {
    /// The character that an id stands for.
    pub fn letter(&self, id: u32) -> Option<char> {
        let decode = |encoding: &'static Encoding| {
            let byte = [u8::try_from(id).ok()?];
            encoding.decode_without_bom_handling_and_without_replacement(&byte)?.chars().next()
        };
        match id {
            MISSING_CHAR => Some(char::REPLACEMENT_CHARACTER),
            _ => self.encoding.and_then(decode).or(char::from_u32(id)),
        }
    }

    pub fn checked(self) -> Result<Self, LineError> {
        check_counts([self.pages.len(), self.chars.len(), self.kernings.len()])?;
        let absent = [("page", self.pages.is_empty()), ("char", self.chars.is_empty())];
        match absent.into_iter().find(|(_, is_absent)| *is_absent) {
            Some((tag, _)) => Err(LineError::new(format!("it has no `{tag}`"))),
            None => Ok(self),
        }
    }
}

/// Of the pages, glyphs and kerning pairs that are there. The counts that a file declares are
/// often wrong, and are never read.
pub(super) fn check_counts([pages, glyphs, kernings]: [usize; 3]) -> Result<(), LineError> {
    let limits = [
        ("pages", pages, MAX_BITMAP_PAGES),
        ("glyphs", glyphs, MAX_BITMAP_GLYPHS),
        ("kerning pairs", kernings, MAX_BITMAP_KERNINGS),
    ];
    match limits.into_iter().find(|(_, found, limit)| found > limit) {
        Some((what, _, limit)) => {
            Err(LineError::new(format!("it is past the limit of {limit} {what}")))
        }
        None => Ok(()),
    }
}

/// The code page of one of Windows's character sets. Tools on other systems write `unicode=0`
/// with no character set, and mean Unicode.
pub(super) fn code_page(charset: &str) -> Option<&'static Encoding> {
    Some(match charset {
        "ANSI" => encoding_rs::WINDOWS_1252,
        "ARABIC" => encoding_rs::WINDOWS_1256,
        "BALTIC" => encoding_rs::WINDOWS_1257,
        "EASTEUROPE" => encoding_rs::WINDOWS_1250,
        "GREEK" => encoding_rs::WINDOWS_1253,
        "HEBREW" => encoding_rs::WINDOWS_1255,
        "RUSSIAN" => encoding_rs::WINDOWS_1251,
        "THAI" => encoding_rs::WINDOWS_874,
        "TURKISH" => encoding_rs::WINDOWS_1254,
        "VIETNAMESE" => encoding_rs::WINDOWS_1258,
        _ => return None,
    })
}
