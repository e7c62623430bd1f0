//! The figures that an overlap query compares.

use glam::{Affine2, Vec2};
use twinpipe_gfx::Rect;

/// A rectangle under a transform.
#[derive(Clone, Copy)]
pub(crate) struct Parallelogram {
    center: Vec2,
    /// From the centre to the middles of two sides.
    arms: [Vec2; 2],
}

impl Parallelogram {
    #[inline]
    pub fn new(rect: Rect, transform: &Affine2) -> Self {
        let half = rect.size() / 2.0;
        let arms = [transform.x_axis * half.x, transform.y_axis * half.y];
        Self { center: transform.transform_point2(rect.center()), arms }
    }

    /// Half the size of the rectangle round it.
    #[inline]
    fn half_size(&self) -> Vec2 {
        self.arms[0].abs() + self.arms[1].abs()
    }

    #[inline]
    fn is_upright(&self) -> bool {
        self.arms[0].y == 0.0 && self.arms[1].x == 0.0
    }

    /// Two convex figures share a point unless the line of some side passes between them.
    #[inline]
    fn overlaps(&self, other: &Self) -> bool {
        let apart = other.center - self.center;
        let arms = [self.arms[0], self.arms[1], other.arms[0], other.arms[1]];
        let is_bridged = |side: &Vec2| {
            side.perp_dot(apart).abs() <= arms.iter().map(|arm| side.perp_dot(*arm).abs()).sum()
        };
        apart.abs().cmple(self.half_size() + other.half_size()).all()
            && (self.is_upright() && other.is_upright() || arms.iter().all(is_bridged))
    }

    /// 0 for a point inside it.
    #[inline(always)]
    pub fn distance_squared(&self, point: Vec2) -> f32 {
        let from_center = point - self.center;
        if self.is_upright() {
            let outside = from_center.abs() - self.half_size();
            return Vec2::select(outside.cmplt(Vec2::ZERO), Vec2::ZERO, outside).length_squared();
        }
        self.turned_distance_squared(point)
    }

    fn turned_distance_squared(&self, point: Vec2) -> f32 {
        let from_center = point - self.center;
        if self.overlaps(&Self { center: point, arms: [Vec2::ZERO; 2] }) {
            return 0.0;
        }
        let [x, y] = self.arms;
        let to_side = |(middle, arm): (Vec2, Vec2)| {
            let from_middle = from_center - middle;
            let along = from_middle.dot(arm) / arm.length_squared().max(f32::MIN_POSITIVE);
            from_middle.distance_squared(arm * along.clamp(-1.0, 1.0))
        };
        [(x, y), (-x, y), (y, x), (-y, x)].map(to_side).into_iter().fold(f32::INFINITY, f32::min)
    }
}

/// A part of the world.
#[derive(Clone, Copy)]
pub(crate) enum Region {
    Box(Parallelogram),
    Circle { center: Vec2, radius: f32 },
}

impl Region {
    #[inline]
    pub fn bounds(&self) -> Rect {
        let (center, half) = match *self {
            Self::Box(figure) => (figure.center, figure.half_size()),
            Self::Circle { center, radius } => (center, Vec2::splat(radius)),
        };
        Rect { min: center - half, max: center + half }
    }

    #[inline]
    pub fn overlaps(&self, other: &Parallelogram) -> bool {
        match *self {
            Self::Box(figure) => figure.overlaps(other),
            Self::Circle { center, radius } => {
                radius >= 0.0 && other.distance_squared(center) <= radius * radius
            }
        }
    }
}
