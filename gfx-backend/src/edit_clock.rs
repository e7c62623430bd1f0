//! Tells whether a texture or a material was edited since some moment, which no node hears of.

use std::sync::atomic::{AtomicU64, Ordering};

static EDITS: AtomicU64 = AtomicU64::new(0);

/// A moment, counted in the edits of all textures, shaders and materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EditTime(u64);

impl EditTime {
    /// The present.
    #[inline]
    pub fn now() -> Self {
        Self(EDITS.load(Ordering::Acquire))
    }
}

/// When something was last edited.
#[derive(Debug, Default)]
pub(crate) struct EditStamp(AtomicU64);

impl EditStamp {
    pub fn touch(&self) {
        // Whoever sees the new time must find this edited.
        self.0.store(u64::MAX, Ordering::Release);
        self.0.store(EDITS.fetch_add(1, Ordering::AcqRel) + 1, Ordering::Release);
    }

    pub fn is_after(&self, time: EditTime) -> bool {
        self.0.load(Ordering::Acquire) > time.0
    }
}
