//! The tiles that layers are made of.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{UVec2, Vec2};
use twinpipe_core::{Error, FrameLayout, SpriteFrame};
use twinpipe_gfx::{Filter, Image, Rect, Tag, Texture2D};

use super::live::LiveSource;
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
    /// Whether a picture keeps its shape, in the middle, wherever it fills a box of another: a
    /// cell, a map's object, or the tile whose frame it is.
    pub keep_aspect: bool,
    /// The point of a tile that sits at the position of a map's object, from (0, 0) at its bottom
    /// left to (1, 1); `None` leaves that to the map.
    pub object_anchor: Option<Vec2>,
    /// The game's own values.
    pub properties: MapProperties,
    /// More about some of its tiles, by id. A tile with a type but no picture draws nothing.
    pub types: BTreeMap<u32, TileType>,
    /// The files that it was loaded without, by the id of the tile that needs each, or by `None` if
    /// all do. No layer takes such a tile.
    pub missing: BTreeMap<Option<u32>, PathBuf>,
    layout: Option<SheetLayout>,
    pages: Arc<Pages>,
    sources: Arc<[Arc<LiveSource>]>,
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

    /// As [`new`](Self::new), with a texture's filter. Its tiles follow changes to its pixels.
    ///
    /// A render target or a host's texture cannot be copied, so its tiles are read from just inside
    /// their edges. With linear filtering that enlarges each by one texel.
    pub fn from_texture(sheet: &Texture2D, layout: impl Into<SheetLayout>) -> Result<Self, Error> {
        Self::from_texture_with(sheet, layout, sheet.sampling().filter)
    }

    /// As [`from_texture`](Self::from_texture), with another filter. That is an error for a texture
    /// that cannot be copied.
    pub fn from_texture_with(
        sheet: &Texture2D,
        layout: impl Into<SheetLayout>,
        filter: Filter,
    ) -> Result<Self, Error> {
        let layout = layout.into();
        let image = sheet.to_image();
        if image.is_err() && filter == sheet.sampling().filter {
            let pages = Pages::inset(sheet, layout.corners(sheet.dimensions())?, layout.tile);
            return Ok(Self::of(pages, Some(layout)));
        }
        let image = image?;
        let tileset = Self::new(&image, layout, filter)?;
        let tiles = (0..).zip(layout.corners(image.size())?);
        let sources = [LiveSource::watch(sheet, tiles, &tileset.pages)].into();
        let tag = sheet.tag().filter(|_| !sheet.is_edited()).cloned();
        Ok(Self { tag, sources, ..tileset })
    }

    /// From a texture for each id. Its tiles follow changes to their pixels.
    pub fn from_textures(tiles: &BTreeMap<u32, Texture2D>, filter: Filter) -> Result<Self, Error> {
        let images = tiles.values().map(Texture2D::to_image).collect::<Result<Vec<_>, _>>()?;
        let whole = tiles.keys().zip(&images).map(|(id, image)| (*id, image, None));
        let tileset = Self::collection(whole, filter)?;
        let watch = |(id, texture): (&u32, _)| {
            LiveSource::watch(texture, [(*id, UVec2::ZERO)], &tileset.pages)
        };
        Ok(Self { sources: tiles.iter().map(watch).collect(), ..tileset })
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

    /// A [missing](Self::missing) file that a tile, or one of its frames, needs.
    #[inline]
    pub fn missing_file(&self, id: u32) -> Option<&Path> {
        if self.missing.is_empty() {
            return None;
        }
        let frames = self.types.get(&id).into_iter().flat_map(|known| &known.frames);
        let mut needed = [None, Some(id)].into_iter().chain(frames.map(|(id, _)| Some(*id)));
        needed.find_map(|key| Some(self.missing.get(&key)?.as_path()))
    }

    /// Whether the program has changed a texture that its tiles follow.
    pub fn is_edited(&self) -> bool {
        self.sources.iter().any(|source| source.texture.is_edited())
    }

    pub(super) fn has_pixels(&self) -> bool {
        !self.pages.is_inset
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
