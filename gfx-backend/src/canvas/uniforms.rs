//! The numbers that each draw's shaders are given.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, DMat4, Mat3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::view::RecordedView;
use crate::shaders::MeshRecord;
use crate::{Emission, MaskDraw, MaskFigure, MeshInstance, QuadForm, Rect, ViewSetup, lift};

const MASK_ELLIPSE: u32 = 1;
const MASK_IMAGE: u32 = 2;
const MASK_INVERTED: u32 = 4;
const MASK_TURNED: u32 = 8;

/// Mirrors `Draw` in `draw.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DrawUniform {
    /// This and the next are for points that are measured from `origin`.
    pub clip_from_local: Mat4,
    plane_from_pixel: [Vec4; 3],
    viewport: Vec4,
    pub tint: Vec4,
    bounds: Rect,
    bounds_uv: Rect,
    emission: Vec4,
    light_direction: Vec3,
    alpha_cutoff: f32,
    depth_plane: Vec3,
    pub highlight: [u8; 4],
    origin: Vec2,
    light_color: [u8; 4],
    ambient_color: [u8; 4],
    mask_flags: u32,
    ambient_2d: [u8; 4],
    screen_offset: Vec2,
}

/// Mirrors `RecordTables` in `records.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TablesUniform {
    pub starts: [u32; 14],
    pub list_starts: [u32; 2],
    pub slot_tags: [u32; 15],
    pub width_shift: u32,
}

impl MeshRecord {
    #[inline]
    pub fn new(instance: &MeshInstance, alpha_cutoff: f32) -> Self {
        let [x, y, z, _] = instance.world.transpose().to_cols_array_2d();
        Self {
            world_rows: [x, y, z],
            values: instance.shading.values,
            tint: instance.tint,
            flash: instance.shading.flash.to_array(),
            alpha_cutoff: alpha_cutoff * f32::from(instance.tint.0[3]) / 255.0,
            is_unlit: f32::from(u8::from(instance.shading.is_unlit)),
        }
    }
}

fn columns(matrix: Mat3) -> [Vec4; 3] {
    [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|column| column.extend(0.0))
}

impl DrawUniform {
    /// For 2D content in the plane that `world_from_local` places.
    pub fn flat(view: &RecordedView, world_from_local: &Mat4) -> Self {
        let placed = Self {
            screen_offset: view.screen_offset,
            ..Self::placed(&view.setup, world_from_local)
        };
        view.light_map.as_ref().map_or(placed, |map| Self {
            bounds: map.area,
            bounds_uv: Rect { min: map.panel, max: map.panel },
            ambient_2d: map.ambient.to_array(),
            ..placed
        })
    }

    fn placed(view: &ViewSetup, world_from_local: &Mat4) -> Self {
        let Mat4 { w_axis, .. } = *world_from_local;
        let only_moves = Mat3::from_mat4(*world_from_local) == Mat3::IDENTITY;
        let is_far = view.origin != Vec2::ZERO;
        let origin = if is_far && only_moves { view.origin - w_axis.xy() } else { Vec2::ZERO };
        let from_origin = DMat4::from_translation(origin.as_dvec2().extend(0.0));
        let clip_from_local = (view.clip_from(world_from_local) * from_origin).as_mat4();
        let [x, y, width, height] = view.viewport.map(f64::from);
        let pixel_from_clip = glam::DMat3::from_cols_array_2d(&[
            [width / 2.0, 0.0, 0.0],
            [0.0, -height / 2.0, 0.0],
            [x + width / 2.0, y + height / 2.0, 1.0],
        ]);
        let plane = [clip_from_local.x_axis, clip_from_local.y_axis, clip_from_local.w_axis];
        let [x, y, place] = plane.map(|column| column.xyw().as_dvec3());
        let inverse = (pixel_from_clip * glam::DMat3::from_cols(x, y, place)).try_inverse();
        // A plane seen edge-on holds no pixel's centre, which zeros express.
        let inverse = inverse.unwrap_or(glam::DMat3::ZERO);
        let depths = Vec3::from_array(plane.map(|column| column.z)).as_dvec3();
        Self {
            clip_from_local,
            origin,
            plane_from_pixel: columns(inverse.as_mat3()),
            depth_plane: (inverse.transpose() * depths).as_vec3(),
            viewport: Vec4::from_array(view.viewport.map(|pixels| pixels as f32)),
            light_direction: view.light.direction.normalize_or_zero(),
            light_color: view.light.color.to_array(),
            ambient_color: view.light.ambient.to_array(),
            ..Self::zeroed()
        }
    }

    pub fn emitting(self, emission: &Emission) -> Self {
        Self { emission: emission.color.to_vec4().with_w(emission.strength), ..self }
    }

    pub fn mask(view: &ViewSetup, plane: &Mat4, mask: &MaskDraw) -> Self {
        let (bounds, flags, bounds_uv, alpha_cutoff) = match mask.figure {
            MaskFigure::Rect(bounds) | MaskFigure::Drawn(bounds) => (bounds, 0, Rect::UNIT, 0.0),
            MaskFigure::Ellipse(bounds) => (bounds, MASK_ELLIPSE, Rect::UNIT, 0.0),
            MaskFigure::Image(quad, _, threshold) => {
                let turned = if quad.form == QuadForm::Turned { MASK_TURNED } else { 0 };
                (quad.bounds, MASK_IMAGE | turned, quad.uv, threshold)
            }
        };
        // Measured as a per-quad clip would be where it could be one, so that both agree.
        let (measured, bounds) = match mask.as_clip() {
            Some(clip) => (Self::placed(view, plane), clip),
            None => {
                (Self::placed(view, &(*plane * lift(&mask.world))), Rect::around(bounds.corners()))
            }
        };
        let bounds = Rect { min: bounds.min - measured.origin, max: bounds.max - measured.origin };
        let corners =
            bounds.corners().map(|c| measured.clip_from_local * c.extend(0.0).extend(1.0));
        let covered =
            if mask.inverted || mask.soft || !corners.iter().all(|c| c.w > 0.0 && c.is_finite()) {
                Rect::EVERYTHING
            } else {
                let margin = 4.0 / view.viewport[2].min(view.viewport[3]) as f32;
                Rect::around(corners.map(|corner| corner.xy() / corner.w)).grown(margin)
            };
        Self {
            bounds,
            bounds_uv,
            alpha_cutoff,
            mask_flags: flags | if mask.inverted { MASK_INVERTED } else { 0 },
            plane_from_pixel: measured.plane_from_pixel,
            ..Self::covering(covered)
        }
    }

    /// For the cover shader, over a rectangle of clip space.
    pub fn covering(area: Rect) -> Self {
        let [min, max] = [area.min, area.max].map(|corner| corner.clamp(Vec2::NEG_ONE, Vec2::ONE));
        let place = Affine2::from_scale_angle_translation(max - min, 0.0, min);
        Self { clip_from_local: lift(&place), ..Self::zeroed() }
    }
}
