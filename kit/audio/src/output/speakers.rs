//! Keeps a device open for as long as there is one.

use super::device::Device;
use super::mixer::Mixer;

/// A device that asks for no samples for this long has stalled.
const STALL_SECONDS: f32 = 1.0;

/// The most that one update counts towards that. A browser mixes nothing during a long one.
const MAX_STALL_STEP: f32 = 0.1;

/// The least time between looks for a device, after one is lost.
const RETRY_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(crate) struct Speakers {
    open: Option<(Device, Mixer)>,
    /// Since the device last asked for samples.
    idle_seconds: f32,
    seconds_since_try: f32,
    has_tried: bool,
    /// Looking for a device takes time, so it is done again only where there has been one.
    has_opened: bool,
    has_warned: bool,
}

impl Speakers {
    /// Looks for a device, if that has not been done.
    pub fn open_once(&mut self) {
        if !self.has_tried {
            self.open();
        }
    }

    fn open(&mut self) {
        self.has_tried = true;
        self.idle_seconds = 0.0;
        self.seconds_since_try = 0.0;
        match Device::open() {
            Ok(open) => {
                self.open = Some(open);
                self.has_opened = true;
            }
            Err(why) if !self.has_warned => {
                log::warn!("no sound device, so the game is silent ({why})");
                self.has_warned = true;
            }
            Err(_) => {}
        }
    }

    pub fn resume(&self) {
        if let Some((device, _)) = &self.open {
            device.resume();
        }
    }

    /// Notices a device that has stalled or gone, and finds the next.
    pub fn watch(&mut self, seconds: f32) {
        self.idle_seconds += seconds.min(MAX_STALL_STEP);
        self.seconds_since_try += seconds;
        match &self.open {
            // The next opens an update later, when no voice has a channel of this one's mixer.
            Some((device, _)) if device.is_lost() => self.open = None,
            Some((device, _)) if device.has_mixed() => self.idle_seconds = 0.0,
            None if self.has_opened && self.seconds_since_try >= RETRY_SECONDS => self.open(),
            _ => {}
        }
    }

    pub fn mixer(&mut self) -> Option<&mut Mixer> {
        self.open.as_mut().map(|(_, mixer)| mixer)
    }

    pub fn has_stalled(&self) -> bool {
        self.idle_seconds >= STALL_SECONDS
    }
}
