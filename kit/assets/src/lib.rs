//! twinpipe's files. [`Assets`] finds bytes and keeps what was made of them, and each format adds
//! its methods to it.

mod assets;
mod atomic;
mod error;
mod formats;
mod images;
mod origin;
#[cfg(feature = "preview")]
mod preview;
#[cfg(feature = "scene-files")]
mod scene_file;

pub use assets::{Assets, MAX_FILE_BYTES, MAX_MODEL_VERTICES, MAX_UNPACKED_BYTES};
pub use atomic::write_atomically;
pub use error::{Error, FileError, Result};
#[cfg(feature = "gltf")]
pub use formats::MAX_MODEL_PIXELS;
#[cfg(feature = "atlas")]
pub use formats::{
    MAX_ATLAS_CLIP_FRAMES, MAX_ATLAS_JSON_BYTES, MAX_ATLAS_PAGES, MAX_ATLAS_PIXELS, SpriteSheet,
};
#[cfg(feature = "tiled")]
pub use formats::{
    MAX_MAP_CELLS, MAX_MAP_ELEMENTS, MAX_MAP_NESTING, MAX_MAP_PIXELS, MapInfo, MapLayer,
    MapLayerKind, TileMap,
};
#[cfg(feature = "plist")]
pub use formats::{MAX_PLIST_BYTES, MAX_PLIST_DEPTH};
pub use images::ImageFile;
pub use origin::{HasOrigin, Origin};
#[cfg(feature = "schema")]
pub use scene_file::scene_schema;
#[cfg(feature = "scene-files")]
pub use scene_file::{
    MAX_PREFAB_DEPTH, MAX_PROPERTY_DEPTH, MAX_SCENE_CELLS, MAX_SCENE_DEPTH, MAX_SCENE_NODES,
    SCENE_VERSION, SceneAssets, load_scene, save_scene,
};
