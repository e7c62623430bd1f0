//! Files that hold an animation's frames whole. Those are laid out on pages here.
//!
//! A frame's place depends only on its number and the canvas's size. So when the file is saved
//! again, the pages are painted in place, and the sprites that show them follow.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::UVec2;
use twinpipe_core::FrameLayout;
use twinpipe_gfx::{Image, Rect, Sampling, Texture2D};

use super::numbering::Numbering;
use super::packing::{FrameEntry, PAGE, Packing, Page};
use super::schema::{Slice, Tag};
use super::{SpriteSheet, slices, tags};
use crate::assets::{CacheKey, Live};
use crate::budget::{Budget, PIXEL, area};
use crate::error::Cause;
use crate::images::Format;
use crate::{Assets, Error, ImageFile, Origin, Result};

/// Every graphics device takes a page with sides this long.
const PAGE_SIDE: u32 = 2048;

/// What a file says of its frames.
#[derive(Default)]
pub(super) struct Timeline {
    /// How long each lasts.
    pub seconds: Vec<f32>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

/// Gives each frame's pixels in turn, four bytes each.
pub(super) type NextFrame<'a> = &'a mut dyn FnMut(&mut Budget) -> Result<Vec<u8>, Cause>;

pub(super) fn load(assets: &mut Assets, path: &Path, sampling: Sampling) -> Result<SpriteSheet> {
    let flipbook = assets.live::<Flipbook>(path, sampling)?;
    let Contents { packing, textures, .. } = &*flipbook.contents();
    let textures = textures[..packing.pages.len()].to_vec();
    SpriteSheet::new(path, packing, textures, &mut packing.budget.clone())
}

/// Where frames go. Each page is filled as a growing square, so a few frames make a small texture.
#[derive(Clone, Copy, PartialEq)]
struct Grid {
    frame: UVec2,
    /// The frame's edge is repeated this far, so that filtering reads no neighbour.
    border: u32,
    per_page: usize,
}

impl Grid {
    fn new(frame: UVec2) -> Self {
        let across = (PAGE_SIDE / (frame.max_element() + 2)).max(1) as usize;
        Self { frame, border: u32::from(across > 1), per_page: across * across }
    }

    fn cell(self) -> UVec2 {
        self.frame + 2 * self.border
    }

    /// The top left of a frame's cell in its page.
    fn corner(self, frame: usize) -> UVec2 {
        let place = (frame % self.per_page) as u32;
        let ring = place.isqrt();
        let along = place - ring * ring;
        let cell = if along < ring { [ring, along] } else { [along - ring, ring] };
        UVec2::from(cell) * self.cell()
    }

    fn page_size(self, frames: usize) -> UVec2 {
        (0..frames).map(|frame| self.corner(frame)).fold(UVec2::ZERO, UVec2::max) + self.cell()
    }

    fn copy(self, frame: usize, pixels: &[[u8; 4]], page: &mut [[u8; 4]], page_width: u32) {
        let corner = self.corner(frame);
        let [width, border] = [self.frame.x, self.border].map(|length| length as usize);
        for y in 0..self.cell().y {
            let row = y.saturating_sub(self.border).min(self.frame.y - 1) as usize;
            let row = &pixels[row * width..][..width];
            let target = &mut page[((corner.y + y) * page_width + corner.x) as usize..];
            target[..border].fill(row[0]);
            target[border..][..width].copy_from_slice(row);
            target[border + width..][..border].fill(row[width - 1]);
        }
    }
}

/// A file's frames, on pages.
pub(super) struct Painted {
    grid: Grid,
    packing: Packing,
    pages: Vec<Image>,
}

/// What is known of a file before its frames are.
pub(super) struct Canvas<'a> {
    path: &'a Path,
    size: [u32; 2],
}

impl Canvas<'_> {
    pub fn paint(&self, timeline: Timeline, next_frame: NextFrame) -> Result<Painted, Cause> {
        let grid = Grid::new(self.size.into());
        let mut packing = self.pack(timeline, grid)?;
        let sizes = Vec::from_iter(packing.pages.iter().map(|it| grid.page_size(it.frames.len())));
        packing.budget.charge(PIXEL, sizes.iter().map(|size| area(size.to_array())).sum())?;
        let mut pages = Vec::new();
        for (page, size) in packing.pages.iter().zip(sizes) {
            let mut pixels = vec![[0; 4]; size.element_product() as usize];
            for frame in 0..page.frames.len() {
                let painted = next_frame(&mut packing.budget)?;
                grid.copy(frame, painted.as_chunks().0, &mut pixels, size.x);
            }
            pages.push(Image::new(size.x, size.y, pixels.into_flattened())?);
        }
        Ok(Painted { grid, packing, pages })
    }

    /// Frames are named by their numbers, from 0.
    fn pack(
        &self,
        Timeline { seconds, tags, slices }: Timeline,
        grid: Grid,
    ) -> Result<Packing, Cause> {
        let mut packing = Packing::default();
        packing.budget.charge(PAGE, seconds.len().div_ceil(grid.per_page) as u64)?;
        let entry = |(frame, seconds): (usize, &f32)| {
            let min = (grid.corner(frame) + grid.border).as_vec2();
            let layout = FrameLayout::new(Rect { min, max: min + grid.frame.as_vec2() });
            FrameEntry { seconds: Some(*seconds), ..FrameEntry::new(frame.to_string(), layout) }
        };
        let mut frames = seconds.iter().enumerate().map(entry);
        let mut first = 0;
        while frames.len() > 0 {
            let frames = Vec::from_iter(frames.by_ref().take(grid.per_page));
            let numbering = Numbering::run(first, frames.len());
            first += frames.len();
            let mut page = Page { frames, ..Page::new(self.path) };
            slices::add(&mut page, &slices, &numbering)?;
            packing.pages.push(page);
        }
        let numbering = Numbering::whole(seconds.len());
        for tag in &tags {
            packing.clips.extend(tags::clip(tag, 0, &numbering)?);
        }
        Ok(packing)
    }
}

fn read(assets: &mut Assets, path: &Path) -> Result<Painted> {
    let bytes = assets.read(path)?;
    let size = Image::size_of(&bytes).map_err(|error| Error::file(path, error))?;
    let canvas = Canvas { path, size };
    let painted = match Format::of(&bytes) {
        #[cfg(feature = "aseprite")]
        Some(Format::Aseprite) => super::aseprite::paint(&bytes, &canvas),
        #[cfg(feature = "gif")]
        Some(Format::Gif) => super::gif::paint(&bytes, &canvas),
        _ => Err("it holds no frames".into()),
    };
    painted.map_err(|cause| Error::file(path, cause))
}

#[derive(Clone)]
struct Flipbook(Arc<Mutex<Contents>>);

struct Contents {
    grid: Grid,
    packing: Packing,
    /// One for each page, and any that an earlier version of the file needed.
    textures: Vec<Texture2D>,
}

impl Flipbook {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, Painted { grid, packing, pages }: Painted, key: &CacheKey) -> Result {
        let contents = &mut *self.contents();
        if std::mem::replace(&mut contents.grid, grid) != grid {
            // The frames that are in use would show parts of their neighbours.
            contents.textures.clear();
        }
        contents.packing = packing;
        for (index, page) in pages.into_iter().enumerate() {
            let tag = Some(Origin::item(&key.path, format!("page {index}")).into());
            match contents.textures.get(index) {
                Some(texture) => texture.reload(page)?,
                None => contents.textures.push(Texture2D::with(page, key.sampling, tag)),
            }
        }
        Ok(())
    }
}

impl Live for Flipbook {
    fn load(assets: &mut Assets, key: &CacheKey) -> Result<Self> {
        let painted = read(assets, &key.path)?;
        let empty =
            Contents { grid: painted.grid, packing: Packing::default(), textures: Vec::new() };
        let flipbook = Self(Arc::new(Mutex::new(empty)));
        flipbook.show(painted, key).map(|()| flipbook)
    }

    #[cfg(feature = "hot-reload")]
    fn refresh(&self, assets: &mut Assets, key: &CacheKey) -> Result {
        self.show(read(assets, &key.path)?, key)
    }

    fn has_clones(&self) -> bool {
        self.contents().textures.iter().any(|texture| !texture.is_last_handle())
    }

    fn bytes(&self) -> u64 {
        self.contents().textures.iter().map(Live::bytes).sum()
    }
}
