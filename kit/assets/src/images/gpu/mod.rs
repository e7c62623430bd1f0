//! Textures that are saved as a GPU holds them. They are decoded, so any device shows them.

mod encoding;
pub mod pkm;
pub mod pvr;

use super::decoder::Decoder;
use crate::error::Cause;
use encoding::Encoding;

/// The largest level of a file's first surface.
pub struct GpuImage<'a> {
    size: [u32; 2],
    encoding: Encoding,
    data: &'a [u8],
    is_premultiplied: bool,
    is_bottom_up: bool,
}

impl Decoder for GpuImage<'_> {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn is_premultiplied(&self) -> bool {
        self.is_premultiplied
    }

    fn rgba(self: Box<Self>) -> Result<Vec<u8>, Cause> {
        let size @ [width, _] = self.size.map(|side| side as usize);
        let mut pixels = self.encoding.decode(self.data, size)?;
        if self.is_bottom_up {
            pixels.reverse();
            pixels.chunks_mut(width).for_each(<[_]>::reverse);
        }
        Ok(pixels.into_flattened())
    }
}
