//! Where cells lie.

use glam::{DVec2, IVec2, UVec2, Vec2, Vec2Swizzles};
use twinpipe_core::Error;
use twinpipe_gfx::Rect;

use super::check_limit;
use super::lattice::{FARTHEST, Lattice, whole};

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
    /// The box round one cell, in pixels, before any skew.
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
    /// Parallelograms, with a skew: each row lies `x` to the right of the one above it, and each
    /// column `y` above the one to its left. Tiles stay upright, from a cell's bottom left corner.
    Oblique(Vec2),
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
        let skew = self.skew();
        if !skew.is_finite() || self.lattice().cell_area() == 0.0 {
            let why = format!("its skew, {skew}, must be finite and leave its cells an area");
            return Err(Error::Invalid { what: "tile grid", why });
        }
        let longest = self.size.max_element();
        check_limit("cells along a tile grid", longest.into(), MAX_TILE_COORDINATE.into())
    }

    /// A staggered diamond is a hexagon with two sides of no length.
    fn stagger_and_side(&self) -> Option<(Stagger, f32)> {
        match self.orientation {
            TileOrientation::Staggered(stagger) => Some((stagger, 0.0)),
            TileOrientation::Hexagonal(stagger, side) => Some((stagger, side)),
            _ => None,
        }
    }

    /// A rectangle is a parallelogram with no skew.
    fn skew(&self) -> Vec2 {
        if let TileOrientation::Oblique(skew) = self.orientation { skew } else { Vec2::ZERO }
    }

    /// Whether each cell is the slot of the same numbers, and lines are not indented.
    fn has_parallelograms(&self) -> bool {
        matches!(self.orientation, TileOrientation::Orthogonal | TileOrientation::Oblique(_))
    }

    /// The fewest columns and rows after which both its cells and its stagger come round again.
    pub(super) fn period(&self) -> IVec2 {
        let mut period = self.size.as_ivec2().max(IVec2::ONE);
        if let Some((stagger, _)) = self.stagger_and_side() {
            let staggered = &mut period[usize::from(!stagger.moves_columns())];
            *staggered <<= *staggered & 1;
        }
        period
    }

    /// The box round all its columns and rows.
    pub fn pixel_size(&self) -> Vec2 {
        let size = self.size.as_vec2();
        let cell = self.cell;
        let Some((stagger, side)) = self.stagger_and_side() else {
            return match self.has_parallelograms() {
                true => cell * size + self.skew().abs() * size.yx(),
                false => cell * size.element_sum() / 2.0,
            };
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
        let lean = self.skew().as_dvec2() * DVec2::new(-1.0, 1.0);
        let min = corner + lean.min(DVec2::ZERO);
        let max = corner + lean.max(DVec2::ZERO) + self.cell.as_dvec2();
        Rect { min: min.as_vec2(), max: max.as_vec2() }
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: impl Into<IVec2>) -> Vec2 {
        self.cell_rect(cell).center()
    }

    /// The cell whose outline holds a point.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        let point = point.into().as_dvec2();
        let lattice = self.lattice();
        if self.has_parallelograms() {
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
        let skew = self.skew().as_dvec2();
        let (step, indented) = match self.stagger_and_side() {
            None if self.has_parallelograms() => {
                let drift = skew * self.size.as_dvec2().yx();
                origin += DVec2::new(skew.x - drift.x.min(0.0), -drift.y.max(0.0));
                ([width, height], None)
            }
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
        Lattice { origin, step: DVec2::new(step[0], -step[1]), skew, indents }
    }
}
