//! TrueType and OpenType fonts, as they are or packed for the web.

use std::path::Path;

use twinpipe_content::Font;
use twinpipe_gfx::Sampling;

use crate::error::Cause;
use crate::{Assets, Error, Origin, Result};

impl Assets {
    /// A TTF, OTF or WOFF file, for a [`Label`](twinpipe_content::Label). Of a collection, the first font is taken.
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font> {
        self.cached(path, Sampling::default(), |assets, path| {
            let bytes = unpacked(assets.read(path)?).map_err(|why| Error::file(path, why))?;
            Font::with_tag(bytes, Some(Origin::file(path).into()))
                .map_err(|error| Error::file(path, error))
        })
    }
}

/// The font inside a WOFF file, or else the file itself.
fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>, Cause> {
    match bytes.first_chunk() {
        #[cfg(feature = "woff")]
        Some(signature @ (b"wOFF" | b"wOF2")) => {
            let stated = bytes.get(16..).and_then(<[u8]>::first_chunk).copied().unwrap_or_default();
            let length = u32::from_be_bytes(stated).into();
            crate::budget::Budget::default().charge(crate::budget::UNPACKED_BYTE, length)?;
            let unpack =
                if signature == b"wOFF" { wuff::decompress_woff1 } else { wuff::decompress_woff2 };
            Ok(unpack(&bytes).map_err(|_| "it is a WOFF file that is damaged or cut short")?)
        }
        #[cfg(not(feature = "woff"))]
        Some(b"wOFF" | b"wOF2") => Err("it needs twinpipe's `woff` feature".into()),
        _ => Ok(bytes),
    }
}
