//! Turns a font's pictures into textures that a label can tint.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use bmfont_rs::Packing;
use twinpipe_gfx::{Color, Image, Sampling, Texture2D};

use super::descriptor::{CharRow, Descriptor};
use crate::budget::{Budget, PIXEL, Price, area};
use crate::error::explained;
use crate::formats::image_search::ImageSearch;
use crate::{Assets, Error, Origin, Result};

/// Each is looked at several times, and then made anew.
const PAGE_PIXEL: Price = Price { what: "pages", bytes: 16 * PIXEL.bytes };

const ALPHA: usize = 3;

/// Where a page keeps its glyphs.
#[derive(Clone, Copy)]
enum Ink {
    /// In its colours and alpha, as any picture.
    Picture,
    /// In one channel, as coverage.
    Coverage(usize),
    /// In one channel, whose lower half covers the outline and whose upper half the glyph.
    Outlined(usize),
    /// The glyph in one channel, and its outline in another.
    Layered { glyph: usize, outline: usize },
    /// As distances in red, green and blue.
    Fields,
    /// As distances in one channel.
    Field(usize),
}

/// A texture for each page in the order of their ids, or for each channel in use of a packed one.
/// The glyphs' `page` is changed to index these.
pub(super) fn load(
    assets: &mut Assets,
    path: &Path,
    font: &mut Descriptor,
    sampling: Sampling,
) -> Result<Vec<Texture2D>> {
    let is_packed = font.is_packed;
    let layer_of = |row: &CharRow| (row.glyph.page, own_channel(row).filter(|_| is_packed));
    let used: BTreeSet<_> = font.chars.iter().map(layer_of).collect();
    let on_page =
        |id: usize| move |error| Error::file(path, explained(format!("page {id}"), error));
    let mut pages = Vec::new();
    let mut budget = Budget::default();
    for (&id, name) in &font.pages {
        let search = ImageSearch { file: path, name: Some(name), is_alone: font.pages.len() == 1 };
        let found = find(assets, &search).ok_or_else(|| search.not_found())?;
        let (file, size) = found.map_err(on_page(id))?;
        let channels: Vec<_> = used.range((id, None)..=(id, Some(ALPHA))).map(|it| it.1).collect();
        let channels = if channels.is_empty() { vec![None] } else { channels };
        let pixels = area(size) * channels.len() as u64;
        budget.charge(PAGE_PIXEL, pixels).map_err(|over| Error::file(path, over))?;
        pages.push((id, file, channels));
    }
    let mut textures = Vec::new();
    let mut indices = BTreeMap::new();
    for (id, file, channels) in pages {
        let image = assets.image(&file).map_err(on_page(id))?;
        for channel in channels {
            let ink =
                channel.map_or_else(|| Ink::of_page(font, &image), |c| Ink::of_channel(font, c));
            let [width, height] = image.size();
            let page = Image::from_fn(width, height, |x, y| ink.color(image.pixel(x, y)))?;
            indices.insert((id, channel), textures.len());
            textures.push(Texture2D::with(page, sampling, Some(Origin::file(&file).into())));
        }
    }
    for row in &mut font.chars {
        row.glyph.page = match indices.get(&layer_of(row)) {
            Some(index) => *index,
            None if row.glyph.rect.size().min_element() == 0.0 => 0,
            None => {
                let why =
                    format!("char {} is on page {}, which is not listed", row.id, row.glyph.page);
                return Err(Error::file(path, why));
            }
        };
    }
    Ok(textures)
}

/// The first candidate that can be read and its size, or else what is wrong with the likeliest.
fn find(assets: &mut Assets, search: &ImageSearch) -> Option<Result<(PathBuf, [u32; 2])>> {
    let candidates = search.candidates(assets).into_iter();
    let mut measured = candidates.filter_map(|file| {
        assets.exists(&file).then(|| assets.image_size(&file).map(|size| (file, size)))
    });
    Some(measured.next()?.or_else(|fault| measured.find_map(Result::ok).ok_or(fault)))
}

/// The index of the one channel that a glyph is in.
fn own_channel(row: &CharRow) -> Option<usize> {
    [4, 2, 1, 8].iter().position(|bit| *bit == row.channels)
}

impl Ink {
    fn of_channel(font: &Descriptor, channel: usize) -> Self {
        // A lone channel stands in for alpha, and is encoded as alpha is declared to be.
        match font.channels[ALPHA] {
            _ if font.field.is_some() => Self::Field(channel),
            Packing::GlyphOutline => Self::Outlined(channel),
            _ => Self::Coverage(channel),
        }
    }

    /// The pixels have the last word: files declare channels that their pictures do not have.
    fn of_page(font: &Descriptor, image: &Image) -> Self {
        let pixels = || image.bytes().as_chunks::<4>().0.iter();
        let lacks_alpha = pixels().all(|pixel| pixel[ALPHA] == image.bytes()[ALPHA]);
        let is_grey = || pixels().all(|[r, g, b, _]| r == g && g == b);
        let holding = |content| font.channels[..ALPHA].iter().position(|it| *it == content);
        let shape = if lacks_alpha { 0 } else { ALPHA };
        match (font.field, holding(Packing::Glyph), holding(Packing::Outline)) {
            (Some(field), ..) if field.is_multichannel => Self::Fields,
            (Some(_), ..) => Self::Field(shape),
            _ if lacks_alpha && is_grey() => Self::of_channel(font, shape),
            (_, Some(glyph), Some(outline)) if lacks_alpha => Self::Layered { glyph, outline },
            // Colours that hold no glyph would only keep a label from choosing its own.
            (_, None, None) if !lacks_alpha && is_grey() => Self::of_channel(font, shape),
            _ => Self::Picture,
        }
    }

    fn color(self, stored: Color) -> Color {
        let channels = stored.to_array();
        let grey = |level| Color::rgb(level, level, level);
        match self {
            Self::Picture => stored,
            Self::Coverage(channel) => Color::WHITE.with_alpha(channels[channel]),
            Self::Outlined(channel) => {
                let level = channels[channel];
                grey(level.saturating_sub(255 - level)).with_alpha(level.saturating_mul(2))
            }
            Self::Layered { glyph, outline } => grey(channels[glyph]).with_alpha(channels[outline]),
            Self::Fields => stored.with_alpha(255),
            Self::Field(channel) => grey(channels[channel]),
        }
    }
}
