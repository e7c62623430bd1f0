//! Measures the cells of tile layers before the `tiled` crate unpacks them.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use twinpipe_content::MAX_TILE_COORDINATE;

use super::element::{Element, past_limit};
use super::zstd;
use crate::{MAX_UNPACKED_BYTES, Result};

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
            let packed = BASE64_STANDARD.decode(&chunk.text);
            let mut packed = packed.map_err(|why| chunk.fault(format!("bad base64: {why}")))?;
            let bytes = unpacked_size(&mut packed, compression, cells * BYTES_PER_CELL)
                .map_err(|why| chunk.fault(format!("its data cannot be unpacked: {why}")))?;
            if compression == Some("zstd") {
                chunk.text = BASE64_STANDARD.encode(packed);
            }
            *unpacked += bytes;
            if *unpacked > MAX_UNPACKED_BYTES {
                return Err(chunk.fault(past_limit(
                    "unpacked bytes",
                    unpacked,
                    MAX_UNPACKED_BYTES,
                )));
            }
            bytes.div_ceil(BYTES_PER_CELL)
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

/// The bytes that some data unpacks to, counted no further than just past `expected`. A Zstandard
/// frame is changed so that it can give no more.
fn unpacked_size(
    packed: &mut Vec<u8>,
    compression: Option<&str>,
    expected: u64,
) -> std::io::Result<u64> {
    let count =
        |reader: &mut dyn Read| std::io::copy(&mut reader.take(expected + 1), &mut std::io::sink());
    match compression {
        None => Ok(packed.len() as u64),
        Some("zlib") => count(&mut ZlibDecoder::new(&packed[..])),
        Some("gzip") => count(&mut GzDecoder::new(&packed[..])),
        Some("zstd") => zstd::state_size(packed, expected)
            .ok_or_else(|| std::io::Error::other("bad zstd frame")),
        Some(other) => Err(std::io::Error::other(format!("`{other}` is not zlib, gzip or zstd"))),
    }
}
