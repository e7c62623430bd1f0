//! Follows files that are saved while the game runs.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use twinpipe_core::{NodeId, Scene};

use super::cache::Kept;
use super::{Assets, Source};
use crate::scene_file::read_scene;
use crate::{Error, Result};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Each further this many files add an interval, so that polling stays a small share of the time.
const FILES_PER_INTERVAL: usize = 500;

/// Attached to the root of a scene that was loaded from a file.
#[derive(Clone)]
struct Watched {
    path: PathBuf,
    /// The scene file, and the prefabs and models in it.
    sources: Vec<Source>,
}

impl Assets {
    /// Brings in the files that have been saved since they were loaded. Call it every frame: it
    /// looks at the disk at most ten times a second.
    ///
    /// Textures and shaders change in place. A scene from [`scene`](Self::scene) is loaded again
    /// when its file, or a prefab or model in it, changes; only then does this return `true`, and
    /// the old scene's handles are stale. A broken file is logged once, and the last good version
    /// stays.
    pub fn reload(&mut self, scene: &mut Scene) -> bool {
        let now = Instant::now();
        if self.next_poll.is_some_and(|next| now < next) {
            return false;
        }
        let files = self.cache.textures.len() + self.cache.others.len();
        self.next_poll = Some(now + POLL_INTERVAL * (1 + files / FILES_PER_INTERVAL) as u32);
        self.reload_now(scene)
    }

    /// As [`reload`](Self::reload), but always looks at the disk.
    pub fn reload_now(&mut self, scene: &mut Scene) -> bool {
        if self.reload_textures() {
            measure_again(scene);
        }
        self.reload_shaders();
        self.cache.others.retain(|_, kept| !kept.sources.iter().any(Source::has_changed));
        self.reload_scene(scene)
    }

    /// Returns whether one changed its size.
    fn reload_textures(&mut self) -> bool {
        let textures = self.cache.textures.values_mut().filter_map(Kept::take_change);
        let mut is_resized = false;
        for (path, texture) in textures.collect::<Vec<_>>() {
            let size = texture.dimensions();
            report(&path, self.image(&path).and_then(|image| Ok(texture.reload(image)?)));
            is_resized |= texture.dimensions() != size;
        }
        is_resized
    }

    fn reload_shaders(&mut self) {
        let shaders = self.cache.shaders.values_mut().filter_map(Kept::take_change);
        for (path, shader) in shaders.collect::<Vec<_>>() {
            let replace = |text: String| shader.replace(&text).map_err(|e| Error::file(&path, e));
            report(&path, self.read_text(&path).and_then(replace));
        }
    }

    fn reload_scene(&mut self, scene: &mut Scene) -> bool {
        let watched = scene.node(scene.root()).ok().and_then(|root| root.attached::<Watched>());
        let changed = watched.filter(|watched| watched.sources.iter().any(Source::has_changed));
        let Some(path) = changed.map(|watched| watched.path.clone()) else { return false };
        let (loaded, sources) = self.recording(|assets| read_scene(assets, &path));
        let is_replaced = report(&path, loaded.map(|loaded| *scene = loaded));
        watch(scene, path, sources);
        is_replaced
    }
}

/// Notes on a scene what it was loaded from.
pub(crate) fn watch(scene: &mut Scene, path: PathBuf, sources: Vec<Source>) {
    if let Ok(mut root) = scene.node_mut(scene.root()) {
        root.attach(Watched { path, sources });
    }
}

impl<T: Clone> Kept<T> {
    /// Its file and value, once for each change to that file.
    fn take_change(&mut self) -> Option<(PathBuf, T)> {
        let source = self.sources.first_mut().filter(|source| source.has_changed())?;
        *source = Source::now(&source.path);
        Some((source.path.clone(), self.value.clone()))
    }
}

/// Logs how a reload went, and returns whether it worked.
fn report(path: &Path, result: Result) -> bool {
    match &result {
        Ok(()) => log::info!("reloaded {}", path.display()),
        Err(error) => log::warn!("{error}; the last good version stays"),
    }
    result.is_ok()
}

/// Has every node's quads made again, since they follow their textures' sizes.
fn measure_again(scene: &mut Scene) {
    let ids: Vec<NodeId> = scene.nodes().map(|node| node.id()).chain([scene.root()]).collect();
    for id in ids {
        if let Ok(mut node) = scene.node_mut(id) {
            node.set_anchor(node.read().anchor());
        }
    }
}
