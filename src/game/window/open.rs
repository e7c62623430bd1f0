//! A window and its swap chain, kept in step with the game's settings.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::platform::Surroundings;
use super::refusal::Refusal;
use crate::{Device, GraphicsError, Result, WindowSettings, WindowSurface};

/// A device and a swap chain on their way. A browser takes some frames to give them.
pub(super) type Opening =
    Pin<Box<dyn Future<Output = Result<(Device, WindowSurface), GraphicsError>>>>;

pub(super) struct OpenWindow {
    /// Absent until `opening` has ended.
    pub surface: Option<WindowSurface>,
    opening: Option<Opening>,
    pub window: Arc<Window>,
    pub surroundings: Surroundings,
    pub is_occluded: bool,
    /// The text field that had the focus in the last frame.
    #[cfg(feature = "ui")]
    pub typed_in: Option<crate::NodeId>,
    /// Whether the game wants fullscreen, and the system is not yet ready to be asked.
    is_fullscreen_due: bool,
    applied: WindowSettings,
}

impl OpenWindow {
    /// With a size in logical pixels.
    pub fn new(
        event_loop: &ActiveEventLoop,
        settings: &WindowSettings,
        size: [u32; 2],
        avoids_webgpu: bool,
    ) -> Result<Self> {
        let (surroundings, attributes) = Surroundings::new(event_loop, size);
        let is_fullscreen = settings.fullscreen && surroundings.may_go_fullscreen();
        let attributes = attributes
            .with_title(title(settings))
            .with_resizable(settings.resizable)
            .with_fullscreen(fullscreen(is_fullscreen));
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|error| Refusal::from(error).into_error())?);
        window.set_cursor_visible(settings.cursor_visible);
        window.set_ime_allowed(settings.input_method);
        // A page keeps its own title until the game has one.
        if settings.title != WindowSettings::default().title {
            surroundings.set_title(&window, &title(settings));
        }
        Ok(Self {
            surface: None,
            opening: Some(surroundings.open_device(event_loop, &window, avoids_webgpu)),
            window,
            surroundings,
            is_occluded: false,
            #[cfg(feature = "ui")]
            typed_in: None,
            is_fullscreen_due: settings.fullscreen && !is_fullscreen,
            applied: WindowSettings {
                fullscreen: is_fullscreen,
                input_area: None,
                ..settings.clone()
            },
        })
    }

    /// The window's device, once: when it has come.
    pub fn new_device(&mut self) -> Result<Option<Device>> {
        let Some(opening) = &mut self.opening else { return Ok(None) };
        // Each frame asks again, so nothing has to be woken.
        let polled = opening.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let Poll::Ready(opened) = polled else { return Ok(None) };
        self.opening = None;
        let (device, mut surface) = opened?;
        surface.vsync = self.applied.vsync;
        self.surface = Some(surface);
        Ok(Some(device))
    }

    pub fn apply(&mut self, wanted: &WindowSettings) {
        #[cfg(target_family = "wasm")]
        self.surroundings.follow_typing(wanted);
        let Self { window, applied, .. } = self;
        if applied == wanted {
            self.is_fullscreen_due = false;
            return;
        }
        if applied.title != wanted.title {
            self.surroundings.set_title(window, &title(wanted));
        }
        self.is_fullscreen_due =
            wanted.fullscreen && !applied.fullscreen && !self.surroundings.may_go_fullscreen();
        if applied.fullscreen != wanted.fullscreen && !self.is_fullscreen_due {
            window.set_fullscreen(fullscreen(wanted.fullscreen));
        }
        if applied.resizable != wanted.resizable {
            window.set_resizable(wanted.resizable);
        }
        if applied.cursor_visible != wanted.cursor_visible {
            window.set_cursor_visible(wanted.cursor_visible);
        }
        if applied.input_method != wanted.input_method {
            window.set_ime_allowed(wanted.input_method);
        }
        if let Some(area) = wanted.input_area.filter(|_| wanted.input_method) {
            let size = area.size();
            let corner = PhysicalPosition::new(area.min.x, area.min.y);
            window.set_ime_cursor_area(corner, PhysicalSize::new(size.x, size.y));
        }
        self.surface.iter_mut().for_each(|surface| surface.vsync = wanted.vsync);
        applied.clone_from(wanted);
        applied.fullscreen &= !self.is_fullscreen_due;
    }

    /// The player can also enter and leave fullscreen with the system's own controls.
    pub fn read_back(&mut self, settings: &mut WindowSettings) {
        if !self.is_fullscreen_due {
            self.applied.fullscreen = self.window.fullscreen().is_some();
            settings.fullscreen = self.applied.fullscreen;
        }
    }

    /// Asking whether it is minimised can wait on the window system, so a focused one is not asked.
    pub fn is_hidden(&self, is_focused: bool) -> bool {
        self.is_occluded || !is_focused && self.window.is_minimized() == Some(true)
    }
}

/// winit panics at a NUL on X11.
fn title(settings: &WindowSettings) -> String {
    settings.title.replace('\0', "")
}

fn fullscreen(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}
