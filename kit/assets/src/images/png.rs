//! PNG is decoded by its own crate, so that a lean game need not compile `image`.

use std::io::Cursor;

use super::decoder::Decoder;
use super::orientation::Orientation;
use crate::error::Cause;

pub fn open(bytes: &[u8]) -> Result<Box<dyn Decoder + '_>, Cause> {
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
