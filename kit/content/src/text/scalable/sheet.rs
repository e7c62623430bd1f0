//! A label's glyphs, rasterised for one size on the screen.

use std::cell::RefCell;
use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashSet;
use twinpipe_core::Error;
use twinpipe_gfx::Rect;

use super::glyph_cache::{CachedGlyph, Full, GlyphCache, MAX_GLYPH_CACHE_BYTES, PAGE_BYTES};
use super::raster::Request;
use super::shaping::Shaped;
use crate::TextStyle;

/// The most pixels an em is rasterised with. Larger text is stretched from this.
pub const MAX_GLYPH_PIXELS: f32 = 512.0;
const MIN_GLYPH_PIXELS: f32 = 2.0;
/// Text up to this size is placed to a quarter of a pixel, and larger text to a whole one.
const SMALL_GLYPH_PIXELS: f32 = 32.0;
/// The texels that one label's different glyphs may take, counting an em square for each.
const LABEL_TEXELS: f32 = (8 << 20) as f32;

thread_local!(static CACHE: RefCell<GlyphCache> = RefCell::default());

/// The pixels an em that suit a font size at a density.
///
/// The usual display scales (1, 1.25, 1.5, 1.75, 2, 2.5 and so on) are met exactly. At any other,
/// texels miss pixels anyway, so the size goes up to one of three in each doubling. All font sizes
/// share those, and a zoom takes each on to the next at another moment.
fn wanted_size(font_size: f32, density: f32) -> f32 {
    const ROUNDING_NOISE: f32 = 5e-5;
    let density = density.clamp(1e-12, 1e12);
    let quarter = power_of_two_below(density) / 4.0;
    let usual = (density / quarter + 0.5) as u32 as f32 * quarter;
    if (density - usual).abs() <= density * ROUNDING_NOISE {
        return font_size * usual;
    }
    let size = font_size * density * (1.0 - ROUNDING_NOISE);
    let steps = [1.25, 1.6, 2.0].map(|step| step * power_of_two_below(size));
    steps.into_iter().find(|step| *step >= size).unwrap_or(size)
}

fn power_of_two_below(number: f32) -> f32 {
    const EXPONENT_BITS: u32 = 0xff << 23;
    f32::from_bits(number.to_bits() & EXPONENT_BITS)
}

#[derive(Clone, Debug)]
pub(super) struct PlacedGlyph {
    /// From the top left of the text, in the node's units.
    pub place: Vec2,
    pub fill: Arc<CachedGlyph>,
    pub outline: Option<Arc<CachedGlyph>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    pub glyphs: Vec<PlacedGlyph>,
    /// Round the glyphs and their outlines.
    pub ink: Rect,
    /// The node's units in one texel.
    pub texel: f32,
    /// The pixels an em that were last wanted of it; 0 when it is right for none.
    wanted: f32,
    /// The same, once capped for its glyphs.
    size: f32,
}

/// What a sheet shows.
#[derive(Clone, Copy)]
pub(super) struct SheetText<'a> {
    pub shaped: &'a Shaped,
    pub style: &'a TextStyle,
    pub outline_width: f32,
}

impl Sheet {
    /// Lets go of its glyphs, and keeps its memory.
    pub fn clear(&mut self) {
        self.glyphs.clear();
        self.wanted = 0.0;
        self.size = 0.0;
    }

    /// Makes it right for a density. Returns whether it changed.
    pub fn update(&mut self, sheet_text: SheetText, density: f32) -> Result<bool, Error> {
        let wanted = wanted_size(sheet_text.style.font_size, density);
        let wanted = wanted.clamp(MIN_GLYPH_PIXELS, MAX_GLYPH_PIXELS);
        if self.wanted == wanted {
            return Ok(false);
        }
        let size = sheet_text.raster_size(wanted);
        let is_outdated = size != self.size;
        if is_outdated {
            CACHE.with_borrow_mut(|cache| {
                self.fill(cache, sheet_text, size, MAX_GLYPH_CACHE_BYTES)
            })?;
        }
        self.wanted = wanted;
        self.size = size;
        Ok(is_outdated)
    }

    /// Large glyphs leave a third of the cache free, so that there is room to show text blurred
    /// where there is none to show it sharp.
    fn fill(
        &mut self,
        cache: &mut GlyphCache,
        sheet_text: SheetText,
        size: f32,
        max_bytes: usize,
    ) -> Result<(), Error> {
        cache.tidy();
        let is_large = size > SMALL_GLYPH_PIXELS;
        if is_large && self.try_fill(cache, sheet_text, size, max_bytes / 3 * 2).is_ok() {
            return Ok(());
        }
        self.try_fill(cache, sheet_text, size.min(SMALL_GLYPH_PIXELS), max_bytes).map_err(|Full| {
            self.clear();
            let (found, limit) = ((max_bytes + PAGE_BYTES) as u64, max_bytes as u64);
            Error::Limit { what: "bytes of glyphs that labels hold", found, limit }
        })
    }

    fn try_fill(
        &mut self,
        cache: &mut GlyphCache,
        SheetText { shaped, style, outline_width }: SheetText,
        size: f32,
        max_bytes: usize,
    ) -> Result<(), Full> {
        self.clear();
        self.glyphs.shrink_to(2 * shaped.layout.glyph_count + 16);
        self.ink = Rect::NOTHING;
        self.texel = style.font_size / size;
        let positions = if size <= SMALL_GLYPH_PIXELS { 4.0 } else { 1.0 };
        for (glyph, place) in shaped.layout.glyphs(style, self.texel) {
            let exact = (place + glyph.offset) / self.texel;
            let x = (exact.x * positions).round() / positions;
            let place = Vec2::new(x.floor(), exact.y.round()) * self.texel;
            let mut get = |growth| {
                let request = Request { glyph: glyph.id, size, shift: x - x.floor(), growth };
                cache.get(&shaped.fonts[glyph.font], request, max_bytes)
            };
            let Some(fill) = get(0.0)? else { continue };
            let outline = if outline_width > 0.0 { get(outline_width / self.texel)? } else { None };
            for layer in [&fill].into_iter().chain(&outline) {
                self.ink = self.ink.union(layer.image.at(place, self.texel));
            }
            self.glyphs.push(PlacedGlyph { place, fill, outline });
        }
        Ok(())
    }
}

impl SheetText<'_> {
    /// Pixels an em. The cap for many different glyphs depends on this label alone, so that the
    /// picture does not depend on what else is in the cache.
    fn raster_size(&self, size: f32) -> f32 {
        let layout = &self.shaped.layout;
        if layout.glyph_count as f32 * size * size <= LABEL_TEXELS {
            return size;
        }
        let glyphs = layout.cells.iter().filter_map(|cell| cell.glyph);
        let different: FxHashSet<_> = glyphs.map(|glyph| (glyph.font, glyph.id)).collect();
        size.min((LABEL_TEXELS / different.len() as f32).sqrt().floor().max(SMALL_GLYPH_PIXELS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Font;
    use crate::text::scalable::{fallback::FontChain, shaping::shape};

    const THREE_PAGES: usize = 3 * PAGE_BYTES;

    fn sheet(cache: &mut GlyphCache, text: &str, size: f32, budget: usize) -> Result<Sheet, Error> {
        let chain = FontChain { first: Font::sans(), fallbacks: Vec::new(), uses_system: false };
        let style = TextStyle { font_size: size, ..Default::default() };
        let mut sheet = Sheet::default();
        let sheet_text =
            SheetText { shaped: &shape(text, &style, &chain), style: &style, outline_width: 0.0 };
        sheet.fill(cache, sheet_text, size, budget).map(|()| sheet)
    }

    #[test]
    fn the_usual_densities_are_met_and_others_go_up_to_a_shared_size() {
        let sizes = |densities: [f32; 5]| densities.map(|density| wanted_size(14.0, density));
        assert_eq!(sizes([0.999_99, 1.000_01, 1.25, 2.5, 3.0]), [14.0, 14.0, 17.5, 35.0, 42.0]);
        assert_eq!(sizes([0.3, 1.1, 1.2, 1.6, 2.2]), [5.0, 16.0, 20.0, 25.6, 32.0]);
    }

    #[test]
    fn large_text_is_blurred_while_the_cache_is_held_full_and_sharp_once_it_is_not() {
        let mut cache = GlyphCache::default();
        let mut next = |size: f32| sheet(&mut cache, "MW@", size, THREE_PAGES).unwrap();
        let held: Vec<Sheet> = (500..510).map(|size| next(size as f32)).collect();
        assert_eq!(held[0].texel, 1.0);
        assert_eq!((held[9].texel, held[9].glyphs.len()), (509.0 / SMALL_GLYPH_PIXELS, 3));
        drop(held);
        assert_eq!(next(509.0).texel, 1.0);
    }

    #[test]
    fn a_cache_with_no_room_for_small_text_names_its_limit() {
        let error = sheet(&mut GlyphCache::default(), "a", 16.0, 0).unwrap_err();
        assert!(matches!(error, Error::Limit { limit: 0, .. }), "{error}");
    }
}
