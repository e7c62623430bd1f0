//! The pictures of `horde`, and where they go.

use twinpipe::glam::UVec2;
use twinpipe::prelude::*;

use super::{TICK, VIEW};

/// The side of a tile, and of a character's frame.
pub const TILE: u32 = 16;
/// The side of the map, in tiles.
pub const MAP_SIDE: u32 = 256;
/// How many different tiles there are.
pub const TILE_KINDS: u32 = 8;
/// How many rows of [`characters`] are enemies. The hero's comes next.
pub const ENEMY_KINDS: usize = 4;
/// How many frames a walk has.
pub const WALK_FRAMES: usize = 4;
/// How many of them pass in a second.
pub const WALK_RATE: f32 = 7.3;

/// The middle of a character, from its feet.
pub const BODY_OFFSET: Vec2 = vec2(0.0, 8.0);
/// The size of its shadow.
pub const SHADOW: UVec2 = UVec2::new(20, 10);
/// The size of a health bar.
pub const BAR: Vec2 = vec2(12.0, 2.0);
/// Its bottom left, from the feet.
pub const BAR_OFFSET: Vec2 = vec2(-6.0, 17.0);
/// The back of every bar.
pub const BAR_BACK: Color = Color::hex(0x1b1730);
/// The fill of a health bar.
pub const BAR_FILL: Color = Color::hex(0xe5484d);

/// How many frames a number lasts. It rises a pixel in each.
pub const NUMBER_FRAMES: u32 = 30;
/// How many frames sparks last.
pub const SPARK_FRAMES: u32 = 15;

/// The bottom left of the experience bar.
pub const EXPERIENCE_AT: Vec2 = vec2(40.0, VIEW.y - 24.0);
/// Its size.
pub const EXPERIENCE: Vec2 = vec2(1200.0, 12.0);
/// Its fill.
pub const EXPERIENCE_FILL: Color = Color::hex(0x4fc3f7);
/// The size of the panel that is behind the HUD, along the top of the view.
pub const PANEL: Vec2 = vec2(VIEW.x, 56.0);
/// The colour of that panel.
pub const PANEL_COLOR: Color = Color::hex(0x2e2a4f);
/// The left end of the count of kills.
pub const KILLS_AT: Vec2 = vec2(1180.0, VIEW.y - 40.0);

/// The middles of the hero's lives, which the HUD shows as small heroes.
pub fn lives() -> impl Iterator<Item = Vec2> {
    (0..5u8).map(|life| vec2(48.0 + 20.0 * f32::from(life), VIEW.y - 40.0))
}

/// The left half of a character: outline, skin, shade, eye and pupil. The legs are added to it.
const HALF_BODY: [&[u8; 8]; 12] = [
    b"..##....",
    b"..#s####",
    b"..#sssss",
    b".#ssssss",
    b".#sseess",
    b".#sse#ss",
    b".#ssssss",
    b"#dsss###",
    b"#d#sssss",
    b".##dssss",
    b"..#ddddd",
    b"...#####",
];

/// A sheet with a row for each kind of character, and a column for each frame of its walk.
///
/// No channel of it is zero, so an engine with no flash can whiten it with a very bright tint.
pub fn characters() -> Result<Image> {
    const SKINS: [u32; ENEMY_KINDS + 1] = [0x9552d1, 0xdd6150, 0x5aa9e6, 0xc5cde0, 0xffd45e];
    let texel = |x: u32, y: u32| {
        let frame = x / TILE;
        let skin = Color::hex(SKINS[(y / TILE) as usize]);
        let column = (x % TILE).min(TILE - 1 - x % TILE) as usize;
        let is_leg_raised = frame == if x % TILE < TILE / 2 { 1 } else { 3 };
        let Some(row) = (y % TILE + frame % 2).checked_sub(1) else { return Color::TRANSPARENT };
        let is_leg = matches!(column, 4 | 5) && (row < 14 || !is_leg_raised);
        match HALF_BODY.get(row as usize).map(|half| half[column]) {
            Some(b'#') => BAR_BACK,
            Some(b's') => skin,
            Some(b'd') => Color::from_vec4((skin.to_vec4().truncate() * 0.7).extend(1.0)),
            Some(b'e') => Color::WHITE,
            None if is_leg => BAR_BACK,
            _ => Color::TRANSPARENT,
        }
    };
    Ok(Image::from_fn(TILE * WALK_FRAMES as u32, TILE * SKINS.len() as u32, texel)?)
}

/// A column of grass tiles, the last of them with flowers.
pub fn tiles() -> Result<Image> {
    let mut random = super::random();
    let specks: Vec<_> = (0..TILE * TILE * TILE_KINDS).map(|_| random.u8(..40)).collect();
    let texel = |x, y| match specks[(y * TILE + x) as usize] {
        0 if y / TILE == TILE_KINDS - 1 => Color::hex(0xfff7e8),
        0..3 => Color::hex(0x56a85a),
        3..6 => Color::hex(0x2f7a52),
        _ => Color::hex(0x3f8f55),
    };
    Ok(Image::from_fn(TILE, TILE * TILE_KINDS, texel)?)
}

/// The tile of each cell of the map, row by row from the top.
pub fn map() -> Vec<u32> {
    let mut random = super::random();
    (0..MAP_SIDE * MAP_SIDE).map(|_| random.u32(..TILE_KINDS)).collect()
}

/// A soft shadow.
pub fn shadow() -> Result<Image> {
    blob(SHADOW, Color::BLACK.with_alpha(150))
}

/// The glow of a bullet.
pub fn bullet() -> Result<Image> {
    blob(UVec2::splat(14), Color::hex(0xffa030))
}

/// An ellipse that fades to nothing at its rim.
fn blob(size: UVec2, color: Color) -> Result<Image> {
    let radii = (size.as_vec2() - 1.0) / 2.0;
    let texel = |x, y| {
        let from_middle = vec2(x as f32, y as f32) / radii - 1.0;
        color.with_alpha((f32::from(color.a) * (1.0 - from_middle.length_squared())) as u8)
    };
    Ok(Image::from_fn(size.x, size.y, texel)?)
}

/// The number that a hit shows.
pub fn number(damage: u32) -> Label {
    Label::new(damage.to_string())
        .font_size(14.0)
        .color(Color::hex(0xfff176))
        .outline(1.5, BAR_BACK)
}

/// The count of kills.
pub fn counter(text: impl Into<String>) -> Label {
    Label::new(text.into()).font(&Font::monospace()).font_size(16.0)
}

/// The sparks of a hit.
pub fn sparks(seed: u32) -> Result<Emitter> {
    Ok(Emitter::new(EmitterSettings {
        seed: seed.into(),
        capacity: 6,
        burst: 6,
        rate: 0.0,
        lifespan: (SPARK_FRAMES as f32 * TICK).into(),
        motion: GravityMotion { speed: Varied::new(60.0, 20.0), ..Default::default() }.into(),
        start_size: 6.0.into(),
        end_size: Some(2.0.into()),
        ..Default::default()
    })?)
}
