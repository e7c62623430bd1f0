use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// As many links as Linux follows. With more, opening the file has already failed.
const MAX_LINKS: usize = 40;

/// Writes a whole file or, on any failure, leaves it as it was.
///
/// An existing file keeps its permissions, and a symbolic link stays one. What is no ordinary
/// file, such as `/dev/stdout` or a pipe, is simply written to.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result {
    write(path.as_ref(), bytes.as_ref())
        .map_err(|error| Error::file(path, format!("cannot write it: {error}")))
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return fs::write(path, bytes),
        Ok(found) if found.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        Ok(found) => Some(found.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let Some(path) = follow_links(&std::path::absolute(path)?) else {
        return fs::OpenOptions::new().append(true).open(path)?.write_all(bytes);
    };
    // Unlike `tempfile`'s own, a file made this way is as readable as any other new one.
    let create = |name: &Path| fs::File::create_new(name);
    let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// The file that a path ends at, which need not exist. `None` if the path stands for an open
/// stream, as `/dev/stdout` does even when that is redirected to a file.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let is_stream = |path: &Path| path.starts_with("/dev/fd") || path.starts_with("/proc");
    let chain = std::iter::successors(Some(path.to_owned()), target).take(MAX_LINKS + 1);
    chain.map(|path| (!is_stream(&path)).then_some(path)).reduce(Option::and)?
}
