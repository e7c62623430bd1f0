//! AngelCode BMFont files, in text, XML and binary.

mod binary;
mod descriptor;
mod pages;
mod records;
mod text;

use std::path::Path;

use twinpipe_content::{BitmapFont, BitmapFontData};
use twinpipe_gfx::{Filter, Sampling};

use crate::{Assets, Error, Origin, Result};
use descriptor::{Descriptor, LineError};

impl Assets {
    /// A BMFont file in text, XML or binary with its pages, for a
    /// [`BitmapLabel`](twinpipe_content::BitmapLabel).
    pub fn bitmap_font(&mut self, path: impl AsRef<Path>) -> Result<BitmapFont> {
        self.bitmap_font_with(path, Filter::Linear)
    }

    /// A BMFont file, with a filter for its pages: [`Filter::Nearest`] keeps pixel art crisp.
    pub fn bitmap_font_with(
        &mut self,
        path: impl AsRef<Path>,
        filter: Filter,
    ) -> Result<BitmapFont> {
        let sampling = Sampling { filter, ..Sampling::default() };
        self.cached(path, sampling, |assets, path| load(assets, path, sampling))
    }
}

fn load(assets: &mut Assets, path: &Path, sampling: Sampling) -> Result<BitmapFont> {
    let mut font = describe(assets, path)?;
    let pages = pages::load(assets, path, &mut font, sampling)?;
    let glyphs = font.chars.iter().filter_map(|row| Some((font.letter(row.id)?, row.glyph)));
    let kernings = font.kernings.iter().filter_map(|&([first, second], amount)| {
        Some(([font.letter(first)?, font.letter(second)?], amount))
    });
    let data = BitmapFontData {
        // A negative size says that it was matched to the height of the characters.
        size: if font.size == 0.0 { font.line_height } else { font.size.abs() },
        line_height: font.line_height,
        baseline: font.baseline,
        pages,
        glyphs: glyphs.collect(),
        kernings: kernings.collect(),
        distance_range: font.field.map(|field| field.range),
        tag: Some(Origin::file(path).into()),
        name: font.name,
    };
    BitmapFont::new(data).map_err(|error| Error::file(path, error))
}

fn describe(assets: &mut Assets, path: &Path) -> Result<Descriptor> {
    let bytes = assets.read(path)?;
    let described = match bytes.starts_with(b"BMF") {
        true => binary::parse(&bytes),
        // BMFont writes the face's name in the artist's code page, and nothing depends on it.
        false => text::parse(&encoding_rs::UTF_8.decode(&bytes).0),
    };
    let described = described.and_then(Descriptor::checked);
    described.map_err(|LineError { line, cause }| Error::file_at(path, line, None, cause))
}
