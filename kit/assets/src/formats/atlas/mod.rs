//! Sprite sheets: atlases that a packer has made, and files that hold an animation's frames.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "plist")]
mod cocos;
#[cfg(any(feature = "aseprite", feature = "gif"))]
mod flipbook;
mod gdx;
#[cfg(feature = "gif")]
mod gif;
mod image;
mod json;
mod names;
mod numbering;
mod packing;
mod schema;
mod sheet;
mod slices;
mod starling;
mod tags;

use std::path::Path;
use std::sync::Arc;

use twinpipe_core::Clip;
use twinpipe_gfx::Sampling;

use crate::images::Format;
use crate::sniff::{has_extension, head, root_tag};
use crate::{Assets, Error, Result};
use packing::{Packing, Page};

#[cfg(feature = "preview")]
pub(crate) use gdx::is_gdx_atlas;
pub use sheet::SpriteSheet;

impl Assets {
    /// An atlas, an Aseprite file or a GIF, sampled linearly. `docs/atlases.md` lists the formats.
    pub fn atlas(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.atlas_with(path, Sampling::default())
    }

    /// An atlas with a way of sampling it, such as [`Sampling::NEAREST`] for pixel art.
    pub fn atlas_with(
        &mut self,
        path: impl AsRef<Path>,
        sampling: Sampling,
    ) -> Result<SpriteSheet> {
        self.cached(path, sampling, |assets, path| match Format::of(&assets.read(path)?) {
            #[cfg(feature = "aseprite")]
            Some(Format::Aseprite) => flipbook::load(assets, path, sampling),
            #[cfg(feature = "gif")]
            Some(Format::Gif) => flipbook::load(assets, path, sampling),
            #[allow(unreachable_patterns, reason = "a build with every feature has both")]
            Some(format @ (Format::Aseprite | Format::Gif)) => Err(Error::file(
                path,
                format!("it needs twinpipe's `{}` feature", format.feature()),
            )),
            Some(_) => Err(Error::file(path, "it is an image; give the atlas that describes it")),
            None => load_packed(assets, path, sampling),
        })
    }

    /// All the frames of an animated GIF, an Aseprite file or an atlas, in turn.
    pub fn clip(&mut self, path: impl AsRef<Path>) -> Result<Clip> {
        Ok(self.atlas(path)?.whole_clip())
    }

    /// Whether a `.json`, `.plist`, `.xml` or `.atlas` file is an atlas, and not a scene, a map or
    /// an emitter. It reads that one file and loads no image; a file of another extension is not read.
    pub fn is_atlas(&mut self, path: impl AsRef<Path>) -> Result<bool> {
        let path = &self.locate(path);
        Ok(match () {
            () if has_extension(path, "plist") => cocos::is_atlas(self, path)?,
            () if has_extension(path, "json") => json::is_atlas(self, path)?,
            () if has_extension(path, "xml") => {
                root_tag(&self.read_text(path)?) == Some(starling::ROOT)
            }
            () => has_extension(path, "atlas") && gdx::is_gdx_atlas(&self.read_text(path)?),
        })
    }
}

fn load_packed(assets: &mut Assets, path: &Path, sampling: Sampling) -> Result<SpriteSheet> {
    // The sheets of every sampling share what the files say.
    let packing = assets.cached(path, Sampling::default(), read_packing)?;
    let mut budget = packing.budget.clone();
    let textures = image::load_all(assets, &packing.pages, sampling, &mut budget)?;
    SpriteSheet::new(path, &packing, textures, &mut budget)
}

fn read_packing(assets: &mut Assets, path: &Path) -> Result<Arc<Packing>> {
    let bytes = assets.read(path)?;
    let start = head(&bytes);
    let read = match root_tag(&start) {
        _ if has_extension(path, "plist") => cocos::read,
        _ if has_extension(path, "json") => json::read,
        Some("plist") => cocos::read,
        Some(_) => starling::read,
        None if start.trim_start().starts_with('{') => json::read,
        None if has_extension(path, "atlas") || gdx::is_gdx_atlas(&start) => gdx::read,
        None if has_extension(path, "xml") => starling::read,
        None => json::read,
    };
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
