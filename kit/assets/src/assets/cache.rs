//! What was made of files, kept until nothing has a use for it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use twinpipe_gfx::{Sampling, Shader, Texture2D};

use super::{Assets, Source};
use crate::{Error, Origin, Result};

/// Unused assets are let go each time that this many bytes of new ones have been loaded.
const BYTES_BETWEEN_SWEEPS: u64 = 64 << 20;
/// The least that an asset counts for, so that many small ones bring a sweep too.
const LEAST_BYTES: u64 = 256 << 10;

#[derive(Default)]
pub(super) struct Cache {
    pub textures: HashMap<(PathBuf, Sampling), Kept<Texture2D>>,
    pub shaders: HashMap<PathBuf, Kept<Shader>>,
    /// Prefabs, models, atlases and the like.
    pub others: HashMap<(TypeId, PathBuf), Kept<Box<dyn Any + Send>>>,
    bytes_since_sweep: u64,
}

pub(super) struct Kept<T> {
    pub value: T,
    pub sources: Vec<Source>,
    /// Whether it has been asked for since the last sweep.
    is_recent: bool,
}

impl<T> Kept<T> {
    fn ask(&mut self) -> &T {
        self.is_recent = true;
        &self.value
    }
}

impl Cache {
    /// Counts a new asset, after a sweep if one is due.
    fn admit(&mut self, bytes: u64) {
        if self.bytes_since_sweep >= BYTES_BETWEEN_SWEEPS {
            self.sweep();
        }
        self.bytes_since_sweep += bytes.max(LEAST_BYTES);
    }

    fn sweep(&mut self) {
        self.bytes_since_sweep = 0;
        // Nothing tells whether these are in use, and they hold textures, so idle ones go.
        self.others.retain(|_, kept| std::mem::take(&mut kept.is_recent));
        self.textures.retain(|_, kept| !kept.value.is_last_handle());
        self.shaders.retain(|_, kept| !kept.value.is_last_handle());
    }
}

impl Assets {
    /// A PNG, JPEG or WebP file, sampled linearly and clamped.
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture2D> {
        self.texture_with(path, Sampling::default())
    }

    /// A PNG, JPEG or WebP file, with a way of sampling it.
    pub fn texture_with(
        &mut self,
        path: impl AsRef<Path>,
        sampling: Sampling,
    ) -> Result<Texture2D> {
        let key = (self.locate(path), sampling);
        if let Some(kept) = self.cache.textures.get(&key) {
            return Ok(kept.value.clone());
        }
        let kept = self.keep(|assets| {
            Ok(Texture2D::with(assets.image(&key.0)?, sampling, Some(Origin::file(&key.0).into())))
        })?;
        self.cache.admit(kept.value.size().element_product() as u64 * 4);
        Ok(self.cache.textures.entry(key).or_insert(kept).value.clone())
    }

    /// A WGSL file, for a [`Material`](twinpipe_gfx::Material).
    pub fn shader(&mut self, path: impl AsRef<Path>) -> Result<Shader> {
        let path = self.locate(path);
        if let Some(kept) = self.cache.shaders.get(&path) {
            return Ok(kept.value.clone());
        }
        let kept = self.keep(|assets| {
            Shader::with_tag(&assets.read_text(&path)?, Some(Origin::file(&path).into()))
                .map_err(|error| Error::file(&path, error))
        })?;
        self.cache.admit(0);
        Ok(self.cache.shaders.entry(path).or_insert(kept).value.clone())
    }

    /// What `load` makes of a file, the first time that a `T` is asked of it. `load` is given the
    /// absolute path.
    pub(crate) fn cached<T: Any + Clone + Send>(
        &mut self,
        path: impl AsRef<Path>,
        load: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Result<T> {
        let key = (TypeId::of::<T>(), self.locate(path));
        if !self.cache.others.contains_key(&key) {
            let kept = self.keep(|assets| Ok(Box::new(load(assets, &key.1)?) as Box<_>))?;
            self.cache.admit(0);
            self.cache.others.insert(key.clone(), kept);
        }
        let kept = self.cache.others.get_mut(&key).expect("it has just been kept");
        self.recorded.iter_mut().for_each(|outer| outer.extend_from_slice(&kept.sources));
        Ok(kept.ask().downcast_ref::<T>().expect("its type is in its key").clone())
    }

    /// Loads a value, noting its files. If that fails, they are what an outer load waits for.
    fn keep<T>(&mut self, load: impl FnOnce(&mut Self) -> Result<T>) -> Result<Kept<T>> {
        let (loaded, sources) = self.recording(load);
        let value = loaded.inspect_err(|_| self.record(|| sources.clone()))?;
        Ok(Kept { value, sources, is_recent: true })
    }

    /// Frees every texture and shader that nothing else uses, and forgets all other loaded files.
    ///
    /// Loading also does this by itself, after each 64 MiB, for what has lain idle.
    pub fn release_unused(&mut self) {
        self.forget_files();
        self.cache.sweep();
    }

    /// Has prefabs, models and the like be read again when they are next asked for.
    pub(crate) fn forget_files(&mut self) {
        self.cache.others.clear();
    }

    /// How many textures it holds.
    pub fn texture_count(&self) -> usize {
        self.cache.textures.len()
    }
}
