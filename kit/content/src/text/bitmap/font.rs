use std::sync::{Arc, OnceLock};

use glam::Vec2;
use rustc_hash::FxHashMap;
use twinpipe_core::Error;
use twinpipe_gfx::{Rect, Sampling, Tag, Texture2D};

use super::raster::Traits;
use crate::text::glyph_writer::GlyphImage;
use crate::text::sheet::new_font_id;
use crate::text::style::{check_count, check_length, check_positive};

/// The most glyphs that a bitmap font may have.
pub const MAX_BITMAP_GLYPHS: usize = 1 << 18;
/// The most kerning pairs that a bitmap font may have.
pub const MAX_BITMAP_KERNINGS: usize = 1 << 20;
/// The most pages that a bitmap font may have.
pub const MAX_BITMAP_PAGES: usize = 256;

/// One character's picture. Lengths are in the font's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BitmapGlyph {
    /// The index of its page.
    pub page: usize,
    /// From that page's top left. It is empty for a space.
    pub rect: Rect,
    /// Of the picture's top left: right from the pen, and down from the top of the line.
    pub offset: Vec2,
    /// How far it moves the pen.
    pub advance: f32,
}

/// What a [`BitmapFont`] is made from. Lengths are in the font's pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BitmapFontData {
    /// The typeface's name.
    pub name: String,
    /// The font size at which one of its pixels is one unit.
    pub size: f32,
    /// The distance between baselines.
    pub line_height: f32,
    /// From the top of a line down to its baseline.
    pub baseline: f32,
    /// The pictures that hold the glyphs.
    pub pages: Vec<Texture2D>,
    /// That of U+FFFD stands in for missing characters. Of two for one character, the last counts.
    pub glyphs: Vec<(char, BitmapGlyph)>,
    /// What is added to the advance between two characters.
    pub kernings: Vec<([char; 2], f32)>,
    /// If the pages are opaque distance fields in red, green and blue: how many pixels their
    /// values span.
    pub distance_range: Option<f32>,
    /// What its maker noted on it.
    pub tag: Option<Tag>,
}

/// Glyphs in pages of pictures, for a [`BitmapLabel`](crate::BitmapLabel). Clones share it.
#[derive(Clone)]
pub struct BitmapFont(Arc<BitmapFontInner>);

struct BitmapFontInner {
    id: u64,
    traits: OnceLock<Traits>,
    data: BitmapFontData,
    indices: FxHashMap<char, usize>,
    /// By the glyph's index.
    glyph_images: Vec<Option<GlyphImage>>,
    kernings: FxHashMap<[char; 2], f32>,
}

impl BitmapFont {
    /// Checks the data. A glyph that reaches over its page's edge is cut there.
    pub fn new(data: BitmapFontData) -> Result<Self, Error> {
        check_count("glyphs of a bitmap font", data.glyphs.len(), MAX_BITMAP_GLYPHS)?;
        check_count("kerning pairs of a bitmap font", data.kernings.len(), MAX_BITMAP_KERNINGS)?;
        check_positive("font size", data.size)?;
        check_positive("line height", data.line_height)?;
        check_length("baseline", data.baseline)?;
        data.kernings.iter().try_for_each(|(_, amount)| check_length("kerning", *amount))?;
        let glyph_images =
            data.glyphs.iter().map(|(letter, glyph)| glyph_image(&data, *letter, glyph));
        let glyph_images = glyph_images.collect::<Result<_, _>>()?;
        let indices = data.glyphs.iter().map(|(letter, _)| *letter).zip(0..).collect();
        let kernings = data.kernings.iter().copied().collect();
        data.distance_range.map_or(Ok(()), |range| check_positive("distance range", range))?;
        let id = new_font_id();
        let traits = OnceLock::new();
        Ok(Self(Arc::new(BitmapFontInner { id, traits, data, indices, glyph_images, kernings })))
    }

    /// All that it was made from.
    pub fn data(&self) -> &BitmapFontData {
        &self.0.data
    }

    /// What its maker noted on it.
    pub fn tag(&self) -> Option<&Tag> {
        self.0.data.tag.as_ref()
    }

    /// A character's glyph.
    pub fn glyph(&self, letter: char) -> Option<&BitmapGlyph> {
        Some(&self.0.data.glyphs[self.index(letter)?].1)
    }

    /// What is added to the advance between two characters, in the font's pixels.
    pub fn kerning(&self, first: char, second: char) -> f32 {
        self.0.kernings.get(&[first, second]).copied().unwrap_or(0.0)
    }

    pub(super) fn id(&self) -> u64 {
        self.0.id
    }

    pub(super) fn traits(&self) -> Traits {
        *self.0.traits.get_or_init(|| Traits::of(self))
    }

    /// Rises with each change to a page.
    pub(super) fn watched_revision(&self) -> u32 {
        self.0.data.pages.iter().filter_map(Texture2D::watched_revision).sum::<u64>() as u32
    }

    /// That of its first page.
    pub(super) fn sampling(&self) -> Sampling {
        self.0.data.pages.first().map(Texture2D::sampling).unwrap_or_default()
    }

    pub(super) fn index(&self, letter: char) -> Option<usize> {
        self.0.indices.get(&letter).copied()
    }

    pub(super) fn glyph_image(&self, index: usize) -> Option<&GlyphImage> {
        self.0.glyph_images[index].as_ref()
    }
}

fn glyph_image(
    font: &BitmapFontData,
    letter: char,
    glyph: &BitmapGlyph,
) -> Result<Option<GlyphImage>, Error> {
    let BitmapGlyph { page, rect, offset, advance } = *glyph;
    let bad = |why: String| Error::Invalid { what: "glyph", why: format!("{letter:?} {why}") };
    for length in rect.to_array().into_iter().chain([offset.x, offset.y, advance]) {
        check_length("length", length).map_err(|error| bad(format!("has a {error}")))?;
    }
    if rect.size().min_element() < 0.0 {
        return Err(bad(format!("has the negative size {}", rect.size())));
    }
    if rect.size().min_element() == 0.0 {
        return Ok(None);
    }
    let page = font.pages.get(page).ok_or_else(|| bad(format!("is on the missing page {page}")))?;
    let texels = rect.intersection(Rect { min: Vec2::ZERO, max: page.size() });
    if texels.size().min_element() <= 0.0 {
        let name = page.name();
        let [width, height] = page.dimensions();
        return Err(bad(format!("at {} is outside {name}, which is {width}×{height}", rect.min)));
    }
    let corner = offset + texels.min - rect.min;
    let size = texels.size();
    let bounds = Rect::new(corner.x, font.baseline - corner.y - size.y, size.x, size.y);
    Ok(Some(GlyphImage::new(page, texels, bounds)))
}

impl PartialEq for BitmapFont {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for BitmapFont {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("BitmapFont").field(&self.0.data.name).finish()
    }
}
