use twinpipe_core::{Camera, Error as SceneError, Perspective, Projection, Scene, Shake};

use super::*;

object! {
    /// A way of looking at the scene.
    CameraKeys as "Camera" {
        optional {
            /// For look-ups.
            name: String,
            /// The point of the world at the middle of the viewport.
            position: Numbers<2>,
            /// Moves it after a node.
            follow: follow::FollowKeys,
            /// A part of the world that it shows nothing outside of: x, y, width and height.
            bounds: Numbers<4>,
            /// What is left of a shake.
            shake: ShakeKeys,
            /// Above 1, things look larger.
            zoom: f32,
            /// In degrees, counter-clockwise.
            rotation: f32,
            /// Its order among cameras.
            depth: Whole<i32>,
            /// It draws the nodes whose `layers` share a bit with this.
            mask: Whole<u32>,
            /// Its part of the target: x, y, width and height, as fractions from the bottom left.
            viewport: Numbers<4>,
            /// In place of the scene's.
            fit: file::FitKey,
            /// What it fills its viewport with first.
            clear: Hex,
            /// A render target to draw into, in place of the screen.
            target: TextureKey,
            /// Makes farther things look smaller.
            perspective: PerspectiveKeys,
            /// Whether 2D content tests and writes depth.
            depth_test_2d: bool,
            /// What is done to all that it draws, in order.
            effects: Vec<effect::EffectKeys>,
            /// Whether it draws at the design resolution, and scales that up.
            pixel_art: bool,
        }
    }
}

object! {
    /// A shake that dies away.
    ShakeKeys as "Shake" {
        required {
            /// The most that it moves the view at first, in design units.
            strength: f32,
            /// How long it lasts.
            seconds: f32,
        }
        optional {
            /// How long it has gone on already.
            elapsed: f32,
        }
    }
}

object! {
    /// A perspective projection.
    PerspectiveKeys as "Perspective" {
        optional {
            /// The vertical field of view in degrees.
            fov: f32,
            /// The nearest distance that it sees.
            near: f32,
            /// The farthest.
            far: f32,
            /// Where it looks from.
            eye: Numbers<3>,
            /// What it looks at.
            look_at: Numbers<3>,
            /// Which way is up.
            up: Numbers<3>,
        }
    }
}

/// All but `follow`, which needs the scene's nodes.
impl Keys for CameraKeys {
    type Value = Camera;

    fn load(&self, loader: &mut Loader) -> Outcome<Camera> {
        let usual = Camera::default();
        let camera = Camera {
            name: self.name.or(usual.name),
            position: self.position.get(),
            follow: None,
            bounds: self.bounds.get(),
            shake: self.shake.or(usual.shake),
            zoom: self.zoom.or(usual.zoom),
            rotation: self.rotation.or(usual.rotation),
            depth: self.depth.or(usual.depth),
            mask: self.mask.or(usual.mask),
            viewport: self.viewport.or(usual.viewport),
            fit: self.fit.get(),
            clear: self.clear.get(),
            target: self.target.load(loader).at("target")?,
            projection: self.perspective.get().map_or(usual.projection, Projection::Perspective),
            depth_test_2d: self.depth_test_2d.or(usual.depth_test_2d),
            effects: self.effects.load(loader).at("effects")?.unwrap_or_default(),
            pixel_art: self.pixel_art.or(usual.pixel_art),
        };
        // The rules for cameras are the engine's, so it is asked.
        let mut trial = Scene::new([1.0, 1.0]);
        trial.cameras = vec![camera.clone()];
        match trial.prepare([1, 1]) {
            Err(SceneError::Camera { why, .. }) => Err(why.into()),
            _ => Ok(camera),
        }
    }

    fn save(camera: &Camera, saver: &mut Saver) -> Outcome<Self> {
        let usual = Camera::default();
        Ok(Self {
            name: Key::unless(&camera.name, &usual.name),
            position: Key::maybe(camera.position),
            follow: Key(None),
            bounds: Key::maybe(camera.bounds),
            shake: Key::unless(camera.shake, usual.shake),
            zoom: Key::unless(camera.zoom, usual.zoom),
            rotation: Key::unless(camera.rotation, usual.rotation),
            depth: Key::unless(camera.depth, usual.depth),
            mask: Key::unless(camera.mask, usual.mask),
            viewport: Key::unless(camera.viewport, usual.viewport),
            fit: Key::maybe(camera.fit),
            clear: Key::maybe(camera.clear),
            target: Key::save(camera.target.as_ref(), saver)?,
            perspective: match camera.projection {
                Projection::Orthographic => Key(None),
                Projection::Perspective(perspective) => Key::of(perspective.into()),
            },
            depth_test_2d: Key::unless(camera.depth_test_2d, usual.depth_test_2d),
            effects: Key::save_change(&camera.effects, &usual.effects, saver)?,
            pixel_art: Key::unless(camera.pixel_art, usual.pixel_art),
        })
    }
}

impl From<PerspectiveKeys> for Perspective {
    fn from(keys: PerspectiveKeys) -> Self {
        let usual = Self::default();
        Self {
            fov: keys.fov.or(usual.fov),
            near: keys.near.or(usual.near),
            far: keys.far.or(usual.far),
            eye: keys.eye.get(),
            look_at: keys.look_at.get(),
            up: keys.up.or(usual.up),
        }
    }
}

impl From<Perspective> for PerspectiveKeys {
    fn from(Perspective { fov, near, far, eye, look_at, up }: Perspective) -> Self {
        let usual = Perspective::default();
        Self {
            fov: Key::unless(fov, usual.fov),
            near: Key::unless(near, usual.near),
            far: Key::unless(far, usual.far),
            eye: Key::maybe(eye),
            look_at: Key::maybe(look_at),
            up: Key::unless(up, usual.up),
        }
    }
}

impl From<ShakeKeys> for Shake {
    fn from(ShakeKeys { strength, seconds, elapsed }: ShakeKeys) -> Self {
        Self { strength, seconds, elapsed: elapsed.or(0.0) }
    }
}

impl From<Shake> for ShakeKeys {
    fn from(Shake { strength, seconds, elapsed }: Shake) -> Self {
        Self { strength, seconds, elapsed: Key::unless(elapsed, 0.0) }
    }
}
