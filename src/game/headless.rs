//! Plays a game with no window: scripted input and a fixed clock.

use glam::Vec2;

use super::clock::USUAL_DELTA;
use super::{GameLoop, InputButton, InputEvent, Logic, MouseButton};
use crate::{Device, Image, Rect, Result, Scene};

impl<L: Logic> GameLoop<L> {
    /// Plays one frame of a 60th of a second.
    pub fn step(&mut self) -> Result {
        self.step_by(USUAL_DELTA)
    }

    /// Plays one frame that comes this long after the last. Nothing happens once the game has quit,
    /// or while its size is 0.
    pub fn step_by(&mut self, seconds: f32) -> Result {
        if self.has_quit() || self.size.contains(&0) {
            return Ok(());
        }
        self.simulate(seconds)?;
        if self.draws_each_step
            || self.screen.overlay.is_open()
            || self.screen.comparer.is_running()
        {
            self.screen.draw_offscreen(&mut self.cx, self.size)?;
        } else {
            self.cx.scene.show_fixed_step(1.0);
            self.cx.scene.prepare(self.size)?;
        }
        self.save_screenshots()?;
        if self.has_quit() { self.exit() } else { Ok(()) }
    }

    /// Plays this many seconds, at 60 frames to each.
    pub fn step_for(&mut self, seconds: f32) -> Result {
        self.step_until(seconds, |_| false).map(drop)
    }

    /// As [`step_for`](Self::step_for), but stops once `is_done`, and returns whether it was.
    pub fn step_until(
        &mut self,
        seconds: f32,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> Result<bool> {
        let mut frames_left = (seconds / USUAL_DELTA).round() as u64;
        while !is_done(self) {
            if frames_left == 0 || self.has_quit() || self.size.contains(&0) {
                return Ok(false);
            }
            self.step()?;
            frames_left -= 1;
        }
        Ok(true)
    }

    /// Sets whether each step is drawn, for its [`stats`](crate::Context::stats). At first none is,
    /// and no GPU is needed.
    pub fn set_drawing(&mut self, draws: bool) -> &mut Self {
        self.draws_each_step = draws;
        self
    }

    /// Draws on this device, in place of opening one when it is first needed.
    pub fn set_device(&mut self, device: &Device) -> &mut Self {
        self.screen.set_device(&mut self.cx, Some(device.clone()));
        self
    }

    /// Draws what a window would show now, and returns the picture. If the last step was not drawn,
    /// this gives it its [`stats`](crate::Context::stats).
    pub fn capture(&mut self) -> Result<Image> {
        Ok(self.screen.draw_offscreen(&mut self.cx, self.size)?.read()?)
    }

    /// Each piece of text on the overlay when it was last drawn; none while it is closed.
    pub fn overlay_text(&self) -> &[String] {
        self.screen.overlay.text()
    }

    /// Gives the imagined window a size in physical pixels.
    pub fn resize(&mut self, size: [u32; 2]) -> &mut Self {
        self.size = size;
        self
    }

    /// Holds down a key or a button.
    pub fn press(&mut self, button: impl Into<InputButton>) -> &mut Self {
        self.send(InputEvent::Press(button.into()))
    }

    /// Lets go of one.
    pub fn release(&mut self, button: impl Into<InputButton>) -> &mut Self {
        self.send(InputEvent::Release(button.into()))
    }

    /// Presses and releases one before the next step.
    pub fn tap(&mut self, button: impl Into<InputButton>) -> &mut Self {
        let button = button.into();
        self.press(button).release(button)
    }

    /// Moves the pointer to a pixel, measured from the top left.
    pub fn point_at(&mut self, pixel: impl Into<Vec2>) -> &mut Self {
        self.send(InputEvent::PointerMoved(pixel.into()))
    }

    /// Moves the pointer to where [`pointer_world`](crate::Context::pointer_world) gives `point`,
    /// or out of the window if nowhere does.
    pub fn point_at_world(&mut self, point: impl Into<Vec2>) -> &mut Self {
        // A scene that cannot be fitted has no such pixel, and the next step says why.
        let pixel = self.fit_scene().ok().and_then(|()| pixel_of(&self.cx.scene, point.into()));
        self.send(pixel.map_or(InputEvent::PointerLeft, InputEvent::PointerMoved))
    }

    /// Moves the pointer to the middle of a node, or out of the window if no camera shows it.
    pub fn point_at_node(&mut self, id: crate::NodeId) -> &mut Self {
        let pixel = self.fit_scene().ok().and_then(|()| self.cx.scene.node_to_screen(id));
        self.send(pixel.map_or(InputEvent::PointerLeft, InputEvent::PointerMoved))
    }

    /// Taps the left mouse button where the pointer is.
    pub fn click(&mut self) -> &mut Self {
        self.tap(MouseButton::Left)
    }

    /// Enters text, with no key presses.
    pub fn type_text(&mut self, text: impl Into<String>) -> &mut Self {
        self.send(InputEvent::Text(text.into()))
    }
}

/// A pixel that shows a point of the world: on the screen, if any camera has the point in view.
fn pixel_of(scene: &Scene, point: Vec2) -> Option<Vec2> {
    let screen = Rect { min: Vec2::ZERO, max: scene.screen_size() };
    let pixels = (0..scene.cameras.len()).filter_map(|camera| {
        let pixel = scene.world_to_screen(camera, point)?;
        (scene.camera_at(pixel) == Some(camera)).then_some(pixel)
    });
    pixels.min_by_key(|pixel| !screen.contains(*pixel))
}
