//! Holds a tileset to its limit of tiles, before any is cut.

use twinpipe_content::{MAX_TILESET_TILES, SheetLayout};

use super::element::past_limit;

/// Refuses a sheet that would be cut into too many tiles.
pub(super) fn check_sheet(sheet: [u32; 2], layout: SheetLayout) -> Result<(), String> {
    let [margin, spacing] = [layout.margin, layout.spacing].map(u64::from);
    let along = |axis: usize| {
        let room = (u64::from(sheet[axis]) + spacing).saturating_sub(margin);
        room.checked_div(u64::from(layout.tile[axis]) + spacing).unwrap_or(0)
    };
    check_tile_count(along(0) * along(1))
}

pub(super) fn check_tile_count(tiles: u64) -> Result<(), String> {
    match tiles {
        0..=MAX_TILESET_TILES => Ok(()),
        _ => Err(past_limit("tiles of a tileset", tiles, MAX_TILESET_TILES)),
    }
}
