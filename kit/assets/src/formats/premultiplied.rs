//! Images that were saved with their colours already multiplied by alpha.

use twinpipe_gfx::{Color, Image};

/// The same picture with straight alpha, which is what a texture is made from.
pub(super) fn straightened(image: &Image) -> Image {
    let [width, height] = image.size();
    let straight = Image::from_fn(width, height, |x, y| {
        let Color { r, g, b, a } = image.pixel(x, y);
        let divided = |channel| (f32::from(channel) * 255.0 / f32::from(a)).round() as u8;
        Color::rgba(divided(r), divided(g), divided(b), a)
    });
    straight.expect("it has an image's size")
}
