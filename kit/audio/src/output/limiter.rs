//! Turns a mix down where it would clip. kira's compressor lets the first peaks through.

use kira::Frame;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;

/// Longer than half a wave of the lowest note, so that the gain does not follow the wave.
const HOLD_SECONDS: f32 = 0.03;

/// The time in which the gain recovers by a factor of e.
const RELEASE_SECONDS: f32 = 0.2;

/// It adds no delay, and changes nothing of a mix that stays between -1 and 1.
pub(super) struct Limiter {
    /// What samples are divided by: a recent peak, or 1.
    level: f32,
    hold_left: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { level: 1.0, hold_left: 0.0 }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], seconds_each: f64, _: &Info) {
        let seconds_each = seconds_each as f32;
        let release = (-seconds_each / RELEASE_SECONDS).exp();
        for frame in frames {
            self.hold_left -= seconds_each;
            if self.hold_left <= 0.0 {
                self.level = (self.level * release).max(1.0);
            }
            let peak = frame.left.abs().max(frame.right.abs());
            if peak > self.level {
                self.level = peak;
                self.hold_left = HOLD_SECONDS;
            }
            *frame /= self.level;
        }
    }
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}
