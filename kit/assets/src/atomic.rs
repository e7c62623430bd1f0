use std::path::Path;

use crate::error::explained;
use crate::{Error, Result, platform};

/// Writes a whole file or, on any failure, leaves it as it was.
///
/// An existing file keeps its permissions, and a symbolic link stays one. What is no ordinary
/// file, such as `/dev/stdout` or a pipe, is simply written to. A browser writes no files.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result {
    let written = platform::write(path.as_ref(), bytes.as_ref());
    written.map_err(|error| Error::file(path, explained("cannot write it", error)))
}
