//! A sound that a game holds.

mod decode;
mod samples;

use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::Error;
use samples::{check_length, frame};

pub(crate) use samples::Samples;

/// The rate at which [`Sound::from_fn`] samples a wave.
const WAVE_RATE: u32 = 48_000;

/// An effect or a piece of music, decoded and ready to play.
///
/// Clones share one sound, and are equal only to each other.
#[derive(Clone)]
pub struct Sound(Arc<Mutex<Samples>>);

impl Sound {
    fn new(samples: Samples) -> Self {
        Self(Arc::new(Mutex::new(samples)))
    }

    /// Decodes all of a mono or stereo WAV, Ogg Vorbis or MP3 file, without its encoder's padding.
    pub fn decode(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        decode::decode(bytes.as_ref()).map(Self::new)
    }

    /// A sound from left and right samples between -1 and 1, at `rate` pairs a second.
    pub fn from_samples(
        rate: u32,
        samples: impl IntoIterator<Item = [f32; 2]>,
    ) -> Result<Self, Error> {
        let samples = samples.into_iter();
        let (least, _) = samples.size_hint();
        check_length(least as u64)?;
        let mut frames = Vec::with_capacity(least);
        for [left, right] in samples {
            check_length(frames.len() as u64 + 1)?;
            frames.push(frame(left, right));
        }
        Samples::new(rate, frames).map(Self::new)
    }

    /// A mono sound from a wave, which takes the time in seconds and gives from -1 to 1.
    pub fn from_fn(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Result<Self, Error> {
        let rate = WAVE_RATE as f32;
        let count = (seconds * rate).round() as usize;
        Self::from_samples(WAVE_RATE, (0..count).map(|index| [wave(index as f32 / rate); 2]))
    }

    /// How many seconds it lasts at a pitch of 1.
    pub fn duration(&self) -> f32 {
        self.0.lock().seconds() as f32
    }

    /// Makes it and all its clones sound as `other` does, from the next time that they are played.
    pub fn replace(&self, other: Sound) {
        let samples = other.samples();
        *self.0.lock() = samples;
    }

    /// Whether another handle shares it. One does while it plays.
    pub fn has_clones(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// How much memory its samples take.
    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.0.lock().frames) as u64
    }

    pub(crate) fn samples(&self) -> Samples {
        self.0.lock().clone()
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Sound {}

impl std::fmt::Debug for Sound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sound({:.3} s)", self.duration())
    }
}
