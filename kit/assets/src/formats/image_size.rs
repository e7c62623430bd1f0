//! The sizes of images, so that a file is held to its limits before any of them is decoded.

use std::path::Path;

use twinpipe_gfx::Image;

use crate::{Assets, Error, ImageFile, Result};

impl Assets {
    pub(super) fn image_size(&mut self, path: &Path) -> Result<[u32; 2]> {
        Image::size_of(&self.read(path)?).map_err(|error| Error::file(self.locate(path), error))
    }
}
