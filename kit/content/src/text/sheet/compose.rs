//! Flattens the shadows, outlines and faces of the glyphs in a cell into one picture.
//!
//! Each of the three layers hides what is under it by its coverage, whatever its colour's alpha.
//! So a texel is a sum of three colours in shares that do not depend on them, and the picture can
//! hold those shares and leave the colours to the shader.

use std::sync::Arc;

use glam::{IVec2, Vec4};
use twinpipe_gfx::{Color, Tint};

use super::Area;
use super::layer::{Layer, Texel};
use super::stamp::{Coloring, Stamp};
use crate::text::glyph_writer::{Inks, Reading};

/// A shadow is placed to this fraction of a texel.
pub(super) const SHADOW_STEPS: i32 = 4;

/// A glyph, its shadow or both.
#[derive(Clone)]
pub(super) struct Piece {
    pub face: Arc<Stamp>,
    pub outline: Option<Arc<Stamp>>,
    pub origin: IVec2,
    pub shows_body: bool,
    pub shows_shadow: bool,
    /// Round what it shows, and the clear texel that filtering spreads that into.
    pub area: Area,
    /// Tells the lines of a text apart.
    pub line: u32,
    /// Of its face, in place of the label's.
    pub color: Option<Color>,
}

impl Piece {
    /// With no shadow.
    pub fn new(face: Arc<Stamp>, outline: Option<Arc<Stamp>>, origin: IVec2, line: u32) -> Self {
        let ink = outline.as_ref().map_or(face.area, |outline| outline.area.union(face.area));
        let area = ink.moved(origin).grown(1);
        Self {
            face,
            outline,
            origin,
            shows_body: true,
            shows_shadow: false,
            area,
            line,
            color: None,
        }
    }

    /// Where its shadow lies, at an offset in [`SHADOW_STEPS`].
    pub fn shadow_area(&self, offset: IVec2) -> Area {
        let steps = IVec2::splat(SHADOW_STEPS);
        let Area { min, max } = self.area.moved(offset.div_euclid(steps));
        Area { min, max: max + offset.rem_euclid(steps).signum() }
    }

    pub fn stamps(&self) -> impl Iterator<Item = &Arc<Stamp>> {
        [&self.face].into_iter().chain(&self.outline)
    }
}

/// What all the cells of a label have in common.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    pub has_outline: bool,
    /// In [`SHADOW_STEPS`].
    pub shadow_offset: Option<IVec2>,
    pub inks: Inks,
}

/// A part of a label, with the pieces that reach it in the order of the text.
pub(super) struct Cell<'a> {
    pub area: Area,
    pub pieces: &'a [Piece],
    pub members: &'a [usize],
    pub layers: &'a Layers,
}

impl Cell<'_> {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.members.iter().map(|index| &self.pieces[*index])
    }

    /// The way to store it that depends least on the label's colours.
    pub fn reading(&self) -> Reading {
        let first_color = self.pieces().next().and_then(|piece| piece.color);
        if self.pieces().any(|piece| piece.color != first_color) {
            return Reading::Finished;
        }
        let mut colorings = self.pieces().map(|piece| &piece.face.coloring);
        if self.layers.has_outline || self.layers.shadow_offset.is_some() {
            let is_white = colorings.all(|coloring| matches!(coloring, Coloring::White));
            return if is_white { Reading::Shares } else { Reading::Finished };
        }
        let is_tinted = colorings.all(|it| matches!(it, Coloring::White | Coloring::Tinted));
        if is_tinted { Reading::Tinted } else { Reading::Finished }
    }

    /// Writes all that its picture depends on. Stamps are told by their addresses.
    pub fn describe(&self, key: &mut Vec<u64>) {
        let pair = bytemuck::cast::<IVec2, u64>;
        let address = |stamp: &Arc<Stamp>| Arc::as_ptr(stamp).addr() as u64;
        let reading = self.reading();
        let shadow_offset = self.layers.shadow_offset.unwrap_or_default();
        key.extend([reading as u64, pair(self.area.size()), pair(shadow_offset)]);
        if reading == Reading::Finished {
            let inks = self.layers.inks.into_iter().chain(self.pieces().map(|it| self.ink_of(it)));
            key.extend(inks.map(|ink| u64::from(u32::from_le_bytes(ink.to_array()))));
        }
        for piece in self.pieces() {
            let shown = u64::from(piece.shows_body) | u64::from(piece.shows_shadow) << 1;
            let outline = piece.outline.as_ref().map_or(0, address);
            key.extend([address(&piece.face), outline, shown, pair(piece.origin - self.area.min)]);
        }
    }

    /// The texels of its area, and of one more all round for filtering.
    pub fn compose(&self) -> Vec<Tint> {
        match self.reading() {
            Reading::Shares => self.shares(),
            Reading::Finished => self.colors(|piece| self.ink_of(piece)),
            Reading::Tinted | Reading::Own => self.colors(|_| Color::WHITE),
        }
    }

    fn ink_of(&self, piece: &Piece) -> Color {
        piece.color.unwrap_or(self.layers.inks[0])
    }

    /// How much of the face, the outline and the shadow shows in each texel.
    fn shares(&self) -> Vec<Tint> {
        let mut layers = [(); 3].map(|()| Layer::<f32>::new(self.area.grown(1)));
        let [faces, outlines, shadows] = &mut layers;
        for piece in self.pieces().filter(|piece| piece.shows_body) {
            faces.add_coverage(&piece.face, piece.origin);
            piece.outline.iter().for_each(|outline| outlines.add_coverage(outline, piece.origin));
        }
        self.cast_shadows(shadows, Layer::add_coverage);
        flatten(&layers, |face, outline, shadow| {
            let rest = 1.0 - face;
            let shares = [face, outline * rest, shadow * (1.0 - outline) * rest, 1.0];
            Tint(shares.map(to_level))
        })
    }

    fn colors(&self, face_ink: impl Fn(&Piece) -> Color) -> Vec<Tint> {
        let [_, outline_ink, shadow_ink] = self.layers.inks.map(Color::to_vec4);
        let mut layers = [(); 3].map(|()| Layer::<Vec4>::new(self.area.grown(1)));
        let [faces, outlines, shadows] = &mut layers;
        let mut alphas = Layer::<Vec4>::new(faces.area);
        for piece in self.pieces().filter(|piece| piece.shows_body) {
            let ink = face_ink(piece).to_vec4();
            faces.add_face(&piece.face, piece.origin, ink);
            alphas.add_flat(&piece.face, piece.origin, Vec4::splat(ink.w));
            if let Some(outline) = &piece.outline {
                outlines.add_copy(outline, piece.origin, outline_ink);
            }
        }
        self.cast_shadows(shadows, |cast, stamp, origin| cast.add_copy(stamp, origin, shadow_ink));
        let mut alphas = alphas.texels.iter().map(|it| it.x / it.w.max(f32::MIN_POSITIVE));
        flatten(&layers, |face, outline, shadow| {
            let under = outline * outline_ink.w + shadow * shadow_ink.w * (1.0 - outline.w);
            let sum = face * alphas.next().unwrap_or(1.0) + under * (1.0 - face.w);
            Tint(Color::from_vec4(sum).to_array())
        })
    }

    fn cast_shadows<T: Texel>(
        &self,
        shadows: &mut Layer<T>,
        add: impl Fn(&mut Layer<T>, &Stamp, IVec2),
    ) {
        let Some(offset) = self.layers.shadow_offset else { return };
        let steps = IVec2::splat(SHADOW_STEPS);
        let whole = offset.div_euclid(steps);
        let part = offset.rem_euclid(steps).as_vec2() / steps.as_vec2();
        let area = shadows.area;
        let mut cast = Layer::new(Area { min: area.min - 1, ..area });
        for piece in self.pieces().filter(|piece| piece.shows_shadow) {
            let face = Some(&piece.face)
                .filter(|face| piece.outline.is_none() || face.coloring != Coloring::White);
            for stamp in piece.outline.iter().chain(face) {
                add(&mut cast, stamp, piece.origin + whole);
            }
        }
        let at = |x, y| cast.texels[cast.area.index(x, y)];
        let across = |x, y| at(x, y).mixed(at(x - 1, y), part.x);
        for (texel, IVec2 { x, y }) in shadows.texels.iter_mut().zip(area.texels()) {
            *texel = across(x, y).mixed(across(x, y - 1), part.y);
        }
    }
}

fn flatten<T: Texel>(
    [top, middle, bottom]: &[Layer<T>; 3],
    mut merge: impl FnMut(T, T, T) -> Tint,
) -> Vec<Tint> {
    let stacked = top.texels.iter().zip(&middle.texels).zip(&bottom.texels);
    stacked.map(|((top, middle), bottom)| merge(*top, *middle, *bottom)).collect()
}

/// For a share from 0 to 1. Past 2²³ a float holds only whole numbers, so its last byte is the
/// rounded level. That vectorises, where a cast does not.
#[inline]
fn to_level(share: f32) -> u8 {
    const WHOLE: f32 = (1 << 23) as f32;
    (share * 255.0 + WHOLE).to_bits() as u8
}
