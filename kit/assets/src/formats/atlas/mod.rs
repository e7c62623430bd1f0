//! Atlases: Cocos property lists, and TexturePacker and Aseprite JSON.

#[cfg(feature = "plist")]
mod cocos;
mod image;
mod json;
mod names;
mod packing;
mod schema;
mod sheet;
mod slices;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use twinpipe_gfx::Sampling;

use crate::{Assets, Error, Result};
use packing::{Packing, Page};

pub use sheet::SpriteSheet;

/// The most images that an atlas may have.
pub const MAX_ATLAS_PAGES: usize = 256;
/// The most pixels that the images of an atlas may have between them.
pub const MAX_ATLAS_PIXELS: u64 = 1 << 29;
/// The most bytes that the JSON files of an atlas may have together: some 50,000 frames.
pub const MAX_ATLAS_JSON_BYTES: usize = 16 << 20;
/// The most frames that the clips of an atlas may show together.
pub const MAX_ATLAS_CLIP_FRAMES: usize = 1 << 20;

/// What an atlas's files say, and the sheets that have been made of it.
struct Loaded {
    packing: Packing,
    sheets: Mutex<HashMap<Sampling, SpriteSheet>>,
}

impl Loaded {
    fn sheet(&self, assets: &mut Assets, path: &Path, sampling: Sampling) -> Result<SpriteSheet> {
        let mut sheets = self.sheets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sheet) = sheets.get(&sampling) {
            return Ok(sheet.clone());
        }
        let textures = image::load_all(assets, &self.packing.pages, sampling)?;
        let sheet = SpriteSheet::new(path, &self.packing, textures)?;
        Ok(sheets.entry(sampling).or_insert(sheet).clone())
    }
}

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
        let path = self.locate(path);
        let loaded = self.cached(&path, |assets, path| {
            let read = if has_extension(path, "plist") { cocos::read } else { json::read };
            let packing = read(assets, path)?;
            packing.pages.iter().try_for_each(check)?;
            let loaded = Loaded { packing, sheets: Mutex::default() };
            // In here, the images count among the files that the atlas was made from.
            loaded.sheet(assets, path, sampling)?;
            Ok(Arc::new(loaded))
        })?;
        loaded.sheet(self, &path, sampling)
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

fn too_many_pages() -> String {
    format!("the atlas is past the limit of {MAX_ATLAS_PAGES} pages")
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
