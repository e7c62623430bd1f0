//! A value that is worked out when it is first read.

use std::sync::OnceLock;

use parking_lot::Mutex;

#[derive(Default)]
pub(super) struct Lazy<T> {
    value: OnceLock<T>,
    /// The last one, which is kept for its allocations.
    outdated: Mutex<Option<T>>,
}

impl<T: Default> Lazy<T> {
    /// `work_out` is given the last value to write over.
    #[inline]
    pub fn get(&self, work_out: impl FnOnce(&mut T)) -> &T {
        self.value.get_or_init(|| {
            let mut value = self.outdated.lock().take().unwrap_or_default();
            work_out(&mut value);
            value
        })
    }

    #[inline]
    pub fn outdate(&mut self) {
        if let Some(value) = self.value.take() {
            *self.outdated.get_mut() = Some(value);
        }
    }
}

impl<T: Clone> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), outdated: Mutex::new(None) }
    }
}
