//! What is refused as too large.

/// The most bytes that a file may have.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// What one scene, map, atlas, model, bitmap font or emitter may cost, with the files that are its
/// parts. `docs/limits.md` gives the prices.
pub const MAX_LOAD_BYTES: u64 = 2 << 30;
/// How deep a scene's nodes, or a map's groups and properties, may nest in one file.
pub const MAX_NESTING: usize = 512;
/// How deep values may nest in a property list, or in a tileset's properties in a scene file.
pub const MAX_VALUE_NESTING: usize = 64;
/// How many files deep prefabs may nest.
pub const MAX_PREFAB_DEPTH: usize = 32;
/// The most bytes that a saved game may have. Browsers give a site little more.
#[cfg(feature = "saves")]
pub const MAX_SAVE_BYTES: usize = 4 << 20;

pub(crate) fn check_file_size(bytes: u64) -> Result<(), String> {
    match bytes <= MAX_FILE_BYTES {
        true => Ok(()),
        false => Err(format!("its {bytes} bytes are past the file size limit of {MAX_FILE_BYTES}")),
    }
}
