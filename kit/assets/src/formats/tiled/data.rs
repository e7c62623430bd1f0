//! Finds the rectangles of cells that a tile layer is saved in, and holds them to the limits.

use glam::{IVec2, UVec2};
use twinpipe_content::MAX_TILE_COORDINATE;

use super::element::{Element, past_limit};
use super::encoding::decode;
use crate::budget::{Budget, CELL};
use crate::error::Cause;
use crate::{Error, Result};

/// What a map says of the cells of all its layers.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// That of a layer which states none.
    pub size: UVec2,
    pub is_infinite: bool,
}

/// A rectangle of cells. A layer of a finite map is a single one.
pub(super) struct Chunk<'a> {
    layer: &'a Element,
    /// It names the encoding.
    data: &'a Element,
    /// It has the cells as its text: a `chunk`, or else `data` itself.
    cells: &'a Element,
    corner: IVec2,
    size: UVec2,
}

impl Extent {
    pub fn of(map: &Element) -> Result<Self> {
        let size = UVec2::new(map.whole("width")?, map.whole("height")?);
        Ok(Self { size, is_infinite: map.number_or("infinite", 0.0)? == 1.0 })
    }

    /// Charges for a map's cells, in whole blocks of 16×16, before any is unpacked.
    pub fn charge(self, map: &Element, budget: &mut Budget) -> Result {
        for layer in map.subtree().filter(|element| element.tag == "layer") {
            for chunk in self.chunks(layer)? {
                let cells = chunk.rounded_span(0)? * chunk.rounded_span(1)?;
                budget.charge(CELL, cells).map_err(|over| chunk.error(over))?;
            }
        }
        Ok(())
    }

    pub fn chunks(self, layer: &Element) -> Result<Vec<Chunk<'_>>> {
        let width = layer.whole_or("width", self.size.x)?;
        let height = layer.whole_or("height", self.size.y)?;
        let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
        // Early versions of Tiled could move a layer by whole cells.
        let position = IVec2::new(layer.whole_or("x", 0)?, layer.whole_or("y", 0)?);
        let mut chunks = Vec::new();
        for cells in data.children_tagged("chunk") {
            let corner = IVec2::new(cells.whole("x")?, cells.whole("y")?).saturating_add(position);
            let size = UVec2::new(cells.whole("width")?, cells.whole("height")?);
            chunks.push(Chunk { layer, data, cells, corner, size });
        }
        let may_be_blank = self.is_infinite && data.text.trim().is_empty();
        if chunks.is_empty() && !may_be_blank {
            let size = UVec2::new(width, height);
            chunks.push(Chunk { layer, data, cells: data, corner: position, size });
        }
        Ok(chunks)
    }
}

impl Chunk<'_> {
    /// Each cell with its global id, row by row. The map must have passed [`Extent::charge`].
    pub fn read(&self) -> Result<impl Iterator<Item = (IVec2, u32)>> {
        let encoding = self.data.get("encoding").unwrap_or("csv");
        let compression = self.data.filled("compression");
        let count = self.size.element_product() as usize;
        let gids = decode(&self.cells.text, encoding, compression, count);
        let gids = gids.map_err(|why| self.error(why))?;
        let start = self.corner;
        let end = self.corner + self.size.as_ivec2();
        let row = move |y| (start.x..end.x).map(move |x| IVec2::new(x, y));
        // The ids lead, so that a chunk with no columns costs nothing for its rows.
        let cells = gids.into_iter().zip((start.y..end.y).flat_map(row));
        Ok(cells.map(|(gid, cell)| (cell, gid)))
    }

    /// Its length along an axis, out to whole blocks.
    fn rounded_span(&self, axis: usize) -> Result<u64> {
        let first = i64::from(self.corner[axis]);
        let end = first + i64::from(self.size[axis]);
        let farthest = first.abs().max(end.abs());
        if farthest > i64::from(MAX_TILE_COORDINATE) {
            let why = past_limit("map cells in a line", farthest, MAX_TILE_COORDINATE);
            return Err(self.error(why));
        }
        Ok((((end + 15) & !15) - (first & !15)).max(16) as u64)
    }

    fn error(&self, cause: impl Into<Cause>) -> Error {
        let chunk = Element::new("chunk", &self.cells.file, self.cells.line);
        chunk.error_as(self.layer.name(), cause)
    }
}
