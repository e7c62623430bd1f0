//! Aseprite's own files: frames of chunks, which hold layers, their cels, palettes and tilesets.

mod blend;
mod chunks;
mod painter;

use std::collections::{BTreeMap, HashMap};

use super::decoder::Decoder;
use crate::binary::{CutShort, Reader};
use crate::budget::Budget;
use crate::error::{Cause, explained};
use chunks::{Cel, Layer, PaletteEntry, Tileset};

pub use painter::Painter;

#[derive(Clone, Copy, PartialEq)]
enum ColorMode {
    Rgba,
    Grey,
    /// With the index that stands for no colour.
    Indexed(u8),
}

/// A file whose pixels are still packed.
pub struct File<'a> {
    pub size: [u32; 2],
    pub frames: Vec<Frame<'a>>,
    /// The bodies of these chunks, which only a sheet has a use for.
    pub tags: Vec<Reader<'a>>,
    pub slices: Vec<Reader<'a>>,
    mode: ColorMode,
    flags: u32,
    /// From the bottom, each after its group.
    layers: Vec<Layer>,
    /// The last layer at each depth.
    open_groups: Vec<usize>,
    tilesets: HashMap<u32, Tileset<'a>>,
    has_new_palette: bool,
}

#[derive(Default)]
pub struct Frame<'a> {
    pub milliseconds: u16,
    /// By layer.
    cels: BTreeMap<usize, Cel<'a>>,
    /// What changes from this frame on.
    palette: Vec<PaletteEntry>,
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut rest = Reader(bytes);
        let mut header = Reader(rest.take(128)?);
        let _length_and_signature = header.take(6)?;
        let count = header.u16()?;
        let size = [header.u16()?, header.u16()?].map(u32::from);
        let (depth, flags, usual_milliseconds) = (header.u16()?, header.u32()?, header.u16()?);
        header.take(8)?;
        let mode = match depth {
            32 => ColorMode::Rgba,
            16 => ColorMode::Grey,
            8 => ColorMode::Indexed(header.u8()?),
            _ => return Err(format!("it has {depth} bits a pixel, not 8, 16 or 32").into()),
        };
        let mut file = Self {
            size,
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            mode,
            flags,
            layers: Vec::new(),
            open_groups: Vec::new(),
            tilesets: HashMap::new(),
            has_new_palette: false,
        };
        for index in 0..count.max(1) {
            let mut frame =
                file.read_frame(&mut rest).map_err(|why| in_frame(index.into(), why))?;
            if frame.milliseconds == 0 {
                frame.milliseconds = usual_milliseconds;
            }
            file.frames.push(frame);
        }
        Ok(file)
    }

    fn read_frame(&mut self, rest: &mut Reader<'a>) -> Result<Frame<'a>, Cause> {
        let (0xf1fa, mut body) = block(rest)? else { return Err("its start is damaged".into()) };
        let _chunk_count = body.u16()?;
        let mut frame = Frame { milliseconds: body.u16()?, ..Frame::default() };
        body.take(6)?;
        while !body.0.is_empty() {
            let (kind, chunk) = block(&mut body)?;
            self.read_chunk(kind, chunk, &mut frame)?;
        }
        Ok(frame)
    }
}

/// A frame or a chunk: its length, its kind and its body.
fn block<'a>(rest: &mut Reader<'a>) -> Result<(u16, Reader<'a>), CutShort> {
    let length = rest.u32()?.saturating_sub(4);
    let mut body = Reader(rest.take(length as usize)?);
    Ok((body.u16()?, body))
}

/// Aseprite counts its frames from 1.
fn in_frame(index: usize, cause: Cause) -> Cause {
    explained(format!("in frame {}", index + 1), cause)
}

impl Decoder for File<'_> {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn rgba(self: Box<Self>) -> Result<Vec<u8>, Cause> {
        Painter::new(&self).next_frame(&mut Budget::default())
    }
}
