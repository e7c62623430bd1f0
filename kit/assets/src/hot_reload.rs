//! Follows files that are saved while the game runs.

use twinpipe_core::Scene;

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
    #[cfg_attr(
        not(feature = "scene-files"),
        expect(unused_variables, reason = "no scene is watched")
    )]
    pub fn reload_now(&mut self, scene: &mut Scene) -> bool {
        self.refresh_cache();
        cfg_select! {
            feature = "scene-files" => crate::scene_file::reload(self, scene),
            _ => false,
        }
    }
}
