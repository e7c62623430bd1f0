//! The parts of a layer that are drawn.

use glam::{BVec2, IVec2, Vec2};
use twinpipe_core::{Assembler, Error, Redraw, Viewing};
use twinpipe_gfx::Rect;

use super::chunks::{Area, SIDE, directed};
use super::state::Window;
use super::{Parallax, Tile, TileLayer, TileStyle, check_limit};

/// The most tiles of one layer that may be in view at once.
pub const MAX_VISIBLE_TILES: u64 = 1 << 23;
/// The most cells, across and down, that a repeating layer draws round the middle of a view.
pub const MAX_REPEATED_CELLS: i32 = 1024;

impl TileLayer {
    pub(super) fn move_window(&mut self, viewing: &Viewing) -> Result<Redraw, Error> {
        let lag = self.style.parallax.shift(viewing.center);
        let has_shifted = std::mem::replace(&mut self.window.lag, lag) != lag;
        let style = TileStyle { offset: Vec2::ZERO, parallax: Parallax::default(), ..self.style };
        let is_restyled = style != self.window.style;
        let kept = if is_restyled { &[][..] } else { &self.window.by_view };
        let by_view = viewing.visible.iter().enumerate().map(|(index, visible)| {
            self.area_for(*visible, viewing.center, kept.get(index).copied().unwrap_or_default())
        });
        let mut redraw = Redraw::empty();
        if is_restyled || !by_view.clone().eq(kept.iter().copied()) {
            let by_view: Vec<_> = by_view.collect();
            let areas = joined(&by_view);
            if is_restyled || areas != self.window.areas {
                let count = areas.iter().map(|area| self.chunks.count_in(*area)).sum();
                check_limit("tiles of a layer in view", count, MAX_VISIBLE_TILES)?;
                self.parts.keep(|band| {
                    !is_restyled
                        && areas.iter().any(|area| area.in_band(band.bands().start) == band)
                });
                self.animation.outdate();
                redraw = Redraw::ALL | Redraw::SHIFT;
            }
            self.window = Window { by_view, areas, style, lag };
        }
        self.find_animated();
        if has_shifted && !self.window.areas.is_empty() {
            redraw |= Redraw::SHIFT;
        }
        Ok(redraw)
    }

    /// The area to draw for one view: `current`, if that still serves.
    fn area_for(&self, visible: Rect, center: Vec2, current: Area) -> Area {
        let shift = self.shift();
        let corners = Rect {
            min: visible.min - shift - self.cover.max,
            max: visible.max - shift - self.cover.min,
        };
        // The pixel to spare covers rounding in the view's corners.
        let seen = self.grid.lattice().slots_in(corners.grown(1.0));
        let limits = match self.style.repeat {
            [false, false] => self.chunks.used(),
            _ => {
                let center = if visible.contains(center) { center } else { visible.center() };
                let middle = self.grid.slot(self.grid.cell_at(center - shift));
                Area { min: middle - MAX_REPEATED_CELLS / 2, end: middle + MAX_REPEATED_CELLS / 2 }
            }
        };
        // Whole chunks, and as many wherever the view begins, so that a pan keeps the quad count.
        let chunks = (seen.size() + 2 * SIDE - 1) / SIDE;
        let min = seen.min & !(SIDE - 1);
        let roomy = Area { min, end: min + chunks * SIDE }.intersection(limits);
        let still_serves =
            current.holds(seen.intersection(limits)) && current.count() <= 2 * roomy.count();
        if still_serves { current } else { roomy }
    }

    /// Visits the tiles of one of the window's bands, in the order of painting.
    #[inline]
    pub(super) fn visit_band(&self, band: Area, mut visit: impl FnMut(IVec2, Tile)) {
        let style = self.window.style;
        let backwards = style.order.backwards();
        if !self.window.repeats() {
            return self.chunks.visit(band, backwards, visit);
        }
        let period = self.grid.size.as_ivec2().max(IVec2::ONE);
        for y in directed(band.min.y..band.end.y, backwards[1]) {
            for slot in directed(band.min.x..band.end.x, backwards[0]).map(|x| IVec2::new(x, y)) {
                let cell = self.grid.cell_of(slot);
                let cell = IVec2::select(BVec2::from(style.repeat), cell.rem_euclid(period), cell);
                if let Some(tile) = self.tile(cell) {
                    visit(slot, tile);
                }
            }
        }
    }
}

/// Areas that hold all of these, and do not overlap.
fn joined(areas: &[Area]) -> Vec<Area> {
    let mut apart: Vec<Area> = Vec::new();
    for mut area in areas.iter().copied().filter(|area| !area.is_empty()) {
        while let Some(other) = apart.iter().position(|other| !other.intersection(area).is_empty())
        {
            area = area.union(apart.remove(other));
        }
        apart.push(area);
    }
    apart
}
