use glam::IVec2;
use twinpipe_gfx::Rect;

/// A rectangle of whole texels, with y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::text) struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    /// Leaves a union unchanged.
    pub const NOTHING: Self = Self { min: IVec2::MAX, max: IVec2::MIN };

    /// No texel is further from the origin, so that sums of a few places cannot overflow.
    pub const REACH: f32 = (1 << 28) as f32;

    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub fn texel_count(self) -> usize {
        self.size().element_product() as usize
    }

    pub fn moved(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The texels that both have, if any.
    #[inline]
    pub fn shared(self, other: Self) -> Option<Self> {
        let both = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        both.min.cmplt(both.max).all().then_some(both)
    }

    /// The place of a texel in a list of all, in rows from the top.
    #[inline]
    pub fn index(self, x: i32, y: i32) -> usize {
        ((self.max.y - 1 - y) * self.size().x + x - self.min.x) as usize
    }

    /// Where each row of a part is in that list, from the top.
    pub fn rows(self, part: Self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let starts = (part.min.y..part.max.y).rev().map(move |y| self.index(part.min.x, y));
        starts.map(move |start| start..start + part.size().x as usize)
    }

    /// Its texels, in the order of that list.
    pub fn texels(self) -> impl Iterator<Item = IVec2> {
        let row = move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y));
        (self.min.y..self.max.y).rev().flat_map(row)
    }

    pub fn to_rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }
}
