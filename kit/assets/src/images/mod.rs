//! Image files. Each format's decoder is used by itself: the `image` crate, which wraps the same
//! ones, would be a third of all that a lean game compiles beside wgpu and winit.

mod decoders;
mod orientation;

use twinpipe_gfx::{Error as GraphicsError, Image, MAX_IMAGE_SIDE};

use crate::{Error, Result};
use decoders::{Decoder, Samples};

/// Turns an [`Image`] into the bytes of a file, and back.
pub trait ImageFile: Sized {
    /// Decodes a PNG, JPEG or WebP file, turned as its EXIF data asks. Of an animation, the first
    /// frame is taken.
    fn decode(bytes: &[u8]) -> Result<Self>;

    /// The size that [`decode`](Self::decode) would give, read from the file's header.
    fn size_of(bytes: &[u8]) -> Result<[u32; 2]>;

    /// The bytes of a PNG file.
    fn encode_png(&self) -> Result<Vec<u8>>;
}

impl ImageFile for Image {
    fn decode(bytes: &[u8]) -> Result<Self> {
        let mut decoder = open(bytes)?;
        let [width, height] = decoder.size();
        let orientation = decoder.orientation();
        let samples = decoder.samples().map_err(Error::Decode)?;
        Ok(orientation.apply(Self::new(width, height, to_rgba(samples))?)?)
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

/// Reads a file's header, and no pixels.
fn open(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>> {
    let decoder = decoders::open(bytes).map_err(Error::Decode)?;
    let [width, height] = decoder.size();
    if width.min(height) == 0 || width.max(height) > MAX_IMAGE_SIDE {
        return Err(GraphicsError::ImageSize { width, height, limit: MAX_IMAGE_SIDE }.into());
    }
    Ok(decoder)
}

fn to_rgba(Samples { channels, bytes }: Samples) -> Vec<u8> {
    fn widen<const N: usize>(bytes: &[u8], rgba: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
        let pixels = bytes.as_chunks().0.iter().copied();
        pixels.map(rgba).collect::<Vec<_>>().into_flattened()
    }
    match channels {
        1 => widen(&bytes, |[grey]| [grey, grey, grey, 255]),
        2 => widen(&bytes, |[grey, a]| [grey, grey, grey, a]),
        3 => widen(&bytes, |[r, g, b]| [r, g, b, 255]),
        _ => bytes,
    }
}
