//! Decodes cells from CSV or base64, unpacking no more than there should be.

use std::io;
use std::num::ParseIntError;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use crate::budget::{Budget, UNPACKED_BYTE};
use crate::inflate;

const BYTES_PER_CELL: usize = 4;

#[derive(Debug, thiserror::Error)]
pub(super) enum BadCells {
    #[error("the encoding `{0}` is not known")]
    Encoding(String),
    #[error("the encoding `{0}` with `{1}` is not known")]
    PackedEncoding(String, String),
    #[error("its data cannot be unpacked: `{0}` is not zlib, gzip or zstd")]
    Compression(String),
    #[error("{0}")]
    Csv(#[from] ParseIntError),
    #[error("bad base64: {0}")]
    Base64(#[from] base64::DecodeError),
    #[error("its data cannot be unpacked: {0}")]
    Packing(#[from] io::Error),
    #[error("it has {found} of its {count} cells")]
    TooFew { found: usize, count: usize },
    #[error("it has more than its {0} cells")]
    TooMany(usize),
}

/// Exactly `count` global ids.
pub(super) fn decode(
    text: &str,
    encoding: &str,
    compression: Option<&str>,
    count: usize,
) -> Result<Vec<u32>, BadCells> {
    let gids = match (encoding, compression) {
        ("csv", None) => from_csv(text, count)?,
        ("base64", _) => from_base64(text, compression, count)?,
        (_, None) => return Err(BadCells::Encoding(encoding.into())),
        (_, Some(name)) => return Err(BadCells::PackedEncoding(encoding.into(), name.into())),
    };
    match gids.len() {
        found if found < count => Err(BadCells::TooFew { found, count }),
        _ => Ok(gids),
    }
}

fn from_csv(text: &str, count: usize) -> Result<Vec<u32>, BadCells> {
    let mut fields = text.trim_end().trim_end_matches(',').split_terminator(',');
    let gids = fields.by_ref().take(count).map(|field| field.trim().parse());
    let gids = gids.collect::<Result<_, _>>()?;
    if fields.next().is_some() { Err(BadCells::TooMany(count)) } else { Ok(gids) }
}

/// White space may come anywhere.
pub(super) fn base64_bytes(text: &str) -> Result<Vec<u8>, BadCells> {
    Ok(BASE64_STANDARD.decode(String::from_iter(text.split_ascii_whitespace()))?)
}

fn from_base64(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>, BadCells> {
    let packed = base64_bytes(text)?;
    let most = count * BYTES_PER_CELL;
    let bytes = match compression {
        None => Some(packed).filter(|bytes| bytes.len() <= most),
        Some("zlib") => inflate::at_most(ZlibDecoder::new(&packed[..]), most)?,
        Some("gzip") => inflate::at_most(GzDecoder::new(&packed[..]), most)?,
        Some("zstd") => unpack_zstd(&packed, most)?,
        Some(other) => return Err(BadCells::Compression(other.into())),
    };
    let bytes = bytes.ok_or(BadCells::TooMany(count))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

/// `None` if there are more than `most` bytes. It stops within a block of that, whereas a streaming
/// decoder would first fill as wide a window as the frame asks for.
fn unpack_zstd(mut frame: &[u8], most: usize) -> io::Result<Option<Vec<u8>>> {
    let mut decoder = FrameDecoder::new();
    decoder.set_max_window_size(Budget::default().room_for(UNPACKED_BYTE));
    decoder.init(&mut frame).map_err(io::Error::other)?;
    let enough = BlockDecodingStrategy::UptoBytes(most + 1);
    let is_finished = decoder.decode_blocks(&mut frame, enough).map_err(io::Error::other)?;
    if !is_finished || decoder.can_collect() > most {
        return Ok(None);
    }
    let bytes = decoder.collect().unwrap_or_default();
    // The decoder leaves these checks to its caller. A size of 0 is one that is not stated.
    let checksum = decoder.get_checksum_from_data();
    if checksum.is_some() && checksum != decoder.get_calculated_checksum() {
        Err(io::Error::other("the zstd checksum does not match"))
    } else if ![0, bytes.len() as u64].contains(&decoder.content_size()) {
        Err(io::Error::other("the zstd frame is not of the size that it states"))
    } else if !frame.is_empty() {
        Err(io::Error::other("something follows the zstd frame"))
    } else {
        Ok(Some(bytes))
    }
}
