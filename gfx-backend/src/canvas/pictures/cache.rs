//! Keeps finished pictures from frame to frame.

use std::sync::Arc;

use glam::{DMat4, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::layout::Pose;
use super::pages::{MAX_PICTURE_PIXELS, PageSet, Pool, Room};
use super::region::Region;
use crate::{Error, Lights};

/// A picture that is not shown for this many frames is dropped.
const IDLE_FRAMES: u32 = 60;
/// Past this many pixels, it is dropped at once.
const CROWDED: u64 = MAX_PICTURE_PIXELS / 4;

/// A picture's id, and its camera's number.
pub(super) type Key = (u64, usize);

/// All that a picture's pixels depend on.
#[derive(Clone)]
pub(super) struct Version {
    pub revision: u64,
    pub pose: Pose,
    /// The lights, with the camera's projection and the picture's place among the camera's pixels.
    pub lighting: Option<(Arc<Lights>, DMat4, Vec2)>,
}

impl Version {
    fn matches(&self, other: &Self, is_lit: bool) -> bool {
        let [own, others] = [self, other].map(|version| {
            version
                .lighting
                .as_ref()
                .map(|(lights, projection, place)| (Arc::as_ptr(lights), projection, place))
        });
        self.revision == other.revision
            && self.pose.matches(&other.pose)
            && (!is_lit || own == others)
    }
}

/// A picture with its effects applied.
#[derive(Clone)]
pub(super) struct Finished {
    pub picture: Region,
    /// Where its backdrop is blurred, if it is.
    pub coverage: Option<Region>,
}

struct Entry {
    version: Version,
    finished: Finished,
    idle: u32,
}

#[derive(Default)]
pub(super) struct Cache {
    entries: FxHashMap<Key, Entry>,
    pages: PageSet,
}

impl Cache {
    /// Drops the picture if it is outdated.
    pub fn find(
        &mut self,
        key: Key,
        version: &Version,
        is_lit: bool,
        pool: &mut Pool,
    ) -> Option<Finished> {
        let entry = self.entries.get_mut(&key)?;
        if entry.version.matches(version, is_lit) {
            entry.idle = 0;
            return Some(entry.finished.clone());
        }
        free(&mut self.pages, &self.entries.remove(&key)?.finished, pool);
        None
    }

    pub fn allocate(&mut self, size: UVec2, pool: &mut Pool) -> Result<Room, Error> {
        self.pages.allocate(size, |size| pool.take(size))
    }

    /// Its regions must have come from [`allocate`](Self::allocate).
    pub fn insert(&mut self, key: Key, version: Version, finished: Finished) {
        self.entries.insert(key, Entry { version, finished, idle: 0 });
    }

    pub fn begin_frame(&mut self, pool: &mut Pool) {
        let patience = if self.pages.pixels() > CROWDED { 1 } else { IDLE_FRAMES };
        self.entries.retain(|_, entry| {
            entry.idle += 1;
            if entry.idle > patience {
                free(&mut self.pages, &entry.finished, pool);
            }
            entry.idle <= patience
        });
    }

    pub fn clear(&mut self, pool: &mut Pool) {
        self.entries.clear();
        std::mem::take(&mut self.pages).into_pages().for_each(|page| pool.give_back(page));
    }
}

fn free(pages: &mut PageSet, finished: &Finished, pool: &mut Pool) {
    let regions = [&finished.picture].into_iter().chain(&finished.coverage);
    regions.filter_map(|region| pages.free(&region.room)).for_each(|page| pool.give_back(page));
}
