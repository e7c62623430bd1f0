use std::fmt;
use std::sync::Arc;

use winit::error::EventLoopError;

use crate::Error;

/// Why there is no window. Each later game is given the same reason.
#[derive(Clone, Debug)]
pub(super) enum Refusal {
    #[cfg(target_os = "macos")]
    OffMainThread,
    SecondThread,
    NoDisplay(Arc<EventLoopError>),
    Other(Arc<EventLoopError>),
}

impl Refusal {
    /// Why no event loop could be made.
    pub fn of_loop(error: EventLoopError) -> Self {
        match error {
            EventLoopError::RecreationAttempt => Self::SecondThread,
            error => Self::NoDisplay(Arc::new(error)),
        }
    }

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
            #[cfg(target_os = "macos")]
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
