//! One sound in kira's mixer.

use std::time::Duration;

use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{Decibels, Tween};

/// The shortest change that does not click.
pub(super) const SOFT_SECONDS: f32 = 0.005;

/// The longest that a change is spread over, however slow the update was.
const MAX_GLIDE_SECONDS: f32 = 0.05;

/// All that a channel is told about how to sound.
#[derive(Clone, Copy)]
pub(crate) struct Levels {
    pub gain: f32,
    pub pitch: f32,
    pub pan: f32,
}

impl Levels {
    pub(super) fn decibels(self) -> Decibels {
        Decibels((20.0 * self.gain.log10()).max(Decibels::SILENCE.0))
    }
}

pub(super) fn tween(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}

/// It stops when it is dropped.
pub(crate) struct Channel {
    handle: StaticSoundHandle,
    levels: Levels,
    stop_seconds: f32,
}

impl Channel {
    pub(super) fn new(handle: StaticSoundHandle, levels: Levels) -> Self {
        Self { handle, levels, stop_seconds: SOFT_SECONDS }
    }

    pub fn set_levels(&mut self, levels: Levels, seconds: f32) {
        let glide = tween(seconds.clamp(SOFT_SECONDS, MAX_GLIDE_SECONDS));
        if levels.gain != self.levels.gain {
            self.handle.set_volume(levels.decibels(), glide);
        }
        if levels.pitch != self.levels.pitch {
            self.handle.set_playback_rate(f64::from(levels.pitch), glide);
        }
        if levels.pan != self.levels.pan {
            self.handle.set_panning(levels.pan, glide);
        }
        self.levels = levels;
    }

    /// This goes by kira's state and not by what was last asked: of a pause and a resume that reach
    /// it together, kira obeys the resume, whichever came first.
    pub fn set_paused(&mut self, is_paused: bool) {
        use PlaybackState::{Paused, Pausing, Playing, Resuming};
        match self.handle.state() {
            Playing | Resuming if is_paused => self.handle.pause(tween(SOFT_SECONDS)),
            Pausing | Paused if !is_paused => self.handle.resume(tween(SOFT_SECONDS)),
            _ => {}
        }
    }

    pub fn has_ended(&self) -> bool {
        self.handle.state() == PlaybackState::Stopped
    }

    /// Stops with no fade, so that nothing is left to hear when a stalled device goes on.
    pub fn cut(mut self) {
        self.stop_seconds = 0.0;
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        // kira plays a paused sound for as long as it fades.
        let is_heard = self.handle.state().is_advancing();
        self.handle.stop(tween(if is_heard { self.stop_seconds } else { 0.0 }));
    }
}
