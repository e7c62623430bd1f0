//! Turns a map of characters into tile layers.
//!
//! Sand and grass are drawn on a grid that is half a cell off the map's. Each tile then lies
//! between four cells, and sixteen tiles make every coast.

use std::f32::consts::TAU;

use twinpipe::prelude::*;

use crate::demos::pixel_art::ink;

pub const TILE: f32 = 16.0;

/// The layers, from the bottom up. `cell` gives the map's character, as listed for `Island`.
pub fn layers(grid: TileGrid, cell: impl Fn(IVec2) -> u8) -> Result<[TileLayer; 4]> {
    let waves = tileset(9, wave)?;
    let waves = (0..8).fold(waves, |waves, first| {
        waves.with_type(first, TileType::animated((0..8).map(|step| (first + step) % 8), 4.0))
    });
    let mut sea = TileLayer::new(grid, waves)?;
    let mut random = fastrand::Rng::with_seed(1);
    sea.fill(|_, _| Some(random.u32(..16).min(8)))?;

    let surf = |set: Tileset, id| set.with_type(id, TileType::animated([id, id + 16], 1.5));
    let shore = (1..15).fold(tileset(32, sand)?, surf);
    let shore = between_cells(grid, shore, |at| !b"~=H".contains(&cell(at)))?;
    let meadow = between_cells(grid, tileset(16, grass)?, |at| b".TAos".contains(&cell(at)))?;

    let mut bridges = TileLayer::new(grid, tileset(1, planks)?)?;
    bridges.fill(|x, y| match cell(ivec2(x, y)) {
        b'=' => Some(Tile::new(0)),
        b'H' => Some(Tile::new(0).flip(TileFlip::DIAGONAL)),
        _ => None,
    })?;
    Ok([sea, shore, meadow, bridges])
}

/// A layer in which each bit of a tile's id says whether one of the four cells round it is covered.
fn between_cells(
    grid: TileGrid,
    tileset: Tileset,
    is_covered: impl Fn(IVec2) -> bool,
) -> Result<TileLayer> {
    let mut layer = TileLayer::new(grid, tileset)?;
    layer.style.offset = vec2(TILE, -TILE) / 2.0;
    layer.fill(|x, y| {
        let bit = |corner| u32::from(is_covered(ivec2(x + corner % 2, y + corner / 2))) << corner;
        Some((0..4).map(bit).sum::<u32>()).filter(|id| *id != 0)
    })?;
    Ok(layer)
}

/// `paint` gives the palette's character for a tile's id and a texel from its top left.
fn tileset(count: u32, paint: fn(u32, IVec2) -> char) -> Result<Tileset> {
    let texel = |x, y| ink(paint(x / 16, ivec2(x as i32 % 16, y as i32)));
    Ok(Tileset::new(&Image::from_fn(count * 16, 16, texel)?, [16, 16], Filter::Nearest)?)
}

/// About 1 at a tile's covered corners and 0 at the others, with a wobble that tiles.
fn cover(id: u32, texel: IVec2) -> f32 {
    let place = (texel.as_vec2() + 0.5) / TILE;
    let eased = place.clamp(Vec2::ZERO, Vec2::ONE).map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |bit: u32| (id >> bit & 1) as f32;
    let row = |left| corner(left) * (1.0 - eased.x) + corner(left + 1) * eased.x;
    let wobble = 0.05 * ((place.x * TAU).sin() + (place.y * TAU).cos());
    row(0) * (1.0 - eased.y) + row(2) * eased.y + wobble
}

/// Ids 0 to 7 are the life of a ripple, and 8 is calm water.
fn wave(id: u32, texel: IVec2) -> char {
    let reach = [0, 1, 2, 3, 3, 2, 1, 0, 0][id as usize];
    let middle = 4 + id as i32;
    match (texel - ivec2(middle, 3)).to_array() {
        [x, 0] if x.abs() < reach - 1 => 'c',
        [x, 1] if reach > 0 && (reach - 1..=reach).contains(&x.abs()) => 'U',
        _ => 'u',
    }
}

/// A beach with a bank below it. Ids from 16 on have the surf farther out.
fn sand(id: u32, texel: IVec2) -> char {
    let above = |texels| cover(id, texel - ivec2(0, texels));
    let surf = if id < 16 { 0.27 } else { 0.2 };
    match (0..3).find(|texels| above(*texels) > 0.36) {
        Some(0) if (texel.x * 7 + texel.y * texel.y * 3) % 29 == 0 => 't',
        Some(0) => 'T',
        Some(1) => 'B',
        Some(_) => 'b',
        None if above(1).max(above(2)) > surf => 'c',
        None if above(1) > 0.11 => 'U',
        None => ' ',
    }
}

fn grass(id: u32, texel: IVec2) -> char {
    let blades = ((texel.x * 5 + texel.y * 3) % 4) as f32 * 0.035;
    let is_green = |above| cover(id, texel - ivec2(0, above)) > 0.58 + blades;
    match [0, 1].map(is_green) {
        [true, true] => 'G',
        [true, false] => 'L',
        [false, true] => 'g',
        [false, false] => ' ',
    }
}

fn planks(_: u32, texel: IVec2) -> char {
    match [texel.x % 4, texel.y] {
        [_, 0] => ' ',
        [_, 15] => 'k',
        [_, 14] | [3, 1] => 'n',
        [3, _] | [1, 3 | 11] => 'b',
        [_, 1] => 't',
        _ => 'B',
    }
}
