//! The image of a tileset, a tile or an image layer.

use std::path::{Path, PathBuf};

use twinpipe_gfx::{Color, Image, Texture2D};

use super::element::Element;
use super::encoding::base64_bytes;
use super::missing::is_built_in;
use crate::images::StoredImage;
use crate::sniff::has_extension;
use crate::{Assets, Error, Result, data_uri};

/// Tiled takes no notice of EXIF data, so neither does this.
pub(super) struct ImageReference<'a> {
    element: &'a Element,
    /// `None` if the image is embedded.
    path: Option<PathBuf>,
}

impl<'a> ImageReference<'a> {
    /// An element's own image, if it has one.
    pub fn of(assets: &Assets, owner: &'a Element) -> Option<Self> {
        let element = owner.child("image")?;
        let path = match element.filled("source") {
            Some(source) if is_built_in(source) => return None,
            Some(source) if source.starts_with("data:") => None,
            Some(source) => Some(assets.beside(&element.file, source)),
            None => element.child("data").map(|_| None)?,
        };
        Some(Self { element, path })
    }

    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The size that its header states.
    pub fn size(&self, assets: &mut Assets) -> Result<[u32; 2]> {
        let bytes = self.bytes(assets)?;
        StoredImage::size_of(&bytes).map_err(|error| self.error(error))
    }

    /// Its pixels, with the colour that stands for no pixel taken out.
    pub fn read(&self, assets: &mut Assets) -> Result<Image> {
        let transparent = self.element.color("trans")?;
        let StoredImage { pixels, .. } = match &self.path {
            Some(path) => assets.stored_image(path)?,
            None => StoredImage::decode(&self.bytes(assets)?).map_err(|error| self.error(error))?,
        };
        let Some(key) = transparent else { return Ok(pixels) };
        let [width, height] = pixels.size();
        let kept = |x, y| Some(pixels.pixel(x, y)).filter(|pixel| *pixel != key);
        Ok(Image::from_fn(width, height, |x, y| kept(x, y).unwrap_or(Color::TRANSPARENT))?)
    }

    /// Its texture, if it is an Aseprite file. An artist saves that while the game runs, so it is
    /// worth the memory of a second copy for tiles to follow it.
    pub fn working_file(&self, assets: &mut Assets) -> Result<Option<Texture2D>> {
        let is_aseprite =
            |path: &&Path| ["ase", "aseprite"].iter().any(|it| has_extension(path, it));
        let file =
            self.file().filter(is_aseprite).filter(|_| self.element.filled("trans").is_none());
        file.map(|file| assets.texture(file)).transpose()
    }

    fn bytes(&self, assets: &mut Assets) -> Result<Vec<u8>> {
        if let Some(path) = &self.path {
            return assets.read(path);
        }
        if let Some(bytes) = self.element.get("source").and_then(data_uri::decode) {
            return bytes.map_err(|why| self.element.error(why));
        }
        match self.element.child("data").filter(|data| data.get("encoding") == Some("base64")) {
            Some(data) => base64_bytes(&data.text).map_err(|why| self.element.error(why)),
            None => Err(self.element.error("an embedded image must be in base64")),
        }
    }

    fn error(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => Error::file(path, error),
            None => self.element.error(error),
        }
    }
}
