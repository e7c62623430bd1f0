//! A window and its swap chain, kept in step with the game's settings.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use twinpipe_gfx::WindowSurface;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::event_loop::Refusal;
use crate::{Device, Result, WindowSettings};

/// How much of a monitor is left for a window that is too large, after title and task bars.
const MONITOR_SHARE: f32 = 0.9;

pub(super) struct OpenWindow {
    pub surface: WindowSurface,
    pub window: Arc<Window>,
    pub is_occluded: bool,
    applied: WindowSettings,
}

impl OpenWindow {
    /// With a size in logical pixels.
    pub fn new(
        event_loop: &ActiveEventLoop,
        settings: &WindowSettings,
        size: Vec2,
    ) -> Result<(Self, Device)> {
        let size = size * share_that_fits(event_loop, size);
        let attributes = Window::default_attributes()
            .with_title(title(settings))
            .with_inner_size(LogicalSize::new(size.x.max(1.0), size.y.max(1.0)))
            .with_resizable(settings.resizable)
            .with_fullscreen(fullscreen(settings));
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|error| Refusal::from(error).into_error())?);
        window.set_cursor_visible(settings.cursor_visible);
        window.set_ime_allowed(settings.input_method);
        let display = event_loop.owned_display_handle();
        let (device, mut surface) = Device::for_window(display, window.clone())?;
        surface.vsync = settings.vsync;
        Ok((Self { surface, window, is_occluded: false, applied: settings.clone() }, device))
    }

    pub fn apply(&mut self, wanted: &WindowSettings) {
        let Self { window, applied, .. } = self;
        if applied == wanted {
            return;
        }
        if applied.title != wanted.title {
            window.set_title(&title(wanted));
        }
        if applied.fullscreen != wanted.fullscreen {
            window.set_fullscreen(fullscreen(wanted));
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
        self.surface.vsync = wanted.vsync;
        applied.clone_from(wanted);
    }

    /// The player can also enter and leave fullscreen with the system's own controls.
    pub fn read_back(&mut self, settings: &mut WindowSettings) {
        self.applied.fullscreen = self.window.fullscreen().is_some();
        settings.fullscreen = self.applied.fullscreen;
    }

    /// Asking whether it is minimised can wait on the window system, so a focused one is not asked.
    pub fn is_hidden(&self, is_focused: bool) -> bool {
        self.is_occluded || !is_focused && self.window.is_minimized() == Some(true)
    }
}

fn share_that_fits(event_loop: &ActiveEventLoop, size: Vec2) -> f32 {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| {
        UVec2::from_array(monitor.size().into()).as_vec2() / monitor.scale_factor() as f32
    });
    let share = room.map(|room| (room / size).min_element());
    share.filter(|share| *share > 0.0 && *share < 1.0).map_or(1.0, |share| share * MONITOR_SHARE)
}

/// winit panics at a NUL on X11.
fn title(settings: &WindowSettings) -> String {
    settings.title.replace('\0', "")
}

fn fullscreen(settings: &WindowSettings) -> Option<Fullscreen> {
    settings.fullscreen.then_some(Fullscreen::Borderless(None))
}
