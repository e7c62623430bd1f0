//! Tilesets and images that a map names, but that are not on the disk.
//!
//! As in Tiled, they do no harm until one of their tiles is used.

use std::io::{self, ErrorKind};
use std::path::Path;

use twinpipe_content::{MapProperty, TileFit, TileType, Tileset};

use crate::{Assets, Error, Result};

/// Whether a reference is to one of the files inside Tiled's own program.
pub(super) fn is_built_in(source: &str) -> bool {
    source.starts_with(":/") || source.starts_with("qrc:")
}

/// The one tileset that is built into Tiled. Its pictures are the editor's icons, and are left out.
pub(super) fn automapping_rules() -> Tileset {
    let mut tileset = Tileset::default();
    tileset.name = "AutoMap Rules".into();
    tileset.fit = TileFit::Contain;
    for (id, rule) in (0..).zip(["Negate", "Ignore", "NonEmpty", "Empty", "Other"]) {
        let properties = [("MatchType".into(), MapProperty::String(rule.into()))].into();
        tileset.types.insert(id, TileType { properties, ..TileType::default() });
    }
    tileset
}

/// If it is, the load still depends on it, and is done again when it appears.
pub(super) fn is_missing(assets: &mut Assets, file: &Path) -> bool {
    !assets.exists(file) && assets.read(file).is_err()
}

/// Notes that a tile, or every tile, needs a file that is not there.
pub(super) fn do_without(tileset: &mut Tileset, id: Option<u32>, file: &Path) {
    log::warn!("{} is missing, so the tiles that need it cannot be used", file.display());
    tileset.missing.insert(id, file.into());
}

/// Refuses a tile that needs a missing file.
#[inline]
pub(super) fn check_present(tileset: &Tileset, id: u32) -> Result {
    tileset.missing_file(id).map_or(Ok(()), |file| Err(not_found(file)))
}

pub(super) fn not_found(file: &Path) -> Error {
    Error::file(file, io::Error::new(ErrorKind::NotFound, "there is no such file"))
}
