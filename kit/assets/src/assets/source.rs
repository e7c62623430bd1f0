//! Which files something was made of.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Assets;

/// A file as it was at one time.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Source {
    pub path: PathBuf,
    /// Its modification time and length; `None` while it is missing.
    stamp: Option<(Option<SystemTime>, u64)>,
}

impl Source {
    pub fn now(path: &Path) -> Self {
        let stamp = std::fs::metadata(path).ok().map(|found| (found.modified().ok(), found.len()));
        Self { path: path.into(), stamp }
    }

    #[cfg(feature = "hot-reload")]
    pub fn has_changed(&self) -> bool {
        *self != Self::now(&self.path)
    }
}

impl Assets {
    /// Runs `load`, and returns with its result the files that it read or tried to.
    pub(crate) fn recording<T>(&mut self, load: impl FnOnce(&mut Self) -> T) -> (T, Vec<Source>) {
        let outer = self.recorded.replace(Vec::new());
        let loaded = load(self);
        let mut sources = std::mem::replace(&mut self.recorded, outer).unwrap_or_default();
        sources.sort_unstable();
        sources.dedup();
        (loaded, sources)
    }

    /// Adds to the files of the load in progress, if there is one.
    pub(super) fn record<S: IntoIterator<Item = Source>>(&mut self, sources: impl FnOnce() -> S) {
        if let Some(recorded) = &mut self.recorded {
            recorded.extend(sources());
        }
    }
}
