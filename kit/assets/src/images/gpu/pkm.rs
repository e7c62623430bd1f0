//! Ericsson's PKM files, of ETC1 and ETC2.

use super::{Encoding, GpuImage};
use crate::binary::Reader;
use crate::error::Cause;

pub fn parse(bytes: &[u8]) -> Result<GpuImage<'_>, Cause> {
    let mut file = Reader(bytes);
    let _signature_and_version = file.take(6)?;
    let mut number = || file.array().map(u16::from_be_bytes).map(u32::from);
    let kind = number()?;
    let _padded_size = [number()?, number()?];
    let size = [number()?, number()?];
    let encoding = match kind {
        0 => Encoding::ETC1,
        1 | 9 => Encoding::ETC2_RGB,
        3 | 10 => Encoding::ETC2_RGBA,
        4 | 11 => Encoding::ETC2_RGB_A1,
        _ => return Err(format!("PKM's format {kind} is not read; save it as ETC1 or ETC2").into()),
    };
    Ok(GpuImage { size, encoding, data: file.0, is_premultiplied: false, is_bottom_up: false })
}
