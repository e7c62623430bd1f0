//! PowerVR's texture files, versions 2 and 3.

use super::{Encoding, GpuImage};
use crate::binary::Reader;
use crate::error::Cause;

const SIGNATURE: &[u8] = b"PVR\x03";

pub fn parse(bytes: &[u8]) -> Result<GpuImage<'_>, Cause> {
    match bytes.strip_prefix(SIGNATURE) {
        Some(rest) => version_3(Reader(rest)),
        None => version_2(Reader(bytes)),
    }
}

fn not_read(format: u32) -> Cause {
    format!("PVR's pixel format {format} is not read; save it as RGBA, PVRTC, ETC or DXT").into()
}

fn version_2(mut file: Reader<'_>) -> Result<GpuImage<'_>, Cause> {
    const BOTTOM_UP: u32 = 1 << 16;
    let _header_length = file.u32()?;
    let [height, width, _levels, flags] = [file.u32()?, file.u32()?, file.u32()?, file.u32()?];
    let _lengths_and_masks = file.take(32)?;
    let encoding = match flags & 0xff {
        0x10 => Encoding::Channels(*b"rgba", [4, 4, 4, 4]),
        0x11 => Encoding::Channels(*b"rgba", [5, 5, 5, 1]),
        0x12 => Encoding::Channels(*b"rgba", [8, 8, 8, 8]),
        0x13 => Encoding::Channels(*b"rgb ", [5, 6, 5, 0]),
        0x14 => Encoding::Channels(*b"rgbx", [5, 5, 5, 1]),
        0x15 => Encoding::Channels(*b"rgb ", [8, 8, 8, 0]),
        0x16 => Encoding::Channels(*b"l   ", [8, 0, 0, 0]),
        0x17 => Encoding::Channels(*b"la  ", [8, 8, 0, 0]),
        0x0c | 0x18 => Encoding::Pvrtc(2),
        0x0d | 0x19 => Encoding::Pvrtc(4),
        0x1a => Encoding::Channels(*b"bgra", [8, 8, 8, 8]),
        0x1b => Encoding::Channels(*b"a   ", [8, 0, 0, 0]),
        0x20 => Encoding::DXT1,
        0x22 => Encoding::DXT3,
        0x24 => Encoding::DXT5,
        0x36 => Encoding::ETC1,
        other => return Err(not_read(other)),
    };
    Ok(GpuImage {
        size: [width, height],
        encoding,
        data: file.0,
        is_premultiplied: false,
        is_bottom_up: flags & BOTTOM_UP != 0,
    })
}

fn version_3(mut file: Reader<'_>) -> Result<GpuImage<'_>, Cause> {
    const PREMULTIPLIED: u32 = 2;
    let flags = file.u32()?;
    let [letters, bits] = [file.array()?, file.array()?];
    let _color_space_and_channel_type = file.take(8)?;
    let [height, width] = [file.u32()?, file.u32()?];
    let _depth_surfaces_faces_and_levels = file.take(16)?;
    let length = file.u32()?;
    let metadata = Reader(file.take(length as usize)?);
    // With no bits, the letters are the number of a compressed format.
    let format = (bits == [0; 4]).then(|| u32::from_le_bytes(letters));
    let encoding = match format {
        None => Encoding::Channels(letters, bits),
        Some(0 | 1) => Encoding::Pvrtc(2),
        Some(2 | 3) => Encoding::Pvrtc(4),
        Some(6) => Encoding::ETC1,
        Some(7) => Encoding::DXT1,
        Some(8 | 9) => Encoding::DXT3,
        Some(10 | 11) => Encoding::DXT5,
        Some(22) => Encoding::ETC2_RGB,
        Some(23) => Encoding::ETC2_RGBA,
        Some(24) => Encoding::ETC2_RGB_A1,
        Some(other) => return Err(not_read(other)),
    };
    // DXT2 and DXT4 are DXT3 and DXT5, premultiplied.
    let is_premultiplied = flags & PREMULTIPLIED != 0 || matches!(format, Some(8 | 10));
    let is_bottom_up = is_bottom_up(metadata)?;
    Ok(GpuImage { size: [width, height], encoding, data: file.0, is_premultiplied, is_bottom_up })
}

fn is_bottom_up(mut metadata: Reader) -> Result<bool, Cause> {
    const ORIENTATION: u32 = 3;
    while !metadata.0.is_empty() {
        let (owner, key, length) = (metadata.take(4)?, metadata.u32()?, metadata.u32()?);
        if let (SIGNATURE, ORIENTATION, [_, y, _]) = (owner, key, metadata.take(length as usize)?) {
            return Ok(*y != 0);
        }
    }
    Ok(false)
}
