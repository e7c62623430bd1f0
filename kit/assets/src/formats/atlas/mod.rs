//! Atlases: Cocos property lists, and TexturePacker and Aseprite JSON.

#[cfg(feature = "plist")]
mod cocos;
mod image;
mod json;
mod names;
mod numbering;
mod packing;
mod schema;
mod sheet;
mod slices;
mod tags;

use std::path::Path;
use std::sync::Arc;

use twinpipe_gfx::Sampling;

use crate::{Assets, Error, Result};
use packing::{Packing, Page};

pub use sheet::SpriteSheet;

impl Assets {
    /// A Cocos `.plist` atlas, or a TexturePacker or Aseprite JSON one, sampled linearly.
    pub fn atlas(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.atlas_with(path, Sampling::default())
    }

    /// An atlas with a way of sampling it, such as [`Sampling::NEAREST`] for pixel art.
    pub fn atlas_with(
        &mut self,
        path: impl AsRef<Path>,
        sampling: Sampling,
    ) -> Result<SpriteSheet> {
        self.cached(path, sampling, |assets, path| {
            // The sheets of every sampling share what the files say.
            let packing = assets.cached(path, Sampling::default(), read_packing)?;
            let mut budget = packing.budget.clone();
            let textures = image::load_all(assets, &packing.pages, sampling, &mut budget)?;
            SpriteSheet::new(path, &packing, textures, &mut budget)
        })
    }

    /// Whether a `.json` or `.plist` file is an atlas, and not a scene, a map or an emitter. It
    /// reads that one file and loads no image; a file of another extension is not read.
    pub fn is_atlas(&mut self, path: impl AsRef<Path>) -> Result<bool> {
        let path = self.locate(path);
        if has_extension(&path, "plist") {
            return cocos::is_atlas(self, &path);
        }
        Ok(has_extension(&path, "json") && json::is_atlas(self, &path)?)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn read_packing(assets: &mut Assets, path: &Path) -> Result<Arc<Packing>> {
    let read = if has_extension(path, "plist") { cocos::read } else { json::read };
    let packing = read(assets, path)?;
    packing.pages.iter().try_for_each(check)?;
    Ok(Arc::new(packing))
}

fn check(page: &Page) -> Result {
    for frame in &page.frames {
        let least = frame.layout.rect.size().min(frame.layout.size).min_element();
        let fault = match frame.seconds {
            _ if least < 0.0 => "size",
            Some(..0.0) => "duration",
            _ => continue,
        };
        let why = format!("the frame `{}` has a negative {fault}", frame.name);
        return Err(Error::file(&page.file, why));
    }
    Ok(())
}

#[cfg(not(feature = "plist"))]
mod cocos {
    use super::{Assets, Error, Packing, Path, Result};

    const NEEDS_FEATURE: &str = "property lists need twinpipe's `plist` feature";

    pub fn is_atlas(_: &mut Assets, path: &Path) -> Result<bool> {
        Err(Error::file(path, NEEDS_FEATURE))
    }

    pub fn read(_: &mut Assets, path: &Path) -> Result<Packing> {
        Err(Error::file(path, NEEDS_FEATURE))
    }
}
