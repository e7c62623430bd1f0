//! Finds files, and keeps what was made of them.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use crate::{Error, Image, Origin, Result, Sampling, Shader, Texture2D};

/// The most bytes that a file may have.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// The most bytes that compressed data inside a file may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 128 << 20;

/// Loads files by path, once each.
pub struct Assets {
    root: PathBuf,
    embedded: HashMap<PathBuf, Cow<'static, [u8]>>,
    cache: HashMap<(TypeId, PathBuf), Box<dyn Any + Send>>,
    textures: HashMap<(PathBuf, Sampling), Texture2D>,
}

impl Default for Assets {
    fn default() -> Self {
        Self::new()
    }
}

impl Assets {
    /// With paths relative to the working directory.
    pub fn new() -> Self {
        Self::in_folder(".")
    }

    /// With paths relative to a folder.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        let root = std::path::absolute(&folder).unwrap_or_else(|_| folder.as_ref().into());
        let (embedded, cache, textures) = Default::default();
        Self { root, embedded, cache, textures }
    }

    /// Has `path` stand for these bytes, such as those of `include_bytes!`, in place of a file.
    pub fn embed(
        &mut self,
        path: impl AsRef<Path>,
        bytes: impl Into<Cow<'static, [u8]>>,
    ) -> &mut Self {
        self.embedded.insert(self.locate(path), bytes.into());
        self
    }

    /// The absolute path that `path` stands for.
    pub fn locate(&self, path: impl AsRef<Path>) -> PathBuf {
        let mut located = PathBuf::new();
        for part in self.root.join(path).components() {
            match part {
                Component::ParentDir => drop(located.pop()),
                part => located.push(part),
            }
        }
        located
    }

    /// The path that `reference`, written in `file`, stands for. Backslashes count as slashes.
    pub(crate) fn beside(&self, file: &Path, reference: &str) -> PathBuf {
        self.locate(file.parent().unwrap_or(file).join(reference.replace('\\', "/")))
    }

    /// Whether there is such a file.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        let path = self.locate(path);
        self.embedded.contains_key(&path) || path.is_file()
    }

    /// A file's bytes. They are not kept.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        let path = self.locate(path);
        if let Some(bytes) = self.embedded.get(&path) {
            return Ok(bytes.to_vec());
        }
        let length = std::fs::metadata(&path).map_err(|error| Error::file(&path, error))?.len();
        if length > MAX_FILE_BYTES {
            let why =
                format!("its {length} bytes are past the file size limit of {MAX_FILE_BYTES}");
            return Err(Error::file(&path, why));
        }
        std::fs::read(&path).map_err(|error| Error::file(&path, error))
    }

    /// A file's text: UTF-8, or what its byte-order mark says. It is not kept.
    pub fn read_text(&mut self, path: impl AsRef<Path>) -> Result<String> {
        let bytes = self.read(&path)?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(Error::file(self.locate(path), "it is not UTF-8 text; save it as UTF-8")),
        }
    }

    /// What `load` makes of a file, the first time that a `T` is asked of it. `load` is given the
    /// absolute path.
    pub(crate) fn cached<T: Any + Clone + Send>(
        &mut self,
        path: impl AsRef<Path>,
        load: impl FnOnce(&mut Self, &Path) -> Result<T>,
    ) -> Result<T> {
        let key = (TypeId::of::<T>(), self.locate(path));
        if let Some(known) = self.cache.get(&key).and_then(|known| known.downcast_ref::<T>()) {
            return Ok(known.clone());
        }
        let loaded = load(self, &key.1)?;
        self.cache.insert(key, Box::new(loaded.clone()));
        Ok(loaded)
    }

    /// The pixels of a PNG, JPEG or WebP file. They are not kept.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<Image> {
        Image::decode(&self.read(&path)?).map_err(|error| Error::file(self.locate(path), error))
    }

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
        if let Some(known) = self.textures.get(&key) {
            return Ok(known.clone());
        }
        let texture = Texture2D::with(self.image(&key.0)?, sampling, Some(Origin::file(&key.0)));
        Ok(self.textures.entry(key).or_insert(texture).clone())
    }

    /// A WGSL file, for a [`Material`](crate::Material).
    pub fn shader(&mut self, path: impl AsRef<Path>) -> Result<Shader> {
        self.cached(path, |assets, path| {
            let source = assets.read_text(path)?;
            Shader::with_origin(&source, Some(Origin::file(path)))
                .map_err(|error| Error::file(path, error))
        })
    }
}
