//! When the particles of a steady stream are born.

use std::ops::Range;

/// A timetable: particle `n` is born when `n + 0.5` are due. The half keeps births clear of round
/// times, where a rounding error in the clock would change the count.
#[derive(Clone, Copy, Default)]
pub(super) struct Stream {
    /// When the rate last changed.
    since: f64,
    /// How many were due by then.
    due_before: f64,
    rate: f64,
}

impl Stream {
    fn due(&self, time: f64) -> f64 {
        self.due_before + (time - self.since) * self.rate
    }

    pub fn set_rate(&mut self, time: f64, rate: f64) {
        if rate != self.rate {
            *self = Self { since: time, due_before: self.due(time), rate };
        }
    }

    /// The numbers of the particles that are born in a span of time.
    pub fn born_in(&self, time: Range<f64>) -> Range<u64> {
        let born_by = |time| (self.due(time) + 0.5) as u64;
        born_by(time.start)..born_by(time.end.max(time.start))
    }

    pub fn birth_of(&self, number: u64) -> f64 {
        self.since + (number as f64 + 0.5 - self.due_before) / self.rate
    }
}
