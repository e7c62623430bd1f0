//! Where bytes come from.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::error::{Cause, reworded};
use crate::limits::MAX_FILE_BYTES;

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
        let program = std::env::current_exe().ok().and_then(|file| Some(file.parent()?.into()));
        match std::env::var_os("CARGO_MANIFEST_DIR") {
            // A shipped program inherits the variable from any tool that cargo ran.
            Some(package) => Self { fallback: program, ..Self::in_folder(package.as_ref()) },
            None => Self::in_folder(&program.unwrap_or(".".into())),
        }
    }

    pub fn in_folder(folder: &Path) -> Self {
        let folder = Path::new(".").join(folder);
        let root = std::path::absolute(&folder).unwrap_or(folder);
        Self { root, fallback: None, embedded: HashMap::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn embed(&mut self, path: &Path, bytes: Cow<'static, [u8]>) {
        self.embedded.insert(resolve(&self.root, path), Arc::new(bytes));
    }

    /// The absolute path, which the methods below take.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let first = resolve(&self.root, path);
        let fallback = self.fallback.as_ref().filter(|_| path.is_relative() && !self.has(&first));
        fallback.map(|folder| resolve(folder, path)).filter(|file| file.is_file()).unwrap_or(first)
    }

    pub fn is_embedded(&self, located: &Path) -> bool {
        self.embedded.contains_key(located)
    }

    pub fn has(&self, located: &Path) -> bool {
        self.is_embedded(located) || located.is_file()
    }

    pub fn read(&self, located: &Path) -> Result<Vec<u8>, Cause> {
        if let Some(bytes) = self.embedded.get(located) {
            return Ok(bytes.to_vec());
        }
        match std::fs::metadata(located) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(reworded(self.not_found(located), error))
            }
            Err(error) => Err(error.into()),
            Ok(found) if found.is_dir() => Err("it is a folder, not a file".into()),
            // A device or a pipe may never end.
            Ok(found) if !found.is_file() => Err("it is not an ordinary file".into()),
            Ok(found) if found.len() > MAX_FILE_BYTES => {
                let size = found.len();
                Err(format!("its {size} bytes are past the file size limit of {MAX_FILE_BYTES}"))?
            }
            Ok(_) => Ok(std::fs::read(located)?),
        }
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
