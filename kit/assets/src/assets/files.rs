//! Where bytes come from.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use crate::error::Cause;
use crate::platform;

/// The files of [`embed_folder!`](crate::embed_folder), which are the whole program's as a disk is.
static BUILT_IN: RwLock<BTreeMap<PathBuf, &[u8]>> = RwLock::new(BTreeMap::new());

fn built_in(located: &Path) -> Option<&'static [u8]> {
    BUILT_IN.read().unwrap_or_else(PoisonError::into_inner).get(located).copied()
}

/// A folder, perhaps a second one, and bytes that stand in for files.
#[derive(Clone)]
pub struct Files {
    root: PathBuf,
    /// Where a file is looked for that is not under `root`.
    fallback: Option<PathBuf>,
    embedded: HashMap<PathBuf, Arc<Cow<'static, [u8]>>>,
}

impl Files {
    /// Those of the package under `cargo run`, and those beside the program.
    pub fn of_program() -> Self {
        let program = platform::program_folder();
        match std::env::var_os("CARGO_MANIFEST_DIR") {
            // A shipped program inherits the variable from any tool that cargo ran.
            Some(package) => Self { fallback: program, ..Self::in_folder(package.as_ref()) },
            None => Self::in_folder(&program.unwrap_or(".".into())),
        }
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self { root: platform::absolute(folder), fallback: None, embedded: HashMap::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn embed(&mut self, path: &Path, bytes: Cow<'static, [u8]>) {
        self.embedded.insert(resolve(&self.root, path), Arc::new(bytes));
    }

    /// Has these stand in for files under the root, for every `Files` of the program.
    pub fn embed_everywhere(&self, files: &[(&str, &'static [u8])]) {
        let located =
            files.iter().map(|(path, bytes)| (resolve(&self.root, path.as_ref()), *bytes));
        BUILT_IN.write().unwrap_or_else(PoisonError::into_inner).extend(located);
    }

    /// The absolute path, which the methods below take.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let first = resolve(&self.root, path);
        let fallback = self.fallback.as_ref().filter(|_| path.is_relative() && !self.has(&first));
        fallback.map(|folder| resolve(folder, path)).filter(|file| file.is_file()).unwrap_or(first)
    }

    pub fn is_embedded(&self, located: &Path) -> bool {
        self.embedded.contains_key(located) || built_in(located).is_some()
    }

    pub fn has(&self, located: &Path) -> bool {
        self.is_embedded(located) || platform::is_file(located)
    }

    pub fn read(&self, located: &Path) -> Result<Vec<u8>, Cause> {
        if let Some(bytes) = self.embedded.get(located) {
            return Ok(bytes.to_vec());
        }
        if let Some(bytes) = built_in(located) {
            return Ok(bytes.to_vec());
        }
        platform::read(located, || self.not_found(located))
    }

    /// Those of the files in a folder, in order. A browser's folder lists only what is embedded.
    #[cfg(feature = "tiled")]
    pub fn names_in(&self, folder: &Path) -> Vec<String> {
        let on_disk = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut paths = Vec::from_iter(on_disk.map(|entry| entry.path()));
        paths.extend(self.embedded.keys().cloned());
        paths.extend(BUILT_IN.read().unwrap_or_else(PoisonError::into_inner).keys().cloned());
        let inside = paths.iter().filter(|path| path.parent() == Some(folder));
        let names = inside.filter_map(|path| Some(path.file_name()?.to_str()?.into()));
        std::collections::BTreeSet::from_iter(names).into_iter().collect()
    }

    fn not_found(&self, located: &Path) -> String {
        let fallback = self.fallback.as_ref().zip(located.strip_prefix(&self.root).ok());
        match fallback.map(|(folder, path)| folder.join(path)).filter(|other| !other.exists()) {
            Some(other) => format!("there is no such file, nor is there {}", other.display()),
            None => "there is no such file".into(),
        }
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
