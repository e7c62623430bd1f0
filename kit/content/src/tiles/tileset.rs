//! The tiles that layers are made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use twinpipe_core::{Error, FrameLayout, SpriteFrame};
use twinpipe_gfx::{Filter, Image, Rect, Tag, Texture2D};

use super::pages::{Pages, TilePicture, TileRegion};
use super::{MAX_TILESET_TILES, MapProperties, TileType, check_limit};

/// How a sheet is cut into tiles, in pixels. A bare size converts into one with no gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetLayout {
    /// The size of each tile.
    pub tile: UVec2,
    /// The gap above the first row and left of the first column.
    pub margin: u32,
    /// The gap between tiles.
    pub spacing: u32,
}

impl From<[u32; 2]> for SheetLayout {
    fn from(tile: [u32; 2]) -> Self {
        Self { tile: tile.into(), margin: 0, spacing: 0 }
    }
}

impl SheetLayout {
    /// The top left of each whole tile in a sheet of this size, row by row.
    fn corners(self, sheet: [u32; 2]) -> Result<impl Iterator<Item = UVec2>, Error> {
        let Self { tile, margin, spacing } = self;
        let room = UVec2::from(sheet).saturating_sub(UVec2::splat(margin));
        if tile.min_element() == 0 || tile.cmpgt(room).any() {
            let [width, height] = sheet;
            let [x, y] = tile.to_array();
            let why = format!(
                "no tile of {x}×{y} fits a sheet of {width}×{height} with a margin of {margin}"
            );
            return Err(Error::Invalid { what: "tileset", why });
        }
        let step = tile.saturating_add(UVec2::splat(spacing));
        let count = (room - tile) / step + 1;
        check_limit("tiles of a tileset", count.element_product().into(), MAX_TILESET_TILES)?;
        let place = move |id| UVec2::new(id % count.x, id / count.x) * step + margin;
        Ok((0..count.element_product()).map(place))
    }
}

/// The size at which a tile is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TileFit {
    /// Its own, from the bottom left of its cell.
    #[default]
    Natural,
    /// That of its cell.
    Stretch,
    /// The largest of its own shape that fits its cell, in the middle of that.
    Contain,
}

/// Pictures for tiles, and what the game knows of each. Clones share the pictures.
#[derive(Clone, Default, PartialEq)]
pub struct Tileset {
    /// Its name, which may be empty.
    pub name: String,
    /// What its maker noted on it.
    pub tag: Option<Tag>,
    /// Moves every tile from its cell, in pixels with y up.
    pub offset: Vec2,
    /// The size at which its tiles are drawn.
    pub fit: TileFit,
    /// The point of a tile that sits at the position of a map's object, from (0, 0) at its bottom
    /// left to (1, 1); `None` leaves that to the map.
    pub object_anchor: Option<Vec2>,
    /// The game's own values.
    pub properties: MapProperties,
    /// More about some of its tiles, by id. A tile with a type but no picture draws nothing.
    pub types: BTreeMap<u32, TileType>,
    layout: Option<SheetLayout>,
    pages: Arc<Pages>,
}

impl Tileset {
    /// From a sheet of equal tiles, which are copied with their edges extruded.
    pub fn new(
        sheet: &Image,
        layout: impl Into<SheetLayout>,
        filter: Filter,
    ) -> Result<Self, Error> {
        let layout = layout.into();
        let region = |(id, corner)| TileRegion { id, image: sheet, corner, size: layout.tile };
        let regions = (0..).zip(layout.corners(sheet.size())?).map(region).collect();
        Ok(Self::of(Pages::extruded(regions, filter)?, Some(layout)))
    }

    /// As [`new`](Self::new), with a texture's filter and the pixels that it has now.
    ///
    /// A render target or a host's texture cannot be copied, so its tiles follow it as it changes,
    /// and are read from just inside their edges. With linear filtering that enlarges each by one
    /// texel.
    pub fn from_texture(sheet: &Texture2D, layout: impl Into<SheetLayout>) -> Result<Self, Error> {
        let layout = layout.into();
        let Ok(image) = sheet.to_image() else {
            let pages = Pages::inset(sheet, layout.corners(sheet.dimensions())?, layout.tile);
            return Ok(Self::of(pages, Some(layout)));
        };
        let tag = sheet.tag().filter(|_| !sheet.is_edited()).cloned();
        Ok(Self { tag, ..Self::new(&image, layout, sheet.sampling().filter)? })
    }

    /// From tiles of any sizes. Each is an id, an image, and its part of that image in pixels from
    /// the top left, or `None` for all of it.
    pub fn collection<'a>(
        tiles: impl IntoIterator<Item = (u32, &'a Image, Option<Rect>)>,
        filter: Filter,
    ) -> Result<Self, Error> {
        let region = |(id, image, part): (u32, &'a Image, Option<Rect>)| {
            let whole = Rect { min: Vec2::ZERO, max: UVec2::from(image.size()).as_vec2() };
            let kept = part.map_or(whole, |part| part.intersection(whole));
            let corner = kept.min.as_uvec2();
            let size = kept.size().as_uvec2();
            if size.min_element() == 0 {
                let why = format!("the rectangle of tile {id} holds no pixel of its image");
                return Err(Error::Invalid { what: "tileset", why });
            }
            Ok(TileRegion { id, image, corner, size })
        };
        let regions = tiles.into_iter().map(region).collect::<Result<_, _>>()?;
        Ok(Self::of(Pages::extruded(regions, filter)?, None))
    }

    fn of(pages: Pages, layout: Option<SheetLayout>) -> Self {
        Self { layout, pages: Arc::new(pages), ..Self::default() }
    }

    /// Sets the type of one tile.
    #[must_use]
    pub fn with_type(mut self, id: u32, tile_type: TileType) -> Self {
        self.types.insert(id, tile_type);
        self
    }

    /// How its sheet was cut; `None` for a collection.
    pub fn layout(&self) -> Option<SheetLayout> {
        self.layout
    }

    /// How its pictures are filtered.
    pub fn filter(&self) -> Filter {
        self.textures().first().map_or(Filter::default(), |texture| texture.sampling().filter)
    }

    /// The textures that hold its pictures.
    pub fn textures(&self) -> &[Texture2D] {
        &self.pages.textures
    }

    /// Whether it has a picture or a type with this id.
    pub fn contains(&self, id: u32) -> bool {
        self.pages.pictures.contains_key(&id) || self.types.contains_key(&id)
    }

    /// The ids of its pictures, in no order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = u32> {
        self.pages.pictures.keys().copied()
    }

    /// A tile's picture, for a sprite.
    pub fn frame(&self, id: u32) -> Option<SpriteFrame> {
        let (texture, TilePicture { uv, .. }) = self.picture(id)?;
        let texels = |uv: Vec2| (uv * texture.size() * 16.0).round() / 16.0;
        let rect = Rect { min: texels(uv.min), max: texels(uv.max) };
        Some(SpriteFrame::with(texture, FrameLayout::new(rect), None))
    }

    #[inline]
    pub(super) fn picture(&self, id: u32) -> Option<(&Texture2D, &TilePicture)> {
        let picture = self.pages.pictures.get(&id)?;
        Some((&self.pages.textures[picture.page], picture))
    }
}

impl std::fmt::Debug for Tileset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Tileset({:?}, {} tiles)", self.name, self.ids().len())
    }
}
