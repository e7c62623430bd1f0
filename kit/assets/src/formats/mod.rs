//! The files that artists' tools save. Each format adds its methods to [`Assets`](crate::Assets).

#[cfg(feature = "atlas")]
mod atlas;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "skeletons")]
mod dragonbones;
#[cfg(feature = "text")]
mod font;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(any(feature = "atlas", feature = "bmfont"))]
mod image_search;
#[cfg(any(feature = "atlas", feature = "bmfont", feature = "tiled"))]
mod image_size;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "tiled")]
mod maps;
#[cfg(feature = "plist")]
mod particles;
#[cfg(feature = "plist")]
mod property_list;
#[cfg(feature = "skeletons")]
mod rigs;
#[cfg(feature = "audio")]
mod sound;
#[cfg(feature = "tiled")]
mod tile_map;
#[cfg(feature = "tiled")]
mod tiled;

#[cfg(feature = "atlas")]
pub use atlas::SpriteSheet;
#[cfg(feature = "preview")]
pub(crate) use atlas::is_gdx_atlas;
#[cfg(all(feature = "gltf", feature = "preview", feature = "skeletons"))]
pub(crate) use gltf::is_animated;
#[cfg(feature = "tiled")]
pub use tile_map::{MapInfo, MapLayer, MapLayerKind, TileMap};
