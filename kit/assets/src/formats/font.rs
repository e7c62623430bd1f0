//! TrueType and OpenType fonts.

use std::path::Path;

use twinpipe_content::Font;
use twinpipe_gfx::Sampling;

use crate::{Assets, Error, Origin, Result};

impl Assets {
    /// A TTF or OTF file, for a [`Label`](twinpipe_content::Label). Of a collection, the first font is taken.
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font> {
        self.cached(path, Sampling::default(), |assets, path| {
            Font::with_tag(assets.read(path)?, Some(Origin::file(path).into()))
                .map_err(|error| Error::file(path, error))
        })
    }
}
