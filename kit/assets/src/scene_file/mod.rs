//! Scenes and prefabs as JSON files, which `docs/scene-format.md` describes.
//!
//! `json` turns text into keys and back. Each file of `keys` holds the keys of one thing, with the
//! way to [`load`](keys::Keys::load) and [`save`](keys::Keys::save) it. `load` and `save` walk
//! whole files.

mod actions;
mod fault;
mod json;
mod keys;
mod link;
mod load;
mod named;
mod outline;
mod save;

use std::path::Path;

use twinpipe_core::Scene;

use crate::{Assets, Result};

#[cfg(feature = "hot-reload")]
pub(crate) use load::read_scene;
pub use named::SceneAssets;

/// The version of the format that is written, and the newest that is read.
pub const SCENE_VERSION: u32 = 1;
/// How many nodes deep one file may nest.
pub const MAX_SCENE_DEPTH: usize = 512;
/// The most nodes that a scene file and its prefab files may hold together once prefabs are
/// expanded. Batch items, actions, long texts and paths, and emitters' capacities count too.
pub const MAX_SCENE_NODES: usize = 1 << 21;
/// The most cells that the `tiles` of one file may set, counted in whole blocks of 16×16.
pub const MAX_SCENE_CELLS: usize = 1 << 25;
/// How deep the lists and classes of a tileset's properties may nest in a scene file.
pub const MAX_PROPERTY_DEPTH: usize = 64;
/// How many files deep prefabs may nest.
pub const MAX_PREFAB_DEPTH: usize = 32;

/// Loads a scene file, whose path is relative to the working directory.
pub fn load_scene(path: impl AsRef<Path>) -> Result<Scene> {
    Assets::in_folder(".").scene(path)
}

/// As [`Assets::save_scene`], with a path that is relative to the working directory.
pub fn save_scene(scene: &Scene, path: impl AsRef<Path>) -> Result {
    Assets::in_folder(".").save_scene(scene, path)
}

/// The JSON Schema of scene and prefab files.
#[cfg(feature = "schema")]
pub fn scene_schema() -> String {
    json::lay_out(&schemars::schema_for!(keys::FileKeys)).into_text()
}
