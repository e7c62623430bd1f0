//! Tests boxes in space against the sides of a view.

use glam::{DMat4, DVec4, Mat3A, Mat4, Vec3, Vec3A, Vec4};
use twinpipe_gfx::ViewSetup;

/// Soft edges, and snapping to whole pixels, stay within this many pixels.
const MARGIN: f32 = 8.0;

/// The four sides of what a view shows, one in each lane. A point is inside where all are positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frustum {
    /// The x, y and z of their normals.
    normals: [Vec4; 3],
    offsets: Vec4,
    /// The view's, which the offsets are measured from.
    origin: Vec3A,
}

impl Frustum {
    pub fn new(setup: &ViewSetup) -> Self {
        let origin = setup.origin.extend(0.0);
        let clip_from_near = setup.clip_from_world * DMat4::from_translation(origin.as_dvec3());
        let edge = (1.0 + 2.0 * MARGIN * setup.pixel_size / setup.pixels().size()).as_dvec2();
        let sides = |clip: DVec4| {
            let [across, up] = (edge * clip.w).to_array();
            DVec4::new(across + clip.x, across - clip.x, up + clip.y, up - clip.y).as_vec4()
        };
        let [x, y, z, offsets] = [0, 1, 2, 3].map(|axis| sides(clip_from_near.col(axis)));
        Self { normals: [x, y, z], offsets, origin: origin.into() }
    }

    /// `false` only if a box, between two corners in a node's coordinates, is clear of the view.
    /// `world` is the node's world matrix.
    #[inline]
    pub fn may_show(&self, world: &Mat4, [min, max]: [Vec3; 2]) -> bool {
        if min.cmpgt(max).any() {
            return false;
        }
        let axes = Mat3A::from_mat4(*world);
        let place = Vec3A::from_vec4(world.w_axis);
        let from_place = axes * Vec3A::from(min.midpoint(max));
        let center = place - self.origin + from_place;
        let rounding = 4.0 * f32::EPSILON * (place.abs() + from_place.abs());
        let half = axes.abs() * Vec3A::from((max - min) / 2.0) + rounding;
        let mut furthest_in = self.offsets;
        for (axis, normals) in self.normals.into_iter().enumerate() {
            furthest_in += normals * center[axis] + normals.abs() * half[axis];
        }
        !furthest_in.cmplt(Vec4::ZERO).any()
    }
}
