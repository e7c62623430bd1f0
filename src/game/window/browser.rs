//! What a canvas has that a desktop's window has not.

use std::sync::Arc;

use twinpipe_web::{GameCanvas, Typed};
use winit::application::ApplicationHandler;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::{Window, WindowAttributes};

use super::open::Opening;
use super::refusal::Refusal;
use crate::{Device, GameLoop, InputEvent, Logic, Preedit, Result, WindowSettings};

pub use twinpipe_web::is_apple;

/// It never returns: winit leaves by an exception, so that all that the game borrows from `main`
/// stays where it is.
pub fn run(app: &mut impl ApplicationHandler) -> Result {
    let event_loop = EventLoop::new().map_err(|error| Refusal::of_loop(error).into_error())?;
    twinpipe_web::hush_exception("Using exceptions for control flow");
    event_loop.run_app(app).map_err(|error| Refusal::from(error).into_error())
}

/// A lost device is an error, because another takes a new canvas and some frames.
pub fn working_device<L>(game: &mut GameLoop<L>) -> Result<Device> {
    let device = game.cx.device().expect("it came with the swap chain");
    if device.is_lost() {
        device.check()?;
    }
    Ok(device.clone())
}

/// The tab may now be closed with no further word. It may as well come back, so the game goes on
/// whatever happens here.
pub fn save_while_hidden<L: Logic>(game: &mut GameLoop<L>) {
    let had_quit = game.cx.has_quit;
    if let Err(error) = game.logic.before_exit(&mut game.cx) {
        log::error!("{error}");
    }
    game.cx.has_quit = had_quit;
}

/// Says on the page how the game has ended, since `run` cannot.
pub fn report(outcome: &Result) {
    match outcome {
        Ok(()) => {
            twinpipe_web::show_message("The game has ended.", "Reload the page to play again.")
        }
        Err(error) => twinpipe_web::report_failure(error),
    }
}

/// What lies round a canvas.
pub struct Surroundings(GameCanvas);

impl Surroundings {
    /// The page decides the size. This one gives the shape, where the page leaves that open.
    pub fn new(_: &ActiveEventLoop, size: [u32; 2]) -> (Self, WindowAttributes) {
        let canvas = GameCanvas::new(size);
        let attributes = Window::default_attributes().with_canvas(Some(canvas.element.clone()));
        // winit would scroll to the canvas to focus it.
        (Self(canvas), attributes.with_active(false))
    }

    pub fn open_device(
        &self,
        _: &ActiveEventLoop,
        _: &Arc<Window>,
        avoids_webgpu: bool,
    ) -> Opening {
        self.0.focus_if_free();
        let canvas = self.0.element.clone();
        match avoids_webgpu {
            true => Box::pin(Device::for_canvas_on_webgl2(canvas)),
            false => Box::pin(Device::for_canvas(canvas)),
        }
    }

    /// Only just after a press. Where there is no fullscreen, as on an iPhone, winit would throw.
    pub fn may_go_fullscreen(&self) -> bool {
        twinpipe_web::has_fullscreen() && twinpipe_web::was_just_used()
    }

    pub fn set_title(&self, window: &Window, title: &str) {
        window.set_title(title);
        self.0.set_title(title);
    }

    pub fn before_frame<L>(&self, window: &Window, game: &mut GameLoop<L>) {
        game.size = self.0.pixels(window.inner_size().into());
        game.cx.scale_factor = window.scale_factor() as f32;
        game.cx.window.fullscreen = game.cx.window.fullscreen && twinpipe_web::has_fullscreen();
        self.0.take_f5(game.screen.overlay.is_open());
    }

    pub fn follow_typing(&self, settings: &WindowSettings) {
        let corner = settings.input_area.unwrap_or_default().min.to_array();
        self.0.keyboard.set_wanted(settings.input_method.then_some(corner));
    }

    /// Hands on what has come with no key: from an input method, a phone's keyboard or the clipboard.
    pub fn send_typing<L: Logic>(&self, game: &mut GameLoop<L>) {
        for typed in self.0.keyboard.take_typed() {
            match typed {
                Typed::Composing(text) => {
                    let cursor = (!text.is_empty()).then_some(text.len()..text.len());
                    game.send(InputEvent::Preedit(Preedit { text, cursor }));
                }
                Typed::Entered(text) => _ = game.send(InputEvent::Text(text)),
                #[cfg(feature = "ui")]
                Typed::Pasted(text) => {
                    game.cx.ui.clipboard = text;
                    game.cx.ui.send(twinpipe_ui::UiInput::Command(twinpipe_ui::Command::Paste));
                }
                #[cfg(not(feature = "ui"))]
                Typed::Pasted(text) => _ = game.send(InputEvent::Text(text)),
            }
        }
    }

    /// Returns whether to have one: a phone's keyboard comes only with it.
    #[cfg(feature = "ui")]
    pub fn prepare_input_method(&self, is_secret: bool) -> bool {
        self.0.keyboard.set_secret(is_secret);
        true
    }

    #[cfg(feature = "ui")]
    pub fn copy(&self, text: &str) {
        twinpipe_web::copy_text(text);
    }

    pub fn save_screenshots<L: Logic>(&self, game: &mut GameLoop<L>) -> Result {
        for path in game.cx.screenshots.drain(..) {
            self.0.download(path.file_name().unwrap_or_default().to_string_lossy().into());
        }
        Ok(())
    }
}
