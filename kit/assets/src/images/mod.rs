//! Image files. PNG is decoded by its own crate, so that a lean game need not compile `image`.

mod decoders;
mod orientation;

use twinpipe_gfx::{Error as GraphicsError, Image, MAX_IMAGE_SIDE};

use crate::{Error, Result};
use decoders::Decoder;
use orientation::Orientation;

/// Turns an [`Image`] into the bytes of a file, and back.
pub trait ImageFile: Sized {
    /// Decodes a PNG file or, with their features, a JPEG, WebP or BMP one. It is turned as its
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
        let mut decoder = open(bytes)?;
        Ok(decoder.orientation().turned(decoder.size()))
    }

    fn encode_png(&self) -> Result<Vec<u8>> {
        let [width, height] = self.size();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.bytes())?;
            writer.finish()
        });
        written.map_err(|error| Error::Encode(error.into()))?;
        Ok(file)
    }
}

/// A file's pixels as they are stored, and what its EXIF data asks.
pub(crate) struct StoredImage {
    pub pixels: Image,
    orientation: Orientation,
}

impl StoredImage {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut decoder = open(bytes)?;
        let orientation = decoder.orientation();
        let [width, height] = decoder.size();
        let pixels = Image::new(width, height, decoder.rgba().map_err(Error::Decode)?)?;
        Ok(Self { pixels, orientation })
    }

    pub fn upright(self) -> Result<Image> {
        Ok(self.orientation.apply(self.pixels)?)
    }
}

/// Reads a file's header, and no pixels.
pub(crate) fn open(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>> {
    let decoder = decoders::open(bytes).map_err(Error::Decode)?;
    let [width, height] = decoder.size();
    if width.min(height) == 0 || width.max(height) > MAX_IMAGE_SIDE {
        return Err(GraphicsError::ImageSize { width, height, limit: MAX_IMAGE_SIDE }.into());
    }
    Ok(decoder)
}
