//! What the last frames cost.

use std::collections::VecDeque;

use crate::game::clock::Timing;
use crate::{FrameStats, Phase, Rebuild};

/// How many frames are kept, and plotted.
pub(super) const FRAMES: usize = 136;
/// How many of them the figures are means of.
const RECENT: usize = 15;
/// The game's update, and then each [`Phase`].
pub(super) const PARTS: usize = 1 + Phase::ALL.len();

pub(super) struct Sample {
    pub milliseconds: f32,
    /// In milliseconds too.
    pub parts: [f32; PARTS],
    pub rebuild: Option<Rebuild>,
    upload_bytes: u64,
}

#[derive(Default)]
pub(super) struct History {
    /// The newest first.
    pub samples: VecDeque<Sample>,
}

impl History {
    pub fn record(&mut self, timing: Timing, stats: &FrameStats) {
        let time = |part: usize| match part {
            0 => timing.update,
            _ => stats.time(Phase::ALL[part - 1]),
        };
        self.samples.truncate(FRAMES - 1);
        self.samples.push_front(Sample {
            milliseconds: timing.interval * 1e3,
            parts: std::array::from_fn(|part| time(part).as_secs_f32() * 1e3),
            rebuild: stats.rebuild,
            upload_bytes: stats.upload_bytes,
        });
    }

    /// How long the kept frames took together.
    pub fn seconds(&self) -> f32 {
        self.samples.iter().map(|sample| sample.milliseconds).sum::<f32>() / 1e3
    }

    /// Over the recent frames; 0 if there is none.
    pub fn mean(&self, figure: impl Fn(&Sample) -> f32) -> f32 {
        let recent = self.samples.iter().take(RECENT);
        let count = recent.len().max(1);
        recent.map(figure).fold(0.0, |sum, figure| sum + figure) / count as f32
    }

    pub fn mean_upload_bytes(&self) -> f32 {
        self.mean(|sample| sample.upload_bytes as f32)
    }

    /// The newest first.
    pub fn rebuilds(&self) -> impl Iterator<Item = Rebuild> {
        self.samples.iter().filter_map(|sample| sample.rebuild)
    }
}

pub(super) fn part_name(part: usize) -> &'static str {
    part.checked_sub(1).map_or("update", |phase| Phase::ALL[phase].name())
}
