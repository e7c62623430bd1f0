//! Counts how often a browser takes the GPU away, to tell an accident from a GPU that does not work.

use std::time::Duration;

use web_time::Instant;

/// A browser reports a loss some frames late, so a device counts as sound only after this long.
const PROOF: Duration = Duration::from_secs(3);
/// How long a browser is given to bring its GPU back before each try, and how many tries it gets.
const PAUSE: Duration = Duration::from_millis(500);
const MOST: u32 = 20;
const MOST_ON_WEBGPU: u32 = 4;

/// The devices that were lost or refused in a row.
#[derive(Default)]
pub(super) struct Losses {
    count: u32,
    /// When the device that followed them first drew.
    drawing_since: Option<Instant>,
}

impl Losses {
    pub fn any(&self) -> bool {
        self.count > 0
    }

    pub fn rule_out_webgpu(&self) -> bool {
        self.count >= MOST_ON_WEBGPU
    }

    pub fn note_frame(&mut self) {
        if self.any() && self.drawing_since.get_or_insert_with(Instant::now).elapsed() > PROOF {
            *self = Self::default();
        }
    }

    /// Counts one, and says how long to wait for the next try, if there is to be one.
    pub fn add(&mut self) -> Option<Duration> {
        *self = Self { count: self.count + 1, drawing_since: None };
        (self.count <= MOST).then_some(if self.count == 1 { Duration::ZERO } else { PAUSE })
    }
}
