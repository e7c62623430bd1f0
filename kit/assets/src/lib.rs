//! twinpipe's files. [`Assets`] finds bytes and keeps what was made of them, and each format adds
//! its methods to it.

mod assets;
mod atomic;
#[cfg(any(feature = "aseprite", feature = "pvr"))]
mod binary;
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
#[cfg(any(
    feature = "aseprite",
    feature = "plist",
    feature = "pvr",
    feature = "svg",
    feature = "tiled"
))]
mod inflate;
#[cfg(any(feature = "atlas", feature = "gltf", feature = "saves", feature = "tiled"))]
mod json;
mod limits;
mod origin;
mod platform;
#[cfg(feature = "preview")]
mod preview;
#[cfg(feature = "saves")]
mod saves;
#[cfg(feature = "scene-files")]
mod scene_file;
mod sniff;

#[doc(hidden)]
pub use assets::embed_files;
pub use assets::{Asset, Assets, Handle, Loading, preload};
pub use atomic::write_atomically;
pub use error::{Error, FileError, Result};
#[cfg(feature = "atlas")]
pub use formats::SpriteSheet;
#[cfg(feature = "tiled")]
pub use formats::{MapInfo, MapLayer, MapLayerKind, TileMap};
pub use images::ImageFile;
#[cfg(feature = "saves")]
pub use limits::MAX_SAVE_BYTES;
pub use limits::{
    MAX_FILE_BYTES, MAX_LOAD_BYTES, MAX_NESTING, MAX_PREFAB_DEPTH, MAX_VALUE_NESTING,
};
pub use origin::{HasOrigin, Origin};
#[cfg(feature = "saves")]
pub use saves::SavedGame;
#[cfg(feature = "schema")]
pub use scene_file::scene_schema;
#[cfg(feature = "scene-files")]
pub use scene_file::{SCENE_VERSION, SceneAssets, load_scene, save_scene};
pub use twinpipe_macros::folder;
#[doc(hidden)]
pub use twinpipe_macros::include_folder;
