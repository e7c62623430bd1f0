//! From a glyph to its texels.

use std::cell::RefCell;

use cosmic_text::skrifa::bitmap::BitmapData;
use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{GlyphId, MetadataProvider};
use glam::Vec2;
use swash::scale::{ScaleContext, Scaler, StrikeWith};
use swash::zeno::{Mask, Transform};
use twinpipe_gfx::{Color, Rect, Tint};

use super::Font;
use super::colr::Drawing;
use super::growth::{grow, grow_square};
use crate::text::sheet::{Coloring, Request, Stamp, TooLarge};

/// Up to this many pixels an em, horizontal stems are fitted to the pixels.
const MAX_HINTED_SIZE: f32 = 32.0;

/// A size of 0 stands for the font's own units.
pub(super) fn with_scaler<R>(
    font: &Font,
    size: f32,
    is_hinted: bool,
    read: impl FnOnce(&mut Scaler) -> R,
) -> R {
    thread_local!(static CONTEXT: RefCell<ScaleContext> = RefCell::default());
    CONTEXT.with_borrow_mut(|context| {
        let coords = font.shaper().coords().iter().map(|coord| coord.to_bits());
        let builder = context.builder(font.outlines()).normalized_coords(coords);
        read(&mut builder.size(size).hint(is_hinted).build())
    })
}

/// `None` if there is nothing to see.
pub(super) fn rasterize(
    font: &Font,
    glyph: u16,
    request: Request,
) -> Result<Option<Stamp>, TooLarge> {
    let crisp_size = request.is_crisp.then(|| font.crisp_size(request.size)).flatten();
    let size = crisp_size.unwrap_or(request.size);
    let request = Request { size, is_crisp: crisp_size.is_some(), ..request };
    let is_face = request.growth == 0.0;
    if is_face && let Some(Some(drawing)) = Drawing::of(font, glyph) {
        return drawing.stamp(font.unit(size), request.shift);
    }
    with_scaler(font, size, size <= MAX_HINTED_SIZE && !request.is_crisp, |scaler| {
        match is_face.then(|| draw_bitmap(scaler, glyph)).transpose()?.flatten() {
            Some(stamp) => Ok(Some(stamp)),
            None => draw_outline(scaler, glyph, request),
        }
    })
}

fn draw_outline(
    scaler: &mut Scaler,
    glyph: u16,
    request: Request,
) -> Result<Option<Stamp>, TooLarge> {
    let outline = scaler.scale_outline(glyph).filter(|it| !it.points().is_empty());
    let Some(mut outline) = outline else { return Ok(None) };
    if request.boldness > 0.0 {
        // It grows by twice these. Level strokes gain less, as in a bold face.
        let width = request.boldness * request.size;
        outline.embolden(width / 2.0, width / 4.0);
    }
    let is_square = request.is_crisp && request.growth > 0.0;
    let growth = if is_square { request.growth.round().max(1.0) } else { request.growth };
    let points = outline.points().iter().map(|point| Vec2::new(point.x + request.shift, point.y));
    let area = Stamp::area_round(Rect::around(points).grown(growth))?;
    let corner = area.to_rect().at(Vec2::Y);
    outline.transform(&Transform::new(1.0, 0.0, 0.0, -1.0, request.shift - corner.x, corner.y));
    let size = area.size().as_uvec2();
    if size.min_element() == 0 {
        return Ok(None);
    }
    let (mut coverage, _) = Mask::new(outline.path()).size(size.x, size.y).render();
    if request.is_crisp {
        coverage.iter_mut().for_each(|level| *level = if *level > 127 { 255 } else { 0 });
        grow_square(&mut coverage, size, growth as usize);
    } else if growth > 0.0 {
        grow(&mut coverage, size, outline.path(), growth);
    }
    let texels: Vec<Tint> = coverage.into_iter().map(|level| Tint([level; 4])).collect();
    Ok(Stamp::new(area, &texels, Coloring::White))
}

fn draw_bitmap(scaler: &mut Scaler, glyph: u16) -> Result<Option<Stamp>, TooLarge> {
    let Some(image) = scaler.scale_color_bitmap(glyph, StrikeWith::BestFit) else {
        return Ok(None);
    };
    let place = image.placement;
    let size = Vec2::new(place.width as f32, place.height as f32);
    let min = Vec2::new(place.left as f32, place.top as f32 - size.y);
    let area = Stamp::area_round(Rect { min, max: min + size })?;
    let colors = image.data.as_chunks().0.iter().map(|&[r, g, b, a]| Color { r, g, b, a });
    let mut texels: Vec<Tint> = colors.map(|color| color.tint(1.0)).collect();
    texels.resize(area.texel_count(), Tint::CLEAR);
    Ok(Stamp::new(area, &texels, Coloring::Own))
}

/// Whether a glyph comes out as its font means it to, which may be blank.
pub(super) fn is_drawable(font: &Font, glyph: u16) -> bool {
    const PROBE_SIZE: f32 = 16.0;
    let drawing = Drawing::of(font, glyph);
    if let Some(Some(_)) = drawing {
        return true;
    }
    with_scaler(font, PROBE_SIZE, false, |scaler| match scaler.scale_outline(glyph) {
        Some(outline) if !outline.points().is_empty() => true,
        _ if scaler.scale_color_bitmap(glyph, StrikeWith::BestFit).is_some() => true,
        None if scaler.has_outlines() => false,
        _ => drawing.is_none() && !has_picture(font, glyph.into()),
    })
}

/// Whether the font holds a picture of it, in any format.
fn has_picture(font: &Font, glyph: GlyphId) -> bool {
    let Some(tables) = font.tables() else { return false };
    let in_svg = tables.svg().is_ok_and(|svg| !matches!(svg.glyph_data(glyph), Ok(None)));
    let in_sbix = tables.sbix().is_ok_and(|sbix| {
        sbix.strikes().iter().flatten().any(|it| matches!(it.glyph_data(glyph), Ok(Some(_))))
    });
    let bitmap = tables.bitmap_strikes().glyph_for_size(Size::unscaled(), glyph);
    in_svg || in_sbix || bitmap.is_some_and(|it| !matches!(it.data, BitmapData::Mask(_)))
}
