//! Tile layers.
//!
//! A [`TileGrid`] turns every orientation into one lattice of lines that run across the screen.
//! Tiles are stored, culled and ordered by their slots in that lattice, so nothing but the grid
//! knows about diamonds and hexagons.

mod animation;
mod chunks;
mod class;
mod draw;
mod far_field;
mod grid;
#[cfg(feature = "text")]
mod label;
mod lattice;
mod layer;
mod live;
mod objects;
mod outline;
mod pages;
mod parts;
mod probe;
mod repeat;
mod rows;
mod shadows;
mod state;
mod style;
mod template;
mod tile;
mod tileset;
mod window;

pub use class::Class;
pub use grid::{MAX_TILE_COORDINATE, Stagger, TileGrid, TileOrientation};
#[cfg(feature = "text")]
pub use label::MapLabel;
pub use layer::{MAX_TILESETS, TileLayer};
pub use objects::{MapObject, MapProperties, MapProperty, MapShape, MapText};
pub use outline::MapOutline;
pub use pages::{MAX_TILESET_PIXELS, MAX_TILESET_TILES};
pub use style::{TileOrder, TileStyle};
pub use tile::{Tile, TileFlip, TileType};
pub use tileset::{SheetLayout, TileFit, Tileset};
pub use window::MAX_VISIBLE_TILES;

use crate::limit::check_limit;
