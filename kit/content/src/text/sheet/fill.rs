//! Finds a label's pictures at one resolution.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use twinpipe_gfx::Color;

use super::cache::{Full, GlyphCache};
use super::cells::{Cut, each_cell};
use super::compose::{Cell, Layers, Piece, SHADOW_STEPS};
use super::crowding::Crowding;
use super::{Area, Lettering, Placed, Request, Resolution, SMALL_GLYPH_PIXELS, Setting, Stamp};

/// Why a resolution will not do.
pub(super) enum Unfit {
    Full,
    /// A glyph that is to be flattened with others was too large for it.
    TooFine,
}

impl From<Full> for Unfit {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

pub(super) struct Fill<'a, L> {
    pub lettering: &'a L,
    pub resolution: Resolution,
    /// Whether lines that run into each other are flattened together, which shares few cells.
    pub joins_lines: bool,
    pub cache: &'a mut GlyphCache,
    pub placed: &'a mut Vec<Placed>,
}

/// A glyph's place on the texels.
struct Spot<'a, G> {
    glyph: &'a G,
    origin: IVec2,
    line: u32,
    request: Request,
    color: Option<Color>,
}

impl<'a, L: Lettering> Fill<'a, L> {
    pub fn run(mut self) -> Result<(), Unfit> {
        let look = self.lettering.look();
        let shadow_offset = look.shadow_offset.map(|offset| match self.resolution.is_crisp {
            true => to_texels((offset / self.texel()).round()) * SHADOW_STEPS,
            false => to_texels((offset / self.texel() * SHADOW_STEPS as f32).round()),
        });
        let has_outline = look.outline_width > 0.0;
        let layers = Layers { has_outline, shadow_offset, inks: self.lettering.inks() };
        let pieces = match has_outline || shadow_offset.is_some() {
            true => self.layered_pieces(look.outline_width, shadow_offset)?,
            false => self.place_lone_glyphs()?,
        };
        let joins_lines = self.joins_lines;
        for pieces in pieces.chunk_by(|a, b| joins_lines || a.line == b.line) {
            each_cell(pieces, |cut| self.place_cell(cut, pieces, &layers))?;
        }
        Ok(())
    }

    fn texel(&self) -> f32 {
        self.lettering.em() / self.resolution.size
    }

    fn spots(&self) -> impl Iterator<Item = Spot<'a, L::Glyph>> + use<'a, L> {
        let Resolution { size, is_crisp, .. } = self.resolution;
        let lettering = self.lettering;
        let texel = self.texel();
        let revision = lettering.look().revision;
        let glyphs = lettering.layout().glyphs(lettering.style(), lettering.grid(texel));
        glyphs.filter_map(move |(glyph, place)| {
            let Setting { offset, scale, boldness, color } = lettering.setting(glyph)?;
            let size = size * scale;
            let positions = if size <= SMALL_GLYPH_PIXELS && !is_crisp { 4.0 } else { 1.0 };
            let exact = (place + offset) / texel;
            let x = (exact.x * positions).round() / positions;
            let origin = to_texels(Vec2::new(x.floor(), exact.y.round()));
            let shift = x - x.floor();
            let request = Request { size, shift, growth: 0.0, boldness, is_crisp, revision };
            Some(Spot { glyph, origin, line: place.y.to_bits(), request, color })
        })
    }

    /// Gives each glyph that touches no other its own picture, and returns the rest.
    fn place_lone_glyphs(&mut self) -> Result<Vec<Piece>, Full> {
        let mut crowding = Crowding::new(self.resolution.size);
        for Spot { glyph, origin, line, request, color } in self.spots() {
            let rasterize = |request| self.lettering.rasterize(glyph, request);
            if let Some(picture) =
                self.cache.glyph(self.lettering.name(glyph), request, &rasterize)?
            {
                self.placed.push(Placed { origin, hidden: 0, color, picture });
                crowding.note_last(self.placed, line);
            }
        }
        Ok(crowding.take_crowded(self.placed))
    }

    fn layered_pieces(&mut self, width: f32, shadow: Option<IVec2>) -> Result<Vec<Piece>, Unfit> {
        let growth = width / self.texel();
        let mut pieces = Vec::with_capacity(self.lettering.layout().glyph_count);
        for Spot { glyph, origin, line, request, color } in self.spots() {
            let Some(face) = self.stamp(glyph, request)? else { continue };
            let outline =
                if growth > 0.0 { self.stamp(glyph, Request { growth, ..request })? } else { None };
            let body = Piece { color, ..Piece::new(face, outline, origin, line) };
            let Some(offset) = shadow else {
                pieces.push(body);
                continue;
            };
            let area = body.shadow_area(offset);
            if offset.abs().max_element() as f32 <= self.resolution.size * SHADOW_STEPS as f32 {
                pieces.push(Piece { shows_shadow: true, area: area.union(body.area), ..body });
            } else {
                pieces.push(Piece { shows_body: false, shows_shadow: true, area, ..body.clone() });
                pieces.push(body);
            }
        }
        Ok(pieces)
    }

    fn stamp(&mut self, glyph: &L::Glyph, request: Request) -> Result<Option<Arc<Stamp>>, Unfit> {
        let rasterize = |request| self.lettering.rasterize(glyph, request);
        match self.cache.stamp(self.lettering.name(glyph), request, &rasterize)? {
            Some(stamp) if stamp.stretch > 1.0 => Err(Unfit::TooFine),
            stamp => Ok(stamp),
        }
    }

    fn place_cell(
        &mut self,
        Cut { area, hidden, members }: Cut,
        pieces: &[Piece],
        layers: &Layers,
    ) -> Result<(), Full> {
        /// More than this only pile up, and the first are left out.
        const MAX_MEMBERS: usize = 4096;
        let members = &members[members.len().saturating_sub(MAX_MEMBERS)..];
        let cell = Cell { area, pieces, members, layers };
        let (origin, hidden) = (area.min, hidden as u16);
        let color = cell.pieces().next().and_then(|piece| piece.color);
        let picture = self.cache.cell(&cell)?;
        self.placed.extend(picture.map(|picture| Placed { origin, hidden, color, picture }));
        Ok(())
    }
}

fn to_texels(place: Vec2) -> IVec2 {
    place.min(Vec2::splat(Area::REACH)).max(Vec2::splat(-Area::REACH)).as_ivec2()
}
