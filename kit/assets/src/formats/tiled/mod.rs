//! Maps, tilesets and templates saved by Tiled, as XML or JSON.
//!
//! Either syntax is read into a tree of [`Element`](element::Element)s. That tree is held to the
//! limits, has its templates merged in, and is built into tilesets and nodes. Each element knows its
//! file and its line, so any file can refer to any other and each fault is laid at the right one.

mod attributes;
mod data;
mod element;
mod encoding;
mod images;
mod json;
mod layers;
mod map;
mod numbering;
mod objects;
mod pictures;
mod pixels;
mod properties;
mod templates;
mod tilesets;
mod translate;
mod xml;

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use twinpipe_content::{MapProperties, SheetLayout, TileGrid, Tileset};
use twinpipe_core::{NodeId, Prefab, Scene};
use twinpipe_gfx::{Color, Filter, Rect};

use crate::{Assets, Error, Origin, Result};

pub use data::MAX_MAP_CELLS;
pub use element::{MAX_MAP_ELEMENTS, MAX_MAP_NESTING};
pub use pixels::MAX_MAP_PIXELS;

/// A Tiled map, ready to be added to any number of scenes. Clones share it.
#[derive(Clone, Debug)]
pub struct TileMap {
    info: Arc<MapInfo>,
    prefab: Arc<Prefab>,
}

/// What a map says of itself. It is attached to the map's root node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapInfo {
    /// The map's file.
    pub origin: Origin,
    /// How its pictures are filtered.
    pub filter: Filter,
    /// The cells of its tile layers.
    pub grid: TileGrid,
    /// Whether it may have tiles outside the grid's size.
    pub infinite: bool,
    /// Round all that it draws before parallax, and round its grid unless it is infinite.
    pub bounds: Rect,
    /// The colour that it asks to be seen against.
    pub background: Option<Color>,
    /// The tilesets of its tile layers, by index.
    pub tilesets: Vec<Arc<Tileset>>,
    /// What kind of thing it is to the game.
    pub class: String,
    /// The game's own values.
    pub properties: MapProperties,
}

/// What a map says of one of its layers. It is attached to the layer's node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// A number that no other layer of its map has.
    pub id: u32,
    /// What it holds.
    pub kind: MapLayerKind,
    /// What kind of thing it is to the game.
    pub class: String,
    /// The game's own values.
    pub properties: MapProperties,
}

/// What a [`MapLayer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapLayerKind {
    /// Its node draws a [`TileLayer`](twinpipe_content::TileLayer).
    Tiles,
    /// Each child has a [`MapObject`](twinpipe_content::MapObject) attached.
    Objects,
    /// Its node draws one image, perhaps repeated.
    Image,
    /// Its children are layers.
    Group,
}

impl TileMap {
    /// Its nodes: a root whose origin is the map's bottom left, with a child for each layer.
    pub fn prefab(&self) -> &Prefab {
        &self.prefab
    }

    /// Adds a copy of it as the last child of a scene's root, and returns the copy's root.
    pub fn spawn(&self, scene: &mut Scene) -> NodeId {
        scene.instantiate(scene.root(), &self.prefab).expect("a scene always has its root")
    }

    /// All that it says of itself.
    pub fn info(&self) -> &MapInfo {
        &self.info
    }

    /// The size of its grid in pixels.
    pub fn size(&self) -> Vec2 {
        self.info.grid.pixel_size()
    }

    /// The game's own values.
    pub fn properties(&self) -> &MapProperties {
        &self.info.properties
    }

    /// The file that it came from.
    pub fn origin(&self) -> &Origin {
        &self.info.origin
    }
}

impl Assets {
    /// A Tiled map in TMX or JSON, filtered linearly.
    pub fn tile_map(&mut self, path: impl AsRef<Path>) -> Result<TileMap> {
        self.tile_map_with(path, Filter::Linear)
    }

    /// A Tiled map in TMX or JSON, with a way of filtering its pictures.
    pub fn tile_map_with(&mut self, path: impl AsRef<Path>, filter: Filter) -> Result<TileMap> {
        self.cached_for(filter, path, |assets, path| map::load(assets, path, filter))
    }

    /// A Tiled tileset in TSX or JSON. Maps that use it share it.
    pub fn tileset(&mut self, path: impl AsRef<Path>, filter: Filter) -> Result<Arc<Tileset>> {
        self.cached_for(filter, path, |assets, path| {
            let element = element::Element::read(assets, path, "tileset")?;
            tilesets::build(assets, element, Origin::file(path), filter)
        })
    }

    /// A tileset that is cut from a PNG, JPEG or WebP file. It is not kept.
    pub fn tile_sheet(
        &mut self,
        path: impl AsRef<Path>,
        layout: impl Into<SheetLayout>,
        filter: Filter,
    ) -> Result<Tileset> {
        let (path, layout) = (self.locate(path), layout.into());
        pixels::check_sheet(self.image_size(&path)?, layout)
            .map_err(|why| Error::file(&path, why))?;
        let cut = Tileset::new(&self.image(&path)?, layout, filter);
        let mut tileset = cut.map_err(|error| Error::file(&path, error))?;
        tileset.tag = Some(Origin::file(path).into());
        Ok(tileset)
    }

    /// As [`cached`](Self::cached), keeping one for each filter.
    fn cached_for<T: Clone + Send + 'static>(
        &mut self,
        filter: Filter,
        path: impl AsRef<Path>,
        load: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Result<T> {
        #[derive(Clone)]
        struct Nearest<T>(T);
        match filter {
            Filter::Linear => self.cached(path, load),
            Filter::Nearest => Ok(self.cached(path, |a, path| load(a, path).map(Nearest))?.0),
        }
    }
}
