//! Replaces a file on a disk in one step.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(&std::path::absolute(path)?, bytes)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return fs::write(path, bytes),
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        Ok(found) => Some(found.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = path.parent().unwrap_or(path);
    if holds_open_streams(folder) {
        return fs::OpenOptions::new().append(true).open(path)?.write_all(bytes);
    }
    // One link at a time, as the last may lead to no file yet. A loop has failed above.
    if let Ok(target) = fs::read_link(path) {
        return replace(&folder.join(target), bytes);
    }
    // Unlike `tempfile`'s own, a file made this way is as readable as any other new one.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// A stream that is redirected to a file looks like that file, and replacing it would lose what
/// it holds.
fn holds_open_streams(folder: &Path) -> bool {
    let streams = fs::canonicalize("/dev/fd");
    streams.is_ok_and(|streams| fs::canonicalize(folder).is_ok_and(|folder| folder == streams))
}
