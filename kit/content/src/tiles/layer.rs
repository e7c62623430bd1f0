//! A grid of tiles, as a game reads and edits it.

use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;
use twinpipe_core::{Assembler, Error};
use twinpipe_gfx::Rect;

use super::chunks::{Chunks, band_of};
use super::far_field::FarField;
use super::state::{Animation, PartCache, RowList, Window};
use super::{
    MAX_TILE_COORDINATE, MapProperty, Tile, TileGrid, TileStyle, TileType, Tileset, check_limit,
};

/// The most tilesets that a layer may have.
pub const MAX_TILESETS: usize = 4096;

/// Tiles on a grid. Only those near the view cost anything to draw, and clones share all the tiles
/// that neither has changed.
///
/// It ignores its node's size and anchor: [`TileGrid`] says where its cells lie.
#[derive(Clone)]
pub struct TileLayer {
    /// How it is drawn.
    pub style: TileStyle,
    pub(super) grid: TileGrid,
    pub(super) tilesets: Arc<Vec<Arc<Tileset>>>,
    pub(super) chunks: Chunks,
    /// Every tile that has been set, and so has been checked and counted in `cover`.
    pub(super) admitted: Arc<FxHashSet<Tile>>,
    /// Round all that any tile covers, measured from the bottom left of its cell.
    pub(super) cover: Rect,
    pub(super) animation: Animation,
    pub(super) window: Window,
    pub(super) far: FarField,
    pub(super) rows: OnceLock<RowList>,
    pub(super) parts: PartCache,
}

impl TileLayer {
    /// An empty layer with one tileset.
    pub fn new(grid: TileGrid, tileset: impl Into<Arc<Tileset>>) -> Result<Self, Error> {
        Self::with_tilesets(grid, [tileset.into()])
    }

    /// An empty layer with any number of tilesets.
    pub fn with_tilesets(
        grid: TileGrid,
        tilesets: impl IntoIterator<Item = Arc<Tileset>>,
    ) -> Result<Self, Error> {
        grid.check()?;
        let mut layer = Self {
            style: TileStyle::default(),
            grid,
            tilesets: Arc::default(),
            chunks: Chunks::default(),
            admitted: Arc::default(),
            cover: Rect::NOTHING,
            animation: Animation::default(),
            window: Window::default(),
            far: FarField::default(),
            rows: OnceLock::new(),
            parts: PartCache::default(),
        };
        tilesets.into_iter().try_for_each(|tileset| layer.add_tileset(tileset).map(drop))?;
        Ok(layer)
    }

    /// Adds a tileset, and returns its index for [`Tile::tileset`].
    pub fn add_tileset(&mut self, tileset: impl Into<Arc<Tileset>>) -> Result<u16, Error> {
        let index = self.tilesets.len();
        check_limit("tilesets of a layer", index as u64 + 1, MAX_TILESETS as u64)?;
        Arc::make_mut(&mut self.tilesets).push(tileset.into());
        Ok(index as u16)
    }

    /// Its tilesets by index.
    pub fn tilesets(&self) -> &[Arc<Tileset>] {
        &self.tilesets
    }

    /// Takes the collision shapes from the tiles of a class, such as ladders, in this layer alone.
    pub fn remove_shapes(&mut self, class: &str) {
        for tileset in Arc::make_mut(&mut self.tilesets) {
            if tileset.types.values().any(|kind| kind.class == class && !kind.shapes.is_empty()) {
                let types = Arc::make_mut(tileset).types.values_mut();
                types.filter(|kind| kind.class == class).for_each(|kind| kind.shapes.clear());
            }
        }
    }

    /// Its grid.
    pub fn grid(&self) -> TileGrid {
        self.grid
    }

    /// The tile in a cell.
    pub fn tile(&self, cell: impl Into<IVec2>) -> Option<Tile> {
        self.chunks.get(self.grid.slot(cell.into()))
    }

    /// What the tileset says of the tile in a cell.
    pub fn tile_type(&self, cell: impl Into<IVec2>) -> Option<&TileType> {
        self.type_of(self.tile(cell)?)
    }

    /// One of the values of the tile in a cell.
    pub fn property(&self, cell: impl Into<IVec2>, name: &str) -> Option<&MapProperty> {
        self.tile_type(cell)?.properties.get(name)
    }

    pub(super) fn type_of(&self, tile: Tile) -> Option<&TileType> {
        self.tilesets[usize::from(tile.tileset)].types.get(&tile.id)
    }

    /// Puts a tile in a cell, which may lie outside the grid's size.
    pub fn set_tile(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) -> Result<(), Error> {
        let cell = cell.into();
        let tile = tile.into();
        let distance = cell.x.unsigned_abs().max(cell.y.unsigned_abs());
        check_limit("a cell's coordinate", distance.into(), MAX_TILE_COORDINATE.into())?;
        if !self.admitted.contains(&tile) {
            self.admit(tile)?;
        }
        self.write(cell, Some(tile));
        Ok(())
    }

    /// Empties a cell, and returns what it held.
    pub fn remove_tile(&mut self, cell: impl Into<IVec2>) -> Option<Tile> {
        let cell = cell.into();
        self.tile(cell).inspect(|_| self.write(cell, None))
    }

    /// Sets each cell of the grid's size to what `tile_at` gives for its column and row.
    pub fn fill<T: Into<Tile>>(
        &mut self,
        mut tile_at: impl FnMut(i32, i32) -> Option<T>,
    ) -> Result<(), Error> {
        let size = self.grid.size.as_ivec2();
        for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
            match tile_at(x, y) {
                Some(tile) => self.set_tile([x, y], tile)?,
                None => drop(self.remove_tile([x, y])),
            }
        }
        Ok(())
    }

    fn admit(&mut self, tile: Tile) -> Result<(), Error> {
        let refuse = |why| Err(Error::Invalid { what: "tile", why });
        let Some(tileset) = self.tilesets.get(usize::from(tile.tileset)) else {
            return refuse(format!("the layer has no tileset {}", tile.tileset));
        };
        if let Some(file) = tileset.missing_file(tile.id) {
            return refuse(format!("tile {} needs {}, which is missing", tile.id, file.display()));
        }
        if !tileset.contains(tile.id) {
            return refuse(format!("{tileset:?} has no tile {}", tile.id));
        }
        let frames = tileset.types.get(&tile.id).map_or(&[][..], |known| &known.frames);
        let shown = frames.iter().map(|(id, _)| *id).chain([tile.id]);
        let covered = shown.filter_map(|frame| self.cover_of(tile, frame));
        self.cover = covered.fold(self.cover, Rect::union);
        self.animation.is_needed |= !frames.is_empty();
        Arc::make_mut(&mut self.admitted).insert(tile);
        Ok(())
    }

    fn write(&mut self, cell: IVec2, tile: Option<Tile>) {
        let slot = self.grid.slot(cell);
        self.chunks.set(slot, tile);
        self.renumber_quads();
        self.far.forget_picture();
        let repeats = self.window.style.repeats();
        self.parts.keep(|band| !repeats && band.bands().start != band_of(slot.y));
    }

    /// Forgets all that counts the window's quads.
    pub(super) fn renumber_quads(&mut self) {
        self.animation.is_current = false;
        self.rows.take();
    }

    /// Every tile with its cell, in an order that depends only on the cells.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.tiles_apart_from(None)
    }

    fn tiles_apart_from(&self, other: Option<&Self>) -> impl Iterator<Item = (IVec2, Tile)> {
        let alike = other.filter(|other| other.grid.orientation == self.grid.orientation);
        let tiles = self.chunks.tiles_apart_from(alike.map(|other| &other.chunks));
        tiles.map(|(slot, tile)| (self.grid.cell_of(slot), tile))
    }

    /// How many cells hold a tile.
    pub fn tile_count(&self) -> usize {
        self.chunks.count()
    }

    /// The cells in which it differs from `base`, row by row, with what it holds there. Chunks that
    /// it still shares with `base` are not looked into.
    pub fn changes_from(&self, base: &Self) -> Vec<(IVec2, Option<Tile>)> {
        let set = self.tiles_apart_from(Some(base)).map(|(cell, tile)| (cell, Some(tile)));
        let mut changes: Vec<_> = set.filter(|(cell, tile)| base.tile(*cell) != *tile).collect();
        let emptied = base.tiles_apart_from(Some(self)).map(|(cell, _)| (cell, None));
        changes.extend(emptied.filter(|(cell, _)| self.tile(*cell).is_none()));
        changes.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        changes
    }

    /// Whether one is a clone of the other, and no tile of either has been set since. Unlike `==`,
    /// it looks at no tile.
    pub fn shares_tiles_with(&self, other: &Self) -> bool {
        self.chunks.is_shared_with(&other.chunks)
    }

    /// The cell that is drawn at a point of its node. Where it repeats, that is one of the grid's.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        self.original(self.grid.cell_at(point.into() - self.shift()))
    }

    /// The point of its node at which the middle of a cell is drawn.
    pub fn cell_center(&self, cell: impl Into<IVec2>) -> Vec2 {
        self.grid.cell_center(cell) + self.displacement()
    }

    /// How far its offset, and its parallax as last drawn, move it.
    pub(super) fn displacement(&self) -> Vec2 {
        self.style.offset + self.window.lag
    }

    /// Round all the tiles that it has held, before any displacement.
    pub(super) fn tile_extent(&self) -> Rect {
        let Rect { min, max } = self.grid.lattice().corners_of(self.chunks.used());
        Rect { min: min + self.cover.min, max: max + self.cover.max }
    }
}

impl PartialEq for TileLayer {
    /// By style, grid, tilesets and tiles, whatever the time and the view.
    fn eq(&self, other: &Self) -> bool {
        let mut tilesets = self.tilesets.iter().zip(other.tilesets());
        (self.style, self.grid, self.tilesets.len())
            == (other.style, other.grid, other.tilesets.len())
            && tilesets.all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
            && self.chunks == other.chunks
    }
}

impl std::fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [columns, rows] = self.grid.size.to_array();
        write!(f, "TileLayer({columns}×{rows}, {} tiles)", self.tile_count())
    }
}
