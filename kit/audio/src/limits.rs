//! The limits, and what becomes of a number beyond them.

/// The most memory that one decoded sound may take: 23 minutes at 48 kHz.
pub const MAX_SOUND_BYTES: u64 = 512 << 20;

/// The most samples a second that a sound may have.
pub const MAX_SAMPLE_RATE: u32 = 384_000;

/// The most sounds that are heard at once.
pub const MAX_VOICES: usize = 64;

/// The most copies of one sound that are heard at once.
pub const MAX_COPIES: usize = 8;

/// The most sounds that are kept, with unheard loops and those played since the last update.
pub const MAX_PLAYING: usize = 1024;

/// The highest volume of a sound, of a bus and of the master.
pub const MAX_VOLUME: f32 = 16.0;

/// The highest pitch. The lowest is one over this.
pub const MAX_PITCH: f32 = 16.0;

/// The longest fade or update.
const MAX_SECONDS: f32 = 3600.0;

fn within(value: f32, min: f32, max: f32, for_nan: f32) -> f32 {
    if value.is_nan() { for_nan } else { value.clamp(min, max) }
}

pub(crate) fn volume(volume: f32) -> f32 {
    within(volume, 0.0, MAX_VOLUME, 0.0)
}

pub(crate) fn pitch(pitch: f32) -> f32 {
    within(pitch, MAX_PITCH.recip(), MAX_PITCH, 1.0)
}

pub(crate) fn pan(pan: f32) -> f32 {
    within(pan, -1.0, 1.0, 0.0)
}

pub(crate) fn seconds(seconds: f32) -> f32 {
    within(seconds, 0.0, MAX_SECONDS, 0.0)
}

/// Lossy formats overshoot 1 a little, so that is no bound.
pub(crate) fn sample(sample: f32) -> f32 {
    within(sample, -MAX_VOLUME, MAX_VOLUME, 0.0)
}
