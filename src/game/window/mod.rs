//! Plays a game in a window.

#[cfg(feature = "gamepad")]
mod gamepads;
mod losses;
mod open;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;
mod refusal;
mod translate;
#[cfg(feature = "ui")]
mod typing;

use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::clock::USUAL_DELTA;
use super::{GameLoop, Logic};
use crate::{Error, GraphicsError, InputEvent, Result};
use losses::Losses;
use open::OpenWindow;
use translate::Translator;

/// How long the loop sleeps after a frame that could not be drawn.
const RETRY: Duration = Duration::from_millis(50);

impl<L: Logic> GameLoop<L> {
    /// Plays in a window until that is closed, the game quits or an update fails. The game stands
    /// still while its window is minimised or covered, or its tab is hidden.
    ///
    /// In a browser it never returns, and the page says how the game has ended.
    pub fn run(&mut self) -> Result {
        let size = self.size;
        self.cx.has_quit = false;
        #[cfg(feature = "audio-offline")]
        self.cx.audio.use_device();
        let mut app = App {
            game: self,
            size,
            open: None,
            losses: Losses::default(),
            translator: Translator::default(),
            #[cfg(feature = "gamepad")]
            gamepads: gamepads::Gamepads::new(),
            last_frame: None,
            retry_at: None,
            outcome: Ok(()),
        };
        let result = platform::run(&mut app).and(app.outcome);
        // A later run opens at the same logical size, with no key still held.
        self.size = size;
        self.cx.scale_factor = 1.0;
        self.send(InputEvent::Focus(false));
        self.cx.input = Default::default();
        result
    }
}

struct App<'a, L> {
    game: &'a mut GameLoop<L>,
    /// What a window opens at, in logical pixels.
    size: [u32; 2],
    open: Option<OpenWindow>,
    losses: Losses,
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
        let game = &mut *self.game;
        let avoids_webgpu = self.losses.rule_out_webgpu();
        let open = OpenWindow::new(event_loop, &game.cx.window, self.size, avoids_webgpu)?;
        let open = self.open.insert(open);
        game.size = open.window.inner_size().into();
        game.cx.scale_factor = open.window.scale_factor() as f32;
        Ok(())
    }

    /// Returns whether there was anything to draw on.
    fn frame(&mut self) -> Result<bool> {
        let (Some(open), game) = (&mut self.open, &mut *self.game) else { return Ok(false) };
        #[cfg(feature = "gamepad")]
        for event in self.gamepads.events() {
            game.send(event);
        }
        if let Some(device) = open.new_device()? {
            game.screen.set_device(&mut game.cx, Some(device));
        }
        if open.is_hidden(game.cx.input.is_focused()) {
            self.last_frame = None;
            game.suspend_sound(true);
            return Ok(false);
        }
        let Some(surface) = &mut open.surface else { return Ok(false) };
        open.surroundings.before_frame(&open.window, game);
        let device = platform::working_device(game)?;
        let Some(frame) = surface.acquire(&device, game.size)? else { return Ok(false) };
        let now = Instant::now();
        let last = self.last_frame.replace(now);
        let seconds = last.map_or(USUAL_DELTA, |last| (now - last).as_secs_f32());
        // Comparing slows frames down, and that must not make each of them change more.
        let is_comparing = game.screen.comparer.is_running();
        game.simulate(if is_comparing { seconds.min(USUAL_DELTA) } else { seconds })?;
        game.screen.draw(&mut game.cx, frame.target())?;
        // On Wayland this holds the next frame back until the display wants one.
        if surface.vsync {
            open.window.pre_present_notify();
        }
        frame.present(&device);
        #[cfg(feature = "ui")]
        typing::after_frame(open, &mut game.cx);
        #[cfg(not(feature = "ui"))]
        open.apply(&game.cx.window);
        open.surroundings.save_screenshots(game)?;
        // While its title bar is dragged, Windows redraws but never comes to `about_to_wait`.
        open.window.request_redraw();
        Ok(true)
    }

    fn redraw(&mut self) -> Result {
        use GraphicsError::{DeviceLost, NoBrowserGraphics};
        let wait = match self.frame() {
            Ok(true) => {
                self.losses.note_frame();
                None
            }
            Ok(false) => Some(RETRY),
            // The next frame replaces the device.
            Err(Error::Graphics(DeviceLost)) if cfg!(not(target_family = "wasm")) => Some(RETRY),
            Err(error @ Error::Graphics(DeviceLost)) => Some(self.close().ok_or(error)?),
            Err(error @ Error::Graphics(NoBrowserGraphics { .. })) if self.losses.any() => {
                Some(self.close().ok_or(error)?)
            }
            Err(error) => return Err(error),
        };
        self.retry_at = wait.map(|wait| Instant::now() + wait);
        Ok(())
    }

    /// A canvas may never get its context back, so a new one takes its place. Returns how long to
    /// wait for that, unless it is time to give up.
    fn close(&mut self) -> Option<Duration> {
        log::warn!("the graphics device was lost, and is being replaced");
        self.open = None;
        self.last_frame = None;
        self.game.screen.set_device(&mut self.game.cx, None);
        self.game.send(InputEvent::Focus(false));
        self.losses.add().map(|wait| wait.max(RETRY))
    }

    /// What macOS's usual menu does for a letter with Command.
    #[cfg(target_os = "macos")]
    fn obey_command(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) {
        use winit::platform::macos::ActiveEventLoopExtMacOS;
        match self.translator.command(event) {
            Some('q') => self.game.cx.quit(),
            Some('h') => event_loop.hide_application(),
            _ => {}
        }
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

    fn window_event(&mut self, _event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        #[cfg(target_os = "macos")]
        self.obey_command(_event_loop, &event);
        // The last events of an earlier game's window come here too.
        let is_ours = |open: &&mut OpenWindow| open.window.id() == id;
        let is_over = self.is_over();
        let Some(open) = self.open.as_mut().filter(is_ours).filter(|_| !is_over) else { return };
        let game = &mut *self.game;
        #[cfg(target_family = "wasm")]
        open.surroundings.send_typing(game);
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
                // A hidden tab gets no frame in which to do so.
                game.suspend_sound(is_occluded);
                self.retry_at = None;
                self.last_frame = None;
                #[cfg(target_family = "wasm")]
                if is_occluded {
                    platform::save_while_hidden(game);
                }
            }
            event => {
                let letter = self.translator.shortcut(&event);
                #[cfg(all(feature = "ui", not(target_family = "wasm")))]
                if letter == Some('v') && game.cx.ui.is_typing(&game.cx.scene) {
                    open.surroundings.paste_into(&mut game.cx.ui.clipboard);
                }
                let events = self.translator.translate(event, game.cx.scale_factor);
                for event in events.into_iter().flatten() {
                    game.send_with_letter(event, letter);
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let retry_at = self.retry_at.filter(|at| *at > Instant::now());
        if self.losses.any() && retry_at.is_none() {
            self.resumed(event_loop);
        }
        if self.is_over() {
            return event_loop.exit();
        }
        match retry_at {
            Some(at) => event_loop.set_control_flow(ControlFlow::WaitUntil(at)),
            None => {
                event_loop.set_control_flow(ControlFlow::Wait);
                self.open.iter().for_each(|open| open.window.request_redraw());
            }
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.open.iter_mut().flat_map(|open| &mut open.surface).for_each(|surface| surface.lose());
    }

    /// The window must close while the loop can still tell the system.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if self.outcome.is_ok() {
            self.outcome = self.game.exit();
        }
        self.open = None;
        self.game.suspend_sound(true);
        self.game.screen.set_device(&mut self.game.cx, None);
        #[cfg(target_family = "wasm")]
        if self.is_over() {
            platform::report(&self.outcome);
        }
    }
}
