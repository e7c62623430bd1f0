//! Picks the loader for a map's file.

use std::path::Path;

use twinpipe_gfx::{Filter, Sampling};

use super::tiled;
use crate::sniff::{has_extension, head};
use crate::{Assets, Result, TileMap};

impl Assets {
    /// A Tiled map or world, or an LDtk project or level, filtered linearly.
    pub fn tile_map(&mut self, path: impl AsRef<Path>) -> Result<TileMap> {
        self.tile_map_with(path, Filter::Linear)
    }

    /// As [`tile_map`](Self::tile_map), with a way of filtering its pictures.
    pub fn tile_map_with(&mut self, path: impl AsRef<Path>, filter: Filter) -> Result<TileMap> {
        let sampling = Sampling { filter, ..Sampling::default() };
        self.cached(path, sampling, |assets, path| {
            let load = match () {
                () if has_extension(path, "world") => tiled::load_world,
                () if has_extension(path, "ldtkl") => ldtk::load_level,
                () if is_ldtk(assets, path)? => ldtk::load_project,
                () => tiled::load_map,
            };
            load(assets, path, filter)
        })
    }
}

/// LDtk can also save a project as `.json`.
fn is_ldtk(assets: &mut Assets, path: &Path) -> Result<bool> {
    Ok(has_extension(path, "ldtk")
        || !has_extension(path, "tmx") && head(&assets.read(path)?).contains("\"jsonVersion\""))
}

#[cfg(feature = "ldtk")]
use super::ldtk;

#[cfg(not(feature = "ldtk"))]
mod ldtk {
    use super::{Assets, Filter, Path, Result, TileMap};

    pub use load_project as load_level;

    pub fn load_project(_: &mut Assets, path: &Path, _: Filter) -> Result<TileMap> {
        Err(crate::Error::file(path, "it needs twinpipe's `ldtk` feature"))
    }
}
