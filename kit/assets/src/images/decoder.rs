//! One way to call each format's decoder.

use std::sync::Arc;

use twinpipe_gfx::VectorImage;

use super::format::Format;
use super::orientation::Orientation;
use crate::error::Cause;

/// A file whose header has been read.
pub trait Decoder {
    fn size(&self) -> [u32; 2];

    fn orientation(&mut self) -> Orientation {
        Orientation::default()
    }

    /// Whether [`rgba`](Self::rgba) gives colours that are multiplied by alpha.
    fn is_premultiplied(&self) -> bool {
        false
    }

    /// Its outlines, if it is made of those.
    fn vector(&self) -> Option<Arc<dyn VectorImage>> {
        None
    }

    /// Four bytes a pixel.
    fn rgba(self: Box<Self>) -> Result<Vec<u8>, Cause>;
}

pub fn open(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>, Cause> {
    let unknown = if bytes.is_empty() { "it is empty" } else { "its format is not known" };
    match Format::of(bytes).ok_or(unknown)? {
        Format::Png => super::png::open(bytes),
        #[cfg(feature = "aseprite")]
        Format::Aseprite => Ok(Box::new(super::aseprite::File::parse(bytes)?)),
        #[cfg(feature = "bmp")]
        Format::Bmp => super::common::open(bytes, image::ImageFormat::Bmp),
        #[cfg(feature = "gif")]
        Format::Gif => super::common::open(bytes, image::ImageFormat::Gif),
        #[cfg(feature = "jpeg")]
        Format::Jpeg => super::common::open(bytes, image::ImageFormat::Jpeg),
        #[cfg(feature = "tga")]
        Format::Tga => super::common::open(bytes, image::ImageFormat::Tga),
        #[cfg(feature = "plist")]
        Format::Tiff => super::common::open(bytes, image::ImageFormat::Tiff),
        #[cfg(feature = "webp")]
        Format::WebP => super::common::open(bytes, image::ImageFormat::WebP),
        #[cfg(feature = "pvr")]
        Format::Pkm => Ok(Box::new(super::gpu::pkm::parse(bytes)?)),
        #[cfg(feature = "pvr")]
        Format::Pvr => Ok(Box::new(super::gpu::pvr::parse(bytes)?)),
        #[cfg(feature = "svg")]
        Format::Svg => Ok(Box::new(super::svg::Svg::parse(bytes)?)),
        #[allow(unreachable_patterns, reason = "a build with every feature has every format")]
        other => Err(format!("it needs twinpipe's `{}` feature", other.feature()).into()),
    }
}
