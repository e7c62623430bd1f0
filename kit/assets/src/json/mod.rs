//! What the formats that are written in JSON share.

#[cfg(feature = "atlas")]
mod loose;

use crate::error::{Cause, reworded};

#[cfg(feature = "atlas")]
pub use loose::{Flag, Number};

/// For a [`FileError`](crate::FileError), which gives the line itself. serde_json has no other way
/// to get the message alone.
pub fn without_position(error: serde_json::Error) -> Cause {
    let message = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    reworded(message.strip_suffix(&position).unwrap_or(&message), error)
}

/// The keys that lead to a fault, as far as they are known: a fault in a key itself has none.
#[cfg(any(feature = "atlas", feature = "gltf", feature = "tiled"))]
pub fn key_path(path: &serde_path_to_error::Path) -> Option<String> {
    use serde_path_to_error::Segment;

    let mut text = String::new();
    for segment in path.iter().take_while(|segment| !matches!(segment, Segment::Unknown)) {
        let joins = text.is_empty() || matches!(segment, Segment::Seq { .. });
        text += &format!("{}{segment}", if joins { "" } else { "." });
    }
    (!text.is_empty()).then_some(text)
}

/// A file's text as a `T`. An error gives the line and the keys that lead to the fault.
#[cfg(any(feature = "atlas", feature = "tiled"))]
pub fn parse<T: serde::de::DeserializeOwned>(
    path: &std::path::Path,
    text: &str,
) -> crate::Result<T> {
    serde_json::from_str(text).map_err(|error| {
        // Keeping track of keys is slow, so only a broken file is read that way.
        let mut reader = serde_json::Deserializer::from_str(text);
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut reader).err();
        let keys = tracked.and_then(|tracked| key_path(tracked.path()));
        file_error(path, keys, error)
    })
}

/// A fault in a file's syntax or in its values, with its line.
#[cfg(any(feature = "atlas", feature = "tiled"))]
pub fn file_error(
    path: &std::path::Path,
    keys: Option<String>,
    error: serde_json::Error,
) -> crate::Error {
    let line = error.line();
    let cause = if error.is_data() {
        without_position(error)
    } else {
        crate::error::explained("it is not valid JSON", without_position(error))
    };
    crate::Error::file_at(path, Some(line), keys, cause)
}

/// Turns each `1.0` into `1`, which serde takes for a whole number.
#[cfg(any(feature = "gltf", feature = "ldtk"))]
pub fn drop_points(root: &mut serde_json::Value) {
    use serde_json::Value;

    let mut pending = vec![root];
    while let Some(value) = pending.pop() {
        match (value.as_f64(), value) {
            (_, Value::Array(items)) => pending.extend(items),
            (_, Value::Object(keys)) => pending.extend(keys.values_mut()),
            (Some(number), value) if number.fract() == 0.0 && number.abs() <= u32::MAX.into() => {
                *value = (number as i64).into();
            }
            _ => {}
        }
    }
}
