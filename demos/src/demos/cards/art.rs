//! The colours, and the pictures that are made when the game starts.

use twinpipe::prelude::*;

use super::rules::Side;

/// A card before it is scaled to its place.
pub const CARD: Vec2 = vec2(120.0, 150.0);
pub const GOLD: Color = Color::hex(0xf2c14e);
pub const CREAM: Color = Color::hex(0xfff6e3);
pub const MIST: Color = Color::hex(0xa9c4c0);

/// Texels to a unit, so that a large card is still sharp.
const DETAIL: f32 = 3.0;
const CORNER: f32 = 12.0;

pub fn color_of(side: Side) -> Color {
    Color::hex(if side == Side::Player { 0x4aa8f0 } else { 0xf2695c })
}

pub struct Art {
    /// Grey, to take its owner's colour.
    pub face: Texture2D,
    pub back: Texture2D,
    pub felt: Texture2D,
    pub theme: Theme,
}

impl Art {
    pub fn new() -> Result<Self> {
        let face = card(|at| {
            let disc = (at.length() - 33.0).clamp(0.0, 1.0);
            Vec3::splat((0.8 + at.y / CARD.y * 0.4) * (0.55 + 0.45 * disc))
        })?;
        let back = card(|at| {
            let across = (at.abs() / vec2(20.0, 25.0)).fract() - 0.5;
            let lattice = 1.0 - ((across.abs().element_sum() - 0.5).abs() * 16.0).min(1.0);
            let ring = (2.0 - (at.length() - 26.0).abs()).clamp(0.0, 1.0);
            let jewel = (14.0 - (at.abs() * vec2(1.25, 1.0)).element_sum()).clamp(0.0, 1.0);
            let gilding = if at.length() < 26.0 { jewel } else { lattice * 0.4 }.max(ring);
            vec3(0.17, 0.13, 0.33).lerp(GOLD.to_vec4().truncate(), gilding)
        })?;
        let felt = Image::from_fn(128, 128, |x, y| {
            let out = (vec2(x as f32, y as f32) / 63.5 - 1.0).length_squared() / 2.0;
            Color::from_vec4(
                Color::hex(0x1f6b5e).to_vec4().lerp(Color::hex(0x0a2429).to_vec4(), out),
            )
        })?;
        let theme =
            Theme { surface: Color::hex(0x14262e), text: CREAM, accent: GOLD, ..Theme::dark() };
        Ok(Self { face, back, felt: Texture2D::new(felt), theme })
    }

    pub fn heading(&self, text: &str) -> Label {
        self.theme.label(text).font_size(26.0).bold().color(GOLD).align(TextAlign::Center)
    }
}

/// With round corners and a rim. `color` is given units from the middle, with y up.
fn card(color: impl Fn(Vec2) -> Vec3) -> Result<Texture2D> {
    let [width, height] = (CARD * DETAIL).as_uvec2().to_array();
    let image = Image::from_fn(width, height, |x, y| {
        let at = (vec2(x as f32 + 0.5, y as f32 + 0.5) / DETAIL - CARD / 2.0) * vec2(1.0, -1.0);
        let past = at.abs() - (CARD / 2.0 - 1.0 - CORNER);
        let depth = CORNER - past.max(Vec2::ZERO).length() - past.max_element().min(0.0);
        let rim = ((4.0 - depth) * DETAIL).clamp(0.0, 1.0);
        let shade = ((6.0 - depth) * DETAIL).clamp(0.0, 1.0) * 0.35;
        Color::from_vec4(
            (color(at) * (1.0 - shade)).lerp(Vec3::ONE, rim).extend(depth * DETAIL + 0.5),
        )
    })?;
    Ok(Texture2D::with(image, Sampling { mipmaps: true, ..Sampling::default() }, None))
}
