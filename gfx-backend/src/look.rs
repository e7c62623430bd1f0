//! The part of an instance that seldom changes.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

use crate::{Quad, QuadForm, Rect};

/// A quad's shape and picture. All zeros is a blank, which draws nothing wherever it is placed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Look {
    pub bounds: Rect,
    uv: Rect,
    /// The texture slot in the low four bits, then the flags below, then the clip within its page.
    pub flags: u32,
}

impl Look {
    /// That of a quad whose texture lies in `region` of what is bound.
    #[inline]
    pub fn of(quad: &Quad, region: Rect, flags: u32) -> Self {
        let (bounds, uv, form) = match quad.form {
            QuadForm::Upright => (quad.bounds, quad.uv.scaled_into(region), 0),
            form => {
                let Quad { bounds, uv, .. } = quad.within(region);
                (bounds, uv, if form == QuadForm::Turned { TURNED } else { TRIANGLE })
            }
        };
        Self { bounds, uv, flags: flags | form }
    }

    /// Whether it is not a blank.
    #[inline]
    pub fn is_live(&self) -> bool {
        self.flags & LIVE != 0
    }
}

impl PartialEq for Look {
    /// In vector registers and with no branch, because every written quad is compared.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let same = |a: Rect, b: Rect| bytemuck::cast::<_, Vec4>(a).cmpeq(bytemuck::cast(b));
        (same(self.bounds, other.bounds) & same(self.uv, other.uv)).all()
            & (self.flags == other.flags)
    }
}

pub(crate) const ADDITIVE: u32 = 16;
pub(crate) const TURNED: u32 = 32;
pub(crate) const TRIANGLE: u32 = 64;
pub(crate) const LIVE: u32 = 128;
pub(crate) const ALIKE: u32 = 256;
pub(crate) const CLIP_SHIFT: u32 = 9;
