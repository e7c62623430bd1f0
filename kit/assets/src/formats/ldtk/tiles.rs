//! Turns a layer's tiles, and an IntGrid's values, into tile layers.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2};
use twinpipe_content::{Tile, TileFlip, TileLayer};
use twinpipe_core::{FrameLayout, Node, Prefab, Sprite, SpriteFrame};
use twinpipe_gfx::Rect;

use super::Builder;
use super::levels::Placing;
use super::schema::{Layer, PlacedTile};
use super::tilesets::Sheet;
use crate::budget::CELL;
use crate::formats::tile_map::NODE;
use crate::{MapLayerKind, Result};

/// A cell may hold a stack of tiles. This is all of them at one height of their stacks.
#[derive(Default)]
struct Storey {
    on_grid: Vec<(IVec2, Tile)>,
    /// Drawn after those, as sprites: the tiles that are shifted, faded or of another size.
    loose: Vec<Node>,
}

impl Builder<'_> {
    pub(super) fn values(&mut self, placing: &Placing) -> Result<TileLayer> {
        let Layer { columns, rows, cell, int_grid_csv: values, .. } = placing.layer;
        if values.len() as u64 != u64::from(*columns) * u64::from(*rows) {
            return Err(format!("it has {} values for {columns}×{rows} cells", values.len()).into());
        }
        let palette = self.palette(placing.definition, *cell)?;
        let mut layer = TileLayer::new(placing.grid(), palette.clone())?;
        self.charge_cells(placing.layer, values.len())?;
        // A value stays in its cells when its definition is removed.
        for (index, value) in (0..).zip(values).filter(|(_, it)| **it > 0 && palette.contains(**it))
        {
            layer.set_tile(UVec2::new(index % columns, index / columns).as_ivec2(), *value)?;
        }
        Ok(layer)
    }

    /// Cells are kept in blocks of 16×16, and a tile takes at most one.
    fn charge_cells(&mut self, layer: &Layer, tiles: usize) -> Result {
        let blocks = u64::from(layer.columns.div_ceil(16)) * u64::from(layer.rows.div_ceil(16));
        Ok(self.budget.charge(CELL, 256 * blocks.min(tiles as u64))?)
    }

    /// The layer's node draws the lowest storey, and its children the rest.
    pub(super) fn add_tiles(
        &mut self,
        prefab: &mut Prefab,
        placing: &Placing,
        name: &str,
    ) -> Result {
        let sheet = placing.layer.tileset.map(|uid| self.sheet(uid)).transpose()?.flatten();
        let tilesets = sheet.iter().map(|sheet| sheet.tileset.clone());
        let blank = TileLayer::with_tilesets(placing.grid(), tilesets)?;
        let storeys = match &sheet {
            Some(sheet) => self.stack(placing, sheet)?,
            None => vec![Storey::default()],
        };
        let mut parent = None;
        for Storey { on_grid, loose } in storeys {
            self.charge_cells(placing.layer, on_grid.len())?;
            let mut layer = blank.clone();
            on_grid.into_iter().try_for_each(|(cell, tile)| layer.set_tile(cell, tile))?;
            let node = Node::with(layer);
            let own = match parent {
                Some(parent) => prefab.add(parent, node).map(|_| parent)?,
                None => prefab.add(Prefab::ROOT, placing.place(node, name, MapLayerKind::Tiles))?,
            };
            loose.into_iter().try_for_each(|node| prefab.add(own, node).map(drop))?;
            parent = Some(own);
        }
        Ok(())
    }

    /// Puts each tile as low as it can go, while it stays over the earlier ones that it overlaps.
    fn stack(&mut self, placing: &Placing, sheet: &Sheet) -> Result<Vec<Storey>> {
        let layer = placing.layer;
        let side = layer.cell.min(i32::MAX as u32) as i32;
        let size = UVec2::new(layer.columns, layer.rows).as_ivec2();
        let mut storeys = vec![Storey::default()];
        let mut heights = HashMap::<IVec2, usize>::new();
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let corner = IVec2::from(tile.px);
            let first = corner.div_euclid(IVec2::splat(side));
            let overhang = corner.rem_euclid(IVec2::splat(side)).signum();
            let fits = overhang == IVec2::ZERO
                && sheet.layout.tile.x == layer.cell
                && tile.opacity.is_none_or(|opacity| opacity >= 1.0)
                && first.cmpge(IVec2::ZERO).all()
                && first.cmplt(size).all();
            if let Some(id) = sheet.id_at(tile.src.into()).filter(|_| fits) {
                let height = heights.entry(first).or_default();
                if *height == storeys.len() {
                    self.budget.charge(NODE, 1)?;
                    storeys.push(Storey::default());
                }
                storeys[*height].on_grid.push((first, Tile::new(id).flip(flip(tile))));
                *height += 1;
                continue;
            }
            let covered = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
                .map(|step| first.saturating_add(step * overhang));
            let highest = covered.iter().filter_map(|cell| heights.get(cell)).max();
            let height = highest.copied().unwrap_or(1);
            heights.extend(covered.map(|cell| (cell, height)));
            self.budget.charge(NODE, 1)?;
            storeys[height - 1].loose.push(loose_tile(placing, sheet, tile));
        }
        Ok(storeys)
    }
}

fn flip(tile: &PlacedTile) -> TileFlip {
    let mut flip = TileFlip::empty();
    flip.set(TileFlip::HORIZONTAL, tile.flips & 1 != 0);
    flip.set(TileFlip::VERTICAL, tile.flips & 2 != 0);
    flip
}

fn loose_tile(placing: &Placing, sheet: &Sheet, tile: &PlacedTile) -> Node {
    let size = sheet.layout.tile.as_vec2();
    let whole = sheet.id_at(tile.src.into()).and_then(|id| sheet.tileset.frame(id));
    let frame = whole.unwrap_or_else(|| {
        // What the image has of a tile at its edge.
        let min = UVec2::from(tile.src).as_vec2().min(sheet.texture.size());
        let rect = Rect { min, max: (min + size).min(sheet.texture.size()) };
        SpriteFrame::with(&sheet.texture, FrameLayout { size, ..FrameLayout::new(rect) }, None)
    });
    let [x, y] = [TileFlip::HORIZONTAL, TileFlip::VERTICAL].map(|way| flip(tile).contains(way));
    let pivot = Vec2::new(placing.definition.tile_pivot_x, placing.definition.tile_pivot_y);
    let corner = IVec2::from(tile.px).as_vec2() - (size - placing.layer.cell as f32) * pivot;
    Node::with(Sprite::from_frame(&frame).flip(x, y))
        .anchor(Vec2::Y)
        .position([corner.x, placing.grid().pixel_size().y - corner.y])
        .opacity(tile.opacity.unwrap_or(1.0).clamp(0.0, 1.0))
}
