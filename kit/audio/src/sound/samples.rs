//! Decoded sound, which is checked as it is made.

use std::sync::Arc;

use kira::Frame;

use crate::error::Error;
use crate::limits::{self, MAX_SAMPLE_RATE, MAX_SOUND_BYTES};

const MAX_FRAMES: u64 = MAX_SOUND_BYTES / size_of::<Frame>() as u64;

/// There is at least one frame, or kira would loop without end, and every number is finite.
#[derive(Clone)]
pub(crate) struct Samples {
    pub rate: u32,
    pub frames: Arc<[Frame]>,
}

impl Samples {
    /// The frames come from [`frame`].
    pub fn new(rate: u32, frames: Vec<Frame>) -> Result<Self, Error> {
        if !(1..=MAX_SAMPLE_RATE).contains(&rate) {
            return Err(Error::SampleRate(rate));
        }
        if frames.is_empty() {
            return Err(Error::Empty);
        }
        Ok(Self { rate, frames: frames.into() })
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }
}

pub(super) fn frame(left: f32, right: f32) -> Frame {
    Frame::new(limits::sample(left), limits::sample(right))
}

pub(super) fn check_length(frames: u64) -> Result<(), Error> {
    if frames > MAX_FRAMES { Err(Error::TooLong) } else { Ok(()) }
}
