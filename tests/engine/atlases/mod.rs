//! Atlases: their frames, clips and images.

mod aseprite;
mod aseprite_files;
#[cfg(feature = "plist")]
mod cocos;
#[cfg(feature = "plist")]
mod corpus;
mod faults;
mod gif;
mod json;
#[cfg(feature = "plist")]
mod polygons;
mod text;

use serde_json::{Value, json};
use twinpipe::prelude::*;

use crate::support::*;

const WHITE: Color = Color::WHITE;

/// A 32×16 page. It holds one 16×8 picture of red, green, blue and white quarters twice: upright
/// at (0, 0), and turned clockwise at (20, 0).
fn page() -> Vec<u8> {
    let picture = |x: u32, y: u32| [RED, GREEN, BLUE, WHITE][(x / 8 + y / 4 * 2) as usize];
    let page = Image::from_fn(32, 16, |x, y| match (x, y) {
        (0..16, 0..8) => picture(x, y),
        (20..28, _) => picture(y, 27 - x),
        _ => Color::TRANSPARENT,
    });
    page.unwrap().encode_png().unwrap()
}

fn plain_page(width: u32, height: u32, color: Color) -> Vec<u8> {
    Image::from_fn(width, height, |_, _| color).unwrap().encode_png().unwrap()
}

/// Assets that hold `page.png` and one more file.
fn with_page(name: &str, contents: impl ToString) -> Assets {
    let mut assets = Assets::new();
    assets.embed("page.png", page()).embed(name, contents.to_string().into_bytes());
    assets
}

/// A JSON frame of 4×4 pixels.
fn cell(x: u32) -> Value {
    json!({ "frame": { "x": x, "y": 0, "w": 4, "h": 4 } })
}

/// Asserts that a frame is 32×32, and shows the page's picture at (12, 4) from its top left.
#[track_caller]
fn assert_trimmed_picture(frame: &SpriteFrame) {
    let mut scene = Scene::new([32.0, 32.0]);
    scene.spawn(Node::with(Sprite::from_frame(frame)).anchor([0.0, 0.0]));
    let picture = render_all(&mut scene);
    assert_eq!(frame.size(), vec2(32.0, 32.0));
    assert_eq!(count(&picture, |color| color != Color::BLACK), 16 * 8);
    for ([x, y], color) in [([12, 4], RED), ([27, 4], GREEN), ([12, 11], BLUE), ([27, 11], WHITE)] {
        assert_at(&picture, [x, 31 - y], color);
    }
}

fn load(file: Value) -> SpriteSheet {
    with_page("page.json", file).atlas("page.json").unwrap()
}

/// The left edge of each frame of a clip.
fn lefts(clip: &Clip) -> Vec<f32> {
    clip.frames.iter().map(|(frame, _)| frame.layout().rect.min.x).collect()
}

fn names(sheet: &SpriteSheet) -> Vec<&str> {
    sheet.frames().map(|(name, _)| name).collect()
}

#[track_caller]
fn assert_fault<T: std::fmt::Debug>(result: Result<T>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "`{message}` lacks one of {words:?}");
}

/// A PNG file that ends where its pixels would begin, so that decoding it fails.
pub fn png_header(width: u32, height: u32) -> Vec<u8> {
    let header = [*b"IHDR", width.to_be_bytes(), height.to_be_bytes(), [8, 6, 0, 0]].concat();
    let header = [&header[..], &[0]].concat();
    let mut crc = flate2::Crc::new();
    crc.update(&header);
    [b"\x89PNG\r\n\x1a\n\0\0\0\x0d", &header[..], &crc.sum().to_be_bytes(), b"\0\0\0\x09IDAT"]
        .concat()
}
