//! Which files something was made of.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file as it was at one time.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FileStamp {
    path: PathBuf,
    modified: Option<SystemTime>,
    /// `None` while it is missing.
    length: Option<u64>,
}

impl FileStamp {
    fn now(path: &Path) -> Self {
        let found = std::fs::metadata(path).ok();
        let modified = found.as_ref().and_then(|found| found.modified().ok());
        Self { path: path.into(), modified, length: found.map(|found| found.len()) }
    }
}

/// The files that a load read, or tried to.
#[derive(Clone, Default)]
pub struct Dependencies(BTreeSet<FileStamp>);

impl Dependencies {
    pub fn add_file(&mut self, path: &Path) {
        self.0.insert(FileStamp::now(path));
    }

    pub fn add_all(&mut self, others: &Self) {
        for file in &others.0 {
            if !self.0.contains(file) {
                self.0.insert(file.clone());
            }
        }
    }
}

#[cfg(feature = "hot-reload")]
impl Dependencies {
    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|file| *file != FileStamp::now(&file.path))
    }

    /// The same files, as they are now.
    pub fn restamped(&self) -> Self {
        Self(self.0.iter().map(|file| FileStamp::now(&file.path)).collect())
    }
}
