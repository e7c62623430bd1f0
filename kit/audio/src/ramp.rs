//! A number that moves to a target at an even pace.

use crate::limits;

#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    value: f32,
    target: f32,
    seconds_left: f32,
}

impl Ramp {
    pub fn new(value: f32) -> Self {
        Self { value, target: value, seconds_left: 0.0 }
    }

    pub fn value(self) -> f32 {
        self.value
    }

    pub fn target(self) -> f32 {
        self.target
    }

    /// Asking again for the same target can hasten it but not delay it, so that a call in every
    /// update still arrives.
    pub fn move_to(&mut self, target: f32, seconds: f32) {
        let seconds = limits::seconds(seconds);
        let is_repeated = target == self.target;
        self.seconds_left = if is_repeated { seconds.min(self.seconds_left) } else { seconds };
        self.target = target;
        self.advance(0.0);
    }

    pub fn advance(&mut self, seconds: f32) {
        if seconds >= self.seconds_left {
            *self = Self::new(self.target);
        } else {
            self.value += (self.target - self.value) * (seconds / self.seconds_left);
            self.seconds_left -= seconds;
        }
    }
}
