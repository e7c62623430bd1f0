//! Assets that stay while the game holds them, and change in place.

use std::any::Any;
use std::path::Path;

use twinpipe_gfx::Sampling;

use super::cache::{CacheKey, Cached};
use super::facade::Assets;
use crate::{Error, Result};

/// Clones of it share one value.
pub(crate) trait Live: Any + Clone + Send {
    fn load(assets: &mut Assets, key: &CacheKey) -> Result<Self>;

    /// Loads it again for all its clones or, on any failure, leaves it as it was.
    #[cfg(feature = "hot-reload")]
    fn refresh(&self, assets: &mut Assets, key: &CacheKey) -> Result;

    fn has_clones(&self) -> bool;

    /// About how much memory it takes, if that is known.
    fn bytes(&self) -> u64 {
        0
    }
}

impl Assets {
    pub(crate) fn live<T: Live>(&mut self, path: &Path, sampling: Sampling) -> Result<T> {
        let key = CacheKey::of::<T>(self.locate(path), sampling);
        if let Some(circle) = self.recorder.circle_to(&key) {
            return Err(Error::file(key.path, format!("it loads itself: {circle}")));
        }
        #[cfg(feature = "hot-reload")]
        {
            self.refreshers.entry(key.kind).or_insert(|assets, key| {
                let value = assets.cache.entries[key].value::<T>().clone();
                value.refresh(assets, key)
            });
            self.refresh_if_stale(&key)?;
        }
        let is_in_use = |cached: &Cached| cached.value::<T>().has_clones();
        self.get_or_load(key, Some(is_in_use), T::bytes, T::load)
    }
}
