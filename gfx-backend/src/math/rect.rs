use glam::{Affine2, Vec2, Vec3, Vec4};

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Rect {
    /// The corner with the lowest coordinates.
    pub min: Vec2,
    /// The opposite corner.
    pub max: Vec2,
}

impl Rect {
    /// From 0 to 1 on both axes.
    pub const UNIT: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };
    /// Holds no point, and leaves a union unchanged.
    pub const NOTHING: Self = Self { min: Vec2::MAX, max: Vec2::MIN };
    /// Holds every point, and leaves an intersection unchanged.
    pub const EVERYTHING: Self = Self { min: Vec2::MIN, max: Vec2::MAX };

    /// From the lowest corner and a size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// From a centre and a size.
    pub fn centered(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let center = center.into();
        let half = size.into() / 2.0;
        Self { min: center - half, max: center + half }
    }

    /// The smallest rectangle round some points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |all, p| all.union(Self { min: p, max: p }))
    }

    /// Its least and greatest corners, in the plane z = 0.
    #[inline]
    pub fn flat_box(self) -> [Vec3; 2] {
        [self.min.extend(0.0), self.max.extend(0.0)]
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The point at a fraction of the width and height.
    #[inline]
    pub fn at(self, fraction: Vec2) -> Vec2 {
        self.min * (1.0 - fraction) + self.max * fraction
    }

    /// The part between two fractions of the width and height.
    #[inline]
    pub fn part(self, fractions: Self) -> Self {
        Self { min: self.at(fractions.min), max: self.at(fractions.max) }
    }

    /// As `outer.part(self)`, with each corner one multiplication and one addition.
    #[inline]
    pub(crate) fn scaled_into(self, outer: Self) -> Self {
        let twice = |pair: Vec2| Vec4::new(pair.x, pair.y, pair.x, pair.y);
        bytemuck::cast(twice(outer.min) + bytemuck::cast::<_, Vec4>(self) * twice(outer.size()))
    }

    /// The corners, in the order of a triangle strip.
    #[inline]
    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), Vec2::new(min.x, max.y), max]
    }

    /// Whether the point is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        self.overlaps(Self { min: point, max: point })
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether another lies wholly inside it.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    /// The smallest rectangle round both. NaN in `other` is ignored.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::select(other.min.cmplt(self.min), other.min, self.min),
            max: Vec2::select(other.max.cmpgt(self.max), other.max, self.max),
        }
    }

    /// What both cover; `min` exceeds `max` where that is nothing.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Larger by a margin on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same size, somewhere else.
    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The bounding box after a transform.
    #[inline]
    pub fn transformed(self, transform: &Affine2) -> Self {
        let center = transform.transform_point2(self.center());
        let half = transform.matrix2.abs() * (self.size().abs() * 0.5);
        Self { min: center - half, max: center + half }
    }

    /// X, y, width and height.
    pub fn to_array(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.size().x, self.size().y]
    }
}

impl From<[f32; 4]> for Rect {
    /// From x, y, width and height.
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}
