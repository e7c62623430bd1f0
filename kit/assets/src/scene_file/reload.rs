//! Loads a scene again when a file that it was made of is saved.

use std::path::PathBuf;

use twinpipe_core::Scene;

use super::load::read_scene;
use crate::Assets;
use crate::assets::Dependencies;
use crate::assets::refresh::log_reload;

/// Attached to the root of a scene that was loaded from a file.
#[derive(Clone)]
pub struct Watched {
    path: PathBuf,
    /// The scene file, and the prefabs and models in it.
    dependencies: Dependencies,
}

/// Notes on a scene what it was loaded from.
pub fn watch(scene: &mut Scene, path: PathBuf, dependencies: Dependencies) {
    if let Ok(mut root) = scene.node_mut(scene.root()) {
        root.attach(Watched { path, dependencies });
    }
}

/// Returns whether the scene was replaced.
pub fn reload(assets: &mut Assets, scene: &mut Scene) -> bool {
    let watched = scene.node(scene.root()).ok().and_then(|root| root.attached::<Watched>());
    let changed = watched.filter(|watched| watched.dependencies.have_changed());
    let Some(path) = changed.map(|watched| watched.path.clone()) else { return false };
    let (loaded, dependencies) = assets.with_dependencies(&path, read_scene);
    let replaced = loaded.map(|loaded| *scene = loaded);
    log_reload(&path, &replaced);
    watch(scene, path, dependencies);
    replaced.is_ok()
}
