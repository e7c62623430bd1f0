//! Effects and music, on kira.
//!
//! An [`Audio`] keeps a *voice* for each [`Sound`] that is being played, and works out in each
//! update how loud that is and where. A voice that is heard also has a *channel* of kira's mixer.
//! The rest only count time, so a game behaves the same with no device, and pays for no mixing.

mod audio;
mod bus;
mod choosing;
mod error;
mod limits;
mod listener;
mod output;
mod play;
mod ramp;
mod sound;
mod voice;

pub use audio::Audio;
pub use error::Error;
pub use limits::{
    MAX_COPIES, MAX_PITCH, MAX_PLAYING, MAX_SAMPLE_RATE, MAX_SOUND_BYTES, MAX_VOICES, MAX_VOLUME,
};
pub use output::RECORDING_RATE;
pub use play::Play;
pub use sound::Sound;
pub use voice::SoundId;
