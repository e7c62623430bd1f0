//! The one arrangement of slots that every orientation of cells comes down to.

use glam::{DVec2, IVec2, Vec2Swizzles};
use twinpipe_gfx::Rect;

use super::chunks::Area;

/// Past any slot that can hold a tile, yet near enough that sums of slots do not overflow.
pub(super) const FARTHEST: IVec2 = IVec2::splat(1 << 28);

pub(super) fn whole(steps: DVec2) -> IVec2 {
    steps.as_ivec2().clamp(-FARTHEST, FARTHEST)
}

/// A rectangle in double precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Region {
    pub min: DVec2,
    pub max: DVec2,
}

impl Region {
    pub fn around(points: [DVec2; 4]) -> Self {
        let [a, b, c, d] = points;
        Self { min: a.min(b).min(c).min(d), max: a.max(b).max(c).max(d) }
    }

    /// Each is next to the one before it.
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    /// The slots that lie in a region of steps.
    pub fn slots(self) -> Area {
        Area { min: whole(self.min.ceil()), end: whole(self.max.floor()) + 1 }
    }
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min.as_dvec2(), max: rect.max.as_dvec2() }
    }
}

/// Evenly spaced lines of evenly spaced slots, from the top down: the order of painting.
///
/// Its sums are exact, so neighbours round the corner that they share to the very same number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    pub origin: DVec2,
    pub step: DVec2,
    /// How far to the right each line is of the last, and how far above the last each column is.
    pub skew: DVec2,
    /// How far even and odd lines are moved to the right.
    pub indents: [f64; 2],
}

impl Lattice {
    /// The bottom left of a slot's box.
    #[inline]
    pub fn corner(&self, slot: IVec2) -> DVec2 {
        self.point(slot.as_dvec2()) + DVec2::X * self.indents[slot.y as usize & 1]
    }

    /// Where some steps along the columns and the lines lead.
    #[inline]
    pub fn point(&self, steps: DVec2) -> DVec2 {
        self.origin + steps * self.step + steps.yx() * self.skew
    }

    /// The inverse of [`point`](Self::point).
    pub fn steps(&self, point: DVec2) -> DVec2 {
        let away = point - self.origin;
        (away * self.step.yx() - away.yx() * self.skew) / self.cell_area()
    }

    /// It has a sign.
    pub fn cell_area(&self) -> f64 {
        self.step.element_product() - self.skew.element_product()
    }

    fn indent(&self) -> DVec2 {
        DVec2::X * self.indents[0].max(self.indents[1])
    }

    /// The steps to the slots whose tiles may reach into `target`, if none covers more than `cover`
    /// from its corner.
    pub fn steps_reaching(&self, target: Region, cover: Rect) -> Region {
        let cover = Region::from(cover);
        let min = target.min - cover.max - self.indent();
        let max = target.max - cover.min;
        Region::around(Region { min, max }.corners().map(|corner| self.steps(corner)))
    }

    /// A rectangle round the corners of some slots.
    pub fn corners_of(&self, area: Area) -> Rect {
        let steps = Region { min: area.min.as_dvec2(), max: (area.end - 1).as_dvec2() };
        let Region { min, max } = Region::around(steps.corners().map(|steps| self.point(steps)));
        Rect { min: min.as_vec2(), max: (max + self.indent()).as_vec2() }
    }
}
