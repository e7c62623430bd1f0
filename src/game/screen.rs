//! Draws a game's frames, on whatever device it has by now.

use super::Context;
use crate::{Device, Offscreen, Renderer, Result, Target};

#[derive(Default)]
pub(super) struct Screen {
    /// Absent until something is drawn, so that tests of logic need no GPU.
    renderer: Option<Renderer>,
    offscreen: Option<Offscreen>,
    /// Whether this frame's stats have been taken. Drawing it again would show a still scene's.
    is_counted: bool,
}

impl Screen {
    pub fn begin_frame(&mut self) {
        self.is_counted = false;
    }

    /// Draws on this device from now on, or lets go of the one that it has.
    pub fn set_device(&mut self, cx: &mut Context, device: Option<Device>) {
        self.renderer = device.as_ref().map(|device| Renderer::new(device, cx.mode));
        (self.offscreen, cx.device) = (None, device);
    }

    /// The device to make the next target on: a first one, or a new one in place of a lost one.
    pub fn working_device(&mut self, cx: &mut Context) -> Result<Device> {
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            None => self.renderer.insert(Renderer::new(&Device::headless()?, cx.mode)),
        };
        if renderer.recover()? {
            log::warn!("the graphics device was lost, and has been replaced");
        }
        Ok(cx.device.insert(renderer.device().clone()).clone())
    }

    /// Draws on a target of the [working device](Self::working_device).
    pub fn draw(&mut self, cx: &mut Context, target: Target) -> Result {
        let renderer = self.renderer.as_mut().expect("the target was made on its device");
        renderer.set_mode(cx.mode);
        renderer.inspect = cx.inspect;
        let stats = renderer.render(&mut cx.scene, target)?;
        if !std::mem::replace(&mut self.is_counted, true) {
            cx.stats.clone_from(stats);
        }
        Ok(())
    }

    pub fn draw_offscreen(&mut self, cx: &mut Context, size: [u32; 2]) -> Result<&Offscreen> {
        let device = self.working_device(cx)?;
        let kept = self.offscreen.take().filter(|offscreen| offscreen.suits(&device, size));
        let offscreen = kept.map_or_else(|| Offscreen::new(&device, size), Ok)?;
        self.draw(cx, offscreen.target())?;
        Ok(self.offscreen.insert(offscreen))
    }
}
