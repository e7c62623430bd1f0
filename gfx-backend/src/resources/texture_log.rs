//! Which textures have changed, so that nothing need poll the ones that it uses.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

const REMEMBERED: usize = 4096;

/// The ids of the textures that were last updated or freed; the newest is last.
static RECENT: Mutex<VecDeque<u64>> = Mutex::new(VecDeque::new());
static COUNT: AtomicU64 = AtomicU64::new(0);

pub(crate) fn note(texture: u64) {
    let mut recent = RECENT.lock();
    if recent.is_empty() {
        recent.reserve_exact(REMEMBERED);
    } else if recent.len() == REMEMBERED {
        recent.pop_front();
    }
    recent.push_back(texture);
    COUNT.fetch_add(1, Ordering::Release);
}

/// A reader's place in the log.
#[derive(Default)]
pub(crate) struct TextureWatch(u64);

impl TextureWatch {
    /// The textures that were noted since the last call, or `None` if too many to remember.
    pub fn catch_up(&mut self) -> Option<Vec<u64>> {
        if self.0 == COUNT.load(Ordering::Acquire) {
            return Some(Vec::new());
        }
        let recent = RECENT.lock();
        let count = COUNT.load(Ordering::Acquire);
        let missed = count - std::mem::replace(&mut self.0, count);
        let first = recent.len().checked_sub(usize::try_from(missed).ok()?)?;
        Some(recent.range(first..).copied().collect())
    }
}
