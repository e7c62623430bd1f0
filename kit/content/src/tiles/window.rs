//! The parts of a layer that are drawn.

use glam::{DVec2, IVec2, Vec2};
use twinpipe_core::{Assembler, Error, Parallax, Redraw, Viewing};
use twinpipe_gfx::Rect;

use super::chunks::{Area, SIDE};
use super::lattice::Region;
use super::{Tile, TileLayer, TileStyle, check_limit};

/// The most tiles of one layer that may be in view at once.
pub const MAX_VISIBLE_TILES: u64 = 1 << 23;
/// A view of more slots of a repeating layer than a square of this side is left to the far field.
const NEAR_SIDE: i32 = 1024;
/// How many steps away the horizon is taken to be.
const HORIZON: f64 = (1 << 17) as f64;

/// What is drawn for one view.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct ViewShare {
    pub tiles: Area,
    far_field: Option<Region>,
}

impl TileLayer {
    pub(super) fn move_window(&mut self, viewing: &Viewing) -> Result<Redraw, Error> {
        let earlier_shift = self.shift();
        self.window.lag = self.style.parallax.shift(viewing.center);
        self.keep_near(viewing.center);
        let style = TileStyle { offset: Vec2::ZERO, parallax: Parallax::default(), ..self.style };
        let is_restyled = style != self.window.style;
        let kept = if is_restyled { &[][..] } else { &self.window.by_view };
        let by_view = viewing.visible.iter().enumerate().map(|(index, visible)| {
            let current = kept.get(index).copied().unwrap_or_default();
            self.share_for(*visible, viewing.center, current.tiles)
        });
        let mut redraw = Redraw::empty();
        if is_restyled || !by_view.clone().eq(kept.iter().copied()) {
            let by_view = by_view.collect();
            redraw = self.set_window(by_view, style)?;
        }
        self.find_animated();
        let is_drawn = !(self.window.areas.is_empty() && self.far.is_empty());
        if is_drawn && self.shift() != earlier_shift {
            redraw |= Redraw::SHIFT;
        }
        Ok(redraw)
    }

    fn set_window(&mut self, by_view: Vec<ViewShare>, style: TileStyle) -> Result<Redraw, Error> {
        let areas = joined(by_view.iter().map(|share| share.tiles));
        let regions = Vec::from_iter(by_view.iter().filter_map(|share| share.far_field));
        let is_restyled = style != self.window.style;
        if !is_restyled && areas == self.window.areas && regions == self.far.regions {
            self.window.by_view = by_view;
            // A view may have gone from one area to another.
            return Ok(Redraw::all_if(areas.len() > 1));
        }
        check_limit("tiles of a layer in view", self.count_in(&areas, &style), MAX_VISIBLE_TILES)?;
        self.parts.keep(|band| {
            !is_restyled && areas.iter().any(|area| area.in_band(band.bands().start) == band)
        });
        self.renumber_quads();
        match is_restyled || regions.is_empty() {
            true => self.far.forget_picture(),
            false => self.far.forget_mesh(),
        }
        self.far.regions = regions;
        self.window.by_view = by_view;
        self.window.areas = areas;
        self.window.style = style;
        Ok(Redraw::ALL | Redraw::SHIFT)
    }

    /// How many tiles are drawn in some areas, or somewhat more.
    pub(super) fn count_in(&self, areas: &[Area], style: &TileStyle) -> u64 {
        let in_area = |area: &Area| match style.repeats() {
            true => area.count(),
            false => self.chunks.count_in(*area),
        };
        areas.iter().map(in_area).fold(0, u64::saturating_add)
    }

    /// What to draw for one view. It keeps the `current` area of tiles, if that still serves.
    fn share_for(&self, visible: Rect, center: Vec2, current: Area) -> ViewShare {
        if self.cover == Rect::NOTHING {
            return ViewShare::default();
        }
        let steps = self.steps_seen(visible);
        let seen = steps.slots();
        let drawn = self.drawn_area();
        let needed = seen.intersection(drawn);
        if needed.count() > NEAR_SIDE.pow(2) as u64 && self.can_have_far_field() {
            return self.far_share(visible, center, steps);
        }
        // Whole chunks, and as many wherever the view begins, so that a pan keeps the quad count.
        let chunks = (seen.size() + 2 * SIDE - 1) / SIDE;
        let min = seen.min & !(SIDE - 1);
        let roomy = Area { min, end: min + chunks * SIDE }.intersection(drawn);
        let still_serves = current.holds(needed) && current.count() <= 2 * roomy.count();
        ViewShare { tiles: if still_serves { current } else { roomy }, far_field: None }
    }

    /// The steps to the slots whose tiles may show in a view.
    fn steps_seen(&self, visible: Rect) -> Region {
        let Region { min, max } = visible.into();
        // The view's corners are rounded, and the more the farther out they are.
        let rounding = min.abs().max(max.abs()) * f64::from(4.0 * f32::EPSILON);
        let spare = rounding + self.grid.cell.as_dvec2().min(DVec2::ONE);
        let shift = self.shift().as_dvec2();
        let seen = Region { min: min - spare - shift, max: max + spare - shift };
        self.grid.lattice().steps_reaching(seen, self.cover)
    }

    fn far_share(&self, visible: Rect, center: Vec2, mut steps: Region) -> ViewShare {
        let middle = self.grid.slot(self.grid.cell_at(center - self.shift())) & !(SIDE - 1);
        let has_horizon = visible == Rect::EVERYTHING;
        if has_horizon {
            steps = Region { min: middle.as_dvec2() - HORIZON, max: middle.as_dvec2() + HORIZON };
        }
        // A view that looks at the layer aslant shows the tiles round its middle larger.
        let is_lopsided = visible.center().distance(center) > visible.size().max_element() / 64.0;
        let is_aslant = has_horizon || visible.contains(center) && is_lopsided;
        let near = Area { min: middle - NEAR_SIDE / 2, end: middle + NEAR_SIDE / 2 };
        let tiles = if is_aslant { near.intersection(self.drawn_area()) } else { Area::default() };
        // Coarse sides stay as they are through most frames of a pan.
        let coarse = f64::from(NEAR_SIDE);
        let min = (steps.min / coarse).floor() * coarse;
        let max = (steps.max / coarse).ceil() * coarse;
        ViewShare { tiles, far_field: Some(Region { min, max }) }
    }

    /// Visits the tiles of one of the window's bands, in the order of painting.
    #[inline]
    pub(super) fn visit_band(&self, band: Area, mut visit: impl FnMut(IVec2, Tile)) {
        let backwards = self.window.style.order.backwards();
        if !self.window.style.repeats() {
            return self.chunks.visit(band, backwards, visit);
        }
        for slot in band.slots(backwards) {
            if let Some(tile) = self.tile_drawn_in(slot) {
                visit(slot, tile);
            }
        }
    }
}

/// Areas that hold all of these, and do not overlap.
fn joined(areas: impl Iterator<Item = Area>) -> Vec<Area> {
    let mut apart: Vec<Area> = Vec::new();
    for mut area in areas.filter(|area| !area.is_empty()) {
        while let Some(other) = apart.iter().position(|other| !other.intersection(area).is_empty())
        {
            area = area.union(apart.remove(other));
        }
        apart.push(area);
    }
    apart
}
