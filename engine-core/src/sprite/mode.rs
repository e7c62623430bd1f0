//! The ways in which a picture covers a box.

use glam::Vec2;
use twinpipe_gfx::{Primitives, Rect, Tint, Triangles, Vertex};

use super::Picture;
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
    pub(super) fn quad_count(self, size: Vec2, bounds: Rect) -> usize {
        match self {
            Self::Sliced(_) => 9,
            Self::Tiled => tile_counts(size, bounds).element_product() as usize,
            Self::Filled(Fill::Radial { .. }) => 8,
            Self::Simple | Self::Filled(_) => 1,
        }
    }

    /// `size` is the picture's in pixels. `bounds` is mirrored where the sprite is flipped.
    pub(super) fn cut(
        self,
        picture: &Picture,
        size: Vec2,
        bounds: Rect,
        emit: &mut dyn FnMut(Primitives),
    ) {
        let mut show = |part: Rect, place: Rect| {
            if let Some(quad) = picture.part(part, bounds.part(place)) {
                emit(Primitives::Quads(&[quad]));
            }
        };
        let span = |start: f32, amount: f32| {
            (unit(start.min(start + amount)), unit(start.max(start + amount)))
        };
        match self {
            Self::Simple => emit(Primitives::Quads(&[picture.whole(bounds)])),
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
                    if cell(to).size().min_element() > 0.0 {
                        show(cell(from), cell(to));
                    }
                }
            }
            Self::Tiled => {
                let counts = tile_counts(size, bounds).as_uvec2();
                let step = size / bounds.size().abs();
                for (x, y) in (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| (x, y))) {
                    let cell = Vec2::new(x as f32, y as f32);
                    let place =
                        Rect { min: cell * step, max: ((cell + 1.0) * step).min(Vec2::ONE) };
                    show(
                        Rect {
                            min: Vec2::ZERO,
                            max: (place.size() / step).clamp(Vec2::ZERO, Vec2::ONE),
                        },
                        place,
                    );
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
                emit(Primitives::Quads(&[picture.whole(bounds)]))
            }
            Self::Filled(Fill::Radial { center, start, amount }) => {
                let first = start + amount.min(0.0) * 360.0;
                let half = unit(amount.abs()) * 180.0;
                // Angles are true in the box, which need not be square.
                let ray = |step: f32| {
                    Vec2::from_angle((first + half * step).to_radians()) / bounds.size().abs()
                };
                for step in [0.0, 1.0].into_iter().filter(|_| half > 0.0) {
                    cut_wedge(picture, bounds, center, [ray(step), ray(step + 1.0)], emit);
                }
            }
        }
    }
}

fn tile_counts(size: Vec2, bounds: Rect) -> Vec2 {
    let counts = (bounds.size().abs() / size).ceil();
    if counts.is_finite() && counts.min_element() > 0.0 { counts } else { Vec2::ZERO }
}

/// The part of a picture between two rays that are less than half a turn apart.
fn cut_wedge(
    picture: &Picture,
    bounds: Rect,
    center: Vec2,
    [from, to]: [Vec2; 2],
    emit: &mut dyn FnMut(Primitives),
) {
    let [a, b, d, c] = picture.stored.corners();
    let outline = Outline::of([a, b, c, d]).left_of(center, from).left_of(center, -to);
    let vertex =
        |point| Vertex { position: bounds.at(point), uv: picture.uv_at(point), tint: Tint::WHITE };
    let fan = [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 5]];
    let indices = &fan[..outline.len.saturating_sub(2)];
    emit(Primitives::Triangles(Triangles { vertices: &outline.corners.map(vertex), indices }));
}

/// What is left of a rectangle after two straight cuts.
struct Outline {
    corners: [Vec2; 6],
    len: usize,
}

impl Outline {
    fn of(corners: [Vec2; 4]) -> Self {
        Self { corners: std::array::from_fn(|index| corners[index % 4]), len: 4 }
    }

    fn left_of(&self, through: Vec2, along: Vec2) -> Self {
        let corners = &self.corners[..self.len];
        let mut kept = Self { corners: self.corners, len: 0 };
        for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [side_a, side_b] = [a, b].map(|point| along.perp_dot(*point - through));
            if side_a >= 0.0 {
                kept.push(*a);
            }
            if side_a * side_b < 0.0 {
                kept.push(a.lerp(*b, side_a / (side_a - side_b)));
            }
        }
        kept
    }

    /// Only rounding could bring a seventh corner.
    fn push(&mut self, corner: Vec2) {
        if let Some(place) = self.corners.get_mut(self.len) {
            *place = corner;
            self.len += 1;
        }
    }
}
