//! The ways in which a picture covers a box.

use glam::Vec2;
use twinpipe_gfx::{HalfPlane, Primitives, Rect};

use super::cutter::Cutter;
use crate::numbers::unit;

/// The most copies of its picture that a tiled sprite may hold.
pub const MAX_SPRITE_TILES: usize = 1 << 20;

/// How a sprite's picture covers its node's box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SpriteMode {
    /// Stretched.
    #[default]
    Simple,
    /// Stretched between borders that keep their size: left, top, right and bottom, in pixels.
    /// Borders too large for the box shrink in proportion.
    Sliced([f32; 4]),
    /// Repeated at its own size from the bottom left.
    Tiled,
    /// Stretched, with only a part shown.
    Filled(Fill),
}

/// The part of a sprite that shows. `amount` goes from 0 to 1; a negative one fills backwards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant documents its fields")]
pub enum Fill {
    /// Rightwards from `start`, a fraction of the width.
    Horizontal { start: f32, amount: f32 },
    /// Upwards from `start`, a fraction of the height.
    Vertical { start: f32, amount: f32 },
    /// Counter-clockwise round `center`, given in fractions of the box, from `start` degrees.
    /// 0 degrees points right.
    Radial { center: Vec2, start: f32, amount: f32 },
}

impl SpriteMode {
    /// For a picture of this size with no polygon.
    pub(super) fn quad_count(self, size: Vec2, bounds: Rect) -> usize {
        match self {
            Self::Sliced(_) => 9,
            Self::Tiled => tile_counts(size, bounds).element_product() as usize,
            // Two wedges of two triangles, each cut to a pentagon at most.
            Self::Filled(Fill::Radial { .. }) => 12,
            Self::Simple | Self::Filled(_) => 1,
        }
    }

    pub(super) fn polygon_quad_count(self, cutter: &Cutter, bounds: Rect) -> usize {
        let mut count = 0;
        if self != Self::Tiled {
            self.cut(cutter, bounds, &mut |primitives| count += primitives.quad_count());
            return count;
        }
        cutter.whole(Rect::UNIT, &mut |primitives| count += primitives.quad_count());
        let tiles = tile_counts(cutter.size, bounds);
        let whole = tiles.element_product() * count as f32;
        // The box cuts the last row and the last column, and each triangle there to five at most.
        let cut = tiles.element_sum() * (cutter.triangle_count() * 5) as f32;
        (whole + cut) as usize
    }

    /// Whether the outermost texels of the picture come to lie inside the box, or are stretched far
    /// into it. What filtering blends in from beyond them would then show.
    pub(super) fn exposes_edges(self) -> bool {
        match self {
            Self::Tiled => true,
            Self::Sliced(borders) => borders.iter().any(|border| *border < 1.0),
            Self::Simple | Self::Filled(_) => false,
        }
    }

    /// `bounds` is mirrored where the sprite is flipped.
    pub(super) fn cut(self, cutter: &Cutter, bounds: Rect, emit: &mut dyn FnMut(Primitives)) {
        let size = cutter.size;
        let mut show = |part: Rect, place: Rect| {
            if place.size().min_element() > 0.0 {
                cutter.part(part, bounds.part(place), emit);
            }
        };
        let span = |start: f32, amount: f32| {
            (unit(start.min(start + amount)), unit(start.max(start + amount)))
        };
        match self {
            Self::Simple => cutter.whole(bounds, emit),
            Self::Sliced([left, top, right, bottom]) => {
                let (low, high) = (
                    Vec2::new(left, bottom).max(Vec2::ZERO),
                    Vec2::new(right, top).max(Vec2::ZERO),
                );
                let lines = |length: Vec2| {
                    let length = length.max(low + high).max(Vec2::splat(f32::MIN_POSITIVE));
                    [Vec2::ZERO, low / length, (1.0 - high / length).max(low / length), Vec2::ONE]
                };
                let (from, to) = (lines(size), lines(bounds.size().abs()));
                for (x, y) in (0..9).map(|cell| (cell % 3, cell / 3)) {
                    let cell = |at: [Vec2; 4]| Rect {
                        min: Vec2::new(at[x].x, at[y].y),
                        max: Vec2::new(at[x + 1].x, at[y + 1].y),
                    };
                    show(cell(from), cell(to));
                }
            }
            // Another thread may have shrunk the texture since the sprite was checked.
            Self::Tiled if self.quad_count(size, bounds) > MAX_SPRITE_TILES => {}
            Self::Tiled => {
                let counts = tile_counts(size, bounds).as_uvec2();
                let step = size / bounds.size().abs();
                for (x, y) in (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| (x, y))) {
                    let cell = Vec2::new(x as f32, y as f32);
                    let end = (cell + 1.0) * step;
                    let place = Rect { min: cell * step, max: end.min(Vec2::ONE) };
                    let left = (place.size() / step).clamp(Vec2::ZERO, Vec2::ONE);
                    let shown = Vec2::select(end.cmpgt(Vec2::ONE), left, Vec2::ONE);
                    show(Rect { min: Vec2::ZERO, max: shown }, place);
                }
            }
            Self::Filled(Fill::Horizontal { start, amount }) => {
                let (from, to) = span(start, amount);
                let part = Rect::new(from, 0.0, to - from, 1.0);
                show(part, part);
            }
            Self::Filled(Fill::Vertical { start, amount }) => {
                let (from, to) = span(start, amount);
                let part = Rect::new(0.0, from, 1.0, to - from);
                show(part, part);
            }
            Self::Filled(Fill::Radial { amount, .. }) if amount.abs() >= 1.0 => {
                cutter.whole(bounds, emit)
            }
            Self::Filled(Fill::Radial { center, start, amount }) => {
                let first = start + amount.min(0.0) * 360.0;
                let half = unit(amount.abs()) * 180.0;
                // Angles are true in the box, which need not be square.
                let ray = |step: f32| {
                    Vec2::from_angle((first + half * step).to_radians()) / bounds.size().abs()
                };
                for step in [0.0, 1.0].into_iter().filter(|_| half > 0.0) {
                    let sides = [ray(step), -ray(step + 1.0)];
                    cutter.wedge(
                        sides.map(|along| HalfPlane { through: center, along }),
                        bounds,
                        emit,
                    );
                }
            }
        }
    }
}

fn tile_counts(size: Vec2, bounds: Rect) -> Vec2 {
    let counts = (bounds.size().abs() / size).ceil();
    if counts.is_finite() && counts.min_element() > 0.0 { counts } else { Vec2::ZERO }
}
