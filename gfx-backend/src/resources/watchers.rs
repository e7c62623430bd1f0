//! Tells those who keep copies of a texture's pixels when these change.

use std::sync::Weak;

use glam::UVec2;
use parking_lot::Mutex;

use crate::{Image, Texture2D};

/// Keeps something that was made from a texture up to date.
#[doc(hidden)]
pub trait TextureWatcher: Send + Sync {
    /// `patch` is being written with its top left at `corner`. The texture is locked meanwhile.
    fn overwrite(&self, corner: UVec2, patch: &Image);
}

#[derive(Default)]
pub(super) struct Watchers(Mutex<Vec<Weak<dyn TextureWatcher>>>);

impl Watchers {
    pub fn tell(&self, corner: UVec2, patch: &Image) {
        for watcher in self.0.lock().iter().filter_map(Weak::upgrade) {
            watcher.overwrite(corner, patch);
        }
    }
}

impl Texture2D {
    /// Tells `watcher` of each change to its pixels, for as long as that lives.
    #[doc(hidden)]
    pub fn watch(&self, watcher: Weak<dyn TextureWatcher>) {
        let mut watchers = self.0.watchers.0.lock();
        if watchers.len() == watchers.capacity() {
            watchers.retain(|watcher| watcher.strong_count() > 0);
        }
        watchers.push(watcher);
    }
}
