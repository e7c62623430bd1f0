//! The formats that `image` decodes.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::decoder::Decoder;
use super::orientation::Orientation;
use crate::error::Cause;

struct Common<D>(D);

pub fn open(bytes: &[u8], format: ImageFormat) -> Result<Box<dyn Decoder + '_>, Cause> {
    Ok(Box::new(Common(ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?)))
}

impl<D: ImageDecoder> Decoder for Common<D> {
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
