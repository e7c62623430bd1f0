//! Brings the cache up to date with the disk.

use std::path::Path;

use super::cache::CacheKey;
use super::facade::Assets;
use crate::{Error, Result};

/// Stops the assets that use a broken one, without a second line in the log.
#[derive(Debug, thiserror::Error)]
#[error("it could not be loaded again")]
struct AlreadyLogged;

impl Assets {
    pub(crate) fn is_time_to_poll(&mut self) -> bool {
        self.poll.take_turn(self.cache.entries.len())
    }

    /// Loads again the live assets whose files have changed, and forgets the others that have.
    pub(crate) fn refresh_cache(&mut self) {
        let mut stale = Vec::new();
        self.cache.entries.retain(|key, cached| {
            if !cached.dependencies.have_changed() {
                return true;
            }
            stale.extend(cached.is_live().then(|| key.clone()));
            cached.is_live()
        });
        self.poll.stale.extend(stale.iter().cloned());
        for key in &stale {
            let _logged = self.refresh_if_stale(key);
        }
        self.poll.broken.clear();
    }

    /// A load calls this for each live asset that it uses, which puts those in order.
    pub(super) fn refresh_if_stale(&mut self, key: &CacheKey) -> Result {
        if self.poll.stale.remove(key) {
            self.refresh(key);
        }
        if !self.poll.broken.contains(key) {
            return Ok(());
        }
        if let Some(cached) = self.cache.entries.get(key) {
            self.recorder.add_all(&cached.dependencies);
        }
        Err(Error::file(&key.path, AlreadyLogged))
    }

    fn refresh(&mut self, key: &CacheKey) {
        let Some(cached) = self.cache.entries.get(key) else { return };
        let earlier = cached.dependencies.restamped();
        let refresh = self.refreshers[&key.kind];
        let (result, mut dependencies) = self.recording(key, true, |assets| refresh(assets, key));
        log_reload(&key.path, &result);
        if result.is_err() {
            // The value that stays was made of these.
            dependencies.add_all(&earlier);
            self.poll.broken.insert(key.clone());
        }
        if let Some(cached) = self.cache.entries.get_mut(key) {
            cached.dependencies = dependencies;
        }
    }
}

pub fn log_reload(path: &Path, result: &Result) {
    match result {
        Ok(()) => log::info!("reloaded {}", path.display()),
        Err(error) if error.find::<AlreadyLogged>().is_some() => {}
        Err(error) => log::warn!("{error}; the last good version stays"),
    }
}
