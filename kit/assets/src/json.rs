//! What the formats that are written in JSON share.

use crate::error::{Cause, reworded};

/// For a [`FileError`](crate::FileError), which gives the line itself. serde_json has no other way
/// to get the message alone.
pub fn without_position(error: serde_json::Error) -> Cause {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    reworded(message.strip_suffix(&position).unwrap_or(&message), error)
}
