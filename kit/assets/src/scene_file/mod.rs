//! Scenes and prefabs as JSON files, which `docs/scene-format.md` describes.
//!
//! `json` turns text into keys and back. Each file of `keys` holds the keys of one thing, with the
//! way to [`load`](keys::Keys::load) and [`save`](keys::Keys::save) it. `load` and `save` walk
//! whole files.

mod actions;
mod attachments;
mod fault;
mod indexed;
mod json;
mod keys;
mod link;
mod load;
mod named;
#[cfg(feature = "hot-reload")]
mod reload;
mod save;
mod stack;

use std::path::Path;

use twinpipe_core::Scene;

use crate::{Assets, Result};

pub use keys::SCENE_VERSION;
pub use named::SceneAssets;
#[cfg(feature = "hot-reload")]
pub(crate) use reload::reload;

impl Assets {
    /// A scene file. Each call reads it anew; its textures, shaders and models are shared.
    pub fn scene(&mut self, path: impl AsRef<Path>) -> Result<Scene> {
        let path = self.locate(path);
        let (scene, _dependencies) = self.with_dependencies(&path, load::read_scene);
        #[cfg(feature = "hot-reload")]
        let scene = scene.map(|mut scene| {
            reload::watch(&mut scene, path, _dependencies);
            scene
        });
        scene
    }
}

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
    json::format(&schemars::schema_for!(keys::FileKeys)).json
}
