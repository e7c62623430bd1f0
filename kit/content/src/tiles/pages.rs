//! Copies tiles into textures with their edges extruded, so that no filter reads a neighbour.

use std::cmp::Reverse;

use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use twinpipe_core::Error;
use twinpipe_gfx::{Filter, Image, Rect, Sampling, Texture2D};

use super::check_limit;

/// The most tiles that a tileset may have.
pub const MAX_TILESET_TILES: u64 = 1 << 18;
/// The most pixels that the tiles of a tileset may have between them.
pub const MAX_TILESET_PIXELS: u64 = 1 << 28;

pub(super) const BORDER: u32 = 2;
const PAGE_SIDE: u32 = 4096;

/// A tile's part of an image.
#[derive(Clone, Copy)]
pub(super) struct TileRegion<'a> {
    pub id: u32,
    pub image: &'a Image,
    pub corner: UVec2,
    pub size: UVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TilePicture {
    pub page: usize,
    /// From its top left to its bottom right.
    pub uv: Rect,
    pub size: Vec2,
}

/// The pictures of a tileset by id, and the textures that hold them.
#[derive(Default, PartialEq)]
pub(super) struct Pages {
    pub textures: Vec<Texture2D>,
    pub pictures: FxHashMap<u32, TilePicture>,
    /// Whether they stay in a texture whose pixels only the GPU has.
    pub is_inset: bool,
}

impl Pages {
    pub fn extruded(mut regions: Vec<TileRegion>, filter: Filter) -> Result<Self, Error> {
        check_limit("tiles of a tileset", regions.len() as u64, MAX_TILESET_TILES)?;
        let area = |size: UVec2| size.as_u64vec2().element_product();
        let pixels = regions.iter().map(|region| area(region.size)).sum();
        check_limit("pixels of a tileset", pixels, MAX_TILESET_PIXELS)?;

        let mut pages = Self::default();
        // A tile that is alone in its texture needs no border: the sampler clamps.
        let is_only = regions.len() == 1;
        let is_alone =
            |region: &mut TileRegion| is_only || region.size.max_element() > PAGE_SIDE / 2;
        for region in regions.extract_if(.., is_alone) {
            pages.add(&[(region, UVec2::ZERO)], 0, filter)?;
        }

        regions.sort_by_key(|region| Reverse(region.size.y));
        let rooms = || regions.iter().map(|region| region.size + 2 * BORDER);
        let widest = rooms().map(|room| room.x).max().unwrap_or(0);
        let width = (rooms().map(area).sum::<u64>().isqrt() as u32 + widest).min(PAGE_SIDE);
        let mut placed = Vec::new();
        let mut next = UVec2::ZERO;
        let mut shelf_end = 0;
        for (region, room) in regions.iter().zip(rooms()) {
            if next.x + room.x > width {
                next = UVec2::new(0, shelf_end);
            }
            if next.y + room.y > PAGE_SIDE {
                pages.add(&std::mem::take(&mut placed), BORDER, filter)?;
                next = UVec2::ZERO;
                shelf_end = 0;
            }
            placed.push((*region, next));
            next.x += room.x;
            shelf_end = shelf_end.max(next.y + room.y);
        }
        if !placed.is_empty() {
            pages.add(&placed, BORDER, filter)?;
        }
        Ok(pages)
    }

    /// Adds a page. Each cutting comes with the top left of its border.
    fn add(
        &mut self,
        placed: &[(TileRegion, UVec2)],
        border: u32,
        filter: Filter,
    ) -> Result<(), Error> {
        let ends = placed.iter().map(|(region, at)| at + region.size + 2 * border);
        let page_size = ends.fold(UVec2::ONE, UVec2::max);
        let mut texels = vec![[0; 4]; page_size.element_product() as usize];
        for (region, at) in placed {
            let rows = texels.chunks_mut(page_size.x as usize).skip(at.y as usize);
            for (y, row) in (0..region.size.y + 2 * border).zip(rows) {
                let source = region.row(y.saturating_sub(border).min(region.size.y - 1));
                let (left, rest) = row[at.x as usize..].split_at_mut(border as usize);
                let (middle, right) = rest.split_at_mut(source.len());
                left.fill(source[0]);
                middle.copy_from_slice(source);
                right[..border as usize].fill(source[source.len() - 1]);
            }
            let min = (at + border).as_vec2();
            let size = region.size.as_vec2();
            let uv =
                Rect { min: min / page_size.as_vec2(), max: (min + size) / page_size.as_vec2() };
            self.pictures.insert(region.id, TilePicture { page: self.textures.len(), uv, size });
        }
        let image = Image::new(page_size.x, page_size.y, texels.into_flattened())?;
        let sampling = Sampling { filter, ..Sampling::default() };
        self.textures.push(Texture2D::with(image, sampling, None));
        Ok(())
    }

    /// Tiles that stay in a texture. They cannot be extruded, so each is read from a little inside
    /// its edges: as far as the filter reaches.
    pub fn inset(texture: &Texture2D, corners: impl Iterator<Item = UVec2>, size: UVec2) -> Self {
        let inset = match texture.sampling().filter {
            Filter::Linear => 0.5,
            Filter::Nearest => 1.0 / 16.0,
        };
        let picture = |corner: UVec2| {
            let (min, max) = (corner.as_vec2() + inset, (corner + size).as_vec2() - inset);
            let uv = Rect { min: min / texture.size(), max: max / texture.size() };
            TilePicture { page: 0, uv, size: size.as_vec2() }
        };
        Self {
            textures: vec![texture.clone()],
            pictures: (0..).zip(corners.map(picture)).collect(),
            is_inset: true,
        }
    }
}

impl TileRegion<'_> {
    fn row(&self, y: u32) -> &[[u8; 4]] {
        let start = (self.corner.y + y) * self.image.size()[0] + self.corner.x;
        &self.image.bytes().as_chunks().0[start as usize..][..self.size.x as usize]
    }
}
