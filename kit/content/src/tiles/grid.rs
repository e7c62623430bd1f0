//! Where cells lie.

use glam::{DVec2, IVec2, UVec2, Vec2};
use twinpipe_core::Error;
use twinpipe_gfx::Rect;

use super::check_limit;
use super::chunks::Area;

/// The farthest that a cell may be from cell (0, 0) along either axis.
pub const MAX_TILE_COORDINATE: u32 = 1 << 20;

/// The cells of a [`TileLayer`](crate::TileLayer).
///
/// Cell (0, 0) is at the top, and rows count downwards. Positions are the node's, with y up and the
/// origin at the bottom left of the grid's [`pixel_size`](Self::pixel_size).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileGrid {
    /// Columns and rows. Tiles may also be set outside them, as in an infinite map.
    pub size: UVec2,
    /// The box round one cell, in pixels.
    pub cell: Vec2,
    /// The shape of cells, and how they fit together.
    pub orientation: TileOrientation,
    /// Draws every tile at the size of a cell, whatever its tileset asks for.
    pub stretch: bool,
}

/// The shape of a grid's cells, and how they fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TileOrientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds that form a diamond: x runs down to the right, and y down to the left.
    Isometric,
    /// Diamonds that form a rectangle.
    Staggered(Stagger),
    /// Hexagons, with the length of the two sides that are parallel to the staggered axis.
    Hexagonal(Stagger, f32),
}

/// Which rows are moved right, or which columns down, by half a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Stagger {
    #[default]
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
}

impl Stagger {
    fn moves_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    /// 1 if the even ones are moved, and else 0.
    fn phase(self) -> i32 {
        i32::from(matches!(self, Self::EvenRows | Self::EvenColumns))
    }
}

impl TileGrid {
    /// An orthogonal grid of columns and rows, with the size of a cell in pixels.
    pub fn new(size: impl Into<UVec2>, cell: impl Into<Vec2>) -> Self {
        let orientation = TileOrientation::Orthogonal;
        Self { size: size.into(), cell: cell.into(), orientation, stretch: false }
    }

    /// Sets [`orientation`](field@Self::orientation).
    #[must_use]
    pub fn orientation(self, orientation: TileOrientation) -> Self {
        Self { orientation, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let side = self.stagger_and_side().map_or(0.0, |(_, side)| side);
        if !(self.cell.is_finite() && self.cell.min_element() > 0.0) {
            let why = format!("its cell size, {}, must be above 0 both ways", self.cell);
            return Err(Error::Invalid { what: "tile grid", why });
        }
        if !(side.is_finite() && side >= 0.0) {
            let why = format!("its hexagons' side, {side}, must be 0 or more");
            return Err(Error::Invalid { what: "tile grid", why });
        }
        let longest = self.size.max_element();
        check_limit("cells along a tile grid", longest.into(), MAX_TILE_COORDINATE.into())
    }

    /// A staggered diamond is a hexagon with two sides of no length.
    fn stagger_and_side(&self) -> Option<(Stagger, f32)> {
        match self.orientation {
            TileOrientation::Orthogonal | TileOrientation::Isometric => None,
            TileOrientation::Staggered(stagger) => Some((stagger, 0.0)),
            TileOrientation::Hexagonal(stagger, side) => Some((stagger, side)),
        }
    }

    /// The box round all its columns and rows.
    pub fn pixel_size(&self) -> Vec2 {
        let size = self.size.as_vec2();
        let cell = self.cell;
        let Some((stagger, side)) = self.stagger_and_side() else {
            let is_diamond = self.orientation == TileOrientation::Isometric;
            return if is_diamond { cell * size.element_sum() / 2.0 } else { cell * size };
        };
        let size = self.as_rows(size);
        let cell = self.as_rows(cell);
        let indent = if size.y > 1.0 || stagger.phase() == 1 { 0.5 } else { 0.0 };
        let height = (size.y * (cell.y + side) + cell.y - side) / 2.0;
        self.as_rows(Vec2::new((size.x + indent) * cell.x, height))
    }

    /// Swaps the axes where columns are staggered, so that one formula serves both.
    fn as_rows(&self, vector: Vec2) -> Vec2 {
        match self.stagger_and_side() {
            Some((stagger, _)) if stagger.moves_columns() => Vec2::new(vector.y, vector.x),
            _ => vector,
        }
    }

    /// The box round a cell.
    pub fn cell_rect(&self, cell: impl Into<IVec2>) -> Rect {
        let corner = self.lattice().corner(self.slot(cell.into()));
        Rect { min: corner.as_vec2(), max: (corner + self.cell.as_dvec2()).as_vec2() }
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: impl Into<IVec2>) -> Vec2 {
        self.cell_rect(cell).center()
    }

    /// The cell whose rectangle, diamond or hexagon holds a point.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        let point = point.into().as_dvec2();
        let lattice = self.lattice();
        if self.orientation == TileOrientation::Orthogonal {
            let steps = lattice.steps(point);
            return whole(DVec2::new(steps.x.floor(), steps.y.ceil()));
        }
        let corner = point - self.cell.as_dvec2() / 2.0;
        let nearest_line = whole(lattice.steps(corner).round()).y;
        let candidates = (nearest_line - 1..=nearest_line + 1).map(|line| {
            let indent = DVec2::X * lattice.indents[line as usize & 1];
            whole(lattice.steps(corner - indent).round()).with_y(line)
        });
        let cell = self.as_rows(self.cell);
        let side = self.stagger_and_side().map_or(0.0, |(_, s)| s);
        // 0 at the middle of a cell, and 1/2 all round its outline.
        let distance = |slot: &IVec2| {
            let away = self.as_rows((corner - lattice.corner(*slot)).abs().as_vec2()) / cell;
            away.x.max(away.y + away.x * (1.0 - side / cell.y))
        };
        let slot = candidates.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.cell_of(slot.unwrap_or_default())
    }

    /// A cell's column and line in the lattice.
    #[inline]
    pub(super) fn slot(&self, cell: IVec2) -> IVec2 {
        let IVec2 { x, y } = cell.clamp(-FARTHEST, FARTHEST);
        match self.stagger_and_side() {
            None if self.orientation == TileOrientation::Isometric => {
                IVec2::new((x - y) >> 1, x + y)
            }
            Some((stagger, _)) if stagger.moves_columns() => {
                IVec2::new(x >> 1, 2 * y + ((x & 1) ^ stagger.phase()))
            }
            _ => IVec2::new(x, y),
        }
    }

    /// The inverse of [`slot`](Self::slot).
    #[inline]
    pub(super) fn cell_of(&self, slot: IVec2) -> IVec2 {
        let IVec2 { x: column, y: line } = slot;
        match self.stagger_and_side() {
            None if self.orientation == TileOrientation::Isometric => {
                let x = column + ((line + 1) >> 1);
                IVec2::new(x, line - x)
            }
            Some((stagger, _)) if stagger.moves_columns() => {
                IVec2::new(2 * column + ((line & 1) ^ stagger.phase()), line >> 1)
            }
            _ => slot,
        }
    }

    pub(super) fn lattice(&self) -> Lattice {
        let DVec2 { x: width, y: height } = self.cell.as_dvec2();
        let mut origin = DVec2::new(0.0, f64::from(self.pixel_size().y) - height);
        let (step, indented) = match self.stagger_and_side() {
            None if self.orientation == TileOrientation::Orthogonal => ([width, height], None),
            None => {
                origin.x = (f64::from(self.size.y) - 1.0) * width / 2.0;
                ([width, height / 2.0], Some(1))
            }
            Some((stagger, side)) => {
                let step = match stagger.moves_columns() {
                    true => [width + f64::from(side), height / 2.0],
                    false => [width, (height + f64::from(side)) / 2.0],
                };
                (step, Some(1 - stagger.phase()))
            }
        };
        let indents = [0, 1].map(|line| if indented == Some(line) { step[0] / 2.0 } else { 0.0 });
        Lattice { origin, step: DVec2::new(step[0], -step[1]), indents }
    }
}

/// Past any slot that can hold a tile, yet near enough that sums of slots do not overflow.
const FARTHEST: IVec2 = IVec2::splat(1 << 28);

fn whole(steps: DVec2) -> IVec2 {
    steps.as_ivec2().clamp(-FARTHEST, FARTHEST)
}

/// Evenly spaced lines of evenly spaced slots, from the top down: the order of painting.
///
/// Its sums are exact, so neighbours round the corner that they share to the very same number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lattice {
    origin: DVec2,
    step: DVec2,
    /// How far even and odd lines are moved to the right.
    indents: [f64; 2],
}

impl Lattice {
    /// The bottom left of a slot's box.
    #[inline]
    pub fn corner(&self, slot: IVec2) -> DVec2 {
        self.origin + slot.as_dvec2() * self.step + DVec2::X * self.indents[slot.y as usize & 1]
    }

    fn steps(&self, point: DVec2) -> DVec2 {
        (point - self.origin) / self.step
    }

    fn indent(&self) -> f64 {
        self.indents[0].max(self.indents[1])
    }

    /// The slots whose corners may lie in a rectangle.
    pub fn slots_in(&self, rect: Rect) -> Area {
        let top_left = DVec2::new(f64::from(rect.min.x) - self.indent(), rect.max.y.into());
        let bottom_right = DVec2::new(rect.max.x.into(), rect.min.y.into());
        let (first, last) = (self.steps(top_left).ceil(), self.steps(bottom_right).floor());
        Area { min: whole(first), end: whole(last) + 1 }
    }

    /// A rectangle round the corners of some slots.
    pub fn corners_of(&self, area: Area) -> Rect {
        let [first, last] =
            [area.min, area.end - 1].map(|s| self.origin + s.as_dvec2() * self.step);
        Rect::around([first, last + DVec2::X * self.indent()].map(|corner| corner.as_vec2()))
    }
}
