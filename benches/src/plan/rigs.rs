//! The characters of `rigs`.

use twinpipe::glam::{Vec2, vec2};
use twinpipe::{Color, Image};

/// How many nodes a character has.
pub const BONES: usize = 50;
/// One character in this many moves its limbs.
pub const ANIMATED_EVERY: usize = 20;

/// A node of a character, which draws [`bead`].
#[derive(Clone, Copy, Debug)]
pub struct Bone {
    /// The index of its parent; the root's is its own.
    pub parent: usize,
    /// Its place in its parent.
    pub offset: Vec2,
    /// Its side.
    pub size: f32,
    /// Its tint, or `None` for the colour of the character's clothes.
    pub color: Option<Color>,
    /// How many degrees it swings each way, if it is part of a limb; otherwise 0.
    pub swing: f32,
}

/// The bones of a character: depth first, the hips first.
pub fn skeleton() -> Vec<Bone> {
    const SKIN: Option<Color> = Some(Color::hex(0xffc9a3));
    const LEATHER: Option<Color> = Some(Color::hex(0xb5794a));
    const STEEL: Option<Color> = Some(Color::hex(0xc5cde0));
    const INK: Option<Color> = Some(Color::hex(0x1b1730));
    let mut bones = Vec::with_capacity(BONES);
    // Adds bones that each hang from the one before, and returns the index of the last.
    let mut chain = |mut parent, length, offset, size, color, swing| {
        for _ in 0..length {
            bones.push(Bone { parent, offset, size, color, swing });
            parent = bones.len() - 1;
        }
        parent
    };
    let hips = chain(0, 1, Vec2::ZERO, 5.0, None, 0.0);
    let _tail = chain(hips, 8, vec2(-0.9, 0.1), 1.5, None, 0.0);
    let _left_leg = chain(hips, 7, vec2(-0.4, -1.2), 2.0, LEATHER, 8.0);
    let _right_leg = chain(hips, 7, vec2(0.4, -1.2), 2.0, LEATHER, -8.0);
    let chest = chain(hips, 4, vec2(0.0, 1.2), 5.0, None, 0.0);
    let _left_hand = chain(chest, 6, vec2(-1.0, -0.5), 2.0, SKIN, -10.0);
    let head = chain(chest, 1, vec2(0.0, 4.0), 6.0, SKIN, 0.0);
    let _left_eye = chain(head, 1, vec2(-1.2, 0.0), 1.5, INK, 0.0);
    let _right_eye = chain(head, 1, vec2(1.2, 0.0), 1.5, INK, 0.0);
    let _hat = chain(head, 2, vec2(0.0, 2.2), 3.0, None, 0.0);
    let right_hand = chain(chest, 6, vec2(1.0, -0.5), 2.0, SKIN, 10.0);
    let _sword = chain(right_hand, 6, vec2(0.2, 1.2), 1.5, STEEL, 0.0);
    bones
}

/// How far through its swing a character's limbs are in a frame, from -1 to 1.
pub fn stride(character: usize, frame: u32) -> f32 {
    (frame as f32 * 0.15 + character as f32).sin()
}

/// A white disc.
pub fn bead() -> Image {
    let texel = |x, y| {
        let from_middle = vec2(x as f32, y as f32).distance(Vec2::splat(1.5));
        Color::WHITE.with_alpha((255.0 * (2.5 - from_middle)) as u8)
    };
    Image::from_fn(4, 4, texel).expect("the size is in range")
}
