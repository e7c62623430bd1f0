//! In place of `device.rs`, in a build without cpal.

use super::mixer::Mixer;

/// There is never one.
pub(super) enum Device {}

impl Device {
    pub fn open() -> Result<(Self, Mixer), String> {
        Err("this build has none: enable twinpipe's `audio` feature".into())
    }

    pub fn resume(&self) {
        match *self {}
    }

    pub fn has_mixed(&self) -> bool {
        match *self {}
    }

    pub fn is_lost(&self) -> bool {
        match *self {}
    }
}
