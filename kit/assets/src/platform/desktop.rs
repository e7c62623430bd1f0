use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::error::{Cause, reworded};
use crate::limits::check_file_size;

pub use super::writing::write;

pub fn program_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.into())
}

/// `folder`, as seen from the working directory.
pub fn absolute(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    std::path::absolute(&folder).unwrap_or(folder)
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// `not_found` words the error for a file that is not there.
pub fn read(path: &Path, not_found: impl FnOnce() -> String) -> Result<Vec<u8>, Cause> {
    match std::fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(reworded(not_found(), error)),
        Err(error) => Err(error.into()),
        Ok(found) if found.is_dir() => Err("it is a folder, not a file".into()),
        // A device or a pipe may never end.
        Ok(found) if !found.is_file() => Err("it is not an ordinary file".into()),
        Ok(found) => {
            check_file_size(found.len())?;
            Ok(std::fs::read(path)?)
        }
    }
}

/// A disk's files are here already.
pub async fn fetch(_: &[PathBuf], _progress: impl Fn(f32) + 'static) -> Result {
    Ok(())
}

pub fn start_after_fetching(_: Vec<PathBuf>, start: impl FnOnce() -> Result + 'static) -> Result {
    start()
}

/// Runs work on a thread of its own.
pub fn spawn<F: Future<Output = ()>>(work: impl FnOnce() -> F + Send + 'static) {
    /// What the main thread usually has, so that all that loads there loads here.
    const STACK_BYTES: usize = 8 << 20;
    let thread =
        std::thread::Builder::new().name("twinpipe loading".into()).stack_size(STACK_BYTES);
    if let Err(error) = thread.spawn(|| pollster::block_on(work())) {
        log::error!("no thread can be started: {error}");
    }
}

/// A thread holds up no frame.
pub async fn give_way() {}
