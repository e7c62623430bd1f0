//! Finds the tile that a map's global id stands for.

use std::path::Path;
use std::sync::Arc;

use twinpipe_content::{MAX_TILESET_TILES, MAX_TILESETS, Tile, TileFlip, Tileset};
use twinpipe_core::Error as SceneError;
use twinpipe_gfx::Filter;

use super::element::{Element, past_limit};
use super::missing::{automapping_rules, check_present, do_without, is_built_in, is_missing};
use super::tilesets::build;
use crate::budget::{Budget, PIXEL, area};
use crate::{Assets, Error, Origin, Result};

/// The bits of a global id that say how the tile is flipped and turned.
pub(super) const FLAG_BITS: u32 = 0xF << 28;

/// The tilesets of a map, each with the global id of its tile 0, in rising order.
pub(super) struct Numbering {
    filter: Filter,
    tilesets: Vec<(u32, Arc<Tileset>)>,
    /// How many are the map's own. The rest are its templates'.
    own: usize,
    /// The global id after the last that stands for a tile.
    end: u64,
}

impl Numbering {
    /// Takes the tilesets out of a map, and loads them.
    pub fn take_from(
        assets: &mut Assets,
        map: &mut Element,
        filter: Filter,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut numbered = Vec::new();
        for element in map.take("tileset") {
            numbered.push((element.whole::<u32>("firstgid")?, element));
        }
        if numbered.len() > MAX_TILESETS {
            return Err(map.error(past_limit("tilesets", numbered.len(), MAX_TILESETS)));
        }
        numbered.sort_by_key(|(first, _)| *first);
        let own = numbered.len();
        let mut numbering = Self { filter, tilesets: Vec::new(), own, end: 1 };
        for (first, element) in numbered {
            let tileset = numbering.load(assets, element, budget)?;
            numbering.push(first, tileset, &map.file, budget)?;
        }
        Ok(numbering)
    }

    fn load(
        &self,
        assets: &mut Assets,
        element: Element,
        budget: &mut Budget,
    ) -> Result<Arc<Tileset>> {
        let origin = Origin::item(&*element.file, self.tilesets.len().to_string());
        let Some(source) = element.filled("source") else {
            return build(assets, element, origin, self.filter, budget);
        };
        let path = assets.beside(&element.file, source);
        let mut stand_in = Tileset::default();
        if is_built_in(source) {
            stand_in = automapping_rules();
        } else if is_missing(assets, &path) {
            do_without(&mut stand_in, None, &path);
        } else {
            return assets.tileset_as_found(&path, self.filter);
        }
        stand_in.tag = Some(origin.into());
        Ok(Arc::new(stand_in))
    }

    /// Its textures may have more pixels than the survey found, since tiles get borders.
    fn push(
        &mut self,
        first: u32,
        tileset: Arc<Tileset>,
        file: &Path,
        budget: &mut Budget,
    ) -> Result {
        let pixels = tileset.textures().iter().map(|texture| area(texture.dimensions())).sum();
        budget.charge(PIXEL, pixels).map_err(|over| Error::file(file, over))?;
        // A missing sheet may have had any number of tiles.
        let missing = tileset.missing.keys().map(|id| id.unwrap_or(MAX_TILESET_TILES as u32));
        let last =
            tileset.ids().chain(tileset.types.keys().copied()).chain(missing).max().unwrap_or(0);
        self.end = u64::from(first) + u64::from(last) + 1;
        self.tilesets.push((first, tileset));
        Ok(())
    }

    /// A global id for a tile of a template's tileset, which the map itself need not name.
    pub fn borrow_tile(
        &mut self,
        assets: &mut Assets,
        element: Element,
        id: u32,
        budget: &mut Budget,
    ) -> Result<u32> {
        let file = element.file.clone();
        let line = element.line;
        let tileset = self.load(assets, element, budget)?;
        let borrowed = &self.tilesets[self.own..];
        let known = borrowed.iter().find(|(_, other)| Arc::ptr_eq(other, &tileset));
        let first = known.map_or(self.end, |(first, _)| (*first).into());
        let is_known = tileset.contains(id) || tileset.missing_file(id).is_some();
        if !is_known || first + u64::from(id) > u64::from(!FLAG_BITS) {
            let why = format!("the tile of its object is not in {tileset:?}");
            return Err(Error::file_at(file, Some(line), None, why));
        }
        if known.is_none() {
            self.push(first as u32, tileset, &file, budget)?;
        }
        Ok(first as u32 + id)
    }

    pub fn own(&self) -> Vec<Arc<Tileset>> {
        self.tilesets[..self.own].iter().map(|(_, tileset)| tileset.clone()).collect()
    }

    /// The tile and tileset that a global id and its flags stand for; `None` for an empty cell.
    pub fn tile(&self, bits: u32, is_hexagonal: bool) -> Result<Option<(Tile, &Arc<Tileset>)>> {
        let gid = bits & !FLAG_BITS;
        if gid == 0 {
            return Ok(None);
        }
        let found = self.find(gid);
        if let Some((tile, tileset)) = found {
            check_present(tileset, tile.id)?;
        }
        let Some((tile, tileset)) = found.filter(|(tile, tileset)| tileset.contains(tile.id))
        else {
            let why = format!("no tileset of the map has the id {gid}");
            return Err(SceneError::Invalid { what: "tile", why }.into());
        };
        Ok(Some((Tile { flip: flip(bits, is_hexagonal), ..tile }, tileset)))
    }

    fn find(&self, gid: u32) -> Option<(Tile, &Arc<Tileset>)> {
        let index = self.tilesets.partition_point(|(first, _)| *first <= gid).checked_sub(1)?;
        let (first, tileset) = &self.tilesets[index];
        Some((Tile::new(gid - first).tileset(index as u16), tileset))
    }
}

fn flip(bits: u32, is_hexagonal: bool) -> TileFlip {
    let has = |bit: u32| bits >> bit & 1 == 1;
    let mut flip = TileFlip::empty();
    flip.set(TileFlip::HORIZONTAL, has(31));
    flip.set(TileFlip::VERTICAL, has(30));
    flip.set(if is_hexagonal { TileFlip::TURN_60 } else { TileFlip::DIAGONAL }, has(29));
    flip.set(TileFlip::TURN_120, is_hexagonal && has(28));
    flip
}
