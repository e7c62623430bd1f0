//! Where two pictures differ.

use std::fmt;

use super::Row;
use crate::{Image, units};

/// Pixels agree when they are within this many levels.
pub(super) const LEVELS: u8 = 4;
/// Pictures agree when all but this share of their pixels do. That allows for pixel centres that
/// lie exactly on an edge.
const ALLOWED_SHARE: f64 = 0.002;

/// A row whose picture is not the first row's. It prints as a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Difference<'a> {
    /// The row.
    pub row: &'a Row,
    /// The first row.
    pub reference: &'a Row,
    /// The share of the pixels that differ.
    pub share: f64,
    /// The left, top, right and bottom one of those pixels, from the top left.
    pub area: [u32; 4],
}

pub(super) fn share_apart(first: &Image, second: &Image) -> f64 {
    first.pixels_apart(second, LEVELS) as f64 / (first.bytes().len() / 4) as f64
}

impl<'a> Difference<'a> {
    /// `None` if the two agree.
    pub(super) fn between(reference: &'a Row, row: &'a Row) -> Option<Self> {
        let [first, second] = [reference, row].map(|row| &row.portrait.picture);
        let share = share_apart(first, second);
        (share > ALLOWED_SHARE).then(|| Self { row, reference, share, area: area(first, second) })
    }
}

fn area(first: &Image, second: &Image) -> [u32; 4] {
    let widened = |[left, top, right, bottom]: [u32; 4], [x, y]: [u32; 2]| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    };
    first.places_apart(second, LEVELS).fold([u32::MAX, u32::MAX, 0, 0], widened)
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, top, right, bottom] = self.area.map(units::count);
        write!(
            f,
            "{} differs from {} in {:.1}% of the pixels, at x {left} to {right} and y {top} to \
             {bottom} from the top left.",
            self.row.name(),
            self.reference.name(),
            100.0 * self.share
        )
    }
}
