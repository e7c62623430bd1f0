use std::hash::Hash;

use rustc_hash::FxHashMap;

/// GPU objects that are dropped once frames stop using them.
pub(crate) struct FrameCache<K, V> {
    entries: FxHashMap<K, (V, u32)>,
    /// How many frames an entry may go unused.
    patience: u32,
}

impl<K: Eq + Hash, V> FrameCache<K, V> {
    pub fn new(patience: u32) -> Self {
        Self { entries: FxHashMap::default(), patience }
    }

    pub fn get(&mut self, key: K, create: impl FnOnce() -> V) -> &V {
        let (value, idle) = self.entries.entry(key).or_insert_with(|| (create(), 0));
        *idle = 0;
        value
    }

    pub fn end_frame(&mut self) {
        self.entries.retain(|_, (_, idle)| {
            *idle += 1;
            *idle <= self.patience + 1
        });
    }
}
