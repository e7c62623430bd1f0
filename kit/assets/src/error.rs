use std::error::Error as StdError;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use twinpipe_core::Error as SceneError;
use twinpipe_gfx::Error as GraphicsError;

/// `Result` with the engine's [`Error`].
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Any error, or a message.
pub(crate) type Cause = Box<dyn StdError + Send + Sync>;

/// Anything that can go wrong. `?` makes one of any other error, or of a message.
///
/// Each message names the cause, and [`find`](Self::find) gives that as a value.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A misuse of a scene.
    #[error("{0}")]
    Scene(#[source] SceneError),
    /// A fault in the graphics layer.
    #[error("{0}")]
    Graphics(#[source] GraphicsError),
    /// A file that cannot be read, understood or written.
    #[error(transparent)]
    File(Box<FileError>),
    /// Bytes that are no image.
    #[error("cannot decode the image: {0}")]
    Decode(#[source] Cause),
    /// An image that cannot be turned into a file.
    #[error("cannot encode the image: {0}")]
    Encode(#[source] Cause),
    /// A name that stands for nothing, such as a pipeline that was not compiled in.
    #[error("`{name}` is not a known {what}; the choices are {}", known.join(", "))]
    #[allow(missing_docs, reason = "the message documents the fields")]
    Unknown { what: &'static str, name: String, known: Vec<String> },
    /// A window that cannot be opened.
    #[error("cannot open a window: {0}")]
    Window(#[source] Cause),
    /// A game's own error.
    #[error("{0}")]
    Game(#[source] Cause),
}

/// What is wrong with a file, and where.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// The keys that lead to the fault, such as `nodes[2].sprite.blend`.
    pub key_path: Option<String>,
    /// The cause.
    #[source]
    pub cause: Cause,
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.key_path.iter().try_for_each(|keys| write!(f, ", at {keys}"))?;
        write!(f, ": {}", self.cause)
    }
}

/// A cause that is told in other words, and stays its source.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Reworded {
    message: String,
    #[source]
    cause: Cause,
}

/// A cause, told by `message` alone.
pub(crate) fn reworded(message: impl Into<String>, cause: impl Into<Cause>) -> Cause {
    Box::new(Reworded { message: message.into(), cause: cause.into() })
}

/// A cause, told as `context: cause`.
pub(crate) fn explained(context: impl Display, cause: impl Into<Cause>) -> Cause {
    let cause = cause.into();
    reworded(format!("{context}: {cause}"), cause)
}

/// The whole message of an error that keeps its particulars in its sources, as the XML reader's do.
#[cfg(any(feature = "atlas", feature = "tiled"))]
pub(crate) fn with_sources(fault: &dyn StdError) -> String {
    let chain = std::iter::successors(Some(fault), |&fault| fault.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

impl Error {
    /// A fault in a file.
    pub fn file(path: impl AsRef<Path>, cause: impl Into<Cause>) -> Self {
        Self::file_at(path, None, None, cause)
    }

    /// A fault at a line of a file, or at a path of keys in it.
    pub fn file_at(
        path: impl AsRef<Path>,
        line: Option<usize>,
        key_path: Option<String>,
        cause: impl Into<Cause>,
    ) -> Self {
        let path = path.as_ref().into();
        Self::File(Box::new(FileError { path, line, key_path, cause: cause.into() }))
    }

    /// `name` is none of the `known` names of a `what`.
    pub fn unknown(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item: Display>,
    ) -> Self {
        let known = known.into_iter().map(|name| name.to_string()).collect();
        Self::Unknown { what, name: name.into(), known }
    }

    /// The outermost of its sources that is an `E`, such as a `std::io::Error`.
    pub fn find<E: StdError + 'static>(&self) -> Option<&E> {
        let mut sources = std::iter::successors(self.source(), |&error| error.source());
        sources.find_map(|error| error.downcast_ref())
    }

    /// Gives the engine's own errors their variants.
    fn sort(cause: Cause) -> Self {
        let of_scene = |error: Box<SceneError>| match *error {
            SceneError::Gfx(error) => Self::Graphics(error),
            error => Self::Scene(error),
        };
        (cause.downcast().map(of_scene))
            .or_else(|cause| cause.downcast().map(|error| Self::Graphics(*error)))
            .or_else(|cause| cause.downcast().map(|error| *error))
            .unwrap_or_else(Self::Game)
    }
}

/// Without `Unpin` this would include `Error` itself, and clash with the standard library's
/// `From<T> for T`. Other errors are `Unpin`, and this one opts out below.
impl<E: Into<Cause> + Unpin> From<E> for Error {
    #[cold]
    fn from(error: E) -> Self {
        Self::sort(error.into())
    }
}

/// Nothing implements this.
#[doc(hidden)]
pub trait Never {}

// The lifetime keeps the compiler from refusing a bound that is plainly false.
impl Unpin for Error where for<'a> &'a Self: Never {}

impl fmt::Debug for Error {
    /// The message, because this is what `main` prints when it returns an error.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(target_family = "wasm")]
        twinpipe_web::note_printed_error(self);
        Display::fmt(self, f)
    }
}
