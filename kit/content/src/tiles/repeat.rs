//! How a layer's cells come round again.

use glam::{BVec2, DMat2, DVec2, IVec2, Vec2};

use super::chunks::Area;
use super::lattice::FARTHEST;
use super::{Tile, TileLayer, TileOrientation};

/// How far the view may be from a repeating layer's origin. Up to here, an `f32` is exact to a
/// thousandth of a unit.
const PRECISE_DISTANCE: f64 = 8192.0;

impl TileLayer {
    /// The cell that another is a repetition of.
    #[inline]
    pub(super) fn original(&self, cell: IVec2) -> IVec2 {
        let size = self.grid.size.as_ivec2().max(IVec2::ONE);
        IVec2::select(BVec2::from(self.style.repeat), cell.rem_euclid(size), cell)
    }

    /// The tile that is drawn in a slot.
    #[inline]
    pub(super) fn tile_drawn_in(&self, slot: IVec2) -> Option<Tile> {
        self.tile(self.original(self.grid.cell_of(slot)))
    }

    /// Round all the slots in which a tile may be drawn.
    pub(super) fn drawn_area(&self) -> Area {
        let used = self.chunks.used();
        let is_endless = match self.grid.orientation {
            // Its columns and rows both run across the slots' axes.
            TileOrientation::Isometric => BVec2::splat(self.style.repeats()),
            _ => BVec2::from(self.style.repeat),
        };
        Area {
            min: IVec2::select(is_endless, -FARTHEST, used.min),
            end: IVec2::select(is_endless, FARTHEST, used.end),
        }
    }

    /// The moves along its columns, and its rows, that leave the picture as it is.
    pub(super) fn periods(&self) -> DMat2 {
        let lattice = self.grid.lattice();
        let corner = |cell| lattice.corner(self.grid.slot(cell));
        let along = |axis| corner(self.grid.period() * axis) - corner(IVec2::ZERO);
        DMat2::from_cols(along(IVec2::X), along(IVec2::Y))
    }

    /// Moves it by whole periods to stay near `center`, so that its quads keep small coordinates
    /// however far it has scrolled.
    pub(super) fn keep_near(&mut self, center: Vec2) {
        if !self.style.repeats() {
            return;
        }
        let periods = self.periods();
        let unwound = self.style.offset.as_dvec2() + self.window.lag.as_dvec2();
        let nearest = periods.inverse() * (center.as_dvec2() - unwound);
        for axis in 0..2 {
            let laps = &mut self.window.laps[axis];
            let distance = ((nearest[axis] - *laps).abs() - 1.0) * periods.col(axis).length();
            if !self.style.repeat[axis] || !distance.is_finite() {
                *laps = 0.0;
            } else if distance > PRECISE_DISTANCE {
                *laps = nearest[axis].round();
            }
        }
    }

    /// How far from their own coordinates its quads are drawn.
    pub(super) fn exact_shift(&self) -> DVec2 {
        let laps =
            if self.style.repeats() { self.periods() * self.window.laps } else { DVec2::ZERO };
        self.style.offset.as_dvec2() + laps + self.window.lag.as_dvec2()
    }
}
