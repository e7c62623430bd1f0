//! The stamps, and the pages of pictures, that labels share.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;
use twinpipe_gfx::{Image, Rect, Texture2D, Tint};

use super::Area;
use super::compose::Cell;
use super::stamp::{Coloring, Request, Stamp, TooLarge};
use crate::text::glyph_writer::{GlyphImage, Reading};

/// The most bytes of glyph pages that a thread which draws labels keeps.
pub const MAX_GLYPH_CACHE_BYTES: usize = 192 << 20;

/// Too large to be packed into an atlas, so a new glyph uploads only its own texels.
const PAGE_SIDE: u32 = 1024;
pub(super) const PAGE_BYTES: usize = (PAGE_SIDE * PAGE_SIDE * 4) as usize;
/// The side of the page that takes over once the first is too small. Every device allows it.
const LARGE_PAGE_SIDE: u32 = 2048;
/// With no more bytes of pages than this, unused pictures stay until their room is wanted.
const IDLE_BYTES: usize = 2 * PAGE_BYTES;
/// The least number of look-ups between two searches for what has fallen out of use.
const TIDY_INTERVAL: usize = 1024;

/// A number that no other font of either kind has had.
pub(in crate::text) fn new_font_id() -> u64 {
    static NEXT_ID: AtomicU64 = AtomicU64::new(0);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

/// Tells a glyph from all others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::text) struct GlyphName {
    pub font: u64,
    pub index: u32,
}

/// A name, and the bits of a request.
type GlyphKey = (GlyphName, [u32; 4], u32, bool);

fn key_of(name: GlyphName, request: Request) -> GlyphKey {
    let Request { size, shift, growth, boldness, is_crisp, revision } = request;
    (name, [size, shift, growth, boldness].map(f32::to_bits), revision, is_crisp)
}

pub(super) type Rasterize<'a> = &'a dyn Fn(Request) -> Result<Option<Stamp>, TooLarge>;

/// A glyph or a cell in a page. Its texels stay as they are for as long as any label holds it.
#[derive(Debug)]
pub(super) struct Picture {
    pub image: GlyphImage,
    pub reading: Reading,
    /// What it was made from. A cell's key holds their addresses, so they must outlive it.
    pub stamps: Box<[Arc<Stamp>]>,
    room: AllocId,
}

/// No more pages are allowed, and labels hold the pictures of those that there are.
#[derive(Debug)]
pub(super) struct Full;

#[derive(Default)]
pub(super) struct GlyphCache {
    /// No page is added past this.
    pub max_bytes: usize,
    pages: Vec<Page>,
    stamps: FxHashMap<GlyphKey, Entry<Stamp>>,
    glyphs: FxHashMap<GlyphKey, Entry<Picture>>,
    cells: FxHashMap<Box<[u64]>, Entry<Picture>>,
    /// Those that no new label is given. Each keeps its room until no label holds it.
    superseded: Vec<Arc<Picture>>,
    /// Kept for its allocation.
    cell_key: Vec<u64>,
    stamp_bytes: usize,
    lookups_since_tidy: usize,
    bytes_since_eviction: usize,
}

struct Page {
    texture: Texture2D,
    room: AtlasAllocator,
}

struct Entry<T> {
    /// `None` for a glyph with nothing to see.
    value: Option<Arc<T>>,
    used_since_tidy: bool,
}

impl<T> Entry<T> {
    fn new(value: &Option<Arc<T>>) -> Self {
        Self { value: value.clone(), used_since_tidy: true }
    }

    fn get(&mut self) -> Option<Arc<T>> {
        self.used_since_tidy = true;
        self.value.clone()
    }
}

/// Which of the entries that nothing holds are forgotten.
#[derive(Clone, Copy, PartialEq)]
enum Eviction {
    All,
    Unused,
    /// Of the unused ones, those that take no room.
    Blank,
}

impl GlyphCache {
    /// A glyph's stamp, which is rasterised if it is not there: with fewer texels, if need be.
    pub fn stamp(
        &mut self,
        name: GlyphName,
        request: Request,
        rasterize: Rasterize,
    ) -> Result<Option<Arc<Stamp>>, Full> {
        self.lookups_since_tidy += 1;
        let key = key_of(name, request);
        if let Some(entry) = self.stamps.get_mut(&key) {
            return Ok(entry.get());
        }
        if self.stamp_bytes > self.max_bytes {
            self.evict(Eviction::All);
        }
        if self.stamp_bytes > self.max_bytes {
            return Err(Full);
        }
        let shrunk = |stretch: f32| {
            let [size, shift, growth] =
                [request.size, request.shift, request.growth].map(|length| length / stretch);
            let stamp = rasterize(Request { size, shift, growth, ..request }).ok()?;
            Some(stamp.map(|stamp| Arc::new(Stamp { stretch, ..stamp })))
        };
        let stamp = (0..16).map(|halvings| 2f32.powi(halvings)).find_map(shrunk).flatten();
        self.stamp_bytes += stamp.as_deref().map_or(0, Stamp::bytes);
        self.stamps.insert(key, Entry::new(&stamp));
        Ok(stamp)
    }

    /// The picture of a glyph by itself.
    #[inline]
    pub fn glyph(
        &mut self,
        name: GlyphName,
        request: Request,
        rasterize: Rasterize,
    ) -> Result<Option<Arc<Picture>>, Full> {
        self.lookups_since_tidy += 1;
        let key = key_of(name, request);
        if let Some(entry) = self.glyphs.get_mut(&key) {
            return Ok(entry.get());
        }
        let stamp = self.stamp(name, request, rasterize)?;
        let picture = stamp.map(|stamp| self.store_glyph(stamp)).transpose()?.map(Arc::new);
        self.glyphs.insert(key, Entry::new(&picture));
        Ok(picture)
    }

    /// The picture of a cell, whose bounds start at the cell's lowest corner.
    pub fn cell(&mut self, cell: &Cell) -> Result<Option<Arc<Picture>>, Full> {
        self.lookups_since_tidy += 1;
        self.cell_key.clear();
        cell.describe(&mut self.cell_key);
        if let Some(entry) = self.cells.get_mut(&self.cell_key[..]) {
            return Ok(entry.get());
        }
        let area = Area { min: IVec2::ZERO, max: cell.area.size() };
        let (image, room) = self.store(area, cell.compose())?;
        let stamps = cell.pieces().flat_map(|piece| piece.stamps().cloned()).collect();
        let picture = Some(Arc::new(Picture { image, reading: cell.reading(), stamps, room }));
        self.cells.insert(self.cell_key[..].into(), Entry::new(&picture));
        Ok(picture)
    }

    /// Now and then forgets what has not been used for a while, so that a peak does not last.
    pub fn tidy(&mut self) {
        let entries =
            self.stamps.len() + self.glyphs.len() + self.cells.len() + self.superseded.len();
        if self.lookups_since_tidy < entries.max(TIDY_INTERVAL) {
            return;
        }
        self.lookups_since_tidy = 0;
        self.evict(if self.page_bytes() > IDLE_BYTES { Eviction::Unused } else { Eviction::Blank });
        let used_texels: i32 = self.pages.iter().map(|page| page.room.allocated_space()).sum();
        let is_first_large = self.pages.first().is_some_and(|page| page.bytes() > PAGE_BYTES);
        if is_first_large && used_texels as usize * 4 < PAGE_BYTES / 4 {
            self.start_afresh(PAGE_SIDE);
        }
    }

    fn store_glyph(&mut self, stamp: Arc<Stamp>) -> Result<Picture, Full> {
        // Its quad shows a clear texel all round, so that its edges fade.
        let area = stamp.area.grown(1);
        let bordered = area.grown(1);
        let mut texels = vec![Tint::CLEAR; bordered.texel_count()];
        for (to, from) in bordered.rows(stamp.area).zip(stamp.area.rows(stamp.area)) {
            texels[to].copy_from_slice(&stamp.texels[from]);
        }
        let (mut image, room) = self.store(area, texels)?;
        image.bounds = image.at(Vec2::ZERO, stamp.stretch);
        let reading = if stamp.coloring == Coloring::Own { Reading::Own } else { Reading::Tinted };
        Ok(Picture { image, reading, stamps: [stamp].into(), room })
    }

    /// `texels` have a border of one round the area, which keeps filtering away from whatever lies
    /// beside them in the page.
    fn store(&mut self, area: Area, texels: Vec<Tint>) -> Result<(GlyphImage, AllocId), Full> {
        let size = area.grown(1).size().as_uvec2().to_array();
        let image = Image::from_premultiplied(size, bytemuck::cast_slice(&texels).into());
        self.bytes_since_eviction += image.bytes().len();
        if let Some(placed) = self.place(area, &image) {
            return Ok(placed);
        }
        let may_grow = |cache: &Self| cache.page_bytes() + PAGE_BYTES <= cache.max_bytes;
        // Evicting walks every entry, so it waits until that is paid for or there is no other way.
        if self.bytes_since_eviction > PAGE_BYTES / 4 || !may_grow(self) {
            self.bytes_since_eviction = 0;
            self.evict(Eviction::All);
            if let Some(placed) = self.place(area, &image) {
                return Ok(placed);
            }
        }
        if may_grow(self) {
            self.add_page();
        }
        self.place(area, &image).ok_or(Full)
    }

    fn page_bytes(&self) -> usize {
        self.pages.iter().map(Page::bytes).sum()
    }

    /// Classic ends a draw wherever a label goes from one page to another. So a first page that is
    /// full is left to the labels that hold it, and all later ones start afresh on a large one.
    fn add_page(&mut self) {
        match &self.pages[..] {
            [first] if first.bytes() == PAGE_BYTES && 8 * PAGE_BYTES <= self.max_bytes => {
                self.start_afresh(LARGE_PAGE_SIDE);
            }
            _ => self.pages.push(Page::new(PAGE_SIDE)),
        }
    }

    /// Puts a new page first, and has pictures made again there as they are asked for.
    fn start_afresh(&mut self, side: u32) {
        let glyphs = self.glyphs.drain().map(|(_, entry)| entry);
        let cells = self.cells.drain().map(|(_, entry)| entry);
        self.superseded.extend(glyphs.chain(cells).filter_map(|entry| entry.value));
        self.pages.insert(0, Page::new(side));
    }

    fn place(&mut self, area: Area, image: &Image) -> Option<(GlyphImage, AllocId)> {
        let size = area.grown(1).size();
        self.pages.iter_mut().find_map(|Page { texture, room }| {
            let room = room.allocate(size2(size.x, size.y))?;
            let corner = IVec2::from_array(room.rectangle.min.to_array());
            texture
                .fill_unused(corner.x as u32, corner.y as u32, image)
                .expect("it is in the page");
            let shown = Rect { min: corner.as_vec2(), max: (corner + size).as_vec2() }.grown(-1.0);
            Some((GlyphImage::new(texture, shown, area.to_rect()), room.id))
        })
    }

    /// Also frees the pages that this empties.
    fn evict(&mut self, eviction: Eviction) {
        let mut free = |picture: &Picture| {
            let page = self.pages.iter_mut().find(|page| page.texture == picture.image.page);
            page.expect("only empty pages are freed").room.deallocate(picture.room);
        };
        evict_from(&mut self.glyphs, eviction, &mut free);
        evict_from(&mut self.cells, eviction, &mut free);
        let unheld = self.superseded.extract_if(.., |picture| Arc::strong_count(picture) == 1);
        unheld.for_each(|picture| free(&picture));
        let of_stamps = if eviction == Eviction::Blank { Eviction::Unused } else { eviction };
        evict_from(&mut self.stamps, of_stamps, |stamp| self.stamp_bytes -= stamp.bytes());
        // The first page would be wanted again at once.
        let mut is_first = true;
        self.pages.retain(|page| std::mem::take(&mut is_first) || !page.room.is_empty());
    }
}

fn evict_from<K: Hash + Eq, T>(
    entries: &mut FxHashMap<K, Entry<T>>,
    eviction: Eviction,
    mut free: impl FnMut(&T),
) {
    entries.retain(|_, entry| {
        let was_used = eviction != Eviction::All && std::mem::take(&mut entry.used_since_tidy);
        let Some(value) = &entry.value else { return was_used };
        let stays = was_used || eviction == Eviction::Blank || Arc::strong_count(value) > 1;
        if !stays {
            free(value);
        }
        stays
    });
}

impl Page {
    fn new(side: u32) -> Self {
        let room = AtlasAllocator::new(size2(side as i32, side as i32));
        Self { texture: Texture2D::blank(side, side).expect("the size is fit"), room }
    }

    fn bytes(&self) -> usize {
        self.room.size().area() as usize * 4
    }
}
