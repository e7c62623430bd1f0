//! The loads in progress, and what each has read.

use std::path::Path;

use super::cache::{CacheKey, Cached};
use super::dependencies::Dependencies;

struct Load {
    key: CacheKey,
    is_live: bool,
    dependencies: Dependencies,
}

/// Outermost first.
#[derive(Default)]
pub struct Recorder(Vec<Load>);

impl Recorder {
    pub fn begin(&mut self, key: CacheKey, is_live: bool) {
        self.0.push(Load { key, is_live, dependencies: Dependencies::default() });
    }

    pub fn end(&mut self) -> Dependencies {
        self.0.pop().map(|load| load.dependencies).unwrap_or_default()
    }

    pub fn add_file(&mut self, path: &Path) {
        if let Some(load) = self.0.last_mut() {
            load.dependencies.add_file(path);
        }
    }

    pub fn add_all(&mut self, dependencies: &Dependencies) {
        if let Some(load) = self.0.last_mut() {
            load.dependencies.add_all(dependencies);
        }
    }

    /// A scene or a prefab only holds a live asset, so it need not follow that one's files. A
    /// game's own asset may have worked something out from it.
    pub fn add_asset(&mut self, asset: &Cached) {
        if !asset.is_live() || self.0.last().is_some_and(|load| load.is_live) {
            self.add_all(&asset.dependencies);
        }
    }

    /// If this asset is being loaded already, the names of the files that lead back to it.
    pub fn circle_to(&self, key: &CacheKey) -> Option<String> {
        let first = self.0.iter().position(|load| load.key == *key)?;
        let keys = self.0[first..].iter().map(|load| &load.key).chain([key]);
        let names = keys.map(|key| key.path.file_name().unwrap_or_default().to_string_lossy());
        Some(names.collect::<Vec<_>>().join(" → "))
    }
}
