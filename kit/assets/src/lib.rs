//! twinpipe's files. [`Assets`] finds bytes and keeps what was made of them, and each format adds
//! its methods to it.

mod assets;
mod atomic;
#[cfg(any(feature = "atlas", feature = "bmfont", feature = "gltf", feature = "tiled"))]
mod budget;
#[cfg(any(feature = "gltf", feature = "scene-files", feature = "tiled"))]
mod data_uri;
mod error;
mod formats;
#[cfg(feature = "scene-files")]
mod game_types;
#[cfg(feature = "hot-reload")]
mod hot_reload;
mod images;
#[cfg(any(feature = "atlas", feature = "gltf", feature = "tiled"))]
mod json;
mod limits;
mod origin;
#[cfg(feature = "preview")]
mod preview;
#[cfg(feature = "scene-files")]
mod scene_file;

pub use assets::{Asset, Assets, Handle};
pub use atomic::write_atomically;
pub use error::{Error, FileError, Result};
#[cfg(feature = "atlas")]
pub use formats::SpriteSheet;
#[cfg(feature = "tiled")]
pub use formats::{MapInfo, MapLayer, MapLayerKind, TileMap};
pub use images::ImageFile;
pub use limits::{
    MAX_FILE_BYTES, MAX_LOAD_BYTES, MAX_NESTING, MAX_PREFAB_DEPTH, MAX_VALUE_NESTING,
};
pub use origin::{HasOrigin, Origin};
#[cfg(feature = "schema")]
pub use scene_file::scene_schema;
#[cfg(feature = "scene-files")]
pub use scene_file::{SCENE_VERSION, SceneAssets, load_scene, save_scene};
