//! Maps, worlds, tilesets and templates saved by Tiled, as XML or JSON.
//!
//! Either syntax is read into a tree of [`Element`](element::Element)s. That tree is held to the
//! limits, has its templates merged in, and is built into tilesets and nodes. Each element knows its
//! file and its line, so any file can refer to any other and each error names the right one.

mod attributes;
mod data;
mod element;
mod encoding;
mod images;
mod json;
mod layers;
mod map;
mod missing;
mod numbering;
mod objects;
mod pictures;
mod pixels;
mod properties;
mod read;
mod templates;
mod tile_count;
mod tilesets;
mod translate;
mod world;
mod xml;

use std::path::Path;
use std::sync::Arc;

use twinpipe_content::{SheetLayout, Tileset};
use twinpipe_gfx::{Filter, Sampling};

use crate::budget::Budget;
use crate::{Assets, Error, Origin, Result};

pub(super) use map::load as load_map;
pub(super) use world::load as load_world;

impl Assets {
    /// A Tiled tileset in TSX or JSON. Maps that use it share it.
    ///
    /// A collection loads without those of its images that are [missing](Tileset::missing).
    pub fn tileset(&mut self, path: impl AsRef<Path>, filter: Filter) -> Result<Arc<Tileset>> {
        let tileset = self.tileset_as_found(path.as_ref(), filter)?;
        match tileset.missing.get(&None) {
            Some(sheet) => Err(missing::not_found(sheet)),
            None => Ok(tileset),
        }
    }

    /// As [`tileset`](Self::tileset), even if its sheet is missing.
    pub(crate) fn tileset_as_found(&mut self, path: &Path, filter: Filter) -> Result<Arc<Tileset>> {
        let sampling = Sampling { filter, ..Sampling::default() };
        self.cached(path, sampling, |assets, path| {
            let mut budget = Budget::default();
            let element = read::read_root(assets, path, "tileset", &mut budget)?;
            tilesets::build(assets, element, Origin::file(path), filter, &mut budget)
        })
    }

    /// A tileset that is cut from an image file. It is not kept.
    pub fn tile_sheet(
        &mut self,
        path: impl AsRef<Path>,
        layout: impl Into<SheetLayout>,
        filter: Filter,
    ) -> Result<Tileset> {
        let path = self.locate(path);
        let layout = layout.into();
        tile_count::check_sheet(self.image_size(&path)?, layout)
            .map_err(|why| Error::file(&path, why))?;
        let cut = Tileset::new(&self.image(&path)?, layout, filter);
        let mut tileset = cut.map_err(|error| Error::file(&path, error))?;
        tileset.tag = Some(Origin::file(path).into());
        Ok(tileset)
    }
}
