//! winit allows a process one event loop, so each game borrows it from the thread that made it.

use std::cell::Cell;
use std::fmt::Display;
use std::mem::ManuallyDrop;

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;

use crate::{Error, Result};

/// The loop or why there is none. It is never dropped, because a thread's end is too late to talk
/// to the window system.
type Kept = Result<ManuallyDrop<EventLoop<()>>, String>;

pub(super) fn run(app: &mut impl ApplicationHandler) -> Result {
    thread_local!(static KEPT: Cell<Option<Kept>> = const { Cell::new(None) });
    let mut kept = KEPT.take().unwrap_or_else(create);
    let result = match &mut kept {
        Ok(event_loop) => event_loop.run_app_on_demand(app).map_err(describe),
        Err(why) => Err(why.clone()),
    };
    KEPT.set(Some(kept));
    result.map_err(Error::Window)
}

fn create() -> Kept {
    if cfg!(target_os = "macos") && std::thread::current().name() != Some("main") {
        return Err("on macOS, only the main thread can".into());
    }
    let mut builder = EventLoop::builder();
    // X11's setting is Wayland's too.
    #[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    builder.build().map(ManuallyDrop::new).map_err(|error| match error {
        EventLoopError::RecreationAttempt => {
            "a process runs its games one after another, all on one thread".into()
        }
        error => format!("no display can be reached ({})", describe(error)),
    })
}

/// winit's message, without the place in winit's source that it starts with.
pub(super) fn describe(error: impl Display) -> String {
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    cause.map_or(&*message, |(_, cause)| cause).trim_end_matches('.').into()
}
