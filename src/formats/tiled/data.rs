//! Measures the cells of tile layers before the `tiled` crate unpacks them.

use std::io::Read;

use base64::Engine;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::element::{Element, past_limit};
use crate::{MAX_TILE_COORDINATE, MAX_UNPACKED_BYTES, Result};

/// The most cells that the tile layers of a map may have between them, each layer or chunk being
/// rounded out to whole blocks of 16×16.
pub const MAX_MAP_CELLS: u64 = 1 << 25;

const BYTES_PER_CELL: u64 = 4;

/// Checks every layer, and makes the map an infinite one. That leaves one form to read, and the
/// crate checks the length of a chunk where it would trust that of a layer.
pub(super) fn check(map: &mut Element) -> Result {
    let is_infinite = map.get("infinite") == Some("1");
    let size = [map.whole::<u32>("width")?, map.whole("height")?];
    map.set("infinite", 1);
    let (mut layers, mut cells) = (map.find_all("layer"), 0);
    for layer in &mut layers {
        divide_into_chunks(layer, size, is_infinite)?;
        for chunk in layer.find_all("chunk") {
            cells += rounded_span(chunk, "x", "width")? * rounded_span(chunk, "y", "height")?;
            if cells > MAX_MAP_CELLS {
                return Err(chunk.fault(past_limit("map cells", cells, MAX_MAP_CELLS)));
            }
        }
    }
    let mut unpacked = 0;
    for data in layers.into_iter().flat_map(|layer| layer.find_all("data")) {
        data.set_default("encoding", "csv");
        let [encoding, compression] = ["encoding", "compression"].map(|key| data.get(key));
        let format = (encoding.unwrap_or_default().to_owned(), compression.map(str::to_owned));
        for chunk in data.find_all("chunk") {
            check_chunk(chunk, (&format.0, format.1.as_deref()), &mut unpacked)?;
        }
    }
    Ok(())
}

fn divide_into_chunks(layer: &mut Element, size: [u32; 2], is_infinite: bool) -> Result {
    layer.set_default("width", size[0]);
    layer.set_default("height", size[1]);
    let [width, height] = [layer.whole::<u32>("width")?, layer.whole("height")?];
    let name = layer.get("name").unwrap_or_default().chars().take(100).collect::<String>();
    for data in layer.children.iter_mut().filter(|child| child.tag == "data") {
        data.children.retain(|child| child.tag == "chunk");
        let text = std::mem::take(&mut data.text);
        if data.children.is_empty() && !(is_infinite && text.trim().is_empty()) {
            let mut chunk = Element { text, line: data.line, ..Element::new("chunk", &data.file) };
            for (key, value) in [("x", 0), ("y", 0), ("width", width), ("height", height)] {
                chunk.set(key, value);
            }
            data.children.push(chunk);
        }
        for chunk in &mut data.children {
            chunk.children.clear();
            // So that a fault names the layer.
            chunk.set("name", &name);
        }
    }
    Ok(())
}

fn rounded_span(chunk: &Element, start: &str, length: &str) -> Result<u64> {
    let first = i64::from(chunk.whole::<i32>(start)?);
    let end = first + i64::from(chunk.whole::<u32>(length)?);
    let farthest = first.abs().max(end.abs());
    if farthest > MAX_TILE_COORDINATE.into() {
        return Err(chunk.fault(past_limit("map cells in a line", farthest, MAX_TILE_COORDINATE)));
    }
    Ok((((end + 15) & !15) - (first & !15)).max(16) as u64)
}

fn check_chunk(chunk: &mut Element, format: (&str, Option<&str>), unpacked: &mut u64) -> Result {
    let cells = u64::from(chunk.whole::<u32>("width")?) * u64::from(chunk.whole::<u32>("height")?);
    let found = match format {
        ("csv", None) => {
            let length = chunk.text.trim_end().trim_end_matches(',').len();
            chunk.text.truncate(length);
            chunk.text.split_terminator(',').count() as u64
        }
        ("base64", compression) => {
            chunk.text.retain(|letter| !letter.is_ascii_whitespace());
            let packed = base64::prelude::BASE64_STANDARD.decode(&chunk.text);
            let packed = packed.map_err(|why| chunk.fault(format!("bad base64: {why}")))?;
            let (bytes, is_exact) = unpacked_size(&packed, compression, cells * BYTES_PER_CELL)
                .map_err(|why| chunk.fault(format!("its data cannot be unpacked: {why}")))?;
            *unpacked += bytes;
            if *unpacked > MAX_UNPACKED_BYTES {
                return Err(chunk.fault(past_limit(
                    "unpacked bytes",
                    unpacked,
                    MAX_UNPACKED_BYTES,
                )));
            }
            let found = bytes.div_ceil(BYTES_PER_CELL);
            if is_exact { found } else { found.min(cells) }
        }
        (encoding, compression) => {
            let packed = compression.map(|name| format!(" with `{name}`")).unwrap_or_default();
            return Err(chunk.fault(format!("the encoding `{encoding}`{packed} is not known")));
        }
    };
    match found.cmp(&cells) {
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Less => {
            Err(chunk.fault(format!("it has {found} of its {cells} cells")))
        }
        std::cmp::Ordering::Greater => {
            Err(chunk.fault(format!("it has more than its {cells} cells")))
        }
    }
}

/// The bytes that some data unpacks to, counted no further than just past `expected`, and whether
/// that is exact or only the most that it can be.
fn unpacked_size(
    packed: &[u8],
    compression: Option<&str>,
    expected: u64,
) -> std::io::Result<(u64, bool)> {
    let count = |reader: &mut dyn Read| {
        Ok((std::io::copy(&mut reader.take(expected + 1), &mut std::io::sink())?, true))
    };
    match compression {
        None => Ok((packed.len() as u64, true)),
        Some("zlib") => count(&mut ZlibDecoder::new(packed)),
        Some("gzip") => count(&mut GzDecoder::new(packed)),
        Some("zstd") => zstd_size(packed).ok_or_else(|| std::io::Error::other("bad zstd frame")),
        Some(other) => Err(std::io::Error::other(format!("`{other}` is not zlib, gzip or zstd"))),
    }
}

/// The most that one Zstandard frame can unpack to, going by the headers of its blocks (RFC 8878).
fn zstd_size(packed: &[u8]) -> Option<(u64, bool)> {
    let mut rest = packed.strip_prefix(&0xFD2F_B528_u32.to_le_bytes())?;
    let mut read = |length: usize| {
        let bytes = rest.split_off(..length)?.iter().take(8).rev();
        Some(bytes.fold(0, |value, byte| value << 8 | u64::from(*byte)))
    };
    let flags = read(1)? as usize;
    let (is_one_segment, has_checksum) = (flags >> 5 & 1, flags >> 2 & 1);
    let window = read(1 - is_one_segment)?;
    read([0, 1, 2, 4][flags & 3])?;
    let size_length = [is_one_segment, 2, 4, 8][flags >> 6];
    let declared = read(size_length)?.saturating_add(if size_length == 2 { 256 } else { 0 });
    let window =
        if is_one_segment == 1 { declared } else { (128 * (8 + window % 8)) << (window / 8) };
    let mut most = 0;
    loop {
        let header = read(3)?;
        let (stored, unpacked) = match (header >> 1 & 3, header >> 3) {
            (0, length) => (length, length),
            (1, length) => (1, length),
            (_, length) => (length, window.min(128 << 10)),
        };
        read(stored as usize)?;
        most += unpacked;
        if header & 1 == 1 {
            read(4 * has_checksum)?;
            // The decoder refuses a frame of one segment as soon as it outgrows its declared size.
            let size = if is_one_segment == 1 { (declared, true) } else { (most, false) };
            return rest.is_empty().then_some(size).filter(|_| declared <= most);
        }
    }
}
