//! Mixes into memory, for tests.

use kira::backend::Renderer;

use super::mixer::Mixer;

/// How many samples a second [`Audio::take_samples`](crate::Audio::take_samples) gives.
pub const RECORDING_RATE: u32 = 48_000;

pub(crate) struct Recorder {
    pub mixer: Mixer,
    pub samples: Vec<[f32; 2]>,
    renderer: Renderer,
    /// The part of a frame that rounding has left over.
    frames_owed: f64,
}

impl Recorder {
    pub fn new() -> Self {
        let (mixer, renderer) = Mixer::new(RECORDING_RATE);
        Self { mixer, samples: Vec::new(), renderer, frames_owed: 0.0 }
    }

    pub fn mix(&mut self, seconds: f32) {
        self.frames_owed += f64::from(seconds) * f64::from(RECORDING_RATE);
        let count = self.frames_owed.round() as usize;
        self.frames_owed -= count as f64;
        let start = self.samples.len();
        self.samples.resize(start + count, [0.0; 2]);
        self.renderer.on_start_processing();
        self.renderer.process(self.samples[start..].as_flattened_mut(), 2);
    }
}
