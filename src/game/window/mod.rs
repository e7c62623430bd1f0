//! Plays a game in a window.

mod event_loop;
#[cfg(feature = "gamepad")]
mod gamepads;
mod open;
mod translate;

use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::clock::USUAL_DELTA;
use super::{GameLoop, Logic};
use crate::{Error, GraphicsError, Result};
use open::OpenWindow;
use translate::Translator;

/// How long the loop sleeps after a frame that could not be drawn.
const RETRY: Duration = Duration::from_millis(50);

impl<L: Logic> GameLoop<L> {
    /// Plays in a window until that is closed, the game quits or an update fails. The game stands
    /// still while its window is minimised or covered.
    pub fn run(&mut self) -> Result {
        let size = self.size;
        self.cx.has_quit = false;
        let mut app = App {
            game: self,
            open: None,
            translator: Translator::default(),
            #[cfg(feature = "gamepad")]
            gamepads: gamepads::Gamepads::new(),
            last_frame: None,
            retry_at: None,
            outcome: Ok(()),
        };
        let result = event_loop::run(&mut app).and(app.outcome);
        // A later run opens at the same logical size, with no key still held.
        self.size = size;
        self.cx.scale_factor = 1.0;
        self.cx.input = Default::default();
        result
    }
}

struct App<'a, L> {
    game: &'a mut GameLoop<L>,
    open: Option<OpenWindow>,
    translator: Translator,
    #[cfg(feature = "gamepad")]
    gamepads: gamepads::Gamepads,
    last_frame: Option<Instant>,
    /// Set while frames are being skipped.
    retry_at: Option<Instant>,
    outcome: Result,
}

impl<L: Logic> App<'_, L> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let GameLoop { cx, screen, size, .. } = self.game;
        let (open, device) = OpenWindow::new(event_loop, &cx.window, UVec2::from(*size).as_vec2())?;
        *size = open.window.inner_size().into();
        cx.scale_factor = open.window.scale_factor() as f32;
        screen.set_device(cx, Some(device));
        self.open = Some(open);
        Ok(())
    }

    /// Returns whether there was anything to draw on.
    fn frame(&mut self) -> Result<bool> {
        let (Some(open), game) = (&mut self.open, &mut *self.game) else { return Ok(false) };
        #[cfg(feature = "gamepad")]
        for event in self.gamepads.events() {
            game.send(event);
        }
        if open.is_hidden(game.cx.input.is_focused()) {
            self.last_frame = None;
            return Ok(false);
        }
        let device = game.screen.working_device(&mut game.cx)?;
        let Some(frame) = open.surface.acquire(&device, game.size)? else { return Ok(false) };
        let now = Instant::now();
        let last = self.last_frame.replace(now);
        game.simulate(last.map_or(USUAL_DELTA, |last| (now - last).as_secs_f32()))?;
        game.screen.draw(&mut game.cx, frame.target())?;
        open.window.pre_present_notify();
        frame.present(&device);
        open.apply(&game.cx.window);
        game.save_screenshots()?;
        Ok(true)
    }

    fn redraw(&mut self) -> Result {
        let was_drawn = match self.frame() {
            // The next frame replaces the device.
            Err(Error::Graphics(GraphicsError::DeviceLost)) => false,
            result => result?,
        };
        self.retry_at = (!was_drawn).then(|| Instant::now() + RETRY);
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.outcome.is_err() || self.game.has_quit()
    }
}

impl<L: Logic> ApplicationHandler for App<'_, L> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() && !self.is_over() {
            self.outcome = self.open(event_loop);
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // The last events of an earlier game's window come here too.
        let is_ours = |open: &&mut OpenWindow| open.window.id() == id;
        let is_over = self.is_over();
        let Some(open) = self.open.as_mut().filter(is_ours).filter(|_| !is_over) else { return };
        let game = &mut *self.game;
        match event {
            WindowEvent::RedrawRequested => self.outcome = self.redraw(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => game.cx.quit(),
            WindowEvent::Resized(size) => {
                game.size = size.into();
                self.retry_at = None;
                open.read_back(&mut game.cx.window);
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                game.cx.scale_factor = scale_factor as f32;
            }
            WindowEvent::Occluded(is_occluded) => {
                open.is_occluded = is_occluded;
                self.retry_at = None;
            }
            event => {
                let events = self.translator.translate(event, game.cx.scale_factor);
                for event in events.into_iter().flatten() {
                    game.send(event);
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_over() {
            return event_loop.exit();
        }
        match self.retry_at.filter(|at| *at > Instant::now()) {
            Some(at) => event_loop.set_control_flow(ControlFlow::WaitUntil(at)),
            None => {
                event_loop.set_control_flow(ControlFlow::Wait);
                self.open.iter().for_each(|open| open.window.request_redraw());
            }
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.open.iter_mut().for_each(|open| open.surface.lose());
    }

    /// The window must close while the loop can still tell the system.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
        self.game.screen.set_device(&mut self.game.cx, None);
    }
}
