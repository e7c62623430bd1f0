//! Reads the chunks that a picture is made of.

use glam::IVec2;

use super::{File, Frame};
use crate::binary::{CutShort, Reader};
use crate::error::Cause;

/// The header's flags that say whose opacity and blend mode count.
const LAYERS_BLEND: u32 = 1;
const GROUPS_BLEND: u32 = 2;

pub struct Layer {
    pub name: String,
    /// It and all its groups are visible, and it is no reference to trace from.
    pub is_shown: bool,
    /// A background shows the colour that is transparent elsewhere.
    pub is_background: bool,
    /// The group that it is painted into, where groups are painted apart.
    pub group: Option<usize>,
    pub blend_mode: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

/// What one layer shows in one frame.
#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub position: IVec2,
    pub opacity: u8,
    /// How many layers it is moved up by.
    pub z_index: i16,
    /// In pixels or tiles.
    pub size: [usize; 2],
    pub content: Content,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Content {
    Pixels,
    PackedPixels,
    /// With the bits of each that are its id, and that mirror it in x, y and the diagonal.
    PackedTiles([u32; 4]),
}

pub struct Tileset<'a> {
    pub count: usize,
    pub tile: [usize; 2],
    /// Its tiles one below another, packed; `None` if they are in another file.
    pub data: Option<&'a [u8]>,
}

pub type PaletteEntry = (u8, [u8; 4]);

impl<'a> File<'a> {
    pub(super) fn read_chunk(
        &mut self,
        kind: u16,
        chunk: Reader<'a>,
        frame: &mut Frame<'a>,
    ) -> Result<(), Cause> {
        match kind {
            0x0004 if !self.has_new_palette => read_old_palette(chunk, 255, &mut frame.palette)?,
            0x0011 if !self.has_new_palette => read_old_palette(chunk, 63, &mut frame.palette)?,
            0x2004 => self.read_layer(chunk)?,
            0x2005 => self.read_cel(chunk, frame)?,
            0x2018 => self.tags.push(chunk),
            0x2019 => {
                self.has_new_palette = true;
                read_palette(chunk, &mut frame.palette)?;
            }
            0x2022 => self.slices.push(chunk),
            0x2023 => self.read_tileset(chunk)?,
            _ => {}
        }
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Reader) -> Result<(), CutShort> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const TILE_MAP: u16 = 2;
        let [flags, kind, depth] = [chunk.u16()?, chunk.u16()?, chunk.u16()?];
        chunk.take(4)?;
        let (blend_mode, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.take(3)?;
        self.open_groups.truncate(depth.into());
        let group = self.open_groups.last().copied();
        self.open_groups.push(self.layers.len());
        self.layers.push(Layer {
            name: chunk.text()?,
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && group.is_none_or(|group| self.layers[group].is_shown),
            is_background: flags & BACKGROUND != 0,
            group: group.filter(|_| self.flags & GROUPS_BLEND != 0),
            blend_mode,
            opacity: if self.flags & LAYERS_BLEND != 0 { opacity } else { 255 },
            tileset: (kind == TILE_MAP).then(|| chunk.u32()).transpose()?,
        });
        Ok(())
    }

    fn read_cel(&self, mut chunk: Reader<'a>, frame: &mut Frame<'a>) -> Result<(), Cause> {
        const LINKED: u16 = 1;
        let layer = usize::from(chunk.u16()?);
        if layer >= self.layers.len() {
            return Err(format!("a cel is on layer {layer}, which is missing").into());
        }
        let position = IVec2::new(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        if kind == LINKED {
            let earlier = self.frames.get(usize::from(chunk.u16()?));
            let linked = earlier.and_then(|earlier| earlier.cels.get(&layer));
            let linked = linked.ok_or("a cel is linked to one that is missing")?;
            frame.cels.insert(layer, Cel { position, opacity, z_index, ..*linked });
            return Ok(());
        }
        let size = [chunk.u16()?, chunk.u16()?].map(usize::from);
        let content = match kind {
            0 => Content::Pixels,
            2 => Content::PackedPixels,
            3 if chunk.u16()? == 32 => {
                let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
                chunk.take(10)?;
                Content::PackedTiles(masks)
            }
            _ => return Err(format!("a cel is of the unknown kind {kind}").into()),
        };
        frame.cels.insert(layer, Cel { position, opacity, z_index, size, content, data: chunk.0 });
        Ok(())
    }

    fn read_tileset(&mut self, mut chunk: Reader<'a>) -> Result<(), CutShort> {
        const LINKS_TO_FILE: u32 = 1;
        const HOLDS_TILES: u32 = 2;
        let [id, flags, count] = [chunk.u32()?, chunk.u32()?, chunk.u32()?];
        let tile = [chunk.u16()?, chunk.u16()?].map(usize::from);
        chunk.take(16)?;
        let _name = chunk.text()?;
        chunk.take(if flags & LINKS_TO_FILE != 0 { 8 } else { 0 })?;
        let length = (flags & HOLDS_TILES != 0).then(|| chunk.u32()).transpose()?;
        let data = length.map(|length| chunk.take(length as usize)).transpose()?;
        self.tilesets.insert(id, Tileset { count: count as usize, tile, data });
        Ok(())
    }
}

fn read_palette(mut chunk: Reader, entries: &mut Vec<PaletteEntry>) -> Result<(), CutShort> {
    const HAS_NAME: u16 = 1;
    let [_size, first, last] = [chunk.u32()?, chunk.u32()?, chunk.u32()?];
    chunk.take(8)?;
    // No pixel can name a later colour.
    for index in first..=last.min(255) {
        let flags = chunk.u16()?;
        entries.push((index as u8, chunk.array()?));
        (flags & HAS_NAME != 0).then(|| chunk.text()).transpose()?;
    }
    Ok(())
}

/// `brightest` is the most that a channel may be.
fn read_old_palette(
    mut chunk: Reader,
    brightest: u16,
    entries: &mut Vec<PaletteEntry>,
) -> Result<(), CutShort> {
    let mut index = 0u8;
    for _ in 0..chunk.u16()? {
        index = index.wrapping_add(chunk.u8()?);
        // A count of 0 stands for 256.
        for _ in 0..=chunk.u8()?.wrapping_sub(1) {
            let [r, g, b] = chunk.array()?.map(|it| (u16::from(it) * 255 / brightest) as u8);
            entries.push((index, [r, g, b, 255]));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}
