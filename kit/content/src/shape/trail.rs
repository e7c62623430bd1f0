//! Resolves a pen's trail into one region, however often it crosses itself.

use twinpipe_core::Error;

use super::FillRule;
use super::flatten::Contour;
use super::mesh::{Mesh, STROKE};
use super::region::{Ring, resolve};
use super::stroke::Pen;

/// A trail with a greater tangle is not resolved in one sweep.
const MOST_SWEPT_TANGLE: u64 = 200_000_000;
/// Merging gives up on a part whose border has more points than this for each that was traced.
const MOST_GROWTH: usize = 16;

/// The triangles of a fill, given by its border, and of the stroke along some contours.
pub(super) fn stroked_mesh(fill: &[Ring], pen: Pen, contours: &[Contour]) -> Result<Mesh, Error> {
    let pieces = || contours.iter().flat_map(|contour| pen.pieces(contour));
    let border = pen.trace(contours).and_then(unite).ok().or_else(|| merge(pieces()));
    if let Some(Ok(mesh)) = border.as_ref().map(|border| Mesh::new(fill, border)) {
        return Ok(mesh);
    }
    // Past the limits, a picture that is right while it is opaque is better than none.
    let mut mesh = Mesh::stacked(fill)?;
    match border {
        Some(border) => mesh.stack(&border, STROKE)?,
        None => pieces().try_for_each(|piece| mesh.stack(&unite(piece?)?, STROKE))?,
    }
    Ok(mesh)
}

fn unite(rings: Vec<Ring>) -> Result<Vec<Ring>, Error> {
    resolve(rings, FillRule::NonZero, MOST_SWEPT_TANGLE)
}

/// Some neighbouring pieces of a trail, as one region.
#[derive(Default)]
struct Part {
    border: Vec<Ring>,
    pieces: usize,
    /// How many points those had.
    traced: usize,
}

impl Part {
    fn join(mut self, other: Self) -> Option<Self> {
        self.border.extend(other.border);
        let border = unite(self.border).ok()?;
        let traced = self.traced + other.traced;
        let pieces = self.pieces + other.pieces;
        (count_points(&border) <= MOST_GROWTH * traced).then_some(Self { border, pieces, traced })
    }
}

/// Unites pieces in pairs, then the pairs, and so on. A dense trail hides most of its crossings, and
/// this way those are never found.
fn merge(pieces: impl Iterator<Item = Result<Vec<Ring>, Error>>) -> Option<Vec<Ring>> {
    let mut parts: Vec<Part> = Vec::new();
    for piece in pieces {
        let border = piece.ok()?;
        let mut part = Part { traced: count_points(&border), border, pieces: 1 };
        while let Some(earlier) = parts.pop_if(|earlier| earlier.pieces == part.pieces) {
            part = earlier.join(part)?;
        }
        parts.push(part);
    }
    Some(parts.into_iter().try_rfold(Part::default(), Part::join)?.border)
}

fn count_points(rings: &[Ring]) -> usize {
    rings.iter().map(Vec::len).sum()
}
