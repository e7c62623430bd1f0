//! A label's pictures, made for one size on the screen.
//!
//! No two of them ink the same texel, so a label fades as one thing whatever opacity the GPU gives
//! it. A glyph that stands alone has its own picture. Glyphs with an outline or a shadow, and those
//! that run into each other, are flattened into cells, which labels share as they share glyphs.

mod area;
mod cache;
mod cells;
mod compose;
mod crowding;
mod fill;
mod layer;
mod resolution;
mod stamp;

use std::cell::RefCell;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;
use twinpipe_core::Error;
use twinpipe_gfx::{Color, Paint, Primitives, Quad, Rect};

use super::TextStyle;
use super::glyph_writer::{Brush, GlyphWriter, Inks, Reading};
use super::layout::Layout;
use cache::{GlyphCache, PAGE_BYTES, Picture};
use fill::{Fill, Unfit};

pub(super) use area::Area;
pub use cache::MAX_GLYPH_CACHE_BYTES;
pub(super) use cache::{GlyphName, new_font_id};
pub use resolution::MAX_GLYPH_PIXELS;
pub(super) use resolution::Resolution;
#[cfg(feature = "text")]
pub(super) use resolution::usual_density;
pub(super) use stamp::{Coloring, Request, Stamp, TooLarge};

/// Text up to this size is placed to a quarter of a pixel, and larger text to a whole one.
const SMALL_GLYPH_PIXELS: f32 = 32.0;
/// The texels that one label's different pictures may take, counting an em square for each.
const LABEL_TEXELS: f32 = (8 << 20) as f32;

thread_local!(static CACHE: RefCell<GlyphCache> = RefCell::default());

/// What a sheet shows: either kind of label.
pub(super) trait Lettering {
    type Glyph;

    fn layout(&self) -> &Layout<Self::Glyph>;

    fn style(&self) -> &TextStyle;

    fn look(&self) -> Look;

    fn inks(&self) -> Inks;

    /// What lines start on multiples of, when a texel is so long.
    fn grid(&self, texel: f32) -> f32;

    /// The largest of its font sizes.
    fn em(&self) -> f32 {
        self.style().font_size
    }

    /// `None` for a glyph that is not shown yet.
    #[inline]
    fn setting(&self, _: &Self::Glyph) -> Option<Setting> {
        Some(Setting { offset: Vec2::ZERO, scale: 1.0, boldness: 0.0, color: None })
    }

    fn name(&self, glyph: &Self::Glyph) -> GlyphName;

    /// `None` if there is nothing to see.
    fn rasterize(&self, glyph: &Self::Glyph, request: Request) -> Result<Option<Stamp>, TooLarge>;
}

/// How one glyph differs from the others of its label.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// From the pen, in the node's units.
    pub offset: Vec2,
    /// Its share of the label's [em](Lettering::em).
    pub scale: f32,
    /// As [`Request::boldness`].
    pub boldness: f32,
    /// In place of the label's.
    pub color: Option<Color>,
}

/// What a label's pictures depend on, beside its layout and resolution.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Look {
    pub outline_width: f32,
    pub shadow_offset: Option<Vec2>,
    /// Of the font's pages.
    pub revision: u32,
    /// How many bytes at the end of the text are not shown yet.
    pub unrevealed: u32,
}

#[derive(Clone, Debug)]
struct Placed {
    /// In texels from the top left of the text.
    origin: IVec2,
    /// How many columns at the right of the picture are not shown.
    hidden: u16,
    /// In place of the label's.
    color: Option<Color>,
    picture: Arc<Picture>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    placed: Vec<Placed>,
    ink: Rect,
    /// The node's units in one texel.
    pub texel: f32,
    is_crisp: bool,
    /// What was last wanted of it; the default when it is right for nothing.
    wanted: Resolution,
    /// The same, once capped for its glyphs.
    capped: Resolution,
    look: Look,
    /// The label's colours, if some picture holds them.
    inks: Option<Inks>,
}

impl Sheet {
    /// Lets go of its pictures, and keeps its memory.
    pub fn clear(&mut self) {
        self.placed.clear();
        self.wanted = Resolution::default();
        self.capped = Resolution::default();
    }

    pub fn quad_count(&self) -> usize {
        self.placed.len()
    }

    /// Round all that it draws, from the top left of the text.
    pub fn ink(&self) -> Rect {
        if self.placed.is_empty() { Rect::NOTHING } else { self.ink }
    }

    pub fn draw(
        &self,
        lettering: &impl Lettering,
        corner: Vec2,
        emit: &mut dyn FnMut(Paint, Primitives),
    ) {
        let brush = Brush {
            inks: lettering.inks(),
            blend: lettering.style().blend,
            distance_range: 0.0,
            is_snapped: self.is_crisp,
        };
        let mut writer = GlyphWriter::new(emit, brush);
        for placed in &self.placed {
            let Rect { min, max } = placed.bounds(self.texel);
            let Picture { image, reading, .. } = &*placed.picture;
            let bounds = Rect { min: corner + min, max: corner + max };
            let uv = Rect { max: image.uv.max - placed.cropped() / image.page.size(), ..image.uv };
            writer.set_face(placed.color);
            writer.draw(&image.page, Quad::new(bounds, uv), *reading);
        }
        writer.flush();
    }

    /// Makes it right for a resolution. Returns whether it changed.
    pub fn update(
        &mut self,
        lettering: &impl Lettering,
        wanted: Resolution,
    ) -> Result<bool, Error> {
        let look = lettering.look();
        let looks_alike = self.look == look && self.inks.is_none_or(|it| it == lettering.inks());
        if looks_alike && self.wanted == wanted {
            return Ok(false);
        }
        let capped = cap(lettering, wanted);
        let is_outdated = !looks_alike || capped != self.capped;
        if is_outdated {
            CACHE.with_borrow_mut(|cache| {
                self.fill(cache, lettering, capped, MAX_GLYPH_CACHE_BYTES)
            })?;
        }
        self.wanted = wanted;
        self.capped = capped;
        self.look = look;
        Ok(is_outdated)
    }

    /// The best leaves a third of the cache free, so that there is room to show text blurred where
    /// there is none to show it sharp.
    fn fill(
        &mut self,
        cache: &mut GlyphCache,
        lettering: &impl Lettering,
        resolution: Resolution,
        max_bytes: usize,
    ) -> Result<(), Error> {
        cache.tidy();
        cache.max_bytes = max_bytes / 3 * 2;
        let texels = lettering.layout().glyph_count as f32 * resolution.size.powi(2);
        if self.try_fill(cache, lettering, resolution, texels <= LABEL_TEXELS) {
            return Ok(());
        }
        cache.max_bytes = max_bytes;
        if self.try_fill(cache, lettering, resolution.at_most(SMALL_GLYPH_PIXELS), false) {
            return Ok(());
        }
        self.clear();
        let found = (max_bytes + PAGE_BYTES) as u64;
        Err(Error::Limit {
            what: "bytes of glyphs that labels hold",
            found,
            limit: max_bytes as u64,
        })
    }

    /// Returns whether there was room.
    fn try_fill(
        &mut self,
        cache: &mut GlyphCache,
        lettering: &impl Lettering,
        mut resolution: Resolution,
        joins_lines: bool,
    ) -> bool {
        loop {
            self.clear();
            self.placed.shrink_to(2 * lettering.layout().glyph_count + 16);
            let placed = &mut self.placed;
            match (Fill { lettering, resolution, joins_lines, cache, placed }).run() {
                Ok(()) => break,
                Err(Unfit::Full) => return false,
                Err(Unfit::TooFine) => resolution = resolution.at_most(resolution.size / 2.0),
            }
        }
        self.texel = lettering.em() / resolution.size;
        self.is_crisp = resolution.is_crisp;
        self.ink = Rect::NOTHING;
        self.inks = None;
        for placed in &self.placed {
            self.ink = self.ink.union(placed.bounds(self.texel));
            if placed.picture.reading == Reading::Finished {
                self.inks = Some(lettering.inks());
            }
        }
        true
    }
}

impl Placed {
    #[inline]
    fn cropped(&self) -> Vec2 {
        Vec2::new(self.hidden.into(), 0.0)
    }

    /// Whole texels are added before they are scaled, so that neighbours get the very same edge.
    #[inline]
    fn bounds(&self, texel: f32) -> Rect {
        let Rect { min, max } = self.picture.image.at(self.origin.as_vec2(), 1.0);
        Rect { min: min * texel, max: (max - self.cropped()) * texel }
    }
}

/// The cap for many different pictures depends on this label alone, so that how it looks does not
/// depend on what else is in the cache.
fn cap(lettering: &impl Lettering, wanted: Resolution) -> Resolution {
    let layout = lettering.layout();
    if layout.glyph_count as f32 * wanted.size.powi(2) <= LABEL_TEXELS {
        return wanted;
    }
    let look = lettering.look();
    let pictures = if look.outline_width > 0.0 || look.shadow_offset.is_some() {
        layout.glyph_count
    } else {
        let glyphs = layout.cells.iter().filter_map(|cell| cell.glyph.as_ref());
        glyphs.map(|glyph| lettering.name(glyph)).collect::<FxHashSet<_>>().len()
    };
    wanted.at_most((LABEL_TEXELS / pictures as f32).sqrt().floor().max(SMALL_GLYPH_PIXELS))
}

#[cfg(test)]
#[cfg(feature = "text")]
mod tests {
    use super::*;
    use crate::Label;

    const THREE_PAGES: usize = 3 * PAGE_BYTES;

    fn sheet(cache: &mut GlyphCache, text: &str, size: f32, budget: usize) -> Result<Sheet, Error> {
        let label = Label::new(text).font_size(size);
        let mut sheet = Sheet::default();
        sheet.fill(cache, &label, Resolution::smooth(size, 1.0), budget).map(|()| sheet)
    }

    #[test]
    fn large_text_is_blurred_while_the_cache_is_held_full_and_sharp_once_it_is_not() {
        let mut cache = GlyphCache::default();
        let mut next = |size: f32| sheet(&mut cache, "MW@", size, THREE_PAGES).unwrap();
        let held: Vec<Sheet> = (500..510).map(|size| next(size as f32)).collect();
        assert_eq!(held[0].texel, 1.0);
        assert_eq!((held[9].texel, held[9].quad_count()), (509.0 / SMALL_GLYPH_PIXELS, 3));
        drop(held);
        assert_eq!(next(509.0).texel, 1.0);
    }

    #[test]
    fn a_cache_with_no_room_for_small_text_names_its_limit() {
        let error = sheet(&mut GlyphCache::default(), "a", 16.0, 0).unwrap_err();
        assert!(matches!(error, Error::Limit { limit: 0, .. }), "{error}");
    }
}
