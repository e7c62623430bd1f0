use twinpipe_core::Error;

/// The most points that a shape may have, once its curves are cut into lines.
pub const MAX_SHAPE_POINTS: usize = 1_000_000;
/// The most triangles that a shape may take.
pub const MAX_SHAPE_TRIANGLES: usize = 4_000_000;
/// The largest coordinate, size or width in a shape.
pub const MAX_SHAPE_COORDINATE: f32 = 1e9;
/// The most that a fill's corners, times the edges that lie level with each, may come to. A
/// crossing counts as eight corners. Filling takes time in proportion to this.
pub const MAX_SHAPE_TANGLE: u64 = 500_000_000;

pub(super) fn within_limit(what: &'static str, found: usize, limit: usize) -> Result<(), Error> {
    let (found, limit) = (found as u64, limit as u64);
    if found > limit { Err(Error::Limit { what, found, limit }) } else { Ok(()) }
}

pub(super) fn within_tangle(found: u64, limit: u64) -> Result<(), Error> {
    let what = "tangle of a shape's edges";
    if found > limit { Err(Error::Limit { what, found, limit }) } else { Ok(()) }
}
