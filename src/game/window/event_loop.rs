//! winit allows a process one event loop, so each game borrows it from the thread that made it.

use std::cell::Cell;
use std::fmt;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;

use crate::{Error, Result};

/// The loop or why there is none. It is never dropped, because a thread's end is too late to talk
/// to the window system.
type Kept = Result<ManuallyDrop<EventLoop<()>>, Refusal>;

pub(super) fn run(app: &mut impl ApplicationHandler) -> Result {
    thread_local!(static KEPT: Cell<Option<Kept>> = const { Cell::new(None) });
    let mut kept = KEPT.take().unwrap_or_else(create);
    let result = match &mut kept {
        Ok(event_loop) => event_loop.run_app_on_demand(app).map_err(Refusal::from),
        Err(why) => Err(why.clone()),
    };
    KEPT.set(Some(kept));
    result.map_err(Refusal::into_error)
}

fn create() -> Kept {
    if cfg!(target_os = "macos") && std::thread::current().name() != Some("main") {
        return Err(Refusal::OffMainThread);
    }
    let mut builder = EventLoop::builder();
    // X11's setting is Wayland's too.
    #[cfg(all(unix, not(any(target_vendor = "apple", target_os = "android"))))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    builder.build().map(ManuallyDrop::new).map_err(|error| match error {
        EventLoopError::RecreationAttempt => Refusal::SecondThread,
        error => Refusal::NoDisplay(Arc::new(error)),
    })
}

/// Why there is no window. Each later game is given the same reason.
#[derive(Clone, Debug)]
pub(super) enum Refusal {
    OffMainThread,
    SecondThread,
    NoDisplay(Arc<EventLoopError>),
    Other(Arc<EventLoopError>),
}

impl Refusal {
    pub fn into_error(self) -> Error {
        Error::Window(self.into())
    }
}

impl<E: Into<EventLoopError>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Other(Arc::new(error.into()))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffMainThread => f.write_str("on macOS, only the main thread can"),
            Self::SecondThread => {
                f.write_str("a process runs its games one after another, all on one thread")
            }
            Self::NoDisplay(error) => write!(f, "no display can be reached ({})", describe(error)),
            Self::Other(error) => f.write_str(&describe(error)),
        }
    }
}

impl std::error::Error for Refusal {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        let (Self::NoDisplay(error) | Self::Other(error)) = self else { return None };
        Some(&**error)
    }
}

/// winit's message, without the place in winit's source that it starts with.
fn describe(error: &EventLoopError) -> String {
    let message = error.to_string();
    let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    cause.map_or(&*message, |(_, cause)| cause).trim_end_matches('.').into()
}
