//! The type that a game loads through.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use twinpipe_gfx::{Image, Texture2D};

use super::cache::{Cache, CacheKey, Cached};
use super::dependencies::Dependencies;
use super::files::Files;
use super::recorder::Recorder;
use crate::images::StoredImage;
use crate::{Error, Result};

/// Loads files by path, once each.
pub struct Assets {
    pub(super) files: Files,
    /// Pictures that a load in the background has decoded ahead, until they are asked for.
    pub(super) decoded: HashMap<PathBuf, StoredImage>,
    pub(super) cache: Cache,
    pub(super) recorder: Recorder,
    #[cfg(feature = "scene-files")]
    pub(crate) game_types: crate::game_types::GameTypes,
    #[cfg(feature = "hot-reload")]
    pub(super) poll: super::poll::Poll,
    /// For each type of live asset.
    #[cfg(feature = "hot-reload")]
    pub(super) refreshers: HashMap<TypeId, Refresher>,
}

/// Loads a cached asset again, in place.
#[cfg(feature = "hot-reload")]
type Refresher = fn(&mut Assets, &CacheKey) -> Result;

impl Default for Assets {
    fn default() -> Self {
        Self::new()
    }
}

impl Assets {
    /// With paths relative to the package's folder under `cargo run`, to the program's own folder
    /// once it is shipped, and to the page's in a browser. The working directory plays no part.
    pub fn new() -> Self {
        Self::with_files(Files::of_program())
    }

    /// With paths relative to a folder.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        Self::with_files(Files::in_folder(folder.as_ref()))
    }

    fn with_files(files: Files) -> Self {
        Self {
            files,
            decoded: HashMap::new(),
            cache: Cache::default(),
            recorder: Recorder::default(),
            #[cfg(feature = "scene-files")]
            game_types: Default::default(),
            #[cfg(feature = "hot-reload")]
            poll: Default::default(),
            #[cfg(feature = "hot-reload")]
            refreshers: Default::default(),
        }
    }

    /// Has `path` stand for these bytes, such as those of `include_bytes!`, in place of a file.
    pub fn embed(
        &mut self,
        path: impl AsRef<Path>,
        bytes: impl Into<Cow<'static, [u8]>>,
    ) -> &mut Self {
        self.files.embed(path.as_ref(), bytes.into());
        self
    }

    /// The absolute path that `path` stands for.
    pub fn locate(&self, path: impl AsRef<Path>) -> PathBuf {
        self.files.locate(path.as_ref())
    }

    /// The path that `reference`, written in `file`, stands for. Backslashes count as slashes.
    pub fn beside(&self, file: &Path, reference: &str) -> PathBuf {
        self.locate(file.parent().unwrap_or(file).join(reference.replace('\\', "/")))
    }

    /// Whether there is such a file.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        self.files.has(&self.locate(path))
    }

    /// Those of the files in the folder of one, in order.
    #[cfg(feature = "tiled")]
    pub(crate) fn names_beside(&self, located: &Path) -> Vec<String> {
        self.files.names_in(located.parent().unwrap_or(located))
    }

    /// A file's bytes. They are not kept.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        let path = self.locate(path);
        self.follow(&path);
        self.files.read(&path).map_err(|cause| Error::file(path, cause))
    }

    /// A file's text: UTF-8, or what its byte-order mark says. It is not kept.
    pub fn read_text(&mut self, path: impl AsRef<Path>) -> Result<String> {
        let bytes = self.read(&path)?;
        match encoding_rs::UTF_8.decode(&bytes) {
            // The usual file needs no copy.
            (Cow::Borrowed(text), _, false) if text.len() == bytes.len() => {
                Ok(String::from_utf8(bytes)?)
            }
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(Error::file(self.locate(path), "it is not UTF-8 text; save it as UTF-8")),
        }
    }

    /// The pixels of an image file. They are not kept.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<Image> {
        self.stored_image(path.as_ref())?.upright()
    }

    pub(crate) fn stored_image(&mut self, path: &Path) -> Result<StoredImage> {
        let path = self.locate(path);
        if let Some(image) = self.decoded.remove(&path) {
            self.follow(&path);
            return Ok(image);
        }
        let image = StoredImage::decode(&self.read(&path)?).map_err(|why| Error::file(&path, why));
        #[cfg(feature = "pvr")]
        let image = image.and_then(|image| self.with_alpha_file(&path, image));
        image
    }

    /// Makes a file one that the load in progress was made of.
    fn follow(&mut self, located: &Path) {
        if !self.files.is_embedded(located) {
            self.recorder.add_file(located);
        }
    }

    /// Frees every texture, shader and [`Asset`](crate::Asset) that nothing else uses, and forgets
    /// all other loaded files.
    ///
    /// Loading also does this by itself, after each 64 MiB, for what has lain idle.
    pub fn release_unused(&mut self) {
        self.cache.keep_only_live();
        self.cache.sweep();
    }

    /// How many textures it holds.
    pub fn texture_count(&self) -> usize {
        self.cache.entries.keys().filter(|key| key.kind == TypeId::of::<Texture2D>()).count()
    }

    /// Assets that find the same files and know the same types, and have loaded none.
    pub(crate) fn uncached(&self) -> Self {
        Self {
            #[cfg(feature = "scene-files")]
            game_types: self.game_types.clone(),
            ..Self::with_files(self.files.clone())
        }
    }

    /// Runs a load, and returns with its result the files that it read or tried to.
    pub(super) fn recording<T>(
        &mut self,
        key: &CacheKey,
        is_live: bool,
        load: impl FnOnce(&mut Self) -> T,
    ) -> (T, Dependencies) {
        self.recorder.begin(key.clone(), is_live);
        let loaded = load(self);
        (loaded, self.recorder.end())
    }

    /// The asset with this key, which `load` makes unless it is cached.
    pub(super) fn get_or_load<T: Any + Clone + Send>(
        &mut self,
        key: CacheKey,
        is_in_use: Option<fn(&Cached) -> bool>,
        bytes: fn(&T) -> u64,
        load: impl FnOnce(&mut Self, &CacheKey) -> Result<T>,
    ) -> Result<T> {
        if let Some(cached) = self.cache.get(&key) {
            self.recorder.add_asset(cached);
            return Ok(cached.value::<T>().clone());
        }
        let (loaded, dependencies) =
            self.recording(&key, is_in_use.is_some(), |assets| load(assets, &key));
        // These files are what an outer load then waits for.
        let value = loaded.inspect_err(|_| self.recorder.add_all(&dependencies))?;
        let cached = Cached::new(value.clone(), dependencies, is_in_use);
        self.recorder.add_asset(&cached);
        self.cache.insert(key, cached, bytes(&value));
        Ok(value)
    }

    /// What `load` makes of a file, the first time that a `T` with this sampling is asked of it.
    /// `load` is given the absolute path.
    #[cfg(any(
        feature = "atlas",
        feature = "bmfont",
        feature = "gltf",
        feature = "text",
        feature = "tiled"
    ))]
    pub(crate) fn cached<T: Any + Clone + Send>(
        &mut self,
        path: impl AsRef<Path>,
        sampling: twinpipe_gfx::Sampling,
        load: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Result<T> {
        let key = CacheKey::of::<T>(self.locate(path), sampling);
        self.get_or_load(key, None, |_| 0, |assets, key| load(assets, &key.path))
    }
}

#[cfg(feature = "scene-files")]
impl Assets {
    /// Has prefabs, models and the like be read again when they are next asked for.
    pub(crate) fn keep_only_live(&mut self) {
        self.cache.keep_only_live();
    }

    /// Loads what is never cached, and returns with the result the files that it read or tried to.
    pub(crate) fn with_dependencies<T: Any>(
        &mut self,
        path: &Path,
        load: fn(&mut Self, &Path) -> Result<T>,
    ) -> (Result<T>, Dependencies) {
        let key = CacheKey::of::<T>(path.into(), Default::default());
        let (loaded, dependencies) = self.recording(&key, false, |assets| load(assets, path));
        self.recorder.add_all(&dependencies);
        (loaded, dependencies)
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Assets").field(&self.files.root()).finish()
    }
}
