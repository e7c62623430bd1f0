//! From a glyph to its pixels.

use glam::{UVec2, Vec2};
use swash::scale::image::Content;
use swash::scale::outline::Outline;
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use swash::zeno::{Mask, Transform};
use twinpipe_gfx::{Color, Image, Rect};

use super::Font;
use super::growth::grow;

/// Clear texels round each picture. Its quad shows the inner ones, so that its edges fade; the
/// outer ones keep filtering away from whatever lies beside it in the page.
pub(super) const MARGIN: u32 = 2;

/// Up to this many pixels an em, horizontal stems are fitted to the pixels.
const MAX_HINTED_SIZE: f32 = 32.0;

/// Which picture of a glyph is wanted. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    pub glyph: u16,
    pub size: f32,
    /// The fraction of a pixel that it lies to the right.
    pub shift: f32,
    /// How far it is grown on every side, for an outline.
    pub growth: f32,
}

pub(super) struct Raster {
    /// With its [`MARGIN`].
    pub image: Image,
    /// Where the image lies, in the request's pixels from the glyph's origin, with y up.
    pub bounds: Rect,
    /// Whether it has colours of its own, as emoji may.
    pub is_colored: bool,
}

struct TooLarge;

/// `None` if there is nothing to see. A glyph that would pass `max_side` is made with fewer pixels.
pub(super) fn rasterize(
    context: &mut ScaleContext,
    font: &Font,
    request: Request,
    max_side: u32,
) -> Option<Raster> {
    let room = (max_side - 2 * MARGIN) as f32;
    (0..16).map(|halvings| 0.5f32.powi(halvings)).find_map(|scale| {
        let [size, shift, growth] =
            [request.size, request.shift, request.growth].map(|n| n * scale);
        let coords = font.shaper().coords().iter().map(|coord| coord.to_bits());
        let builder = context.builder(font.outlines()).normalized_coords(coords);
        let mut scaler = builder.size(size).hint(size <= MAX_HINTED_SIZE).build();
        let raster = draw(&mut scaler, Request { size, shift, growth, ..request }, room).ok()?;
        Some(raster.map(|raster| {
            let bounds = Rect { min: raster.bounds.min / scale, max: raster.bounds.max / scale };
            Raster { bounds, ..raster }
        }))
    })?
}

fn draw(scaler: &mut Scaler, request: Request, room: f32) -> Result<Option<Raster>, TooLarge> {
    if request.growth == 0.0
        && let Some(colored) = draw_colored(scaler, request, room)?
    {
        return Ok(Some(colored));
    }
    let outline = scaler.scale_outline(request.glyph).filter(|it| !it.points().is_empty());
    let Some(mut outline) = outline else { return Ok(None) };
    let area = pixels_round(&outline, request, room)?;
    outline.transform(&Transform::new(1.0, 0.0, 0.0, -1.0, request.shift - area.min.x, area.max.y));
    let size = area.size().as_uvec2();
    let (mut coverage, _) = Mask::new(outline.path()).size(size.x, size.y).render();
    if request.growth > 0.0 {
        grow(&mut coverage, size, outline.path(), request.growth);
    }
    Ok(with_margin(area, false, |index| Color::WHITE.with_alpha(coverage[index])))
}

fn draw_colored(
    scaler: &mut Scaler,
    request: Request,
    room: f32,
) -> Result<Option<Raster>, TooLarge> {
    if let Some(layers) = scaler.scale_color_outline(request.glyph) {
        pixels_round(&layers, request, room)?;
    }
    let sources = [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit)];
    let image = Render::new(&sources).default_color([255; 4]).render(scaler, request.glyph);
    let Some(image) = image.filter(|image| image.content == Content::Color) else {
        return Ok(None);
    };
    let place = image.placement;
    let (width, height) = (place.width as f32, place.height as f32);
    if width.max(height) > room {
        return Err(TooLarge);
    }
    let area = Rect::new(place.left as f32, place.top as f32 - height, width, height);
    let is_premultiplied = matches!(image.source, Source::ColorOutline(_));
    Ok(with_margin(area, true, |index| {
        let [r, g, b, a] = image.data.as_chunks().0.get(index).copied().unwrap_or_default();
        let gain = if is_premultiplied { 255.0 / f32::from(a.max(1)) } else { 1.0 };
        let [r, g, b] = [r, g, b].map(|channel: u8| (f32::from(channel) * gain) as u8);
        Color { r, g, b, a }
    }))
}

fn pixels_round(outline: &Outline, request: Request, room: f32) -> Result<Rect, TooLarge> {
    let points = outline.points().iter().map(|point| Vec2::new(point.x + request.shift, point.y));
    let Rect { min, max } = Rect::around(points).grown(request.growth);
    let area = Rect { min: min.floor(), max: max.ceil() };
    if area.size().cmple(Vec2::splat(room)).all() { Ok(area) } else { Err(TooLarge) }
}

/// `texel` is asked by index, in rows from the top.
fn with_margin(area: Rect, is_colored: bool, texel: impl Fn(usize) -> Color) -> Option<Raster> {
    let size = Some(area.size().as_uvec2()).filter(|size| size.min_element() > 0)?;
    let image = Image::from_fn(size.x + 2 * MARGIN, size.y + 2 * MARGIN, |x, y| {
        let at = UVec2::new(x, y).wrapping_sub(UVec2::splat(MARGIN));
        if at.cmplt(size).all() {
            texel((at.y * size.x + at.x) as usize)
        } else {
            Color::TRANSPARENT
        }
    });
    Some(Raster { image: image.ok()?, bounds: area.grown(MARGIN as f32), is_colored })
}
