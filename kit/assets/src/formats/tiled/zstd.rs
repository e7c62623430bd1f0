//! Bounds what a Zstandard frame (RFC 8878) unpacks to, without unpacking it.

const MAGIC: [u8; 4] = 0xFD2F_B528_u32.to_le_bytes();
const HAS_CHECKSUM: u8 = 1 << 2;
const IS_ONE_SEGMENT: u8 = 1 << 5;
const HAS_LONG_SIZE: u8 = 3 << 6;

/// Rewrites the header of a lone frame so that it states a size, and returns that size: the one that
/// it stated before, or else the nearest to `expected` that its blocks allow.
///
/// The decoder refuses such a frame as soon as it outgrows its size.
pub(super) fn state_size(frame: &mut Vec<u8>, expected: u64) -> Option<u64> {
    let mut rest = frame.strip_prefix(&MAGIC)?;
    let flags = read(&mut rest, 1)? as u8;
    let is_one_segment = flags & IS_ONE_SEGMENT != 0;
    read(&mut rest, usize::from(!is_one_segment))?;
    let dictionary = read(&mut rest, [0, 1, 2, 4][usize::from(flags & 3)])?;
    let stated = match [usize::from(is_one_segment), 2, 4, 8][usize::from(flags >> 6)] {
        0 => None,
        2 => Some(read(&mut rest, 2)? + 256),
        length => Some(read(&mut rest, length)?),
    };
    let header_length = frame.len() - rest.len();
    let (least, most) = measure_blocks(&mut rest)?;
    read(&mut rest, if flags & HAS_CHECKSUM == 0 { 0 } else { 4 })?;
    let size = stated.unwrap_or(expected.clamp(least, most));
    if dictionary != 0 || size > most || !rest.is_empty() {
        return None;
    }
    let flags = HAS_LONG_SIZE | IS_ONE_SEGMENT | flags & HAS_CHECKSUM;
    frame.splice(MAGIC.len()..header_length, [flags].into_iter().chain(size.to_le_bytes()));
    Some(size)
}

/// The least and the most that a frame's blocks can unpack to.
fn measure_blocks(rest: &mut &[u8]) -> Option<(u64, u64)> {
    let (mut least, mut compressed) = (0, 0);
    loop {
        let header = read(rest, 3)?;
        let (stored, known) = match (header >> 1 & 3, header >> 3) {
            (0, length) => (length, Some(length)),
            (1, length) => (1, Some(length)),
            (_, length) => (length, None),
        };
        rest.split_off(..stored as usize)?;
        least += known.unwrap_or(0);
        compressed += u64::from(known.is_none());
        if header & 1 == 1 {
            return Some((least, least + compressed * (128 << 10)));
        }
    }
}

/// Takes a little-endian number of up to eight bytes.
fn read(rest: &mut &[u8], length: usize) -> Option<u64> {
    Some(rest.split_off(..length)?.iter().rfold(0, |value, byte| value << 8 | u64::from(*byte)))
}
