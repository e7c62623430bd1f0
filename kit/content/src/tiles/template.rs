//! What all the quads of one tile have in common.

use glam::{Affine2, BVec2, DVec2, Mat2, Vec2, Vec2Swizzles};
use twinpipe_gfx::{Quad, QuadForm, Rect, Texture2D};

use super::{Tile, TileFit, TileFlip, TileLayer};

/// A tile's picture, ready to be put in any cell.
#[derive(Clone, Copy)]
pub(super) struct QuadTemplate<'a> {
    pub texture: &'a Texture2D,
    /// From the bottom left of the cell.
    offset: DVec2,
    size: DVec2,
    /// What is left over on each side, where it keeps its shape in a box of another.
    margin: Vec2,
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

    /// Takes its picture, from (0, 0) at the bottom left to (1, 1), into the cell at `corner`.
    pub fn placing(&self, corner: DVec2, flip: TileFlip) -> Affine2 {
        let sign = |which| if flip.contains(which) { -1.0 } else { 1.0 };
        let mirrored = Mat2::from_diagonal(
            Vec2::new(sign(TileFlip::HORIZONTAL), sign(TileFlip::VERTICAL)) * self.size.as_vec2(),
        );
        let swapped = if flip.contains(TileFlip::DIAGONAL) {
            Mat2::from_cols(Vec2::NEG_Y, Vec2::NEG_X)
        } else {
            Mat2::IDENTITY
        };
        let turn = self.turn.unwrap_or(Vec2::X);
        let middle = (corner + self.offset + self.size / 2.0).as_vec2();
        Affine2::from_mat2_translation(
            Mat2::from_cols(turn, turn.perp()) * mirrored * swapped,
            middle,
        ) * Affine2::from_translation(Vec2::splat(-0.5))
    }

    /// Its texture coordinates at a point that is measured from the bottom left of its cell. As
    /// with cells, its left and top edges belong to it.
    pub fn uv_at(&self, point: DVec2) -> Option<Vec2> {
        let mut from_middle = point - self.offset - self.size / 2.0;
        if let Some(turn) = self.turn {
            from_middle = (turn.as_dvec2() * DVec2::new(1.0, -1.0)).rotate(from_middle);
        }
        let at = from_middle / self.size + 0.5;
        let is_inside = (0.0..1.0).contains(&at.x) && (0.0..1.0).contains(&(1.0 - at.y));
        let uv = self.uv.at(at.as_vec2());
        is_inside.then_some(if self.form == QuadForm::Turned { uv.yx() } else { uv })
    }
}

impl TileLayer {
    /// For a tile that shows the picture with the id `frame`.
    pub(super) fn template(&self, tile: Tile, frame: u32) -> Option<QuadTemplate<'_>> {
        let tileset = &self.tilesets[usize::from(tile.tileset)];
        let (texture, picture) = tileset.picture(frame)?;
        let fit = if self.grid.stretch { TileFit::Stretch } else { tileset.fit };
        let room = match fit {
            TileFit::Natural => tileset.picture(tile.id).map_or(picture.size, |(_, own)| own.size),
            TileFit::Stretch | TileFit::Contain => self.grid.cell,
        };
        let mut size = match fit == TileFit::Contain || tileset.keep_aspect {
            true => picture.size * (room / picture.size).min_element(),
            false => room,
        };
        let offset = tileset.offset * size / picture.size;
        let mut margin = (room - size) / 2.0;

        let mut uv = picture.uv;
        let mut form = QuadForm::Upright;
        if tile.flip.contains(TileFlip::DIAGONAL) {
            uv = Rect { min: uv.min.yx(), max: uv.max.yx() };
            size = size.yx();
            margin = margin.yx();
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
        let offset = (offset + margin).as_dvec2();
        Some(QuadTemplate { texture, offset, size: size.as_dvec2(), margin, uv, form, turn })
    }

    /// The box of a tile that shows `frame`, measured from the bottom left of its cell.
    pub(super) fn cover_of(&self, tile: Tile, frame: u32) -> Option<Rect> {
        let template = self.template(tile, frame)?;
        let Rect { min, max } =
            Rect::around(template.quad(DVec2::ZERO).corners(&Affine2::IDENTITY));
        Some(Rect { min: min - template.margin, max: max + template.margin })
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
    Shown { tile, frame, template: layer.template(tile, frame.unwrap_or(tile.id)) }
}
