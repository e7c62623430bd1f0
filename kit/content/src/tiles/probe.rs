//! Finds what a layer draws at a point.

use glam::{DVec2, IVec2, Vec2};
use twinpipe_gfx::{Rect, Texture2D};

use super::chunks::Area;
use super::lattice::{Lattice, Region};
use super::template::TemplateCache;
use super::{MAX_VISIBLE_TILES, TileLayer};

/// The place of a tile's picture that lies under a point.
pub(super) struct Hit<'a> {
    pub slot: IVec2,
    pub texture: &'a Texture2D,
    pub uv: Vec2,
}

pub(super) struct Probe<'a> {
    layer: &'a TileLayer,
    lattice: Lattice,
    drawn: Area,
    templates: TemplateCache<'a>,
}

impl<'a> Probe<'a> {
    pub fn new(layer: &'a TileLayer) -> Self {
        let lattice = layer.grid.lattice();
        Self { layer, lattice, drawn: layer.drawn_area(), templates: TemplateCache::new(layer) }
    }

    /// Visits the tiles under a point of the unshifted layer, in the order of painting.
    pub fn visit(&mut self, point: DVec2, mut visit: impl FnMut(Hit<'a>)) {
        let Self { layer, lattice, drawn, templates } = self;
        let steps = lattice.steps_reaching(Region { min: point, max: point }, layer.cover);
        let area = steps.slots().intersection(*drawn);
        if area.count() > MAX_VISIBLE_TILES {
            return;
        }
        for slot in area.slots(layer.style.order.backwards()) {
            if let Some(tile) = layer.tile_drawn_in(slot)
                && let Some(template) = &templates.of(tile).template
                && let Some(uv) = template.uv_at(point - lattice.corner(slot))
            {
                visit(Hit { slot, texture: template.texture, uv });
            }
        }
    }
}

impl TileLayer {
    /// Visits the slots whose tiles a point picks.
    ///
    /// In its own cell, all of a tile's picture counts. Over other cells only what shows of it does,
    /// so that the clear corners round a diamond leave an empty neighbour alone.
    pub(super) fn each_slot_at(&self, point: Vec2, mut visit: impl FnMut(IVec2)) {
        if self.cover == Rect::NOTHING || !point.is_finite() {
            return;
        }
        let point = point.as_dvec2() - self.exact_shift();
        let own = self.grid.slot(self.grid.cell_at(point.as_vec2()));
        Probe::new(self).visit(point, |hit| {
            if hit.slot == own || hit.texture.alpha_at(hit.uv) > 0 {
                visit(hit.slot);
            }
        });
    }
}
