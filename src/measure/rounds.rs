//! Whose turn it is, and when a comparison has measured enough.

use std::time::Duration;

use web_time::Instant;

use super::FrameCost;

/// Frames that are drawn first and not measured: they compile shaders and fill caches.
pub const WARM_UP_FRAMES: u32 = 3;

/// How many frames to measure: as many as fit in `time`, within the two counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Length {
    pub least: u32,
    pub most: u32,
    pub time: Duration,
}

impl Length {
    pub const fn exactly(frames: u32) -> Self {
        Self { least: frames, most: frames, time: Duration::MAX }
    }
}

/// In each round, every contender draws one frame.
pub(crate) struct Rounds {
    pub length: Length,
    start: Instant,
    begun: u32,
    /// By contender, and then by measured frame.
    costs: Vec<Vec<FrameCost>>,
}

impl Rounds {
    pub fn new(contenders: usize, length: Length) -> Self {
        Self { length, start: Instant::now(), begun: 0, costs: vec![Vec::new(); contenders] }
    }

    /// Gives the next round's order. Each takes its turn at going first, so that none always
    /// inherits the same cache.
    pub fn begin(&mut self) -> impl Iterator<Item = usize> + use<> {
        self.begun += 1;
        let (count, first) = (self.costs.len(), self.begun as usize);
        (0..count).map(move |turn| (first + turn) % count)
    }

    pub fn record(&mut self, contender: usize, cost: FrameCost) {
        if self.measured() > 0 {
            self.costs[contender].push(cost);
        }
    }

    pub fn measured(&self) -> u32 {
        self.begun.saturating_sub(WARM_UP_FRAMES)
    }

    /// From 0 to 1, which is the end.
    pub fn progress(&self) -> f32 {
        let Length { least, most, time } = self.length;
        let share_of =
            |frames: u32| f64::from(self.begun) / (f64::from(frames) + f64::from(WARM_UP_FRAMES));
        let by_time = self.start.elapsed().div_duration_f64(time);
        by_time.min(share_of(least)).max(share_of(most)).min(1.0) as f32
    }

    pub fn costs(&self, contender: usize) -> &[FrameCost] {
        &self.costs[contender]
    }
}
