use std::path::{Path, PathBuf};

use twinpipe_web::files;

use crate::error::Cause;
use crate::limits::check_file_size;
use crate::{Error, Result};

pub use twinpipe_web::next_task as give_way;

pub fn program_folder() -> Option<PathBuf> {
    None
}

/// `folder`, as seen from the page.
pub fn absolute(folder: &Path) -> PathBuf {
    twinpipe_web::connect_console();
    files::page_folder().join(folder)
}

pub fn is_file(path: &Path) -> bool {
    // Any other failure is for the read to report.
    !matches!(files::read(path), Err(files::FetchError::Missing))
}

pub fn read(path: &Path, _not_found: impl FnOnce() -> String) -> Result<Vec<u8>, Cause> {
    let bytes = files::read(path)?;
    check_file_size(bytes.length().into())?;
    Ok(bytes.to_vec())
}

pub fn write(_: &Path, _: &[u8]) -> Result<(), &'static str> {
    Err("a browser writes no files; keep what must last in a `SavedGame`")
}

pub async fn fetch(paths: &[PathBuf], progress: impl Fn(f32) + 'static) -> Result {
    files::fetch_all(paths, progress).await.map_err(|(path, cause)| Error::file(path, cause))
}

pub fn start_after_fetching(
    paths: Vec<PathBuf>,
    start: impl FnOnce() -> Result + 'static,
) -> Result {
    twinpipe_web::show_progress(0.0);
    twinpipe_web::spawn(async move {
        let fetched = fetch(&paths, twinpipe_web::show_progress).await;
        // A game never returns, which would leave the queue of futures stuck in this one.
        twinpipe_web::later(|| {
            if let Err(error) = fetched.and_then(|()| start()) {
                twinpipe_web::report_failure(&error);
            }
        });
    });
    Ok(())
}

/// Runs work between frames.
pub fn spawn<F: Future<Output = ()> + 'static>(work: impl FnOnce() -> F + Send + 'static) {
    twinpipe_web::spawn(work());
}
