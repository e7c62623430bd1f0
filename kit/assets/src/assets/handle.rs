//! A game's own kinds of asset.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use twinpipe_gfx::Sampling;

use super::cache::CacheKey;
use super::facade::Assets;
use super::live::Live;
use crate::{Error, Result};

/// A type of your own that [`Assets::load`] makes of a file.
pub trait Asset: Send + Sync + Sized + 'static {
    /// Makes one of the file at `path`, which is absolute.
    ///
    /// Read files through `assets`, so that embedded ones are found and hot reload follows them.
    /// [`Assets::beside`] finds one that this file names.
    fn load(assets: &mut Assets, path: &Path) -> Result<Self>;
}

/// A loaded [`Asset`]. Clones share it, and it stays cached while one of them lives.
pub struct Handle<T>(Arc<Shared<T>>);

struct Shared<T> {
    path: PathBuf,
    latest: Mutex<Latest<T>>,
}

struct Latest<T> {
    value: Arc<T>,
    version: u64,
}

impl<T> Handle<T> {
    /// The latest value that loaded. Hot reload leaves a value that was taken earlier as it is.
    pub fn get(&self) -> Arc<T> {
        self.latest().value.clone()
    }

    /// How many times hot reload has replaced the value.
    pub fn version(&self) -> u64 {
        self.latest().version
    }

    /// The absolute path of its file.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    fn latest(&self) -> MutexGuard<'_, Latest<T>> {
        self.0.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({}, version {})", self.path().display(), self.version())
    }
}

impl Assets {
    /// A file as a type of your own. It is loaded once, and again by hot reload when it, or any
    /// file that [`Asset::load`] read, is saved.
    pub fn load<T: Asset>(&mut self, path: impl AsRef<Path>) -> Result<Handle<T>> {
        self.live(path.as_ref(), Sampling::default())
    }
}

/// Any error names the file, once.
fn load_value<T: Asset>(assets: &mut Assets, path: &Path) -> Result<Arc<T>> {
    T::load(assets, path).map(Arc::new).map_err(|error| match &error {
        Error::File(named) if named.path == path => error,
        _ => Error::file(path, error),
    })
}

impl<T: Asset> Live for Handle<T> {
    fn load(assets: &mut Assets, key: &CacheKey) -> Result<Self> {
        let latest = Mutex::new(Latest { value: load_value(assets, &key.path)?, version: 0 });
        Ok(Self(Arc::new(Shared { path: key.path.clone(), latest })))
    }

    #[cfg(feature = "hot-reload")]
    fn refresh(&self, assets: &mut Assets, key: &CacheKey) -> Result {
        let next = Latest { value: load_value(assets, &key.path)?, version: self.version() + 1 };
        // The old value's `drop` is the game's code, so it runs after the lock is released.
        let _old = std::mem::replace(&mut *self.latest(), next);
        Ok(())
    }

    fn has_clones(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}
