//! A loaded map, and what it says of itself.

use std::sync::Arc;

use glam::Vec2;
use twinpipe_content::{MapProperties, TileGrid, Tileset};
use twinpipe_core::{NodeId, Prefab, Scene};
use twinpipe_gfx::{Color, Filter, Rect};

use crate::Origin;

/// A Tiled map, ready to be added to any number of scenes. Clones share it.
#[derive(Clone, Debug)]
pub struct TileMap {
    pub(super) info: Arc<MapInfo>,
    pub(super) prefab: Arc<Prefab>,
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
