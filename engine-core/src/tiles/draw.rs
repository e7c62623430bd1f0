//! Turns tiles into quads.

use glam::{Affine2, BVec2, DVec2, Mat4, Vec2, Vec2Swizzles};
use twinpipe_gfx::{Paint, Primitives, Quad, QuadForm, Rect, Texture2D};

use super::{Tile, TileFit, TileFlip, TileLayer};
use crate::{Assembler, DrawKind, Error, MeshPart, Needs, Redraw, Viewing};

impl TileLayer {
    /// The quad of a tile whose cell has its bottom left at `corner`.
    #[inline]
    fn quad(&self, tile: Tile, corner: DVec2) -> Option<(&Texture2D, Quad)> {
        let (tileset, cell) = (&self.tilesets[usize::from(tile.tileset)], self.grid.cell);
        let (texture, picture) = tileset.picture(tile.id)?;
        let (mut size, margin) =
            match if self.grid.stretch { TileFit::Stretch } else { tileset.fit } {
                TileFit::Natural => (picture.size, Vec2::ZERO),
                TileFit::Stretch => (cell, Vec2::ZERO),
                TileFit::Contain => {
                    let size = picture.size * (cell / picture.size).min_element();
                    (size, (cell - size) / 2.0)
                }
            };
        let min = corner + (margin + tileset.offset * size / picture.size).as_dvec2();

        let (mut uv, mut form) = (picture.uv, QuadForm::Upright);
        if tile.flip.contains(TileFlip::DIAGONAL) {
            (uv.min, uv.max, size, form) = (uv.min.yx(), uv.max.yx(), size.yx(), QuadForm::Turned);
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

        let bounds = Rect { min: min.as_vec2(), max: (min + size.as_dvec2()).as_vec2() };
        let mut quad = Quad { form, ..Quad::new(bounds, uv) };
        if let Some(angle) = tile.flip.angle() {
            quad.transform = Affine2::from_angle_translation(angle, bounds.center());
            quad.bounds = Rect::centered(Vec2::ZERO, size);
        }
        Some((texture, quad))
    }

    /// What a tile covers, measured from the bottom left of its cell.
    pub(super) fn cover(&self, tile: Tile) -> Option<Rect> {
        Some(Rect::around(self.quad(tile, DVec2::ZERO)?.1.corners(&Affine2::IDENTITY)))
    }

    /// Gives the window's quads in one band, in the order of painting. Returns whether any of them
    /// is animated.
    #[inline]
    pub(super) fn each_quad<'a>(
        &'a self,
        band: i32,
        mut emit: impl FnMut(&'a Texture2D, Quad),
    ) -> bool {
        let (lattice, window, mut is_animated) = (self.grid.lattice(), &self.window, false);
        let shift = window.style.offset + window.lag;
        self.visit_band(band, |slot, mut tile| {
            if let Some(frame) = window.frames.get(&(tile.tileset, tile.id)) {
                (tile.id, is_animated) = (*frame, true);
            }
            if let Some((texture, mut quad)) = self.quad(tile, lattice.corner(slot)) {
                // Kept out of the bounds, where it would round each shared corner twice.
                quad.transform.translation += shift;
                emit(texture, quad);
            }
        });
        is_animated
    }
}

impl Assembler for TileLayer {
    fn kind(&self) -> DrawKind {
        DrawKind::Chunks
    }

    fn natural_size(&self) -> Vec2 {
        self.grid.pixel_size()
    }

    fn extent(&self, _: Rect) -> Rect {
        if self.reach == Rect::NOTHING {
            return Rect::NOTHING;
        }
        let Rect { min, max } = self.grid.lattice().corners_of(self.chunks.used());
        Rect { min: min + self.reach.min + self.shift(), max: max + self.reach.max + self.shift() }
    }

    fn quad_count(&self, _: Rect) -> usize {
        let area = self.window.area;
        (if self.window.repeats() { area.count() } else { self.chunks.count_in(area) }) as usize
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let mut quads = [Quad::new(Rect::UNIT, Rect::UNIT); 64];
        let (mut count, mut current) = (0, None);
        let mut flush = |texture: Option<&Texture2D>, quads: &[Quad]| {
            let blend = self.window.style.blend;
            texture.inspect(|texture| emit(Paint::new(texture, blend), Primitives::Quads(quads)));
        };
        for band in self.bands() {
            self.each_quad(band, |texture, quad| {
                if current != Some(texture) || count == quads.len() {
                    flush(current.replace(texture), &quads[..std::mem::take(&mut count)]);
                }
                quads[count] = quad;
                count += 1;
            });
        }
        flush(current, &quads[..count]);
    }

    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {
        self.bands().for_each(|band| self.each_part_of(band, emit));
    }

    fn needs(&self) -> Needs {
        let textures = self.tilesets.iter().flat_map(|tileset| tileset.textures());
        let painting = textures.map(|texture| Needs::of(Paint::new(texture, self.style.blend)));
        painting.chain(self.is_animated.then_some(Needs::TIME)).collect::<Needs>() | Needs::VIEWS
    }

    fn follow(&mut self, viewing: &Viewing, _: Rect) -> Result<Redraw, Error> {
        self.move_window(viewing).map(Redraw::all_if)
    }

    fn advance(&mut self, seconds: f32, _: &Mat4) -> Redraw {
        Redraw::all_if(self.play(seconds))
    }
}
