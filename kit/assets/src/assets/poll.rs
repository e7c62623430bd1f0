//! When hot reload looks at the disk, and what it has found there.

use std::collections::HashSet;
use std::time::Duration;

use web_time::Instant;

use super::cache::CacheKey;

const INTERVAL: Duration = Duration::from_millis(100);
/// Each further this many assets add an interval, so that polling stays a small share of the time.
const ASSETS_PER_INTERVAL: usize = 500;

#[derive(Default)]
pub struct Poll {
    next: Option<Instant>,
    /// The live assets that this poll has yet to load again.
    pub stale: HashSet<CacheKey>,
    /// Those that it could not.
    pub broken: HashSet<CacheKey>,
}

impl Poll {
    /// Whether it is time for another. If so, the wait for the next begins.
    pub fn take_turn(&mut self, assets: usize) -> bool {
        let now = Instant::now();
        let is_due = self.next.is_none_or(|next| now >= next);
        if is_due {
            self.next = Some(now + INTERVAL * (1 + assets / ASSETS_PER_INTERVAL) as u32);
        }
        is_due
    }
}
