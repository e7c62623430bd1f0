//! What all the quads of one tile have in common.

use glam::{Affine2, BVec2, DVec2, Vec2, Vec2Swizzles};
use twinpipe_gfx::{Quad, QuadForm, Rect, Texture2D};

use super::{Tile, TileFit, TileFlip, TileLayer};

/// A tile's picture, ready to be put in any cell.
#[derive(Clone, Copy)]
pub(super) struct QuadTemplate<'a> {
    pub texture: &'a Texture2D,
    /// From the bottom left of the cell.
    offset: DVec2,
    size: DVec2,
    uv: Rect,
    form: QuadForm,
    /// The cosine and sine of a turn that is no right angle.
    turn: Option<Vec2>,
}

impl QuadTemplate<'_> {
    /// In the cell that has its bottom left at `corner`.
    #[inline(always)]
    pub fn quad(&self, corner: DVec2) -> Quad {
        let min = corner + self.offset;
        let bounds = Rect { min: min.as_vec2(), max: (min + self.size).as_vec2() };
        let mut quad = Quad { form: self.form, ..Quad::new(bounds, self.uv) };
        if let Some(turn) = self.turn {
            quad.transform = Affine2::from_cols(turn, turn.perp(), bounds.center());
            quad.bounds = Rect::centered(Vec2::ZERO, self.size.as_vec2());
        }
        quad
    }
}

impl TileLayer {
    fn template(&self, tile: Tile) -> Option<QuadTemplate<'_>> {
        let tileset = &self.tilesets[usize::from(tile.tileset)];
        let (texture, picture) = tileset.picture(tile.id)?;
        let cell = self.grid.cell;
        let fit = if self.grid.stretch { TileFit::Stretch } else { tileset.fit };
        let mut size = match fit {
            TileFit::Natural => picture.size,
            TileFit::Stretch => cell,
            TileFit::Contain => picture.size * (cell / picture.size).min_element(),
        };
        let margin = if fit == TileFit::Contain { (cell - size) / 2.0 } else { Vec2::ZERO };
        let offset = (margin + tileset.offset * size / picture.size).as_dvec2();

        let mut uv = picture.uv;
        let mut form = QuadForm::Upright;
        if tile.flip.contains(TileFlip::DIAGONAL) {
            uv = Rect { min: uv.min.yx(), max: uv.max.yx() };
            size = size.yx();
            form = QuadForm::Turned;
        }
        // An upright picture is already reversed along y, since v runs down.
        let reversed = BVec2::new(
            tile.flip.contains(TileFlip::HORIZONTAL),
            !tile.flip.contains(TileFlip::VERTICAL),
        );
        let uv = Rect {
            min: Vec2::select(reversed, uv.max, uv.min),
            max: Vec2::select(reversed, uv.min, uv.max),
        };
        let turn = tile.flip.angle().map(Vec2::from_angle);
        Some(QuadTemplate { texture, offset, size: size.as_dvec2(), uv, form, turn })
    }

    /// What a tile covers, measured from the bottom left of its cell.
    pub(super) fn cover_of(&self, tile: Tile) -> Option<Rect> {
        Some(Rect::around(self.template(tile)?.quad(DVec2::ZERO).corners(&Affine2::IDENTITY)))
    }
}

/// What a tile shows now.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    tile: Tile,
    /// The id of its frame, if it is animated.
    pub frame: Option<u32>,
    pub template: Option<QuadTemplate<'a>>,
}

/// Remembers recent tiles by the low bits of their ids, so that few of a window need a look-up.
pub(super) struct TemplateCache<'a> {
    layer: &'a TileLayer,
    recent: [Option<Shown<'a>>; 128],
}

impl<'a> TemplateCache<'a> {
    pub fn new(layer: &'a TileLayer) -> Self {
        Self { layer, recent: [None; _] }
    }

    #[inline(always)]
    pub fn of(&mut self, tile: Tile) -> &Shown<'a> {
        let index = (tile.id as usize + 37 * usize::from(tile.flip.bits())) % self.recent.len();
        let recent = &mut self.recent[index];
        recent.take_if(|shown| shown.tile != tile);
        recent.get_or_insert_with(|| look_up(self.layer, tile))
    }
}

#[inline(never)]
fn look_up(layer: &TileLayer, tile: Tile) -> Shown<'_> {
    let frame = layer.frame_of(tile);
    Shown { tile, frame, template: layer.template(Tile { id: frame.unwrap_or(tile.id), ..tile }) }
}
