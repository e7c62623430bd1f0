//! Cameras, as a game sets them up.

mod follow;
mod shake;

use glam::{Mat2, Vec2, Vec3};
use twinpipe_gfx::{Color, Effect, Rect, Texture2D};

use crate::Fit;
use crate::numbers::duration;

pub use follow::Follow;
pub use shake::Shake;

/// A way of looking at a scene. The default shows the scene's design size, one unit to a pixel.
///
/// Cameras with a [`target`](Self::target) draw first, then the rest, each by rising depth.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// For look-ups.
    pub name: String,
    /// The point of the world at the middle of the viewport; `None` for the middle of the design.
    pub position: Option<Vec2>,
    /// Moves `position` after a node as time passes. With no position yet, it starts at the node.
    pub follow: Option<Follow>,
    /// A part of the world that it shows nothing outside of. It is centred on one that is too small.
    pub bounds: Option<Rect>,
    /// Moves the view and leaves `position`. It may reach past `bounds`.
    pub shake: Shake,
    /// Above 1, things look larger.
    pub zoom: f32,
    /// In degrees, counter-clockwise.
    pub rotation: f32,
    /// Its order among cameras.
    pub depth: i32,
    /// It draws the nodes whose [`layers`](crate::Node::layers) share a bit with this.
    pub mask: u32,
    /// Its part of the target, from (0, 0) at the bottom left to (1, 1).
    pub viewport: Rect,
    /// In place of the [scene's](crate::Scene::fit), as for a HUD that reflows over a world with bars.
    pub fit: Option<Fit>,
    /// What it fills its viewport with first.
    pub clear: Option<Color>,
    /// A [render target](Texture2D::render_target) to draw into, one unit to a texel, in place of
    /// the screen. That starts each frame transparent.
    pub target: Option<Texture2D>,
    /// Flat or in perspective.
    pub projection: Projection,
    /// Whether 2D content tests and writes depth, so that meshes can hide it and it them.
    pub depth_test_2d: bool,
    /// What is done to all that it draws, in order. Lengths are in design units, whatever the zoom.
    pub effects: Vec<Effect>,
    /// Whether it draws one pixel for each design unit and scales those up, so that turned sprites and
    /// shapes stay on the grid. It still scrolls by single pixels of the target.
    pub pixel_art: bool,
}

/// How a camera flattens space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Projection {
    /// Distance changes nothing. It sees z from -16,384 to 16,384.
    #[default]
    Orthographic,
    /// Farther things look smaller.
    Perspective(Perspective),
}

/// A perspective projection. The default maps the plane z = 0 as an orthographic camera does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perspective {
    /// The vertical field of view in degrees.
    pub fov: f32,
    /// The nearest distance that it sees.
    pub near: f32,
    /// The farthest.
    pub far: f32,
    /// Where it looks from; `None` for straight above the camera's position.
    pub eye: Option<Vec3>,
    /// What it looks at; `None` for the camera's position.
    pub look_at: Option<Vec3>,
    /// Which way is up.
    pub up: Vec3,
}

impl Default for Perspective {
    fn default() -> Self {
        Self { fov: 60.0, near: 1.0, far: 100_000.0, eye: None, look_at: None, up: Vec3::Y }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            name: String::new(),
            position: None,
            follow: None,
            bounds: None,
            shake: Shake::default(),
            zoom: 1.0,
            rotation: 0.0,
            depth: 0,
            mask: u32::MAX,
            viewport: Rect::UNIT,
            fit: None,
            clear: None,
            target: None,
            projection: Projection::Orthographic,
            depth_test_2d: false,
            effects: Vec::new(),
            pixel_art: false,
        }
    }
}

impl Camera {
    /// Shakes the view by up to `strength` design units, less and less for some real seconds. It goes
    /// on through a hit-stop, and waits through a pause. A stronger one that is under way stays.
    pub fn shake(&mut self, strength: f32, seconds: f32) {
        if strength.is_finite() && strength >= self.shake.strength {
            self.shake = Shake { strength, seconds: duration(seconds), ..self.shake };
        }
    }

    /// The nearest position that keeps it in its bounds. `half` is half its view at a zoom of 1.
    pub(crate) fn bounded(&self, position: Vec2, half: Vec2) -> Vec2 {
        let Some(bounds) = self.bounds else { return position };
        let reach = Mat2::from_angle(self.rotation.to_radians()).abs() * (half / self.zoom.abs());
        let (least, most) = (bounds.min + reach, bounds.max - reach);
        Vec2::select(least.cmple(most), position.max(least).min(most), bounds.center())
    }

    /// The default perspective camera.
    pub fn perspective() -> Self {
        Self { projection: Projection::Perspective(Perspective::default()), ..Self::default() }
    }

    /// A perspective camera at `eye` that looks at a point.
    pub fn looking_at(eye: impl Into<Vec3>, point: impl Into<Vec3>) -> Self {
        let eye = Some(eye.into());
        let look_at = Some(point.into());
        let projection =
            Projection::Perspective(Perspective { eye, look_at, ..Default::default() });
        Self { projection, ..Self::default() }
    }
}
