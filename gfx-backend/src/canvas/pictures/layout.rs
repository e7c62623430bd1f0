//! Where a picture lies among a view's pixels.
//!
//! A picture's pixels are the view's own, moved by a whole number. So nothing in it is resampled, and
//! what is sharp without it stays sharp.

use glam::{DMat2, DMat4, DVec2, DVec3, Mat2, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::Picture;
use super::region::{has_area, on_grid, widened};
use crate::{Effect, Light, Rect, ViewSetup};

/// Soft edges reach a pixel past their content. The rest keeps whole numbers away from rounding.
const FRINGE: f32 = 1.3;
/// How many pixels outside the view a picture that does not fit is drawn for.
const WIDEST_MARGIN: f32 = 512.0;
/// A picture's coordinates are kept small by multiples of this, which is one of every blur's grid.
const GRID_PERIOD: f64 = 4096.0;
/// A little over a half, so that a node at a half pixel does not snap by rounding noise.
const ROUNDING: f64 = 0.504;

/// Takes clip space to homogeneous pixels.
pub(in crate::canvas) fn pixel_from_clip(viewport: Rect) -> DMat4 {
    let half = viewport.size().as_dvec2() * DVec2::new(0.5, -0.5);
    DMat4::from_translation(viewport.center().as_dvec2().extend(0.0))
        * DMat4::from_scale(half.extend(1.0))
}

pub(super) fn translation(by: DVec2) -> DMat4 {
    DMat4::from_translation(by.extend(0.0))
}

/// All that effects need to know of a picture's place. Its points are in the picture's own pixels.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Takes the world to those, homogeneously.
    pub pixel_from_world: DMat4,
    /// The view's pixel at which (0, 0) is shown.
    pub offset: Vec2,
    /// What its content is drawn in.
    pub area: Rect,
    /// No effect need draw outside this.
    pub limit: Rect,
    /// What a shader effect takes as its whole texture.
    pub frame: Rect,
    /// Where its node is, and what one unit along each of the node's axes comes to.
    pub origin: Vec2,
    pub axes: Mat2,
    /// Whether its edges go on for ever.
    pub is_clamped: bool,
}

/// All of a picture's place that its pixels depend on.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    projection: [Vec4; 4],
    area: Rect,
    limit: Rect,
    part: Rect,
    /// Only for content that may have meshes.
    light: Option<(Light, [Vec3; 3])>,
    depth_test_2d: bool,
}

impl Pose {
    pub fn matches(&self, other: &Self) -> bool {
        // In parts of the first two columns, and in pixels for the last.
        let tolerances = [1e-6, 1e-6, 1e-6, 2e-3];
        let is_near = |column: usize| {
            let own = self.projection[column];
            own.abs_diff_eq(
                other.projection[column],
                tolerances[column] * if column < 3 { own.length() } else { 1.0 },
            )
        };
        (self.area, self.limit, self.part) == (other.area, other.limit, other.part)
            && (self.light, self.depth_test_2d) == (other.light, other.depth_test_2d)
            && (0..4).all(is_near)
    }
}

/// A rectangle round one of a plane, in pixels. `None` if it is unbounded or reaches behind the camera.
fn project(pixel_from_local: &DMat4, rect: Rect) -> Option<[DVec2; 2]> {
    let corners =
        rect.corners().map(|corner| *pixel_from_local * corner.as_dvec2().extend(0.0).extend(1.0));
    let is_in_front =
        rect.size().max_element() < 1e30 && corners.iter().all(|corner| corner.w > 0.0);
    let points = corners.map(|corner| corner.xy() / corner.w);
    let bounds = [points.into_iter().reduce(DVec2::min)?, points.into_iter().reduce(DVec2::max)?];
    (is_in_front && (bounds[1] - bounds[0]).is_finite()).then_some(bounds)
}

/// How the pixel moves with a point of the node, near its origin.
fn axes_at_origin(pixel_from_local: &DMat4, picture: &Picture) -> DMat2 {
    let origin = pixel_from_local.w_axis;
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let along = pixel_from_local.col(axis);
        (along.xy() - origin.xy() / origin.w * along.w) / origin.w
    });
    // A solid that turns in space has no plane that its effects could lie in.
    if !picture.is_flat && picture.world.z_axis.xy() != Vec2::ZERO {
        let scale = ((x.length_squared() + y.length_squared() + z.length_squared()) / 2.0).sqrt();
        return DMat2::from_diagonal(DVec2::new(scale, -scale));
    }
    DMat2::from_cols(x, y)
}

impl Layout {
    /// `None` if nothing of the picture can show in the view.
    pub fn new(view: &ViewSetup, picture: &Picture, max_side: f32) -> Option<(Self, Pose)> {
        let part = picture.content.intersection(picture.window);
        if !part.max.cmpge(part.min).all() {
            return None;
        }
        let viewport = view.pixels();
        let view_from_world = pixel_from_clip(viewport) * view.clip_from_world;
        let view_from_local = view_from_world * picture.world.as_dmat4();
        let origin = view_from_local.w_axis.xy() / view_from_local.w_axis.w;
        let axes = axes_at_origin(&view_from_local, picture).as_mat2();
        let is_placed =
            view_from_local.w_axis.w > 0.0 && origin.abs().max_element() < 1e12 && axes.is_finite();
        let (origin, axes) =
            if is_placed { (origin, axes) } else { (DVec2::ZERO, Mat2::IDENTITY * view.unit) };
        let whole = (origin + ROUNDING).floor();
        let snap = if picture.is_snapped { whole - origin } else { DVec2::ZERO };

        let reach = axes.abs() * Vec2::splat(picture.effects.iter().map(Effect::reach).sum());
        let reach = reach.min(Vec2::splat(1e6)).ceil() + 1.0;
        let is_bounded = picture.content != Rect::EVERYTHING;
        let in_view = |rect: Rect| {
            let [min, max] = project(&view_from_local, rect).filter(|_| is_bounded)?;
            Some(Rect { min: (min + snap).as_vec2(), max: (max + snap).as_vec2() })
        };
        let content = in_view(part)
            .map_or(Rect::EVERYTHING, |content| on_grid(content.grown(FRINGE), Vec2::ONE));
        let needed = content.intersection(widened(viewport, reach));
        if !has_area(needed) {
            return None;
        }
        let margin = ((max_side - viewport.size()) / 2.0)
            .floor()
            .clamp(Vec2::ZERO, Vec2::splat(WIDEST_MARGIN));
        let near_view = widened(viewport, margin);
        let fits = |rect: Rect| rect.size().cmple(near_view.size()).all();
        let extent = widened(content, reach);
        let (area, limit) = match picture.is_snapped && part == picture.content && fits(extent) {
            true => (content, extent),
            false => {
                let area = if fits(needed) { needed } else { needed.intersection(near_view) };
                (area, widened(viewport, reach.min(margin)).intersection(extent))
            }
        };
        if !has_area(area) {
            return None;
        }

        let offset = whole + ((area.min.as_dvec2() - whole) / GRID_PERIOD).trunc() * GRID_PERIOD;
        let pixel_from_view = translation(snap - offset);
        let own = |rect: Rect| rect.moved(-offset.as_vec2());
        let layout = Self {
            pixel_from_world: pixel_from_view * view_from_world,
            offset: offset.as_vec2(),
            area: own(area),
            limit: own(limit),
            frame: own(in_view(picture.content)
                .filter(|frame| has_area(*frame))
                .unwrap_or(viewport)),
            origin: (origin + snap - offset).as_vec2(),
            axes,
            is_clamped: false,
        };
        Some((layout, layout.pose(view, picture, part)))
    }

    fn pose(&self, view: &ViewSetup, picture: &Picture, part: Rect) -> Pose {
        let matrix = self.pixel_from_world * picture.world.as_dmat4();
        let projection = [0, 1, 2, 3].map(|column| match column {
            2 if picture.is_flat => DVec3::ZERO,
            _ => matrix.col(column).xyw() / matrix.w_axis.w.abs(),
        });
        let turn = [0, 1, 2].map(|column| picture.world.col(column).xyz());
        Pose {
            projection: projection
                .map(|column| column.xy().extend(column.z * 1e3).as_vec3().extend(0.0)),
            area: self.area,
            limit: self.limit,
            part,
            light: (!picture.is_flat).then_some((view.light, turn)),
            depth_test_2d: view.depth_test_2d,
        }
    }
}
