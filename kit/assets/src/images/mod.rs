//! Image files.

#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
#[cfg(any(
    feature = "bmp",
    feature = "gif",
    feature = "jpeg",
    feature = "plist",
    feature = "tga",
    feature = "webp"
))]
mod common;
mod decoder;
mod format;
#[cfg(feature = "pvr")]
mod gpu;
mod orientation;
#[cfg(any(feature = "pvr", feature = "svg"))]
mod packed;
mod png;
#[cfg(feature = "svg")]
mod svg;

use std::borrow::Cow;
use std::sync::Arc;

use twinpipe_gfx::{Error as GraphicsError, Image, MAX_IMAGE_SIDE, VectorImage};

use crate::{Error, Result};
use decoder::Decoder;
use orientation::Orientation;

pub(crate) use format::EXTENSIONS;
#[cfg(feature = "atlas")]
pub(crate) use format::Format;

/// Turns an [`Image`] into the bytes of a file, and back.
pub trait ImageFile: Sized {
    /// Decodes a PNG file or, with its feature, one of another format. It is turned as its
    /// EXIF data asks. Of an animation, the first frame is taken.
    fn decode(bytes: &[u8]) -> Result<Self>;

    /// The size that [`decode`](Self::decode) would give, read from the file's header.
    fn size_of(bytes: &[u8]) -> Result<[u32; 2]>;

    /// The bytes of a PNG file.
    fn encode_png(&self) -> Result<Vec<u8>>;
}

impl ImageFile for Image {
    fn decode(bytes: &[u8]) -> Result<Self> {
        StoredImage::decode(bytes)?.upright()
    }

    fn size_of(bytes: &[u8]) -> Result<[u32; 2]> {
        let bytes = unpacked(bytes)?;
        let mut decoder = open(&bytes)?;
        Ok(decoder.orientation().turned(decoder.size()))
    }

    fn encode_png(&self) -> Result<Vec<u8>> {
        let [width, height] = self.size();
        let mut file = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut file, width, height);
        encoder.set_color(::png::ColorType::Rgba);
        encoder.set_compression(::png::Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.bytes())?;
            writer.finish()
        });
        written.map_err(|error| Error::Encode(error.into()))?;
        Ok(file)
    }
}

/// A file's pixels as they are stored, and what else it says of them.
pub(crate) struct StoredImage {
    /// With straight alpha, as far as the file tells.
    pub pixels: Image,
    /// Whether the file said that its colours were multiplied by alpha, which has been undone.
    #[cfg_attr(not(feature = "atlas"), expect(dead_code, reason = "only atlases say so too"))]
    pub was_premultiplied: bool,
    pub vector: Option<Arc<dyn VectorImage>>,
    orientation: Orientation,
}

impl StoredImage {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let bytes = unpacked(bytes)?;
        let mut decoder = open(&bytes)?;
        let orientation = decoder.orientation();
        let size @ [width, height] = decoder.size();
        let (was_premultiplied, vector) = (decoder.is_premultiplied(), decoder.vector());
        let rgba = decoder.rgba().map_err(Error::Decode)?;
        let pixels = match was_premultiplied {
            true => Image::from_premultiplied(size, rgba),
            false => Image::new(width, height, rgba)?,
        };
        Ok(Self { pixels, was_premultiplied, vector, orientation })
    }

    /// The size of its [`pixels`](Self::pixels), read from a file's header.
    #[cfg(feature = "tiled")]
    pub fn size_of(bytes: &[u8]) -> Result<[u32; 2]> {
        Ok(open(&unpacked(bytes)?)?.size())
    }

    pub fn upright(self) -> Result<Image> {
        Ok(self.orientation.apply(self.pixels)?)
    }
}

fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    cfg_select! {
        any(feature = "pvr", feature = "svg") => packed::unpack(bytes).map_err(Error::Decode),
        _ => Ok(bytes.into()),
    }
}

/// Reads a file's header, and no pixels.
fn open(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>> {
    let decoder = decoder::open(bytes).map_err(Error::Decode)?;
    let [width, height] = decoder.size();
    if width.min(height) == 0 || width.max(height) > MAX_IMAGE_SIDE {
        return Err(GraphicsError::ImageSize { width, height, limit: MAX_IMAGE_SIDE }.into());
    }
    Ok(decoder)
}
