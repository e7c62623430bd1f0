//! Turns tiles into quads.

use std::ops::Range;

use glam::{Mat4, Vec2};
use twinpipe_core::{
    Assembler, DrawKind, Error, HasSettings, MeshPart, Needs, Outline, Redraw, Rows, UserDrawable,
    Viewing,
};
use twinpipe_gfx::{Paint, Primitives, Quad, Rect, Texture2D};

use super::TileLayer;
use super::chunks::Area;
use super::template::TemplateCache;
use crate::TileStyle;

impl UserDrawable for TileLayer {
    const NAME: &'static str = "a tile layer";
}

impl HasSettings for TileLayer {
    type Settings = TileStyle;

    fn settings(&self) -> &TileStyle {
        &self.style
    }

    fn edit_settings(&mut self, change: impl FnOnce(&mut TileStyle)) -> Result<(), Error> {
        change(&mut self.style);
        Ok(())
    }
}

impl TileLayer {
    /// Gives the tiles of some areas, each of which lies within one band.
    pub(super) fn assemble_bands(
        &self,
        bands: impl IntoIterator<Item = Area>,
        emit: &mut dyn FnMut(Paint, Primitives),
    ) {
        let mut flush = |texture: Option<&Texture2D>, quads: &[Quad]| {
            let blend = self.window.style.blend;
            texture.inspect(|texture| emit(Paint::new(texture, blend), Primitives::Quads(quads)));
        };
        let lattice = self.grid.lattice();
        let mut templates = TemplateCache::new(self);
        let mut quads = [Quad::new(Rect::UNIT, Rect::UNIT); 64];
        let mut count = 0;
        let mut current = None;
        for band in bands {
            self.visit_band(band, |slot, tile| {
                let Some(template) = &templates.of(tile).template else { return };
                if current != Some(template.texture) || count == quads.len() {
                    flush(current.replace(template.texture), &quads[..std::mem::take(&mut count)]);
                }
                quads[count] = template.quad(lattice.corner(slot));
                count += 1;
            });
        }
        flush(current, &quads[..count]);
    }
}

impl Assembler for TileLayer {
    #[inline]
    fn kind(&self) -> DrawKind {
        DrawKind::Chunks
    }

    fn natural_size(&self) -> Vec2 {
        self.grid.pixel_size()
    }

    fn extent(&self, _: Rect) -> Rect {
        if self.cover == Rect::NOTHING {
            return Rect::NOTHING;
        }
        let Rect { min, max } = self.tile_extent();
        Rect { min: min + self.displacement(), max: max + self.displacement() }
    }

    fn covers(&self, _: Rect, point: Vec2) -> bool {
        let mut is_hit = false;
        self.each_slot_at(point, |_| is_hit = true);
        is_hit
    }

    fn quad_count(&self, _: Rect) -> usize {
        self.count_in(&self.window.areas, &self.window.style) as usize + self.far_quad_count()
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        self.assemble_far_field(emit);
        self.assemble_bands(self.window.bands(), emit);
    }

    /// Its offset, and its parallax as last drawn, give or take whole periods if it repeats.
    fn shift(&self) -> Vec2 {
        self.exact_shift().as_vec2()
    }

    fn each_animated_quad(&self, emit: &mut dyn FnMut(usize, Paint, &Quad)) {
        let lattice = self.grid.lattice();
        let mut templates = TemplateCache::new(self);
        for animated in &self.animation.tiles {
            let Some(template) = &templates.of(animated.tile).template else { continue };
            let paint = Paint::new(template.texture, self.window.style.blend);
            emit(animated.quad as usize, paint, &template.quad(lattice.corner(animated.slot)));
        }
    }

    fn quads_in_view(&self, view: usize) -> Option<Range<u32>> {
        self.quads_of_view(view)
    }

    /// A far field is of no one row, and its tiles are too small to stand between.
    fn rows(&self) -> Option<&dyn Rows> {
        (self.sorts_by_rows() && self.far.is_empty()).then_some(self)
    }

    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {
        self.far_part().into_iter().for_each(&mut *emit);
        self.window.bands().for_each(|band| self.each_part_of(band, emit));
    }

    fn each_outline(&self, _: Rect, area: Rect, emit: &mut dyn FnMut(Outline)) {
        self.each_collision_outline(area, emit);
    }

    fn needs(&self) -> Needs {
        let textures = self.tilesets.iter().flat_map(|tileset| tileset.textures());
        let painting = textures.map(|texture| Needs::of(Paint::new(texture, self.style.blend)));
        let mut needs = painting.collect::<Needs>() | Needs::VIEWS;
        needs.set(Needs::TIME, self.animation.is_needed);
        needs.set(Needs::ROWS, self.sorts_by_rows());
        needs
    }

    fn follow(&mut self, viewing: &Viewing, _: Rect) -> Result<Redraw, Error> {
        self.move_window(viewing)
    }

    fn advance(&mut self, seconds: f32, _: &Mat4) -> Redraw {
        self.play(seconds)
    }
}
