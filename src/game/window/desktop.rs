//! What a desktop's window has that a canvas has not.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::{Window, WindowAttributes};

use super::open::Opening;
use super::refusal::Refusal;
use crate::{Device, GameLoop, Logic, Result};

/// How much of a monitor is left for a window that is too large, after title and task bars.
const MONITOR_SHARE: f32 = 0.9;

/// The loop or why there is none. It is never dropped, because a thread's end is too late to talk
/// to the window system.
type Kept = Result<ManuallyDrop<EventLoop<()>>, Refusal>;

/// winit allows a process one event loop, so each game borrows it from the thread that made it.
pub fn run(app: &mut impl ApplicationHandler) -> Result {
    thread_local!(static KEPT: Cell<Option<Kept>> = const { Cell::new(None) });
    let mut kept = KEPT.take().unwrap_or_else(create_loop);
    let result = match &mut kept {
        Ok(event_loop) => event_loop.run_app_on_demand(app).map_err(Refusal::from),
        Err(why) => Err(why.clone()),
    };
    KEPT.set(Some(kept));
    result.map_err(Refusal::into_error)
}

fn create_loop() -> Kept {
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "macos")]
    {
        if std::thread::current().name() != Some("main") {
            return Err(Refusal::OffMainThread);
        }
        // That menu's Cmd+Q ends the process at once. `obey_command` stands in for it.
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    }
    // X11's setting is Wayland's too.
    #[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    builder.build().map(ManuallyDrop::new).map_err(Refusal::of_loop)
}

pub fn is_apple() -> bool {
    cfg!(target_vendor = "apple")
}

/// A lost device is replaced here and now.
pub fn working_device<L>(game: &mut GameLoop<L>) -> Result<Device> {
    game.screen.working_device(&mut game.cx)
}

/// What lies round a window.
#[derive(Default)]
pub struct Surroundings {
    /// Opened when it is first used. On X11, what was copied lasts only as long as this does.
    #[cfg(feature = "ui")]
    clipboard: Option<arboard::Clipboard>,
}

#[cfg(feature = "ui")]
impl Surroundings {
    fn clipboard(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        match &mut self.clipboard {
            Some(clipboard) => Ok(clipboard),
            none => Ok(none.insert(arboard::Clipboard::new()?)),
        }
    }

    /// Returns whether to have one. It would show a secret among its candidates.
    pub fn prepare_input_method(&self, is_secret: bool) -> bool {
        !is_secret
    }

    pub fn copy(&mut self, text: &str) {
        if let Err(error) = self.clipboard().and_then(|clipboard| clipboard.set_text(text)) {
            log::warn!("the text was copied only within the game: {error}");
        }
    }

    /// Where the system has no clipboard, the game's own stays.
    pub fn paste_into(&mut self, text: &mut String) {
        if let Ok(clipboard) = self.clipboard() {
            *text = clipboard.get_text().unwrap_or_default();
        }
    }
}

impl Surroundings {
    /// For a window of this size in logical pixels.
    pub fn new(event_loop: &ActiveEventLoop, size: [u32; 2]) -> (Self, WindowAttributes) {
        let size = UVec2::from(size).as_vec2();
        let size = (size * share_that_fits(event_loop, size)).max(Vec2::ONE);
        (
            Self::default(),
            Window::default_attributes().with_inner_size(LogicalSize::new(size.x, size.y)),
        )
    }

    pub fn open_device(
        &self,
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        _avoids_webgpu: bool,
    ) -> Opening {
        let opened = Device::for_window(event_loop.owned_display_handle(), window.clone());
        Box::pin(std::future::ready(opened))
    }

    pub fn may_go_fullscreen(&self) -> bool {
        true
    }

    pub fn set_title(&self, window: &Window, title: &str) {
        window.set_title(title);
    }

    pub fn before_frame<L>(&self, _: &Window, _: &mut GameLoop<L>) {}

    pub fn save_screenshots<L: Logic>(&self, game: &mut GameLoop<L>) -> Result {
        game.save_screenshots()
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
