//! From a glyph in a page to a stamp, as the GPU would have sampled it.

use glam::{IVec2, Vec2, Vec4};
use twinpipe_gfx::{Color, Tint};

use super::BitmapFont;
use crate::text::sheet::{Coloring, Request, Stamp, TooLarge};

/// `None` if there is nothing to see, or only the GPU has the page.
pub(super) fn rasterize(
    font: &BitmapFont,
    index: usize,
    request: Request,
) -> Result<Option<Stamp>, TooLarge> {
    let Some(image) = font.glyph_image(index) else { return Ok(None) };
    let scale = request.size / font.data().size;
    let bounds = image.at(Vec2::new(request.shift, 0.0), scale);
    let area = Stamp::area_round(bounds)?;
    let texels = image.page.read(|page, [width, height]| {
        let size = IVec2::new(width as i32, height as i32);
        let source = image.uv.corners().map(|uv| uv * size.as_vec2());
        // What lies beside a glyph in its page is no part of it.
        let first = (source[2] + 0.5).as_ivec2().min(size - 1);
        let last = (source[1] - 0.5).as_ivec2().clamp(first, size - 1);
        let texel = |at: IVec2| {
            let at = at.clamp(first, last);
            page[(at.y * size.x + at.x) as usize].to_vec4()
        };
        let sample = |at: IVec2| {
            let fraction = (at.as_vec2() + 0.5 - bounds.min) / bounds.size();
            if !(fraction.cmpge(Vec2::ZERO).all() && fraction.cmplt(Vec2::ONE).all()) {
                return Tint::CLEAR;
            }
            let point = image.uv.at(fraction) * size.as_vec2();
            let color = match font.data().distance_range {
                Some(range) => Vec4::splat(coverage(blended(point, texel), range * scale)),
                None if request.is_crisp => texel(point.as_ivec2()),
                None => blended(point, texel),
            };
            Tint(Color::from_vec4(color).to_array())
        };
        area.texels().map(sample).collect::<Vec<_>>()
    });
    Ok(texels.and_then(|texels| Stamp::new(area, &texels, Coloring::Tinted)))
}

fn blended(point: Vec2, texel: impl Fn(IVec2) -> Vec4) -> Vec4 {
    let corner = (point - 0.5).floor();
    let part = point - 0.5 - corner;
    let row = |left: IVec2| texel(left).lerp(texel(left + IVec2::X), part.x);
    row(corner.as_ivec2()).lerp(row(corner.as_ivec2() + IVec2::Y), part.y)
}

/// As `distance_field_coverage` in the shader. `range` is in the stamp's texels.
fn coverage(field: Vec4, range: f32) -> f32 {
    let median = field.x.min(field.y).max(field.x.max(field.y).min(field.z));
    ((median - 0.5) * range.max(1.0) + 0.5).clamp(0.0, 1.0)
}

/// What some of a font's letters and digits tell of all its glyphs.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    /// Its edges are hard: its texels have few levels of alpha.
    pub is_pixel_art: bool,
    /// Glyphs often run into their neighbours, as those with an outline do.
    pub is_tight: bool,
    /// No page is on the GPU alone.
    pub is_readable: bool,
}

impl Traits {
    pub fn of(font: &BitmapFont) -> Self {
        const SAMPLES: usize = 62;
        /// Clear, opaque, and one for a shadow that the artist drew.
        const PIXEL_ART_LEVELS: usize = 3;
        let data = font.data();
        let request = Request { size: data.size, is_crisp: true, ..Request::default() };
        let glyphs = data.glyphs.iter().enumerate();
        let letters = glyphs.clone().filter(|(_, (letter, _))| letter.is_alphanumeric());
        let others = glyphs.filter(|(_, (letter, _))| !letter.is_alphanumeric());
        let mut has_level = [false; 256];
        let mut drawn = 0;
        let mut crowded = 0;
        for (index, (letter, glyph)) in letters.chain(others).take(SAMPLES) {
            let Ok(Some(stamp)) = rasterize(font, index, request) else { continue };
            stamp.texels.iter().for_each(|texel| has_level[usize::from(texel.0[3])] = true);
            let step = (glyph.advance + font.kerning(*letter, *letter)).round() as i32;
            crowded += usize::from(step > 0 && stamp.collides(&stamp, IVec2::new(step, 0)));
            drawn += 1;
        }
        let levels = has_level.iter().filter(|has| **has).count();
        let is_pixel_art =
            (1..=PIXEL_ART_LEVELS).contains(&levels) && data.distance_range.is_none();
        let is_readable = data.pages.iter().all(|page| page.read(|_, _| ()).is_some());
        Self { is_pixel_art, is_tight: 8 * crowded > drawn, is_readable }
    }
}
