//! The pages of rasterised glyphs that labels share.

use std::sync::Arc;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;
use twinpipe_gfx::{Image, Rect, Texture2D};

use super::Font;
use super::raster::{MARGIN, Raster, Request, rasterize};
use crate::text::glyph_writer::GlyphImage;

/// The most bytes of glyph pages that a thread which draws labels keeps.
pub const MAX_GLYPH_CACHE_BYTES: usize = 192 << 20;

/// Too large to be packed into an atlas, so a new glyph uploads only its own texels.
const PAGE_SIDE: u32 = 1024;
pub(super) const PAGE_BYTES: usize = (PAGE_SIDE * PAGE_SIDE * 4) as usize;
/// With no more pages than this, unused glyphs stay until their room is wanted.
const IDLE_PAGES: usize = 2;
/// The least number of look-ups between two searches for glyphs that have fallen out of use.
const TIDY_INTERVAL: usize = 1024;

/// A glyph in a page. Its texels stay as they are for as long as any label holds it.
#[derive(Debug)]
pub(super) struct CachedGlyph {
    pub image: GlyphImage,
    pub is_colored: bool,
    room: AllocId,
}

/// No more pages are allowed, and labels hold the glyphs of those that there are.
#[derive(Debug)]
pub(super) struct Full;

#[derive(Default)]
pub(super) struct GlyphCache {
    scaler: ScaleContext,
    pages: Vec<Page>,
    /// By font, glyph, and the bits of the request's lengths.
    entries: FxHashMap<(u64, u16, [u32; 3]), Entry>,
    lookups_since_tidy: usize,
    bytes_since_eviction: usize,
}

struct Page {
    texture: Texture2D,
    room: AtlasAllocator,
}

struct Entry {
    /// `None` for a glyph with nothing to see.
    glyph: Option<Arc<CachedGlyph>>,
    used_since_tidy: bool,
}

impl GlyphCache {
    /// A glyph, which is rasterised if it is not there. No page is added past `max_bytes`.
    pub fn get(
        &mut self,
        font: &Font,
        request: Request,
        max_bytes: usize,
    ) -> Result<Option<Arc<CachedGlyph>>, Full> {
        self.lookups_since_tidy += 1;
        let lengths = [request.size, request.shift, request.growth].map(f32::to_bits);
        let key = (font.id(), request.glyph, lengths);
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.used_since_tidy = true;
            return Ok(entry.glyph.clone());
        }
        let raster = rasterize(&mut self.scaler, font, request, PAGE_SIDE);
        let glyph = raster.map(|raster| self.store(&raster, max_bytes)).transpose()?.map(Arc::new);
        self.entries.insert(key, Entry { glyph: glyph.clone(), used_since_tidy: true });
        Ok(glyph)
    }

    /// Now and then forgets what has not been used for a while, so that a peak does not last.
    pub fn tidy(&mut self) {
        if self.lookups_since_tidy < self.entries.len().max(TIDY_INTERVAL) {
            return;
        }
        self.lookups_since_tidy = 0;
        let has_spare = self.pages.len() > IDLE_PAGES;
        self.evict(|entry| {
            let was_used = std::mem::take(&mut entry.used_since_tidy);
            !was_used && (has_spare || entry.glyph.is_none())
        });
    }

    fn store(&mut self, raster: &Raster, max_bytes: usize) -> Result<CachedGlyph, Full> {
        self.bytes_since_eviction += raster.image.bytes().len();
        if let Some(glyph) = self.place(raster) {
            return Ok(glyph);
        }
        let may_grow = |cache: &Self| (cache.pages.len() + 1) * PAGE_BYTES <= max_bytes;
        // Evicting walks every entry, so it waits until that is paid for or there is no other way.
        if self.bytes_since_eviction > PAGE_BYTES / 4 || !may_grow(self) {
            self.bytes_since_eviction = 0;
            self.evict(|_| true);
            if let Some(glyph) = self.place(raster) {
                return Ok(glyph);
            }
        }
        if may_grow(self) {
            self.pages.push(Page::new());
        }
        self.place(raster).ok_or(Full)
    }

    fn place(&mut self, raster: &Raster) -> Option<CachedGlyph> {
        let size = UVec2::from_array(raster.image.size());
        self.pages.iter_mut().find_map(|Page { texture, room }| {
            let room = room.allocate(size2(size.x as i32, size.y as i32))?;
            let corner = UVec2::new(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
            texture.update(corner.x, corner.y, &raster.image).expect("its room is in the page");
            let texels = Rect { min: corner.as_vec2(), max: (corner + size).as_vec2() };
            let hidden = (MARGIN - 1) as f32 / size.as_vec2();
            let shown = Rect { min: hidden, max: Vec2::ONE - hidden };
            let image = GlyphImage::new(texture, texels.part(shown), raster.bounds.part(shown));
            Some(CachedGlyph { image, is_colored: raster.is_colored, room: room.id })
        })
    }

    /// Forgets the chosen glyphs that no label holds, and frees the pages that this empties.
    fn evict(&mut self, mut is_chosen: impl FnMut(&mut Entry) -> bool) {
        self.entries.retain(|_, entry| {
            let is_held = entry.glyph.as_ref().is_some_and(|glyph| Arc::strong_count(glyph) > 1);
            let stays = !is_chosen(entry) || is_held;
            if let Some(glyph) = entry.glyph.as_ref().filter(|_| !stays) {
                let page = self.pages.iter_mut().find(|page| page.texture == glyph.image.page);
                page.expect("only empty pages are freed").room.deallocate(glyph.room);
            }
            stays
        });
        // The first page would be wanted again at once.
        let mut is_first = true;
        self.pages.retain(|page| std::mem::take(&mut is_first) || !page.room.is_empty());
    }
}

impl Page {
    fn new() -> Self {
        let blank = Image::new(PAGE_SIDE, PAGE_SIDE, vec![0; PAGE_BYTES]).expect("the size is fit");
        let room = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        Self { texture: Texture2D::new(blank), room }
    }
}
