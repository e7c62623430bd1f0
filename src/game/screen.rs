//! Draws a game's frames, on whatever device it has by now.

use super::Context;
use super::clock::Timing;
use super::overlay::Overlay;
use crate::{Device, Offscreen, Renderer, Result, Target};

pub(super) struct Screen {
    pub overlay: Overlay,
    /// Absent until something is drawn, so that tests of logic need no GPU.
    renderer: Option<Renderer>,
    offscreen: Option<Offscreen>,
    /// Taken when the frame is first drawn. Drawing it again gives a still scene's stats.
    timing: Option<Timing>,
}

impl Screen {
    pub fn new(overlay: Overlay) -> Self {
        Self { overlay, renderer: None, offscreen: None, timing: Some(Timing::default()) }
    }

    pub fn begin_frame(&mut self, timing: Timing) {
        self.timing = Some(timing);
    }

    /// Draws on this device from now on, or lets go of the one that it has.
    pub fn set_device(&mut self, cx: &mut Context, device: Option<Device>) {
        self.renderer = device.as_ref().map(|device| Renderer::new(device, cx.mode));
        self.offscreen = None;
        cx.device = device;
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
        renderer.inspect = self.overlay.inspect(cx.inspect);
        let stats = renderer.render(&mut cx.scene, target)?;
        if self.timing.is_some() {
            cx.stats.clone_from(stats);
        }
        self.overlay.draw(renderer, cx, self.timing.take(), target)
    }

    pub fn draw_offscreen(&mut self, cx: &mut Context, size: [u32; 2]) -> Result<&Offscreen> {
        let device = self.working_device(cx)?;
        let kept = self.offscreen.take().filter(|offscreen| offscreen.suits(&device, size));
        let offscreen = kept.map_or_else(|| Offscreen::new(&device, size), Ok)?;
        self.draw(cx, offscreen.target())?;
        Ok(self.offscreen.insert(offscreen))
    }
}
