//! A scene with its sound recorded, and ways to measure the samples.

use std::f32::consts::TAU;

use twinpipe_audio::{Audio, RECORDING_RATE, Sound};
use twinpipe_core::Scene;

pub const STEP: f32 = 1.0 / 60.0;

pub struct Rig {
    pub audio: Audio,
    pub scene: Scene,
}

impl Rig {
    pub fn silent() -> Self {
        Self { audio: Audio::default(), scene: Scene::new([320.0, 180.0]) }
    }

    pub fn new() -> Self {
        let mut rig = Self::silent();
        rig.audio.record();
        rig
    }

    pub fn run(&mut self, seconds: f32) -> Vec<[f32; 2]> {
        for _ in 0..(seconds / STEP).round() as usize {
            self.audio.update(&self.scene, STEP);
        }
        self.audio.take_samples()
    }

    /// The last samples after some seconds.
    pub fn after(&mut self, seconds: f32) -> [f32; 2] {
        *self.run(seconds).last().unwrap()
    }
}

/// One second of one value, so that what is heard is the gain.
pub fn flat(level: f32) -> Sound {
    Sound::from_fn(1.0, |_| level).unwrap()
}

/// Each sample of this one second is its own time.
pub fn slope() -> Sound {
    Sound::from_fn(1.0, |time| time).unwrap()
}

pub fn tone(hertz: f32, level: f32) -> Sound {
    Sound::from_fn(1.0, |time| (time * hertz * TAU).sin() * level).unwrap()
}

pub fn peak(samples: &[[f32; 2]]) -> f32 {
    assert!(samples.as_flattened().iter().all(|sample| sample.is_finite()));
    samples.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The largest step from one left sample to the next.
pub fn jump(samples: &[[f32; 2]]) -> f32 {
    samples.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

/// How much of one frequency the left samples hold.
pub fn level_at(samples: &[[f32; 2]], hertz: f32) -> f32 {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (index, [left, _]) in samples.iter().enumerate() {
        let angle = index as f32 / RECORDING_RATE as f32 * hertz * TAU;
        sine += left * angle.sin();
        cosine += left * angle.cos();
    }
    sine.hypot(cosine) * 2.0 / samples.len() as f32
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
