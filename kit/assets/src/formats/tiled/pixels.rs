//! Holds tilesets and image layers to their limits, going by the headers of their images.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use twinpipe_content::{MAX_TILESET_PIXELS, SheetLayout};

use super::element::{Element, past_limit};
use super::images::ImageReference;
use super::read::read_root;
use super::tile_count::{check_sheet, check_tile_count};
use crate::budget::{Budget, PIXEL, area};
use crate::{Assets, Error, Result};

/// It passes over faulty numbers, which loading reports.
pub(super) struct Survey<'a> {
    assets: &'a mut Assets,
    /// A clone: the load pays for the textures as they are made.
    budget: Budget,
    sizes: HashMap<PathBuf, [u32; 2]>,
}

impl<'a> Survey<'a> {
    pub fn new(assets: &'a mut Assets, budget: &Budget) -> Self {
        Self { assets, budget: budget.clone(), sizes: HashMap::new() }
    }

    pub fn map(&mut self, map: &Element) -> Result {
        let file = map.file.clone();
        let mut external = HashMap::new();
        for tileset in map.children_tagged("tileset") {
            let pixels = match tileset.filled("source").map(|name| self.assets.beside(&file, name))
            {
                None => self.tileset(tileset)?,
                Some(path) if external.contains_key(&path) => external[&path],
                Some(path) if !self.assets.exists(&path) => 0,
                Some(path) => {
                    let tileset = read_root(self.assets, &path, "tileset", &mut self.budget)?;
                    *external.entry(path).or_insert(self.tileset(&tileset)?)
                }
            };
            self.budget.charge(PIXEL, pixels).map_err(|over| Error::file(&file, over))?;
        }
        for layer in map.subtree().filter(|element| element.tag == "imagelayer") {
            let pixels = self.image(layer)?.map_or(0, |(_, size)| area(size));
            self.budget.charge(PIXEL, pixels).map_err(|over| Error::file(&file, over))?;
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
            check_sheet(sheet, layout).map_err(|why| tileset.error(why))?;
            return Ok(area(sheet));
        }
        let tiles = tileset.children_tagged("tile").count() as u64;
        check_tile_count(tiles).map_err(|why| tileset.error(why))?;
        let mut files = HashSet::new();
        let mut decoded = 0;
        let mut cut = 0;
        for tile in tileset.children_tagged("tile") {
            let Some((file, size @ [width, height])) = self.image(tile)? else { continue };
            if file.is_none_or(|file| files.insert(file)) {
                decoded += area(size);
                self.budget
                    .clone()
                    .charge(PIXEL, decoded)
                    .map_err(|over| Error::file(&tileset.file, over))?;
            }
            let side = |start, length, whole: u32| {
                let room = whole.saturating_sub(number(tile, start));
                Some(number(tile, length)).filter(|given| (1..room).contains(given)).unwrap_or(room)
            };
            cut += area([side("x", "width", width), side("y", "height", height)]);
            if cut > MAX_TILESET_PIXELS {
                let why = past_limit("pixels of a tileset", cut, MAX_TILESET_PIXELS);
                return Err(tileset.error(why));
            }
        }
        Ok(decoded.max(cut))
    }

    /// The file (unless it is embedded) and the size of an element's own image, if that is there.
    fn image(&mut self, owner: &Element) -> Result<Option<(Option<PathBuf>, [u32; 2])>> {
        let Some(image) = ImageReference::of(self.assets, owner) else { return Ok(None) };
        let Some(file) = image.file() else { return Ok(Some((None, image.size(self.assets)?))) };
        let size = match self.sizes.get(file) {
            Some(known) => *known,
            None if !self.assets.exists(file) => return Ok(None),
            None => *self.sizes.entry(file.into()).or_insert(image.size(self.assets)?),
        };
        Ok(Some((Some(file.into()), size)))
    }
}
