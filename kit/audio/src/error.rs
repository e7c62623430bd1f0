//! Why a sound could not be made.

use crate::limits::{MAX_SAMPLE_RATE, MAX_SOUND_BYTES};

/// Why a sound could not be decoded or made. Playing one never fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no bytes, or no samples.
    #[error("the sound is empty")]
    Empty,
    /// It is not a kind of file that is read.
    #[error("the sound is not a WAV, Ogg Vorbis or MP3 file")]
    UnknownFormat,
    /// It is an Ogg file that holds Opus.
    #[error("the sound is Opus, which is not read: export it as Ogg Vorbis")]
    Opus,
    /// It uses a part of its format that is not read.
    #[error("the sound is of a kind that is not read ({0}): export it as PCM, Vorbis or MP3")]
    Unsupported(String),
    /// The file ends before the sound does.
    #[error("the sound's file is cut short")]
    Truncated,
    /// The file breaks the rules of its format.
    #[error("the sound's file is damaged: {0}")]
    Damaged(String),
    /// It has this many channels.
    #[error("the sound has {0} channels: export it as mono or stereo")]
    Channels(usize),
    /// It has this many samples a second.
    #[error("the sound's sample rate is {0} Hz, but must be from 1 to {MAX_SAMPLE_RATE}")]
    SampleRate(u32),
    /// It is over [`MAX_SOUND_BYTES`].
    #[error("the sound would take more than {} MiB when decoded", MAX_SOUND_BYTES >> 20)]
    TooLong,
}
