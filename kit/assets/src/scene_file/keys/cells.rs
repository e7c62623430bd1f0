//! A node's `tiles`: lines of cells, such as `"3,0": "7 7h . 1:12"`.

use std::collections::HashSet;
use std::fmt::Write;

use glam::IVec2;
use twinpipe_content::{MAX_TILE_COORDINATE, Tile, TileFlip, TileLayer};
use twinpipe_core::{Drawable, DrawableType};

use super::*;
use crate::budget::CELL;

const EMPTY: &str = ".";
const FLIPS: [(char, TileFlip); 5] = [
    ('d', TileFlip::DIAGONAL),
    ('h', TileFlip::HORIZONTAL),
    ('v', TileFlip::VERTICAL),
    ('r', TileFlip::TURN_60),
    ('R', TileFlip::TURN_120),
];
/// The side of the squares of cells that memory is taken in.
const BLOCK: i32 = 16;
/// A line goes on over no more empty cells than this.
const LONGEST_GAP: i32 = 16;

/// Sets the cells of the tile layer that a node draws.
pub fn load(lines: &Table<String>, drawable: &mut Drawable, loader: &mut Loader) -> Outcome {
    let layer = TileLayer::of_mut(drawable).ok_or("the node needs a `tile_layer`")?;
    let mut blocks = HashSet::new();
    each_cell(lines, |cell, _| {
        let is_new = blocks.insert(cell.div_euclid(IVec2::splat(BLOCK)));
        Ok(loader.budget.charge(CELL, if is_new { BLOCK.pow(2) as u64 } else { 0 })?)
    })?;
    each_cell(lines, |cell, word| {
        match parse_tile(word)? {
            Some(tile) => layer.set_tile(cell, tile)?,
            None => drop(layer.remove_tile(cell)),
        }
        Ok(())
    })
}

fn each_cell(lines: &Table<String>, mut visit: impl FnMut(IVec2, &str) -> Outcome) -> Outcome {
    for (start, line) in &lines.0 {
        let first = parse_cell(start).at(start.as_str())?;
        for (x, word) in (first.x..).zip(line.split_whitespace()) {
            visit(IVec2::new(x, first.y), word).at(start.as_str())?;
        }
    }
    Ok(())
}

fn parse_cell(text: &str) -> Result<IVec2, String> {
    let is_near = |number: &i32| number.unsigned_abs() <= MAX_TILE_COORDINATE;
    let number = |part: &str| part.trim().parse().ok().filter(is_near);
    let cell = text.split_once(',').and_then(|(x, y)| Some(IVec2::new(number(x)?, number(y)?)));
    cell.ok_or_else(|| {
        format!("write a column and a row, such as \"0,3\", within ±{MAX_TILE_COORDINATE}")
    })
}

fn parse_tile(word: &str) -> Result<Option<Tile>, String> {
    let numbers = word.trim_end_matches(|letter| FLIPS.iter().any(|(known, _)| *known == letter));
    let flips = FLIPS.iter().filter(|(letter, _)| word[numbers.len()..].contains(*letter));
    let (tileset, id) = numbers.split_once(':').unwrap_or(("0", numbers));
    match (tileset.parse(), id.parse()) {
        (Ok(tileset), Ok(id)) => {
            Ok(Some(Tile { id, tileset, flip: flips.map(|(_, flip)| *flip).collect() }))
        }
        _ if word == EMPTY => Ok(None),
        _ => Err(format!("`{word:.32}` is not a tile such as `7`, `7hv`, `1:7` or `{EMPTY}`")),
    }
}

/// The lines that turn the layer of `base`, or an empty one, into that of `drawable`.
pub fn save(drawable: &Drawable, base: Option<&Drawable>) -> Key<Table<String>> {
    let Some(layer) = TileLayer::of(drawable) else { return Key(None) };
    let base = base.and_then(TileLayer::of);
    let mut changes: Vec<_> = match base {
        Some(base) => layer.changes_from(base).into_iter().map(|(cell, _)| cell).collect(),
        None => layer.tiles().map(|(cell, _)| cell).collect(),
    };
    changes.sort_unstable_by_key(|cell| (cell.y, cell.x));
    // Between two changes, the cells of a base are left to its own file.
    let gap = if base.is_some() { 0 } else { LONGEST_GAP };
    let lines = changes.chunk_by(|a, b| a.y == b.y && b.x - a.x <= gap + 1).map(|cells| {
        let first = cells[0];
        let last = cells[cells.len() - 1];
        let mut line = String::new();
        (first.x..=last.x).for_each(|x| write_tile(&mut line, layer.tile([x, first.y])));
        (format!("{},{}", first.x, first.y), line)
    });
    Key::table(lines.collect())
}

fn write_tile(line: &mut String, tile: Option<Tile>) {
    line.extend((!line.is_empty()).then_some(' '));
    let Some(Tile { id, tileset, flip }) = tile else { return line.push_str(EMPTY) };
    let _ = if tileset == 0 { write!(line, "{id}") } else { write!(line, "{tileset}:{id}") };
    line.extend(FLIPS.iter().filter(|(_, bit)| flip.contains(*bit)).map(|(letter, _)| letter));
}
