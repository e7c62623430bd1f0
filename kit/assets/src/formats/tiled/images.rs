//! The image of a tileset, a tile or an image layer.

use std::path::PathBuf;

use twinpipe_gfx::{Color, Image};

use super::element::Element;
use crate::{Assets, Result};

pub(super) struct ImageReference {
    pub path: PathBuf,
    /// The colour that stands for no pixel.
    transparent: Option<Color>,
}

impl ImageReference {
    /// An element's own image, if it has one.
    pub fn of(assets: &Assets, owner: &Element) -> Result<Option<Self>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        match image.filled("source") {
            Some(source) => {
                let path = assets.beside(&image.file, source);
                Ok(Some(Self { path, transparent: image.color("trans")? }))
            }
            None if image.children.is_empty() => Ok(None),
            None => Err(image.error("embedded images are not supported; refer to a file")),
        }
    }

    /// Its pixels, with the transparent colour taken out.
    pub fn read(&self, assets: &mut Assets) -> Result<Image> {
        let pixels = assets.image(&self.path)?;
        let Some(key) = self.transparent else { return Ok(pixels) };
        let [width, height] = pixels.size();
        let kept = |x, y| Some(pixels.pixel(x, y)).filter(|pixel| *pixel != key);
        Ok(Image::from_fn(width, height, |x, y| kept(x, y).unwrap_or(Color::TRANSPARENT))?)
    }
}
