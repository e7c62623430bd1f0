use glam::{DMat4, DVec4, Vec3, Vec4, Vec4Swizzles};

/// Where a camera looks from, in the coordinates of something that it sees.
///
/// The point is homogeneous, because an orthographic camera is infinitely far away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye(Vec4);

impl Eye {
    /// That of the camera which projects points by this matrix.
    pub fn new(clip_from_local: &DMat4) -> Self {
        let local_from_clip = clip_from_local.try_inverse().unwrap_or_default();
        // In clip space, all lines of sight come from the far end of -z.
        Self((local_from_clip * DVec4::NEG_Z).normalize_or_zero().as_vec4())
    }

    /// A number that is smaller for a farther point.
    #[inline]
    pub fn nearness(self, point: Vec3) -> f32 {
        point.dot(2.0 * self.0.xyz() - self.0.w * point)
    }

    /// Whether it is on the side of a plane that the normal points to.
    pub(crate) fn is_before(self, plane: Vec4) -> bool {
        plane.dot(self.0) > 0.0
    }
}
