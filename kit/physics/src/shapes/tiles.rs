//! A tile layer's shapes, in square blocks of cells that are built apart.

use glam::{Affine2, IVec2};
use twinpipe_content::TileLayer;
use twinpipe_gfx::Rect;

use super::outline::{Around, TOLERANCE};
use super::piece::parts_of;
use super::source::solidity_of;
use super::{Part, Piece, Pieces};
use crate::error::Check;
use crate::tag::Solidity;

/// The cells along each side of a block.
const SIDE: i32 = 16;

/// How many cells apart two tiles can be that share an edge or a corner, on any grid.
const REACH: i32 = 2;

/// The widest gap between tiles that counts as closed. It is well over the distance at which rapier
/// begins a contact.
const WIDEST_CREVICE: f32 = 2.0;

/// A block's column and row.
pub(crate) type BlockKey = [i32; 2];

pub(crate) fn block_of(cell: IVec2) -> BlockKey {
    cell.div_euclid(IVec2::splat(SIDE)).to_array()
}

/// The blocks whose outlines depend on a cell, some of them more than once.
pub(crate) fn blocks_near(cell: IVec2) -> [BlockKey; 4] {
    [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|way| block_of(cell + REACH * IVec2::from(way)))
}

/// The shapes of one block. `has_mass` says that they are a dynamic body's, which needs them filled.
///
/// A faulty shape is left out, and the first is reported.
pub(crate) fn shapes_of_block(
    layer: &TileLayer,
    key: BlockKey,
    to: &Affine2,
    solidity: Solidity,
    has_mass: bool,
) -> (Vec<Part>, Check) {
    let mut result = Ok(());
    let first = IVec2::from(key) * SIDE;
    let mut own = Pieces::default();
    let mut around = Pieces::default();
    let span = -REACH..SIDE + REACH;
    for (x, y) in span.clone().flat_map(|y| span.clone().map(move |x| (x, y))) {
        let cell = first + IVec2::new(x, y);
        if block_of(cell) == key {
            let added = add_cell(&mut own, layer, cell, to, solidity);
            result = result.and(added.map_err(|why| format!("in the tile at {cell}, {why}")));
        } else {
            // A fault there is its own block's to report.
            add_cell(&mut around, layer, cell, to, solidity).ok();
        }
    }

    let cell = to.transform_vector2(layer.grid().cell).abs().min_element();
    let crevice = (cell / 8.0).min(WIDEST_CREVICE);
    let mut parts = Vec::new();
    for solidity in Solidity::ALL {
        let around = Around { pieces: &merged(around.of(solidity)), crevice };
        parts.extend(parts_of(&merged(own.of(solidity)), solidity, (!has_mass).then_some(around)));
    }
    (parts, result)
}

fn add_cell(
    pieces: &mut Pieces,
    layer: &TileLayer,
    cell: IVec2,
    to: &Affine2,
    solidity: Solidity,
) -> Check {
    let Some(kind) = layer.tile_type(cell).filter(|kind| !kind.shapes.is_empty()) else {
        return Ok(());
    };
    let mut result = Ok(());
    layer.each_shape_in(cell, &mut |shape, placing| {
        let own = solidity_of(|name| shape.property(name).or(kind.properties.get(name)));
        if result.is_ok() {
            result = pieces.add_with_corners(&shape.shape, &(*to * placing), solidity.and(own));
        }
    });
    result
}

/// Joins rectangles into rows, and rows of one width into stacks.
fn merged(pieces: &[Piece]) -> Vec<Piece> {
    let mut rects = Vec::new();
    let mut merged = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Rect(rect) => rects.push(*rect),
            other => merged.push(other.clone()),
        }
    }
    merge_along(&mut rects, 0);
    merge_along(&mut rects, 1);
    merged.extend(rects.into_iter().map(Piece::Rect));
    merged
}

fn merge_along(rects: &mut Vec<Rect>, axis: usize) {
    let rounded = |value: f32| (value / TOLERANCE).round() as i64;
    let lane = |rect: &Rect| [rect.min, rect.max].map(|corner| rounded(corner[1 - axis]));
    rects.sort_by_cached_key(|rect| (lane(rect), rounded(rect.min[axis])));
    rects.dedup_by(|next, kept| {
        let joins = lane(next) == lane(kept) && next.min[axis] <= kept.max[axis] + TOLERANCE;
        if joins {
            *kept = kept.union(*next);
        }
        joins
    });
}
