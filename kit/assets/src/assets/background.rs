//! Loads while the game goes on.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Weak};

use super::facade::Assets;
use crate::images::EXTENSIONS;
use crate::limits::MAX_LOAD_BYTES;
use crate::{Result, platform};

/// Where the bar stands once the files have come, which on a disk they have at once.
const FETCHED: f32 = if cfg!(target_family = "wasm") { 0.7 } else { 0.0 };
/// Where it stands once their pictures are decoded.
const DECODED: f32 = 0.95;
/// Pictures past this are left for the load, which may not want them all.
const MAX_DECODED_BYTES: u64 = MAX_LOAD_BYTES / 4;

/// A load that is [under way](Assets::load_in_background). Dropping it stops the load.
#[must_use = "dropping it stops the load"]
pub struct Loading<T> {
    progress: Arc<Progress>,
    /// Absent once the result has been taken.
    outcome: Option<Receiver<(Result<T>, Assets)>>,
}

#[derive(Default)]
struct Progress(AtomicU32);

impl Progress {
    /// Floats that are not negative are in the order of their bits.
    fn reach(&self, fraction: f32) {
        self.0.fetch_max(fraction.to_bits(), Ordering::Relaxed);
    }
}

/// Returns whether anyone still waits for the load.
fn report(watcher: &Weak<Progress>, fraction: f32) -> bool {
    watcher.upgrade().map(|progress| progress.reach(fraction)).is_some()
}

/// Fills the bar once there is an outcome, which a panic is too.
struct Delivery<T> {
    sender: Option<Sender<T>>,
    watcher: Weak<Progress>,
}

impl<T> Delivery<T> {
    fn send(self, outcome: T) {
        _ = self.sender.as_ref().map(|sender| sender.send(outcome));
    }
}

impl<T> Drop for Delivery<T> {
    fn drop(&mut self) {
        self.sender = None;
        report(&self.watcher, 1.0);
    }
}

impl Assets {
    /// Brings in `files`, decodes the pictures among them, and then runs `load`, while the game
    /// goes on. `load` is ordinary loading code, and may read other files too.
    ///
    /// The desktop does it all on another thread. A browser fetches, and decodes between frames;
    /// there `load` itself runs between two frames.
    pub fn load_in_background<T: Send + 'static>(
        &self,
        files: impl IntoIterator<Item: AsRef<Path>>,
        load: impl FnOnce(&mut Assets) -> Result<T> + Send + 'static,
    ) -> Loading<T> {
        let files: Vec<_> = files.into_iter().map(|file| self.locate(file)).collect();
        let mut assets = self.fork();
        let (sender, outcome) = channel();
        let progress = Arc::<Progress>::default();
        let watcher = Arc::downgrade(&progress);
        let delivery = Delivery { sender: Some(sender), watcher: watcher.clone() };
        platform::spawn(async move || {
            if assets.bring_in(&files, move |fraction| report(&watcher, fraction)).await {
                let loaded = load(&mut assets);
                assets.decoded.clear();
                delivery.send((loaded, assets));
            }
        });
        Loading { progress, outcome: Some(outcome) }
    }

    /// Assets that have all that these have, to load with elsewhere.
    fn fork(&self) -> Self {
        Self { cache: self.cache.clone(), ..self.uncached() }
    }

    fn join(&mut self, fork: Self) {
        self.cache.adopt(fork.cache);
        #[cfg(feature = "hot-reload")]
        self.refreshers.extend(fork.refreshers);
    }

    /// Returns whether it got to the end. A file that is missing or broken is left for the load to
    /// report, if that needs it.
    async fn bring_in(
        &mut self,
        files: &[PathBuf],
        reach: impl Fn(f32) -> bool + Clone + 'static,
    ) -> bool {
        let fetched = reach.clone();
        let remote: Vec<_> =
            files.iter().filter(|file| !self.files.is_embedded(file)).cloned().collect();
        _ = platform::fetch(&remote, move |part| _ = fetched(part * FETCHED)).await;

        let loaded: HashSet<_> = self.cache.entries.keys().map(|key| &key.path).collect();
        let is_new = |file: &&PathBuf| !loaded.contains(file);
        let pictures: Vec<_> =
            files.iter().filter(|file| is_picture(file)).filter(is_new).collect();
        let mut bytes = 0;
        for (index, file) in pictures.iter().enumerate() {
            if !reach(FETCHED + (DECODED - FETCHED) * index as f32 / pictures.len() as f32) {
                return false;
            }
            platform::give_way().await;
            let Ok(picture) = self.stored_image(file) else { continue };
            bytes += picture.pixels.bytes().len() as u64;
            self.decoded.insert(file.into(), picture);
            if bytes > MAX_DECODED_BYTES {
                break;
            }
        }
        platform::give_way().await;
        reach(DECODED)
    }
}

fn is_picture(file: &Path) -> bool {
    let is = |kind| file.extension().is_some_and(|end| end.eq_ignore_ascii_case(kind));
    EXTENSIONS.into_iter().any(is)
}

impl<T> Loading<T> {
    /// How far it has got, from 0 to 1. It never falls, and at 1 the result is there.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.0.load(Ordering::Relaxed))
    }

    /// Whether its result has been taken.
    pub fn is_over(&self) -> bool {
        self.outcome.is_none()
    }

    /// The result, once: `None` before the load has ended, and after this has given it. What was
    /// loaded joins `assets`, whose cache and hot reload then have it.
    pub fn take(&mut self, assets: &mut Assets) -> Option<Result<T>> {
        let ended = match self.outcome.as_ref()?.try_recv() {
            Err(TryRecvError::Empty) => return None,
            received => received.ok(),
        };
        Some(self.end(ended, assets))
    }

    /// Blocks until the load has ended, as a test may want to, and then [takes](Self::take) the
    /// result. A browser cannot.
    #[cfg(not(target_family = "wasm"))]
    pub fn wait(&mut self, assets: &mut Assets) -> Option<Result<T>> {
        let ended = self.outcome.as_ref()?.recv().ok();
        Some(self.end(ended, assets))
    }

    fn end(&mut self, ended: Option<(Result<T>, Assets)>, assets: &mut Assets) -> Result<T> {
        self.outcome = None;
        self.progress.reach(1.0);
        let (loaded, fork) = ended.ok_or("the load in the background panicked")?;
        assets.join(fork);
        loaded
    }
}

impl<T> fmt::Debug for Loading<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Loading({:.0}%)", 100.0 * self.progress())
    }
}
