//! What every preview stands on.

use glam::Vec2;
use twinpipe_core::{FrameLayout, Node, Scene, Sprite, SpriteFrame};
use twinpipe_gfx::{Color, Filter, Image, Rect, Sampling, Texture2D, Wrap};

use crate::Result;

/// Black and white both show against it.
pub const GROUND: Color = Color::hex(0x4a4e58);
/// Every graphics device can draw a picture with sides this long.
const LONGEST_SIDE: f32 = 2048.0;

/// The whole number of times that a length fits in some room, and at least 1.
pub fn enlargement(length: f32, room: f32) -> f32 {
    (room / length.max(1.0)).floor().max(1.0)
}

/// Sharp for what is enlarged, and free of shimmer for what is shrunk.
pub fn sampling_for(zoom: f32) -> Sampling {
    let filter = if zoom > 1.0 { Filter::Nearest } else { Filter::Linear };
    Sampling { filter, mipmaps: zoom < 1.0, ..Sampling::default() }
}

/// An empty scene whose camera shows some bounds at a zoom, or at less if they would not fit.
pub fn framing(bounds: Rect, zoom: f32) -> Scene {
    let is_usable = bounds.size().is_finite() && bounds.size().max_element() > 0.0;
    let bounds = if is_usable { bounds } else { Rect::centered(Vec2::ZERO, Vec2::splat(256.0)) };
    let zoom = zoom.min(LONGEST_SIDE / bounds.size().max_element());
    let mut scene = Scene::new((bounds.size() * zoom).round().max(Vec2::ONE));
    scene.background = GROUND;
    let camera = scene.camera_mut();
    camera.position = Some(bounds.center());
    camera.zoom = zoom;
    scene
}

/// A chequered rectangle, against which transparency shows.
pub fn chequers(size: Vec2, square: f32) -> Result<Node> {
    let shade = |x, y| Color::hex(if x == y { 0x70747e } else { 0x60646e });
    let sampling = Sampling { wrap: Wrap::Repeat, ..Sampling::NEAREST };
    let texture = Texture2D::with(Image::from_fn(2, 2, shade)?, sampling, None);
    let layout = FrameLayout::new(Rect { min: Vec2::ZERO, max: size / square });
    Ok(Node::with(Sprite::from_frame(&SpriteFrame::with(&texture, layout, None))).size(size))
}
