//! A glyph's texels, in the processor's memory.

use glam::{IVec2, Vec2};
use twinpipe_gfx::{Rect, Tint};

use super::Area;

/// The longest side of a stamp.
const MAX_SIDE: f32 = 1020.0;

/// Which picture of a glyph is wanted. Lengths are in texels.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::text) struct Request {
    /// Of an em.
    pub size: f32,
    /// The fraction of a texel that it lies to the right.
    pub shift: f32,
    /// How far it is grown on every side, for an outline.
    pub growth: f32,
    /// How much its stems are thickened, in ems.
    pub boldness: f32,
    /// Whether it is part of pixel art, whose edges are hard.
    pub is_crisp: bool,
    /// Of the font's pages.
    pub revision: u32,
}

/// A glyph would take too many texels, or too much work, at the size that was asked for.
pub(in crate::text) struct TooLarge;

/// What a label's colour does to a stamp.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "text"), expect(dead_code, reason = "only `Label` has colour glyphs"))]
pub(in crate::text) enum Coloring {
    /// It is white, and takes that colour.
    White,
    /// Its colours are multiplied by it, as a bitmap font's are.
    Tinted,
    /// It keeps its colours, as an emoji does.
    Own,
    /// It keeps some. These are its texels when the label is black.
    Mixed(Vec<Tint>),
}

#[derive(Debug)]
pub(in crate::text) struct Stamp {
    /// From the glyph's place on its baseline.
    pub area: Area,
    /// When the label is white.
    pub texels: Vec<Tint>,
    pub coloring: Coloring,
    /// How many of the texels that were asked for one of its own spans: 1, unless it was too large.
    pub stretch: f32,
}

impl Stamp {
    /// The whole texels round a glyph.
    pub fn area_round(bounds: Rect) -> Result<Area, TooLarge> {
        let whole = Rect { min: bounds.min.floor(), max: bounds.max.ceil() };
        let is_near = Rect::UNIT.grown(Area::REACH).encloses(whole);
        if !is_near || whole.size().cmpgt(Vec2::splat(MAX_SIDE)).any() {
            return Err(TooLarge);
        }
        Ok(Area { min: whole.min.as_ivec2(), max: whole.max.as_ivec2() })
    }

    /// Without the clear rows and columns round it; `None` if that leaves nothing.
    pub fn new(area: Area, texels: &[Tint], coloring: Coloring) -> Option<Self> {
        let is_inked = |texel: &Tint| texel.0[3] > 0;
        let inked_rows = area.rows(area).zip(1..).filter_map(|(row, depth)| {
            let row = texels.get(row)?;
            let corner = IVec2::new(area.min.x, area.max.y - depth);
            let min = corner + IVec2::new(row.iter().position(is_inked)? as i32, 0);
            let max = corner + IVec2::new(row.iter().rposition(is_inked)? as i32 + 1, 1);
            Some(Area { min, max })
        });
        let ink = inked_rows.reduce(Area::union)?;
        let crop = |all: &[Tint]| area.rows(ink).map(|row| &all[row]).collect::<Vec<_>>().concat();
        let is_white = |Tint([red, green, blue, alpha]): &Tint| [red, green, blue] == [alpha; 3];
        let coloring = match coloring {
            Coloring::Tinted if texels.iter().all(is_white) => Coloring::White,
            Coloring::Mixed(on_black) => Coloring::Mixed(crop(&on_black)),
            other => other,
        };
        Some(Self { area: ink, texels: crop(texels), coloring, stretch: 1.0 })
    }

    /// Whether another, at an offset from it, covers some of it by enough to show in a fade.
    pub fn collides(&self, other: &Self, offset: IVec2) -> bool {
        /// A product of two coverages that is 2.5 levels off, at the worst opacity.
        const FAINT: u16 = 255 * 10;
        let others = other.area.moved(offset);
        let Some(both) = self.area.shared(others) else { return false };
        self.area.rows(both).zip(others.rows(both)).any(|(own, theirs)| {
            let mut pairs = self.texels[own].iter().zip(&other.texels[theirs]);
            pairs.any(|(a, b)| u16::from(a.0[3]) * u16::from(b.0[3]) > FAINT)
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.texels[..])
    }
}
