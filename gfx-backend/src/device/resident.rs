use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::DeviceInner;
use crate::{Device, Error};

/// An asset's GPU copies, one for each living device that has drawn it.
pub(crate) struct Resident<T>(Mutex<Vec<(Weak<DeviceInner>, T)>>);

impl<T> Default for Resident<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Resident<T> {
    /// Calls `refresh` with this device's copy, if it has one, and keeps what is left there.
    pub fn with<R>(
        &self,
        device: &Device,
        refresh: impl FnOnce(&mut Option<T>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let mut copies = self.0.lock();
        copies.retain(|(owner, _)| owner.strong_count() > 0);
        let at = copies.iter().position(|(owner, _)| owner.as_ptr() == Arc::as_ptr(&device.0));
        let mut copy = at.map(|at| copies.swap_remove(at).1);
        let result = refresh(&mut copy);
        copies.extend(copy.map(|copy| (Arc::downgrade(&device.0), copy)));
        result
    }
}
