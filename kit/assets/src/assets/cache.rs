//! What was made of files, kept until nothing has a use for it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::PathBuf;

use twinpipe_gfx::Sampling;

use super::dependencies::Dependencies;

/// Unused assets are let go each time that this many bytes of new ones have been loaded.
const BYTES_BETWEEN_SWEEPS: u64 = 64 << 20;
/// The least that an asset counts for, so that many small ones bring a sweep too.
const LEAST_BYTES: u64 = 256 << 10;

/// One file gives an asset for each type and each sampling that is asked of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CacheKey {
    pub kind: TypeId,
    pub path: PathBuf,
    pub sampling: Sampling,
}

impl CacheKey {
    pub fn of<T: Any>(path: PathBuf, sampling: Sampling) -> Self {
        Self { kind: TypeId::of::<T>(), path, sampling }
    }
}

trait Value: Any + Send {
    fn boxed_clone(&self) -> Box<dyn Value>;
}

impl<T: Any + Clone + Send> Value for T {
    fn boxed_clone(&self) -> Box<dyn Value> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Value> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}

#[derive(Clone)]
pub struct Cached {
    value: Box<dyn Value>,
    pub dependencies: Dependencies,
    /// Tells whether the game holds it. Only a live asset can say.
    is_in_use: Option<fn(&Self) -> bool>,
    /// Whether it has been asked for since the last sweep.
    is_recent: bool,
}

impl Cached {
    pub fn new(
        value: impl Any + Clone + Send,
        dependencies: Dependencies,
        is_in_use: Option<fn(&Self) -> bool>,
    ) -> Self {
        Self { value: Box::new(value), dependencies, is_in_use, is_recent: true }
    }

    pub fn value<T: Any>(&self) -> &T {
        (&*self.value as &dyn Any).downcast_ref().expect("its type is in its key")
    }

    pub fn is_live(&self) -> bool {
        self.is_in_use.is_some()
    }
}

#[derive(Clone, Default)]
pub struct Cache {
    pub entries: HashMap<CacheKey, Cached>,
    bytes_since_sweep: u64,
}

impl Cache {
    pub fn get(&mut self, key: &CacheKey) -> Option<&Cached> {
        let cached = self.entries.get_mut(key)?;
        cached.is_recent = true;
        Some(cached)
    }

    /// Adds an asset of about this size, after a sweep if one is due.
    pub fn insert(&mut self, key: CacheKey, cached: Cached, bytes: u64) {
        if self.bytes_since_sweep >= BYTES_BETWEEN_SWEEPS {
            self.sweep();
        }
        self.bytes_since_sweep += bytes.max(LEAST_BYTES);
        self.entries.insert(key, cached);
    }

    /// Takes in what only a clone of it has loaded.
    pub fn adopt(&mut self, clone: Self) {
        self.bytes_since_sweep = self.bytes_since_sweep.max(clone.bytes_since_sweep);
        for (key, cached) in clone.entries {
            self.entries.entry(key).or_insert(cached);
        }
    }

    /// Has prefabs, models and the like be read again when they are next asked for.
    pub fn keep_only_live(&mut self) {
        self.entries.retain(|_, cached| cached.is_live());
    }

    pub fn sweep(&mut self) {
        self.bytes_since_sweep = 0;
        // Nothing tells whether the others are in use, and they hold textures, so idle ones go.
        self.entries.retain(|_, cached| cached.is_live() || std::mem::take(&mut cached.is_recent));
        // An asset that goes may have been the last user of another.
        let mut before = usize::MAX;
        while self.entries.len() < before {
            before = self.entries.len();
            self.entries.retain(|_, cached| cached.is_in_use.is_none_or(|test| test(cached)));
        }
    }
}
