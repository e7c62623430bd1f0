//! One way to call each format's decoder.

use std::io::Cursor;

use image_webp::WebPDecoder;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::orientation::Orientation;
use crate::error::Cause;

/// The most that a decoder may allocate beside the pixels.
const WORKING_BYTES: usize = 512 << 20;

/// Pixels of one byte a channel: grey, grey and alpha, RGB or RGBA.
pub struct Samples {
    pub channels: usize,
    pub bytes: Vec<u8>,
}

/// A file whose header has been read.
pub trait Decoder {
    fn size(&self) -> [u32; 2];

    fn orientation(&mut self) -> Orientation;

    fn samples(self: Box<Self>) -> Result<Samples, Cause>;
}

pub fn open(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>, Cause> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => {
            let limits = png::Limits { bytes: WORKING_BYTES };
            let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
            decoder.set_transformations(png::Transformations::EXPAND);
            decoder.set_ignore_text_chunk(true);
            Ok(Box::new(decoder.read_info()?))
        }
        [0xff, 0xd8, 0xff, ..] => {
            let options = DecoderOptions::default().set_strict_mode(false);
            let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
            let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
            decoder.decode_headers()?;
            Ok(Box::new(decoder))
        }
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
            decoder.set_memory_limit(WORKING_BYTES);
            Ok(Box::new(decoder))
        }
        // Emitter files hold their pictures as TIFF.
        #[cfg(feature = "plist")]
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => {
            let file =
                image::ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Tiff);
            Ok(Box::new(Box::new(file.into_decoder()?) as Box<dyn image::ImageDecoder>))
        }
        _ => Err("its format is not PNG, JPEG or WebP".into()),
    }
}

impl Decoder for png::Reader<Cursor<&[u8]>> {
    fn size(&self) -> [u32; 2] {
        self.info().size().into()
    }

    fn orientation(&mut self) -> Orientation {
        Orientation::of(self.info().exif_metadata.as_deref())
    }

    fn samples(mut self: Box<Self>) -> Result<Samples, Cause> {
        let mut bytes = vec![0; self.output_buffer_size().ok_or("it is too large")?];
        let frame = self.next_frame(&mut bytes)?;
        if frame.bit_depth == png::BitDepth::Sixteen {
            let rounded = |sample: &[u8; 2]| (u32::from(u16::from_be_bytes(*sample)) + 128) / 257;
            bytes = bytes.as_chunks().0.iter().map(|sample| rounded(sample) as u8).collect();
        }
        Ok(Samples { channels: frame.color_type.samples(), bytes })
    }
}

impl Decoder for JpegDecoder<ZCursor<&[u8]>> {
    fn size(&self) -> [u32; 2] {
        self.info().map_or([0; 2], |info| [info.width.into(), info.height.into()])
    }

    fn orientation(&mut self) -> Orientation {
        Orientation::of(self.exif().map(Vec::as_slice))
    }

    fn samples(mut self: Box<Self>) -> Result<Samples, Cause> {
        let is_grey = self.input_colorspace() == Some(ColorSpace::Luma);
        let space = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
        let options = self.options().jpeg_set_out_colorspace(space);
        self.set_options(options);
        Ok(Samples { channels: space.num_components(), bytes: self.decode()? })
    }
}

impl Decoder for WebPDecoder<Cursor<&[u8]>> {
    fn size(&self) -> [u32; 2] {
        self.dimensions().into()
    }

    fn orientation(&mut self) -> Orientation {
        Orientation::of(self.exif_metadata().ok().flatten().as_deref())
    }

    fn samples(mut self: Box<Self>) -> Result<Samples, Cause> {
        let mut bytes = vec![0; self.output_buffer_size().ok_or("it is too large")?];
        self.read_image(&mut bytes)?;
        Ok(Samples { channels: if self.has_alpha() { 4 } else { 3 }, bytes })
    }
}

#[cfg(feature = "plist")]
impl Decoder for Box<dyn image::ImageDecoder + '_> {
    fn size(&self) -> [u32; 2] {
        self.dimensions().into()
    }

    fn orientation(&mut self) -> Orientation {
        let found = image::ImageDecoder::orientation(self);
        found.map(|found| Orientation::from_code(found.to_exif().into())).unwrap_or_default()
    }

    fn samples(self: Box<Self>) -> Result<Samples, Cause> {
        let decoded = image::DynamicImage::from_decoder(*self)?;
        Ok(Samples { channels: 4, bytes: decoded.into_rgba8().into_raw() })
    }
}
