//! Flattens each frame's cels into a picture.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use flate2::bufread::ZlibDecoder;
use glam::IVec2;

use super::blend::over;
use super::chunks::{Cel, Content, Layer};
use super::{ColorMode, File, Frame, in_frame};
use crate::binary::CutShort;
use crate::budget::{Budget, Price};
use crate::error::{Cause, explained};
use crate::inflate;

/// A pixel of a cel or of a group, each time that it is painted.
const PAINTED_PIXEL: Price = Price { what: "cels", bytes: 8 };

type Pixels = Vec<[u8; 4]>;

/// Paints a file's frames in turn.
pub struct Painter<'a> {
    file: &'a File<'a>,
    next: usize,
    palette: [[u8; 4]; 256],
    /// Those that have been unpacked.
    tilesets: HashMap<u32, Vec<u8>>,
}

/// The picture of a frame, and those of the groups that are being painted, outermost first.
struct Canvas {
    size: [usize; 2],
    frame: Pixels,
    groups: Vec<(usize, Pixels)>,
}

impl<'a> Painter<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        Self { file, next: 0, palette: [[0; 4]; 256], tilesets: HashMap::new() }
    }

    /// Four bytes a pixel. The file must have another frame.
    pub fn next_frame(&mut self, budget: &mut Budget) -> Result<Vec<u8>, Cause> {
        let index = self.next;
        self.next += 1;
        self.paint(&self.file.frames[index], budget).map_err(|why| in_frame(index, why))
    }

    fn paint(&mut self, frame: &Frame, budget: &mut Budget) -> Result<Vec<u8>, Cause> {
        for (index, color) in &frame.palette {
            self.palette[usize::from(*index)] = *color;
        }
        let layers = &self.file.layers;
        let size @ [width, height] = self.file.size.map(|side| side as usize);
        let mut canvas = Canvas { size, frame: vec![[0; 4]; width * height], groups: Vec::new() };
        let mut cels = Vec::from_iter(frame.cels.iter().filter(|(at, _)| layers[**at].is_shown));
        cels.sort_by_key(|(at, cel)| (**at as i64 + i64::from(cel.z_index), cel.z_index));
        for (layer, cel) in cels {
            let layer = &layers[*layer];
            canvas.enter(layer.group, layers, budget)?;
            let painted = self.paint_cel(&mut canvas, layer, cel, budget);
            painted.map_err(|why| explained(format!("on the layer `{:.100}`", layer.name), why))?;
        }
        canvas.enter(None, layers, budget)?;
        Ok(canvas.frame.into_flattened())
    }

    fn paint_cel(
        &mut self,
        canvas: &mut Canvas,
        layer: &Layer,
        cel: &Cel,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        let Self { file, palette, tilesets, .. } = self;
        let depth = match file.mode {
            ColorMode::Rgba => 4,
            ColorMode::Grey => 2,
            ColorMode::Indexed(_) => 1,
        };
        let color_at = |bytes: &[u8], index: usize| match bytes[index * depth..][..depth] {
            [r, g, b, a] => [r, g, b, a],
            [grey, a] => [grey, grey, grey, a],
            [index] if layer.is_background || file.mode != ColorMode::Indexed(index) => {
                palette[usize::from(index)]
            }
            _ => [0; 4],
        };
        let [columns, rows] = cel.size;
        let count = columns as u64 * rows as u64;
        budget.charge(PAINTED_PIXEL, count)?;
        let Content::PackedTiles([id, mirrors_x, mirrors_y, swaps_axes]) = cel.content else {
            let bytes = match cel.content {
                Content::Pixels => {
                    Cow::from(cel.data.get(..columns * rows * depth).ok_or(CutShort)?)
                }
                _ => unpack(cel.data, columns * rows * depth)?.into(),
            };
            let source = |x, y| color_at(&bytes, y * columns + x);
            canvas.lay(layer, cel.opacity, cel.position, cel.size, source);
            return Ok(());
        };

        let found = layer.tileset.and_then(|number| file.tilesets.get_key_value(&number));
        let (number, tileset) = found.ok_or("its tileset is missing")?;
        let [width, height] = tileset.tile;
        let tile_pixels = width as u64 * height as u64;
        budget.charge(PAINTED_PIXEL, count * tile_pixels)?;
        let pictures = match tilesets.entry(*number) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                budget.charge(PAINTED_PIXEL, tileset.count as u64 * tile_pixels)?;
                let data = tileset.data.ok_or("its tileset is in another file")?;
                place.insert(unpack(data, tileset.count * width * height * depth)?)
            }
        };
        let tiles = unpack(cel.data, columns * rows * 4)?;
        let source = |x: usize, y: usize| {
            let tile = u32::from_le_bytes(tiles.as_chunks().0[y / height * columns + x / width]);
            let x = if tile & mirrors_x == 0 { x % width } else { width - 1 - x % width };
            let y = if tile & mirrors_y == 0 { y % height } else { height - 1 - y % height };
            let (x, y) = if tile & swaps_axes == 0 { (x, y) } else { (y, x) };
            let id = (tile & id) as usize;
            let is_inside = id < tileset.count && x < width && y < height;
            if is_inside { color_at(pictures, (id * height + y) * width + x) } else { [0; 4] }
        };
        canvas.lay(layer, cel.opacity, cel.position, [columns * width, rows * height], source);
        Ok(())
    }
}

fn unpack(data: &[u8], length: usize) -> Result<Vec<u8>, Cause> {
    let bytes = inflate::at_most(ZlibDecoder::new(data), length);
    let bytes = bytes.map_err(|error| explained("its pixels cannot be unpacked", error))?;
    Ok(bytes.filter(|bytes| bytes.len() == length).ok_or("its pixels do not fit its size")?)
}

impl Canvas {
    /// Has what follows painted into a group. The groups that this leaves are laid on their own.
    fn enter(
        &mut self,
        group: Option<usize>,
        layers: &[Layer],
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        // A group comes before its layers, so those to open and close are found by walking up both.
        let mut wanted = group;
        let mut unopened = Vec::new();
        loop {
            match (self.groups.last().map(|(open, _)| *open), wanted) {
                (open, _) if open == wanted => break,
                (open, Some(inner)) if open < wanted => {
                    unopened.push(inner);
                    wanted = layers[inner].group;
                }
                _ => self.close_group(layers),
            }
        }
        for group in unopened.into_iter().rev() {
            // A tiny picture still takes an allocation.
            budget.charge(PAINTED_PIXEL, self.frame.len() as u64 + 64)?;
            self.groups.push((group, vec![[0; 4]; self.frame.len()]));
        }
        Ok(())
    }

    fn close_group(&mut self, layers: &[Layer]) {
        let Some((group, pixels)) = self.groups.pop() else { return };
        let size = self.size;
        self.lay(&layers[group], 255, IVec2::ZERO, size, |x, y| pixels[y * size[0] + x]);
    }

    /// Lays a picture over the innermost group, with a layer's blend mode and opacity.
    fn lay(
        &mut self,
        layer: &Layer,
        opacity: u8,
        corner: IVec2,
        size: [usize; 2],
        source: impl Fn(usize, usize) -> [u8; 4],
    ) {
        let opacity = f32::from(opacity) * f32::from(layer.opacity) / (255.0 * 255.0);
        let target = self.groups.last_mut().map_or(&mut self.frame, |(_, pixels)| pixels);
        // Each place of the canvas that it covers, with its own place there.
        let [columns, rows] = [0, 1].map(|axis| {
            let [before, skipped] = [corner[axis], -corner[axis]].map(|it| it.max(0) as usize);
            (before..self.size[axis]).zip(skipped..size[axis])
        });
        for (row, y) in rows {
            for (column, x) in columns.clone() {
                let below = &mut target[row * self.size[0] + column];
                *below = over(*below, source(x, y), opacity, layer.blend_mode);
            }
        }
    }
}
