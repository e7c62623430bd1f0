//! Finds files, and keeps what was made of them.

mod cache;
#[cfg(any(feature = "gltf", feature = "scene-files"))]
pub(crate) mod data_uri;
#[cfg(feature = "hot-reload")]
pub(crate) mod reload;
mod source;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use twinpipe_gfx::Image;

use crate::{Error, ImageFile, Result};
use cache::Cache;
use source::Source;

/// The most bytes that a file may have.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// The most bytes that compressed data inside a file may unpack to.
pub const MAX_UNPACKED_BYTES: u64 = 128 << 20;
/// The most vertices, or indices, that a model may have once its nodes are baked in.
pub const MAX_MODEL_VERTICES: usize = 1 << 24;

/// Loads files by path, once each.
pub struct Assets {
    root: PathBuf,
    /// Where a file is looked for that is not under `root`.
    fallback: Option<PathBuf>,
    embedded: HashMap<PathBuf, Arc<Cow<'static, [u8]>>>,
    cache: Cache,
    /// The files that the load in progress has read.
    recorded: Option<Vec<Source>>,
    #[cfg(feature = "hot-reload")]
    next_poll: Option<std::time::Instant>,
}

impl Default for Assets {
    fn default() -> Self {
        Self::new()
    }
}

impl Assets {
    /// With paths relative to the package's folder under `cargo run`, and to the program's own
    /// folder once it is shipped. The working directory plays no part.
    pub fn new() -> Self {
        let program = std::env::current_exe().ok().and_then(|file| Some(file.parent()?.into()));
        match std::env::var_os("CARGO_MANIFEST_DIR") {
            // A shipped program inherits the variable from any tool that cargo ran.
            Some(package) => Self { fallback: program, ..Self::in_folder(package) },
            None => Self::in_folder(program.unwrap_or(".".into())),
        }
    }

    /// With paths relative to a folder.
    pub fn in_folder(folder: impl AsRef<Path>) -> Self {
        let folder = Path::new(".").join(folder);
        Self {
            root: std::path::absolute(&folder).unwrap_or(folder),
            fallback: None,
            embedded: HashMap::new(),
            cache: Cache::default(),
            recorded: None,
            #[cfg(feature = "hot-reload")]
            next_poll: None,
        }
    }

    /// Assets that find the same files, and have loaded none.
    pub(crate) fn uncached(&self) -> Self {
        let (fallback, embedded) = (self.fallback.clone(), self.embedded.clone());
        Self { fallback, embedded, ..Self::in_folder(&self.root) }
    }

    /// Has `path` stand for these bytes, such as those of `include_bytes!`, in place of a file.
    pub fn embed(
        &mut self,
        path: impl AsRef<Path>,
        bytes: impl Into<Cow<'static, [u8]>>,
    ) -> &mut Self {
        self.embedded.insert(resolve(&self.root, path.as_ref()), Arc::new(bytes.into()));
        self
    }

    /// The absolute path that `path` stands for.
    pub fn locate(&self, path: impl AsRef<Path>) -> PathBuf {
        let (path, first) = (path.as_ref(), resolve(&self.root, path.as_ref()));
        let fallback = self.fallback.as_ref().filter(|_| path.is_relative() && !self.has(&first));
        fallback.map(|folder| resolve(folder, path)).filter(|file| file.is_file()).unwrap_or(first)
    }

    /// The path that `reference`, written in `file`, stands for. Backslashes count as slashes.
    pub(crate) fn beside(&self, file: &Path, reference: &str) -> PathBuf {
        self.locate(file.parent().unwrap_or(file).join(reference.replace('\\', "/")))
    }

    /// Whether there is such a file.
    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        self.has(&self.locate(path))
    }

    fn has(&self, located: &Path) -> bool {
        self.embedded.contains_key(located) || located.is_file()
    }

    /// A file's bytes. They are not kept.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        let path = self.locate(path);
        if let Some(bytes) = self.embedded.get(&path) {
            return Ok(bytes.to_vec());
        }
        self.record(|| [Source::now(&path)]);
        let refuse = |why: String| Err(Error::file(&path, why));
        match std::fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => refuse(self.not_found(&path)),
            Err(error) => refuse(error.to_string()),
            Ok(found) if found.is_dir() => refuse("it is a folder, not a file".into()),
            // A device or a pipe may never end.
            Ok(found) if !found.is_file() => refuse("it is not an ordinary file".into()),
            Ok(found) if found.len() > MAX_FILE_BYTES => refuse(format!(
                "its {} bytes are past the file size limit of {MAX_FILE_BYTES}",
                found.len()
            )),
            Ok(_) => std::fs::read(&path).map_err(|error| Error::file(&path, error)),
        }
    }

    fn not_found(&self, path: &Path) -> String {
        let fallback = self.fallback.as_ref().zip(path.strip_prefix(&self.root).ok());
        match fallback.map(|(folder, path)| folder.join(path)).filter(|other| !other.exists()) {
            Some(other) => format!("there is no such file, nor is there {}", other.display()),
            None => "there is no such file".into(),
        }
    }

    /// A file's text: UTF-8, or what its byte-order mark says. It is not kept.
    pub fn read_text(&mut self, path: impl AsRef<Path>) -> Result<String> {
        let bytes = self.read(&path)?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(Error::file(self.locate(path), "it is not UTF-8 text; save it as UTF-8")),
        }
    }

    /// The pixels of a PNG, JPEG or WebP file. They are not kept.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<Image> {
        Image::decode(&self.read(&path)?).map_err(|error| Error::file(self.locate(path), error))
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Assets").field(&self.root).finish()
    }
}

/// `path` as seen from `folder`, with each `..` taken back, so that a file has one name.
fn resolve(folder: &Path, path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in folder.join(path).components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            part => resolved.push(part),
        }
    }
    resolved
}
