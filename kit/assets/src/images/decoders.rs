//! One way to call each format's decoder.

use std::io::Cursor;

use super::orientation::Orientation;
use crate::error::Cause;

/// A file whose header has been read.
pub trait Decoder {
    fn size(&self) -> [u32; 2];

    fn orientation(&mut self) -> Orientation;

    /// Four bytes a pixel.
    fn rgba(self: Box<Self>) -> Result<Vec<u8>, Cause>;
}

pub fn open(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>, Cause> {
    let needs = |feature| Err(format!("it needs twinpipe's `{feature}` feature").into());
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => open_png(bytes),
        [b'B', b'M', ..] if !cfg!(feature = "bmp") => needs("bmp"),
        [0xff, 0xd8, 0xff, ..] if !cfg!(feature = "jpeg") => needs("jpeg"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..]
            if !cfg!(feature = "webp") =>
        {
            needs("webp")
        }
        #[cfg(any(feature = "bmp", feature = "jpeg", feature = "plist", feature = "webp"))]
        _ => other::open(bytes),
        #[cfg(not(any(feature = "bmp", feature = "jpeg", feature = "plist", feature = "webp")))]
        _ => Err("its format is not known".into()),
    }
}

fn open_png(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>, Cause> {
    /// The most that it may allocate beside the pixels.
    const LIMITS: png::Limits = png::Limits { bytes: 512 << 20 };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), LIMITS);
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    Ok(Box::new(decoder.read_info()?))
}

impl Decoder for png::Reader<Cursor<&[u8]>> {
    fn size(&self) -> [u32; 2] {
        self.info().size().into()
    }

    fn orientation(&mut self) -> Orientation {
        Orientation::of(self.info().exif_metadata.as_deref())
    }

    fn rgba(mut self: Box<Self>) -> Result<Vec<u8>, Cause> {
        let mut bytes = vec![0; self.output_buffer_size().ok_or("it is too large")?];
        let frame = self.next_frame(&mut bytes)?;
        if frame.bit_depth == png::BitDepth::Sixteen {
            let rounded = |sample: &[u8; 2]| (u32::from(u16::from_be_bytes(*sample)) + 128) / 257;
            bytes = bytes.as_chunks().0.iter().map(|sample| rounded(sample) as u8).collect();
        }
        Ok(match frame.color_type.samples() {
            1 => widen(&bytes, |[grey]| [grey, grey, grey, 255]),
            2 => widen(&bytes, |[grey, a]| [grey, grey, grey, a]),
            3 => widen(&bytes, |[r, g, b]| [r, g, b, 255]),
            _ => bytes,
        })
    }
}

fn widen<const N: usize>(bytes: &[u8], rgba: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
    let pixels = bytes.as_chunks().0.iter().copied();
    pixels.map(rgba).collect::<Vec<_>>().into_flattened()
}

/// BMP, JPEG, WebP, and the TIFF that emitter files hold.
#[cfg(any(feature = "bmp", feature = "jpeg", feature = "plist", feature = "webp"))]
mod other {
    use image::{DynamicImage, ImageDecoder, ImageReader};

    use super::{Cause, Cursor, Decoder, Orientation};

    struct Other<D>(D);

    pub fn open(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>, Cause> {
        let file = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?);
        Ok(Box::new(Other(file.into_decoder()?)))
    }

    impl<D: ImageDecoder> Decoder for Other<D> {
        fn size(&self) -> [u32; 2] {
            self.0.dimensions().into()
        }

        fn orientation(&mut self) -> Orientation {
            let code = self.0.orientation().map_or(1, |found| found.to_exif());
            Orientation::from_code(code.into())
        }

        fn rgba(self: Box<Self>) -> Result<Vec<u8>, Cause> {
            Ok(DynamicImage::from_decoder(self.0)?.into_rgba8().into_raw())
        }
    }
}
