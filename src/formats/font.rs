//! TrueType and OpenType fonts.

use std::path::Path;

use crate::{Assets, Error, Font, Origin, Result};

impl Assets {
    /// A TTF or OTF file, for a [`Label`](crate::Label). Of a collection, the first font is taken.
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font> {
        self.cached(path, |assets, path| {
            Font::with_origin(assets.read(path)?, Some(Origin::file(path)))
                .map_err(|error| Error::file(path, error))
        })
    }
}
