use glam::Vec2;
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Quad, Rect, Texture2D, Tint};

/// A glyph's picture in a page.
#[derive(Clone, Debug)]
pub(super) struct GlyphImage {
    pub page: Texture2D,
    /// In its font's pixels from its place on the baseline, with y up.
    pub bounds: Rect,
    pub uv: Rect,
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

/// The colours of a label's faces, outline and shadow.
pub(super) type Inks = [Color; 3];

/// How a picture is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reading {
    /// Times the colour of the faces.
    Tinted,
    /// Times only that colour's alpha.
    Own,
    /// Its red, green and blue are the shares of the three [`Inks`].
    Shares,
    /// As it is: the inks are in it.
    Finished,
}

/// What all the quads of a label have in common.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub inks: Inks,
    pub blend: Blend,
    pub distance_range: f32,
    pub is_snapped: bool,
}

/// Hands on pictures as quads, in runs of one paint and without allocating.
pub(super) struct GlyphWriter<'a> {
    emit: &'a mut dyn FnMut(Paint, Primitives),
    brush: Brush,
    face_color: Option<Color>,
    face_tint: Tint,
    /// Those of the quads that wait.
    page: Option<&'a Texture2D>,
    has_shares: bool,
    quads: [Quad; 16],
    len: usize,
}

impl<'a> GlyphWriter<'a> {
    #[inline(always)]
    pub fn new(emit: &'a mut dyn FnMut(Paint, Primitives), brush: Brush) -> Self {
        let quads = [Quad::new(Rect::UNIT, Rect::UNIT); _];
        let face_tint = brush.inks[0].tint(1.0);
        Self {
            emit,
            brush,
            face_color: None,
            face_tint,
            page: None,
            has_shares: false,
            quads,
            len: 0,
        }
    }

    /// Sets a colour for the faces that follow, in place of the brush's.
    #[inline]
    pub fn set_face(&mut self, color: Option<Color>) {
        if self.face_color != color {
            self.face_color = color;
            self.face_tint = color.unwrap_or(self.brush.inks[0]).tint(1.0);
        }
    }

    #[inline]
    pub fn draw(&mut self, page: &'a Texture2D, quad: Quad, reading: Reading) {
        let has_shares = reading == Reading::Shares;
        let joins = self.page == Some(page) && self.has_shares == has_shares;
        if self.len == self.quads.len() || !joins {
            self.flush();
            self.page = Some(page);
            self.has_shares = has_shares;
        }
        let tint = match reading {
            Reading::Tinted | Reading::Shares => self.face_tint,
            Reading::Own => Tint([self.face_tint.0[3]; 4]),
            Reading::Finished => Tint::WHITE,
        };
        self.quads[self.len] = Quad { tint, ..quad };
        self.len += 1;
    }

    /// Hands on what is waiting; call it last.
    pub fn flush(&mut self) {
        let Some(page) = self.page.take() else { return };
        let Brush { inks: [_, outline, shadow], blend, distance_range, is_snapped } = self.brush;
        let inks = self.has_shares.then(|| [outline.tint(1.0), shadow.tint(1.0)]);
        let paint =
            Paint { distance_range, is_snapped, inks: inks.as_ref(), ..Paint::new(page, blend) };
        (self.emit)(paint, Primitives::Quads(&self.quads[..std::mem::take(&mut self.len)]));
    }
}
