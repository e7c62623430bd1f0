//! Holds tilesets and image layers to their limits, going by the headers of their images.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use twinpipe_content::{MAX_TILESET_PIXELS, MAX_TILESET_TILES, SheetLayout};

use super::element::{Element, past_limit};
use super::images::ImageFile;
use crate::formats::image_size::area;
use crate::{Assets, Error, Result};

/// The most pixels that the tilesets and image layers of a map may have between them.
pub const MAX_MAP_PIXELS: u64 = 1 << 29;

/// Adds to a map's or a tileset's count of pixels.
pub(super) fn count_pixels(total: &mut u64, pixels: u64, file: &Path) -> Result {
    *total += pixels;
    match *total {
        0..=MAX_MAP_PIXELS => Ok(()),
        _ => Err(Error::file(file, past_limit("map pixels", total, MAX_MAP_PIXELS))),
    }
}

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

/// It passes over faulty numbers, which loading reports.
pub(super) struct Survey<'a> {
    assets: &'a mut Assets,
    sizes: HashMap<PathBuf, [u32; 2]>,
}

impl<'a> Survey<'a> {
    pub fn new(assets: &'a mut Assets) -> Self {
        Self { assets, sizes: HashMap::new() }
    }

    pub fn map(&mut self, map: &Element) -> Result {
        let (file, mut total, mut external) = (map.file.clone(), 0, HashMap::new());
        for tileset in map.children_tagged("tileset") {
            let pixels = match tileset.filled("source").map(|name| self.assets.beside(&file, name))
            {
                None => self.tileset(tileset)?,
                Some(path) if external.contains_key(&path) => external[&path],
                Some(path) => {
                    let tileset = Element::read(self.assets, &path, "tileset")?;
                    *external.entry(path).or_insert(self.tileset(&tileset)?)
                }
            };
            count_pixels(&mut total, pixels, &file)?;
        }
        for layer in map.subtree().filter(|element| element.tag == "imagelayer") {
            let pixels = self.image(layer)?.map_or(0, |(_, size)| area(size));
            count_pixels(&mut total, pixels, &file)?;
        }
        Ok(())
    }

    /// The pixels of its images or, if they are more, of the tiles that it cuts from them.
    pub fn tileset(&mut self, tileset: &Element) -> Result<u64> {
        let number = |element: &Element, name| element.whole_or::<u32>(name, 0).unwrap_or(0);
        if let Some((_, sheet)) = self.image(tileset)? {
            let [width, height, margin, spacing] =
                ["tilewidth", "tileheight", "margin", "spacing"].map(|name| number(tileset, name));
            let layout = SheetLayout { margin, spacing, ..[width, height].into() };
            check_sheet(sheet, layout).map_err(|why| tileset.fault(why))?;
            return Ok(area(sheet));
        }
        let tiles = tileset.children_tagged("tile").count() as u64;
        check_tile_count(tiles).map_err(|why| tileset.fault(why))?;
        let (mut files, mut decoded, mut cut) = (HashSet::new(), 0, 0);
        for tile in tileset.children_tagged("tile") {
            let Some((file, size @ [width, height])) = self.image(tile)? else { continue };
            if files.insert(file) {
                count_pixels(&mut decoded, area(size), &tileset.file)?;
            }
            let side = |start, length, whole: u32| {
                let room = whole.saturating_sub(number(tile, start));
                Some(number(tile, length)).filter(|given| (1..room).contains(given)).unwrap_or(room)
            };
            cut += area([side("x", "width", width), side("y", "height", height)]);
            if cut > MAX_TILESET_PIXELS {
                let why = past_limit("pixels of a tileset", cut, MAX_TILESET_PIXELS);
                return Err(tileset.fault(why));
            }
        }
        Ok(decoded.max(cut))
    }

    /// The file and the size of an element's own image.
    fn image(&mut self, owner: &Element) -> Result<Option<(PathBuf, [u32; 2])>> {
        let Some(file) = ImageFile::of(self.assets, owner)?.map(|image| image.path) else {
            return Ok(None);
        };
        let size = match self.sizes.get(&file) {
            Some(known) => *known,
            None => *self.sizes.entry(file.clone()).or_insert(self.assets.image_size(&file)?),
        };
        Ok(Some((file, size)))
    }
}
