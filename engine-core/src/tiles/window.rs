//! The part of a layer that is drawn.

use glam::{BVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;
use twinpipe_gfx::Rect;

use super::chunks::{Area, SIDE, directed};
use super::{Tile, TileLayer, TileStyle, check_limit};
use crate::{Error, Viewing};

/// The most tiles of one layer that may be in view at once.
pub const MAX_VISIBLE_TILES: u64 = 1 << 23;
/// The most cells, across and down, that a repeating layer draws round the middle of the view.
pub const MAX_REPEATED_CELLS: i32 = 1024;

/// What a layer last made of its [`Viewing`].
#[derive(Clone, Default)]
pub(super) struct Window {
    pub area: Area,
    /// The style that `area` was worked out for.
    pub style: TileStyle,
    /// How far parallax moves the layer.
    pub lag: Vec2,
    /// The id that each animated tile in `area` shows, by its tileset and its own id.
    pub frames: FxHashMap<(u16, u32), u32>,
    /// Whether `frames` lists the tiles that are in `area` now.
    pub is_surveyed: bool,
}

impl Window {
    pub fn repeats(&self) -> bool {
        self.style.repeat != [false; 2]
    }
}

impl TileLayer {
    /// Returns whether what is drawn has changed.
    pub(super) fn move_window(&mut self, viewing: &Viewing) -> Result<bool, Error> {
        let lag = self.style.parallax.shift(viewing.center);
        let (before, area) = (self.window.area, self.area_for(viewing, self.style.offset + lag));
        if area != before {
            check_limit("tiles of a layer in view", self.chunks.count_in(area), MAX_VISIBLE_TILES)?;
        }
        let is_in_place = (lag, self.style) == (self.window.lag, self.window.style);
        if area != before || !is_in_place {
            self.parts.keep(|band| is_in_place && area.in_band(band) == before.in_band(band));
        }
        self.window.is_surveyed &= area == before && self.style == self.window.style;
        (self.window.area, self.window.style, self.window.lag) = (area, self.style, lag);
        self.survey();
        Ok(area != before || !is_in_place && !area.is_empty())
    }

    fn area_for(&self, viewing: &Viewing, shift: Vec2) -> Area {
        let (lattice, Rect { min, max }) =
            (self.grid.lattice(), viewing.visible.iter().copied().fold(Rect::NOTHING, Rect::union));
        // The pixel to spare covers rounding in the view's corners.
        let corners = Rect { min: min - shift - self.reach.max, max: max - shift - self.reach.min };
        let seen = lattice.slots_in(corners.grown(1.0));
        let limits = match self.style.repeat {
            [false, false] => self.chunks.used(),
            _ => {
                let middle = self.grid.slot(self.grid.cell_at(viewing.center - shift));
                Area { min: middle - MAX_REPEATED_CELLS / 2, end: middle + MAX_REPEATED_CELLS / 2 }
            }
        };
        let needed = seen.intersection(limits);
        if self.style.parallax.factor != Vec2::ONE {
            // It is redrawn whenever the view moves, so slack would only cost.
            return needed;
        }
        // Whole chunks, and as many wherever the view begins, so that a pan keeps the quad count.
        let chunks = (seen.size() + 2 * SIDE - 1) / SIDE;
        let min = seen.min & !(SIDE - 1);
        let roomy = Area { min, end: min + chunks * SIDE }.intersection(limits);
        let current = self.window.area;
        let still_serves = current.holds(needed)
            && current.count() <= 2 * roomy.count()
            && self.style == self.window.style;
        if still_serves { current } else { roomy }
    }

    /// Visits the window's tiles in one band, in the order of painting.
    #[inline]
    pub(super) fn visit_band(&self, band: i32, mut visit: impl FnMut(IVec2, Tile)) {
        let Window { area, style, .. } = self.window;
        let (area, backwards) = (area.in_band(band), style.order.backwards());
        if !self.window.repeats() {
            return self.chunks.visit(area, backwards, visit);
        }
        let period = self.grid.size.as_ivec2().max(IVec2::ONE);
        for y in directed(area.min.y..area.end.y, backwards[1]) {
            for slot in directed(area.min.x..area.end.x, backwards[0]).map(|x| IVec2::new(x, y)) {
                let cell = self.grid.cell_of(slot);
                let cell = IVec2::select(BVec2::from(style.repeat), cell.rem_euclid(period), cell);
                if let Some(tile) = self.tile(cell) {
                    visit(slot, tile);
                }
            }
        }
    }

    /// The window's bands in the order of painting.
    pub(super) fn bands(&self) -> impl Iterator<Item = i32> {
        directed(self.window.area.bands(), self.window.style.order.backwards()[1])
    }

    /// Finds the animated tiles in the window.
    fn survey(&mut self) {
        if !self.is_animated || std::mem::replace(&mut self.window.is_surveyed, true) {
            return;
        }
        let mut frames = std::mem::take(&mut self.window.frames);
        frames.clear();
        let mut last = None;
        for band in self.bands() {
            self.visit_band(band, |_, tile| {
                let key = (tile.tileset, tile.id);
                if last.replace(key) != Some(key) && !frames.contains_key(&key) {
                    let frame = self.type_of(tile).and_then(|known| known.frame_at(self.clock));
                    frames.extend(frame.map(|id| (key, id)));
                }
            });
        }
        self.window.frames = frames;
    }

    /// Returns whether a tile in the window now shows another frame.
    pub(super) fn play(&mut self, seconds: f32) -> bool {
        self.survey();
        self.clock += f64::from(seconds);
        let mut changed = false;
        for ((tileset, id), shown) in &mut self.window.frames {
            let frame = self.tilesets[usize::from(*tileset)].types[id].frame_at(self.clock);
            changed |= frame.is_some_and(|frame| std::mem::replace(shown, frame) != frame);
        }
        if changed {
            self.parts.forget_animated();
        }
        changed
    }
}
