//! Follows files that are saved while the game runs.

use twinpipe_core::{NodeId, Scene};

use crate::Assets;

impl Assets {
    /// Brings in the files that have been saved since they were loaded. Call it every frame: it
    /// looks at the disk at most ten times a second.
    ///
    /// Textures, shaders and each [`Handle`](crate::Handle) change in place. A scene from
    /// `Assets::scene` is loaded again when its file, or a prefab or model in it, changes; only
    /// then does this return `true`, and the old scene's handles are stale. A broken file is logged
    /// once, and the last good version stays.
    pub fn reload(&mut self, scene: &mut Scene) -> bool {
        self.is_time_to_poll() && self.reload_now(scene)
    }

    /// As [`reload`](Self::reload), but always looks at the disk.
    pub fn reload_now(&mut self, scene: &mut Scene) -> bool {
        let is_texture_resized = self.refresh_cache();
        if is_texture_resized {
            measure_again(scene);
        }
        cfg_select! {
            feature = "scene-files" => crate::scene_file::reload(self, scene),
            _ => false,
        }
    }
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
