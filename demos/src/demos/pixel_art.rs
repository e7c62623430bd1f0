//! The pixel art. `pixels.txt` is its own atlas: each character is a texel, a `[name]` begins a
//! strip of frames, and spaces part the frames.

use std::collections::HashMap;

use twinpipe::prelude::*;
use twinpipe::{BitmapFontData, BitmapGlyph};

const PIXELS: &str = include_str!("../../assets/pixels.txt");

pub const INK: Color = ink('k');
pub const CREAM: Color = ink('w');
pub const GOLD: Color = ink('y');
pub const MIST: Color = ink('S');

/// The palette: the colour that a character of the art stands for.
pub const fn ink(letter: char) -> Color {
    Color::hex(match letter {
        '#' => 0xffffff,
        // Stone
        'k' => 0x1b1730,
        'd' => 0x2e2a4f,
        's' => 0x5a5f86,
        'S' => 0x8b93b4,
        'l' => 0xc5cde0,
        'w' => 0xfff7e8,
        // Leaves
        'e' => 0x1f4f4a,
        'g' => 0x2f7a52,
        'G' => 0x56a85a,
        'L' => 0x9ad46a,
        // Wood, sand and skin
        'n' => 0x4a2c33,
        'b' => 0x7d4a38,
        'B' => 0xb5794a,
        't' => 0xd4ac72,
        'T' => 0xe8cb90,
        'f' => 0xffc9a3,
        // Fire
        'r' => 0x8f2447,
        'R' => 0xdd4150,
        'o' => 0xf58a3c,
        'y' => 0xffd45e,
        // Monsters and petals
        'v' => 0x5a2f8c,
        'V' => 0x9552d1,
        'p' => 0xcf8ff5,
        'P' => 0xff9fc0,
        // Water
        'u' => 0x2a5ca6,
        'U' => 0x3f86c9,
        'c' => 0x8fdcee,
        _ => return Color::TRANSPARENT,
    })
}

type Strips = HashMap<&'static str, Vec<SpriteFrame>>;

pub struct Art {
    pub sheet: Texture2D,
    strips: Strips,
    font: BitmapFont,
}

impl Art {
    pub fn new() -> Result<Self> {
        let lines: Vec<&str> = PIXELS.lines().collect();
        let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        let image = Image::from_fn(width as u32, lines.len() as u32, |x, y| {
            let texels = Some(lines[y as usize]).filter(|line| !line.starts_with('['));
            ink(texels.and_then(|line| line.chars().nth(x as usize)).unwrap_or(' '))
        })?;
        let sheet = Texture2D::with(image, Sampling::NEAREST, None);
        let strips = cut_strips(&sheet, &lines);
        Ok(Self { font: font(&sheet, &strips)?, sheet, strips })
    }

    pub fn frames(&self, name: &str) -> &[SpriteFrame] {
        &self.strips[name]
    }

    pub fn sprite(&self, name: &str, frame: usize) -> Sprite {
        Sprite::from_frame(&self.frames(name)[frame])
    }

    pub fn clip(&self, name: &str, order: &[usize], per_second: f32) -> Clip {
        Clip::new(order.iter().map(|frame| self.frames(name)[*frame].clone()), per_second)
    }

    /// A picture whose feet are at the node's position.
    pub fn standing(&self, name: &str, frame: usize) -> Node {
        Node::with(self.sprite(name, frame)).anchor([0.5, 0.0])
    }

    pub fn shadow(&self) -> Node {
        Node::with(self.sprite("shadow", 0)).color(INK).opacity(0.3).position([0.0, 0.5])
    }

    pub fn block(&self, size: impl Into<Vec2>, color: Color) -> Node {
        Node::with(self.sprite("block", 0)).size(size).color(color)
    }

    pub fn panel(&self, size: impl Into<Vec2>) -> Node {
        Node::with(self.sprite("panel", 0).slice([4.0; 4])).size(size)
    }

    /// In capitals, five units tall.
    pub fn text(&self, text: &str, color: Color) -> BitmapLabel {
        self.plain_text(text, color).shadow([0.0, -1.0], INK)
    }

    /// With no shadow it is drawn straight from the sheet, and so batches with sprites in classic.
    pub fn plain_text(&self, text: &str, color: Color) -> BitmapLabel {
        BitmapLabel::new(&self.font, text).color(color)
    }
}

fn cut_strips(sheet: &Texture2D, lines: &[&'static str]) -> Strips {
    let cut = |(title, line): (usize, &&'static str)| {
        let name = line.strip_prefix('[')?.strip_suffix(']')?;
        let top = title + 1;
        let height = lines[top..].iter().take_while(|line| !line.is_empty()).count();
        let mut left = 0;
        let frames = lines[top].split(' ').map(|row| {
            let rect = [left, top, row.len(), height].map(|texels| texels as f32);
            left += row.len() + 1;
            SpriteFrame::new(sheet, rect)
        });
        Some((name, frames.collect()))
    };
    lines.iter().enumerate().filter_map(cut).collect()
}

/// The strip `[font AB]` holds the glyphs of A and B, which serve for a and b too.
fn font(sheet: &Texture2D, strips: &Strips) -> Result<BitmapFont> {
    let mut glyphs = vec![(' ', BitmapGlyph { advance: 3.0, ..Default::default() })];
    for (name, frames) in strips {
        for (letter, frame) in name.strip_prefix("font ").unwrap_or("").chars().zip(frames) {
            let rect = frame.layout().rect;
            let advance = frame.size().x + 1.0;
            let glyph = BitmapGlyph { page: 0, rect, offset: vec2(0.0, 1.0), advance };
            glyphs.extend([(letter, glyph), (letter.to_ascii_lowercase(), glyph)]);
        }
    }
    Ok(BitmapFont::new(BitmapFontData {
        size: 5.0,
        line_height: 8.0,
        baseline: 6.0,
        pages: vec![sheet.clone()],
        glyphs,
        ..Default::default()
    })?)
}
