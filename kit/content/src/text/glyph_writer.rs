use glam::Vec2;
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Quad, Rect, Texture2D};

/// A glyph's picture in a page.
#[derive(Clone, Debug)]
pub(super) struct GlyphImage {
    pub page: Texture2D,
    /// In its font's pixels from its place on the baseline, with y up.
    pub bounds: Rect,
    uv: Rect,
}

impl GlyphImage {
    /// `texels` are measured from the page's top left.
    pub fn new(page: &Texture2D, texels: Rect, bounds: Rect) -> Self {
        let uv =
            Rect { min: texels.at(Vec2::Y) / page.size(), max: texels.at(Vec2::X) / page.size() };
        Self { page: page.clone(), bounds, uv }
    }

    /// What it covers at a place, when each of its pixels takes `scale` units.
    #[inline]
    pub fn at(&self, place: Vec2, scale: f32) -> Rect {
        Rect { min: place + self.bounds.min * scale, max: place + self.bounds.max * scale }
    }
}

/// Hands on glyphs as quads, in runs of one page and without allocating.
pub(super) struct GlyphWriter<'a> {
    emit: &'a mut dyn FnMut(Paint, Primitives),
    blend: Blend,
    distance_range: f32,
    /// The node's units in one of a glyph's pixels.
    scale: f32,
    page: Option<&'a Texture2D>,
    quads: [Quad; 16],
    len: usize,
}

impl<'a> GlyphWriter<'a> {
    pub fn new(
        emit: &'a mut dyn FnMut(Paint, Primitives),
        blend: Blend,
        distance_range: f32,
        scale: f32,
    ) -> Self {
        let quads = [Quad::new(Rect::UNIT, Rect::UNIT); _];
        Self { emit, blend, distance_range, scale, page: None, quads, len: 0 }
    }

    pub fn draw(&mut self, image: &'a GlyphImage, place: Vec2, color: Color) {
        if self.len == self.quads.len() || self.page != Some(&image.page) {
            self.flush();
            self.page = Some(&image.page);
        }
        let bounds = image.at(place, self.scale);
        self.quads[self.len] = Quad { tint: color.tint(1.0), ..Quad::new(bounds, image.uv) };
        self.len += 1;
    }

    /// Hands on what is waiting; call it last.
    pub fn flush(&mut self) {
        if let Some(page) = self.page.take() {
            let paint =
                Paint { distance_range: self.distance_range, ..Paint::new(page, self.blend) };
            (self.emit)(paint, Primitives::Quads(&self.quads[..std::mem::take(&mut self.len)]));
        }
    }
}
