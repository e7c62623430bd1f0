//! What the formats that are written in JSON share.

use crate::error::{Cause, reworded};

/// For a [`FileError`](crate::FileError), which gives the line itself. serde_json has no other way
/// to get the message alone.
pub fn without_position(error: serde_json::Error) -> Cause {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    reworded(message.strip_suffix(&position).unwrap_or(&message), error)
}

/// The keys that lead to a fault, as far as they are known: a fault in a key itself has none.
#[cfg(any(feature = "atlas", feature = "gltf"))]
pub fn key_path(path: &serde_path_to_error::Path) -> Option<String> {
    use serde_path_to_error::Segment;

    let mut text = String::new();
    for segment in path.iter().take_while(|segment| !matches!(segment, Segment::Unknown)) {
        let joins = text.is_empty() || matches!(segment, Segment::Seq { .. });
        text += &format!("{}{segment}", if joins { "" } else { "." });
    }
    (!text.is_empty()).then_some(text)
}
