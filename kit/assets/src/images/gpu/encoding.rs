//! From a GPU's texels to RGBA.

use texture2ddecoder as blocks;

use crate::binary::CutShort;
use crate::error::Cause;

type BlockDecoder = fn(&[u8], usize, usize, &mut [u32]) -> Result<(), &'static str>;

#[derive(Clone, Copy)]
pub enum Encoding {
    /// The letter and the bits of each channel. Those that are unused have no bits.
    Channels([u8; 4], [u8; 4]),
    /// Blocks of 4×4 texels, with the bytes of each.
    Blocks(BlockDecoder, usize),
    /// With its bits a texel.
    Pvrtc(usize),
}

impl Encoding {
    pub const ETC1: Self = Self::Blocks(blocks::decode_etc1, 8);
    pub const ETC2_RGB: Self = Self::Blocks(blocks::decode_etc2_rgb, 8);
    pub const ETC2_RGBA: Self = Self::Blocks(blocks::decode_etc2_rgba8, 16);
    pub const ETC2_RGB_A1: Self = Self::Blocks(blocks::decode_etc2_rgba1, 8);
    pub const DXT1: Self = Self::Blocks(blocks::decode_bc1a, 8);
    pub const DXT3: Self = Self::Blocks(blocks::decode_bc2, 16);
    pub const DXT5: Self = Self::Blocks(blocks::decode_bc3, 16);

    pub fn decode(self, data: &[u8], size: [usize; 2]) -> Result<Vec<[u8; 4]>, Cause> {
        let [width, height] = size;
        match self {
            Self::Channels(letters, bits) => channels(data, width * height, letters, bits),
            Self::Blocks(decode, bytes) => {
                data.get(..width.div_ceil(4) * height.div_ceil(4) * bytes).ok_or(CutShort)?;
                from_blocks(decode, data, size)
            }
            Self::Pvrtc(bits) => pvrtc(data, size, bits),
        }
    }
}

fn from_blocks(
    decode: BlockDecoder,
    data: &[u8],
    [width, height]: [usize; 2],
) -> Result<Vec<[u8; 4]>, Cause> {
    let mut texels = vec![0; width * height];
    decode(data, width, height, &mut texels)?;
    Ok(texels.into_iter().map(u32::to_le_bytes).map(|[b, g, r, a]| [r, g, b, a]).collect())
}

fn pvrtc(data: &[u8], [width, height]: [usize; 2], bits: usize) -> Result<Vec<[u8; 4]>, Cause> {
    if !(width.is_power_of_two() && height.is_power_of_two()) {
        return Err(
            format!("PVRTC needs sides that are powers of two, not {width}×{height}").into()
        );
    }
    // It is stored as at least two blocks each way.
    let stored = [width.max(32 / bits), height.max(8)];
    let mut data = data.get(..stored[0] * stored[1] * bits / 8).ok_or(CutShort)?.to_vec();
    // At two bits a texel, the decoder asks for this much and reads no more than there was.
    data.resize(data.len() * 4 / bits, 0);
    let decode = if bits == 2 { blocks::decode_pvrtc_2bpp } else { blocks::decode_pvrtc_4bpp };
    let texels = from_blocks(decode, &data, stored)?;
    Ok(texels.chunks(stored[0]).take(height).flat_map(|row| &row[..width]).copied().collect())
}

/// Whole bytes lie in the order of their letters. Smaller channels share a little-endian word, from
/// its highest bit down.
fn channels(
    data: &[u8],
    count: usize,
    letters: [u8; 4],
    bits: [u8; 4],
) -> Result<Vec<[u8; 4]>, Cause> {
    let total: usize = bits.iter().copied().map(usize::from).sum();
    let is_bytes = bits.iter().all(|bits| matches!(bits, 0 | 8));
    if total == 0 || !(is_bytes || total == 16 && bits.iter().all(|bits| *bits <= 8)) {
        return Err(
            format!("its channels of {bits:?} bits are not read; save it as RGBA8888").into()
        );
    }
    let pixel = |texel: &[u8]| {
        let append = |word: u32, byte: &u8| word << 8 | u32::from(*byte);
        let word =
            if is_bytes { texel.iter().fold(0, append) } else { texel.iter().rfold(0, append) };
        // A texture of alpha alone is white, so that a node can tint it.
        let mut pixel = if letters[0] == b'a' { [255; 4] } else { [0, 0, 0, 255] };
        let mut shift = total;
        for (letter, bits) in letters.into_iter().zip(bits).filter(|(_, bits)| *bits > 0) {
            shift -= usize::from(bits);
            let most = (1 << bits) - 1;
            let value = (((word >> shift & most) * 255 + most / 2) / most) as u8;
            match letter {
                b'r' => pixel[0] = value,
                b'g' => pixel[1] = value,
                b'b' => pixel[2] = value,
                b'a' => pixel[3] = value,
                b'l' | b'i' => pixel[..3].fill(value),
                _ => {}
            }
        }
        pixel
    };
    let texels = data.get(..count * (total / 8)).ok_or(CutShort)?.chunks(total / 8);
    Ok(match (&letters, total) {
        (b"rgba", 32) => texels.map(|texel| std::array::from_fn(|at| texel[at])).collect(),
        _ => texels.map(pixel).collect(),
    })
}
