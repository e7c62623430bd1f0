//! Cuts the ground that some glyphs cover into cells, of which no two ink the same texel.
//!
//! A line is cut where each glyph begins. A cell then holds about two glyphs, so the same cells
//! turn up in many labels. Lines that run into each other are cut into square tiles. Either way
//! neighbours share whole edges, which leaves no crack however they are turned.

use glam::IVec2;

use super::Area;
use super::compose::Piece;

/// The longest side of a cell in a line, which must fit a page.
const MAX_COLUMN: i32 = 768;

/// One cell.
pub(super) struct Cut<'a> {
    /// What its picture covers.
    pub area: Area,
    /// How many columns at the right of that belong to later cells, and are not shown.
    pub hidden: i32,
    /// The indices of the pieces that reach it, in ascending order.
    pub members: &'a [usize],
}

pub(super) fn each_cell<E>(
    pieces: &[Piece],
    mut visit: impl FnMut(Cut) -> Result<(), E>,
) -> Result<(), E> {
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    if let Some(rows) = rows_of_line(pieces, &order) {
        return each_column(pieces, &mut order, rows, &mut visit);
    }
    order.sort_by_key(|index| pieces[*index].area.min.y);
    let mut top = i32::MIN;
    let is_in_band = |below: &usize, above: &usize| {
        top = top.max(pieces[*below].area.max.y);
        pieces[*above].area.min.y < top
    };
    order.chunk_by_mut(is_in_band).try_for_each(|band| match rows_of_line(pieces, band) {
        Some(rows) => each_column(pieces, band, rows, &mut visit),
        None => each_tile(pieces, band, &mut visit),
    })
}

fn largest(pieces: &[Piece], band: &[usize]) -> IVec2 {
    band.iter().map(|index| pieces[*index].area.size()).fold(IVec2::ZERO, IVec2::max)
}

/// The bottom and top of a band that is low enough to be cut as one line.
fn rows_of_line(pieces: &[Piece], band: &[usize]) -> Option<[i32; 2]> {
    /// Lines whose glyphs are nearly as tall get the same cells.
    const STEP: i32 = 4;
    let all = band.iter().map(|index| pieces[*index].area).reduce(Area::union)?;
    let largest = largest(pieces, band);
    let is_line = all.size().y <= (2 * largest.y).min(MAX_COLUMN) && largest.x <= MAX_COLUMN;
    let baseline = pieces[band[0]].origin.y;
    let bottom = all.min.y - (all.min.y - baseline).rem_euclid(STEP);
    let top = all.max.y + (baseline - all.max.y).rem_euclid(STEP);
    is_line.then_some([bottom, top])
}

fn each_column<E>(
    pieces: &[Piece],
    band: &mut [usize],
    [bottom, top]: [i32; 2],
    visit: &mut impl FnMut(Cut) -> Result<(), E>,
) -> Result<(), E> {
    let area = |index: &usize| pieces[*index].area;
    band.sort_by_key(|index| area(index).min.x);
    let mut members = Vec::new();
    let mut reached = i32::MIN;
    for (rank, index) in band.iter().enumerate() {
        members.push(*index);
        reached = reached.max(area(index).max.x);
        let left = area(index).min.x;
        let right = band.get(rank + 1).map_or(reached, |next| reached.min(area(next).min.x));
        if left < right {
            members.retain(|member| area(member).max.x > left);
            members.sort_unstable();
            // The picture of a pair is whole, so that it does not depend on the glyph after it.
            let end = if members.len() <= 2 { reached } else { right };
            let area = Area { min: IVec2::new(left, bottom), max: IVec2::new(end, top) };
            visit(Cut { area, hidden: end - right, members: &members })?;
        }
    }
    Ok(())
}

fn each_tile<E>(
    pieces: &[Piece],
    band: &[usize],
    visit: &mut impl FnMut(Cut) -> Result<(), E>,
) -> Result<(), E> {
    // With their borders, tiles fill a page.
    let side = (largest(pieces, band).y as u32).next_power_of_two().clamp(64, 256) as i32 - 2;
    let side = IVec2::splat(side);
    let mut reached = Vec::new();
    for &index in band {
        let Area { min, max } = pieces[index].area;
        let tiles = Area { min: min.div_euclid(side), max: (max - 1).div_euclid(side) + 1 };
        reached.extend(tiles.texels().map(|tile| (tile.to_array(), index)));
    }
    reached.sort_unstable();
    reached.chunk_by(|a, b| a.0 == b.0).try_for_each(|tile| {
        let min = IVec2::from_array(tile[0].0) * side;
        let members: Vec<usize> = tile.iter().map(|(_, index)| *index).collect();
        visit(Cut { area: Area { min, max: min + side }, hidden: 0, members: &members })
    })
}
