//! Draws a game's frames, on whatever device it has by now.

use super::clock::Timing;
use super::comparing::Comparer;
use super::compositor::Compositor;
use super::overlay::Overlay;
use super::{Context, InputEvent, Key};
use crate::{Device, Offscreen, Renderer, Result, Target};

pub(super) struct Screen {
    pub overlay: Overlay,
    pub comparer: Comparer,
    /// Absent until something is drawn, so that tests of logic need no GPU.
    renderer: Option<Renderer>,
    offscreen: Option<Offscreen>,
    /// Present during a transition.
    compositor: Option<Compositor>,
    /// Taken when the frame is first drawn. Drawing it again gives a still scene's stats.
    timing: Option<Timing>,
}

impl Screen {
    pub fn new(overlay: Overlay, comparer: Comparer) -> Self {
        Self {
            overlay,
            comparer,
            renderer: None,
            offscreen: None,
            compositor: None,
            timing: Some(Timing::default()),
        }
    }

    /// Acts on an event if it is one of the overlay's keys, and returns whether it was.
    pub fn takes(&mut self, event: &InputEvent, cx: &mut Context) -> bool {
        let is_comparers = Comparer::IS_BUILT && *event == InputEvent::Press(Key::F8.into());
        if is_comparers && self.overlay.is_open() {
            self.comparer.toggle();
            return true;
        }
        self.overlay.takes(event, cx)
    }

    pub fn begin_frame(&mut self, timing: Timing) {
        self.timing = Some(timing);
    }

    /// Draws on this device from now on, or lets go of the one that it has.
    pub fn set_device(&mut self, cx: &mut Context, device: Option<Device>) {
        self.renderer = device.as_ref().map(|device| Renderer::new(device, cx.mode));
        self.offscreen = None;
        self.compositor = None;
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
        let compositor = self.compositor.take();
        cx.scene.show_fixed_step(cx.step_fraction);
        let is_updated = !self.overlay.pauses_the_game();
        let update = self.timing.filter(|_| is_updated).map(|timing| timing.update);
        let mut draw_scene = |renderer: &mut Renderer, target: Target| {
            self.comparer.draw(renderer, &mut cx.scene, target, update)
        };
        if let Some(change) = &mut cx.scene_change {
            let kept = compositor.filter(|it| it.suits(renderer.device(), target.size()));
            let compositor = kept.map_or_else(|| Compositor::new(renderer, target.size()), Ok)?;
            let compositor = self.compositor.insert(compositor);
            compositor.draw(renderer, draw_scene, change, cx.step_fraction, target)?;
        } else {
            draw_scene(renderer, target)?;
        }
        self.comparer.end_if_done(cx)?;
        cx.scene.show_fixed_step(1.0);
        if self.timing.is_some() {
            cx.stats.clone_from(renderer.stats());
        }
        self.overlay.draw(renderer, cx, self.timing.take(), self.comparer.notice(), target)
    }

    pub fn draw_offscreen(&mut self, cx: &mut Context, size: [u32; 2]) -> Result<&Offscreen> {
        let device = self.working_device(cx)?;
        let kept = self.offscreen.take().filter(|offscreen| offscreen.suits(&device, size));
        let offscreen = kept.map_or_else(|| Offscreen::new(&device, size), Ok)?;
        self.draw(cx, offscreen.target())?;
        Ok(self.offscreen.insert(offscreen))
    }
}
