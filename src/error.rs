use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::{GraphicsError, SceneError};

/// `Result` with the engine's [`Error`].
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Anything that can go wrong. Each message names the cause.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A misuse of a scene.
    #[error(transparent)]
    Scene(SceneError),
    /// A fault in the graphics layer.
    #[error(transparent)]
    Graphics(#[from] GraphicsError),
    /// A file that cannot be read, understood or written.
    #[error(transparent)]
    File(Box<FileError>),
    /// A name that stands for nothing, such as a pipeline that was not compiled in.
    #[error("`{name}` is not a known {what}; the choices are {}", known.join(", "))]
    #[allow(missing_docs, reason = "the message documents the fields")]
    Unknown { what: &'static str, name: String, known: Vec<String> },
    /// A window that cannot be opened.
    #[error("cannot open a window: {0}")]
    Window(String),
    /// A game's own error.
    #[error(transparent)]
    Game(#[from] Box<dyn std::error::Error + Send + Sync>),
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
    pub cause: String,
}

impl Display for FileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.key_path.iter().try_for_each(|keys| write!(f, ", at {keys}"))?;
        write!(f, ": {}", self.cause)
    }
}

impl Error {
    /// A fault in a file.
    pub fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::file_at(path, None, None, cause)
    }

    /// A fault at a line of a file, or at a path of keys in it.
    pub fn file_at(
        path: impl AsRef<Path>,
        line: Option<usize>,
        key_path: Option<String>,
        cause: impl Display,
    ) -> Self {
        let (path, cause) = (path.as_ref().into(), cause.to_string());
        Self::File(Box::new(FileError { path, line, key_path, cause }))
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
}

impl From<SceneError> for Error {
    fn from(error: SceneError) -> Self {
        match error {
            SceneError::Gfx(error) => Self::Graphics(error),
            error => Self::Scene(error),
        }
    }
}

impl std::fmt::Debug for Error {
    /// The message, because this is what `main` prints when it returns an error.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Display::fmt(self, f)
    }
}
