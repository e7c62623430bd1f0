//! A camera, resolved against a target.

use glam::camera::rh::proj::directx::{orthographic, perspective};
use glam::camera::rh::view::look_at_mat4;
use glam::{DMat3, DMat4, Mat4, Vec2, Vec3, Vec4Swizzles};
use twinpipe_gfx::{Effect, Light, Rect, ViewSetup, flattened};

use crate::fit::Fitted;
use crate::frustum::Frustum;
use crate::numbers::sortable;
use crate::{Camera, Error, Fit, Perspective, Projection};

const ORTHOGRAPHIC_DEPTH: f32 = 16_384.0;
/// A view's [origin](ViewSetup::origin) is a multiple of this, and so is the world's own for most.
const ORIGIN_STEP: f32 = 2048.0;
/// Soft edges reach this many pixels past a drawable.
const FRINGE: f32 = 2.0;
const CLIP_SPACE: Rect = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };

/// A scene's cameras, and all else that their views depend on.
#[derive(Clone, Copy)]
pub(crate) struct CameraSetup<'a> {
    pub cameras: &'a [Camera],
    pub design_size: Vec2,
    pub fit: Fit,
    pub light: Light,
    /// The target's size in pixels.
    pub screen: Vec2,
    pub scale_factor: f32,
}

impl CameraSetup<'_> {
    /// Fills `views` with those of the cameras, in draw order.
    pub fn resolve(&self, views: &mut Vec<View>) -> Result<(), Error> {
        if !(self.design_size.is_finite() && self.design_size.min_element() > 0.0) {
            let why = format!("{} must be above 0 both ways", self.design_size);
            return Err(Error::Invalid { what: "scene size", why });
        }
        views.clear();
        for index in 0..self.cameras.len() {
            views.extend(View::new(self, index)?);
        }
        views.sort_by_key(|view| (view.setup.texture.is_none(), self.cameras[view.camera].depth));
        Ok(())
    }
}

/// One camera's share of a frame.
#[derive(Clone, Debug)]
pub struct View {
    /// For the canvas.
    pub setup: ViewSetup,
    /// The layers that it draws.
    pub mask: u32,
    /// Its index among the scene's cameras.
    pub camera: usize,
    /// The sides of what it shows.
    pub(crate) frustum: Frustum,
    /// For estimates, which need no `f64`.
    rough_clip_from_world: Mat4,
    /// Takes points that are measured from its origin.
    view_from_near: Mat4,
    /// How many pixels a design unit takes.
    pub(crate) scale: f32,
    /// How many a unit of the world takes, unless that depends on the place.
    even_density: Option<f32>,
}

/// The point of the plane z = 0 that `matrix` takes to the x and y of `point`.
pub(crate) fn plane_point(matrix: &DMat4, point: Vec2) -> Option<Vec2> {
    let [x, y, origin] = [matrix.x_axis, matrix.y_axis, matrix.w_axis].map(|c| c.xyw());
    let found = DMat3::from_cols(x, y, origin).try_inverse()? * point.extend(1.0).as_dvec3();
    Some((found.truncate() / found.z).as_vec2()).filter(|point| found.z > 0.0 && point.is_finite())
}

/// As [`View::visible_in`].
pub(crate) fn visible_in(setup: &ViewSetup, plane: Option<&Mat4>) -> Rect {
    // A large pixel at the edge shows what is at its middle, which may be out of view.
    let pixels = if setup.is_pixel_art { setup.pixel_size } else { 0.0 };
    let margin = 2.0 * pixels / setup.pixels().size().min_element();
    shown_in(setup, plane, CLIP_SPACE.grown(margin))
}

/// A rectangle round the part of a plane that some of clip space shows.
fn shown_in(setup: &ViewSetup, plane: Option<&Mat4>, clip: Rect) -> Rect {
    let clip_from_plane = plane.map_or(setup.clip_from_world, |plane| setup.clip_from(plane));
    // Far out, both this and what it is compared with are rounded.
    let rounding = 2.0 * f32::EPSILON * setup.origin.abs().max_element();
    match clip.corners().map(|corner| plane_point(&clip_from_plane, corner)) {
        [Some(a), Some(b), Some(c), Some(d)] => Rect::around([a, b, c, d]).grown(rounding),
        _ => Rect::EVERYTHING,
    }
}

impl View {
    /// `None` if the camera's viewport holds no pixel.
    pub(crate) fn new(camera_setup: &CameraSetup, index: usize) -> Result<Option<Self>, Error> {
        let CameraSetup { cameras, design_size, fit, light, screen, scale_factor } = *camera_setup;
        let camera = &cameras[index];
        check(camera).map_err(|why| Error::Camera { camera: index, why })?;
        let target = camera.target.as_ref().map_or(screen, |texture| texture.size());
        let Fitted { area, scale } = match camera.target {
            Some(_) => Fitted { area: Rect { min: Vec2::ZERO, max: target }, scale: 1.0 },
            None => camera.fit.unwrap_or(fit).apply(design_size, screen, scale_factor),
        };
        let part = area.part(camera.viewport.intersection(Rect::UNIT));
        let (min, max) = (part.min.round(), part.max.round().min(target));
        if !(max - min).cmpge(Vec2::ONE).all() {
            return Ok(None);
        }
        let viewport = [min.x, target.y - max.y, max.x - min.x, max.y - min.y].map(|n| n as u32);
        let half = (max - min) / scale / 2.0;
        let center = camera.bounded(camera.position.unwrap_or(design_size / 2.0), half);
        let origin = origin_near(camera, center);
        let near_origin = |point: Vec3| point - origin.extend(0.0);
        let center = near_origin(center.extend(0.0));
        let (projection, view) = match camera.projection {
            Projection::Orthographic => {
                let depth = ORTHOGRAPHIC_DEPTH;
                let projection = orthographic(-half.x, half.x, -half.y, half.y, -depth, depth);
                (projection, Mat4::from_translation(-center))
            }
            Projection::Perspective(Perspective { fov, near, far, eye, look_at, up }) => {
                let above = center + Vec3::Z * half.y / (fov.to_radians() / 2.0).tan();
                let eye = eye.map_or(above, near_origin);
                let look_at = look_at.map_or(center, near_origin);
                let forward = (look_at - eye).normalize_or(Vec3::NEG_Z);
                let up = up.reject_from_normalized(forward).try_normalize();
                let view = look_at_mat4(
                    eye,
                    eye + forward,
                    up.unwrap_or(forward.any_orthonormal_vector()),
                );
                (perspective(fov.to_radians(), half.x / half.y, near, far), view)
            }
        };
        let mut view_from_near = Mat4::from_rotation_z(-camera.rotation.to_radians()) * view;
        if camera.shake.strength != 0.0 && camera.zoom != 0.0 {
            view_from_near.w_axis += (camera.shake.offset() / camera.zoom).extend(0.0).extend(0.0);
        }
        let zoom = Mat4::from_scale(Vec3::new(camera.zoom, camera.zoom, 1.0));
        let near_from_world = DMat4::from_translation(-origin.as_dvec2().extend(0.0));
        let clip_from_world = (zoom * projection * view_from_near).as_dmat4() * near_from_world;
        let pixel_size = if camera.pixel_art { scale.max(1.0) } else { 1.0 };
        let setup = ViewSetup {
            texture: camera.target.clone(),
            viewport,
            clip_from_world,
            origin,
            clear: camera.clear,
            depth_test_2d: camera.depth_test_2d,
            light,
            camera: index,
            layers: camera.mask,
            lights: None,
            effects: camera.effects.clone(),
            unit: scale,
            is_pixel_art: camera.pixel_art,
            pixel_size,
        };
        let is_orthographic = matches!(camera.projection, Projection::Orthographic);
        let even_density = is_orthographic.then_some(scale / pixel_size * camera.zoom.abs());
        Ok(Some(Self {
            frustum: Frustum::new(&setup),
            setup,
            mask: camera.mask,
            camera: index,
            rough_clip_from_world: clip_from_world.as_mat4(),
            view_from_near,
            scale,
            even_density,
        }))
    }

    /// Whether it draws something on these layers.
    #[inline]
    pub fn sees(&self, layers: u32) -> bool {
        self.mask & layers != 0
    }

    /// A rectangle round all that it shows of a plane, or of the world's own.
    pub fn visible_in(&self, plane: Option<&Mat4>) -> Rect {
        visible_in(&self.setup, plane)
    }

    /// All of the world's plane that it must draw: what it shows, and what may reach into that with a
    /// soft edge.
    pub fn window(&self) -> Rect {
        match self.visible_in(None) {
            Rect::EVERYTHING => Rect::EVERYTHING,
            visible => visible.grown(FRINGE * self.pixel_size_of(visible)),
        }
    }

    /// A rectangle round what its viewport covers of the world's plane, and no more.
    pub(crate) fn shown(&self) -> Rect {
        shown_in(&self.setup, None, CLIP_SPACE)
    }

    /// About how much of the world's plane one pixel covers, at the most.
    pub fn pixel_size(&self) -> f32 {
        self.pixel_size_of(self.visible_in(None))
    }

    /// The same, for a caller that already has the world's [visible rectangle](Self::visible_in).
    pub fn pixel_size_of(&self, visible: Rect) -> f32 {
        (visible.size() / self.pixels().size()).max_element() * self.setup.pixel_size
    }

    /// How far in front of the camera a point of the world is.
    pub fn distance(&self, point: Vec3) -> f32 {
        sortable(-self.view_from_near.transform_point3(point - self.setup.origin.extend(0.0)).z)
    }

    /// Half the size of its viewport, in design units.
    pub(crate) fn half_size(&self) -> Vec2 {
        self.pixels().size() / self.scale / 2.0
    }

    /// The viewport in pixels from the target's top left.
    pub(crate) fn pixels(&self) -> Rect {
        self.setup.pixels()
    }

    pub(crate) fn clip_from_pixel(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.pixels().center()) / self.pixels().size() * Vec2::new(2.0, -2.0)
    }

    /// The pixel that shows a point of the world, unless that is behind the camera.
    pub(crate) fn pixel_of(&self, point: Vec3) -> Option<Vec2> {
        let clip = (self.setup.clip_from_world * point.extend(1.0).as_dvec4()).as_vec4();
        let from_center = clip.xy() / clip.w * self.pixels().size() * Vec2::new(0.5, -0.5);
        (clip.w > 0.0).then(|| self.pixels().center() + from_center)
    }

    /// The point of a plane that a pixel shows.
    pub(crate) fn point_at(&self, plane: &Mat4, pixel: Vec2) -> Option<Vec2> {
        plane_point(&self.setup.clip_from(plane), self.clip_from_pixel(pixel))
    }

    /// The most pixels that one unit takes of the node whose coordinates `world` takes to the
    /// world's.
    pub(crate) fn density(&self, world: &Mat4) -> f32 {
        let longer = |x: Vec2, y: Vec2| x.length_squared().max(y.length_squared()).sqrt();
        let density = match self.even_density {
            Some(density) => density * longer(world.x_axis.xy(), world.y_axis.xy()),
            None => {
                let clip = self.rough_clip_from_world * *world;
                let half = self.pixels().size() / self.setup.pixel_size / 2.0;
                longer(clip.x_axis.xy() * half, clip.y_axis.xy() * half) / clip.w_axis.w
            }
        };
        if density.is_finite() { density.max(0.0) } else { 0.0 }
    }

    /// The point of a plane that it shows in its middle.
    pub(crate) fn center_in(&self, plane: &Mat4) -> Vec2 {
        plane_point(&self.setup.clip_from(plane), Vec2::ZERO).unwrap_or_default()
    }

    /// `false` only if a rectangle of a node is some pixels clear of what it shows.
    pub(crate) fn may_show(&self, world: &Mat4, rect: Rect) -> bool {
        const MARGIN: f32 = 8.0;
        let clip = self.rough_clip_from_world * *world;
        let flat = flattened(&clip);
        let Rect { min, max } = rect.transformed(&flat);
        let edge = 1.0 + 2.0 * MARGIN / self.pixels().size();
        !self.is_orthographic() || !(min.cmpgt(edge) | max.cmplt(-edge)).any()
    }

    pub(crate) fn is_orthographic(&self) -> bool {
        self.even_density.is_some()
    }

    /// Whether both draw the same layers into the same target.
    pub(crate) fn has_role_of(&self, other: &Self) -> bool {
        self.mask == other.mask && self.setup.texture == other.setup.texture
    }

    /// Whether both are orthographic, and show every node at the same size.
    pub(crate) fn has_scale_of(&self, other: &Self) -> bool {
        self.is_orthographic() && self.even_density == other.even_density
    }

    /// Whether it shows every node just as `other` does.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let key = |view: &Self| {
            let ViewSetup { clip_from_world, viewport, is_pixel_art, pixel_size, .. } = view.setup;
            (clip_from_world, viewport, view.mask, is_pixel_art, pixel_size)
        };
        key(self) == key(other)
    }
}

/// A round place near a camera: its eye, if it has one of its own.
fn origin_near(camera: &Camera, center: Vec2) -> Vec2 {
    let place = match camera.projection {
        Projection::Perspective(Perspective { eye: Some(eye), .. }) => eye.truncate(),
        _ => center,
    };
    Some((place / ORIGIN_STEP).trunc() * ORIGIN_STEP)
        .filter(|at| at.is_finite())
        .unwrap_or_default()
}

fn check(camera: &Camera) -> Result<(), String> {
    if camera.target.as_ref().is_some_and(|texture| !texture.is_render_target()) {
        return Err("its target was not made by `Texture2D::render_target`".into());
    }
    if camera.bounds.is_some_and(|bounds| !bounds.center().is_finite()) {
        return Err("its bounds are not finite; `f32::MAX` leaves a side open".into());
    }
    match camera.projection {
        Projection::Perspective(lens) if !(lens.fov > 0.0 && lens.fov < 180.0) => {
            Err("its field of view must be between 0 and 180 degrees".into())
        }
        Projection::Perspective(lens) if !(lens.near > 0.0 && lens.far > lens.near) => {
            Err("`near` must be above 0, and `far` above `near`".into())
        }
        _ => Effect::check_all(&camera.effects),
    }
}
