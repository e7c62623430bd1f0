//! Where the mix goes.

mod channel;
#[cfg_attr(not(feature = "device"), path = "no_device.rs")]
mod device;
mod limiter;
mod mixer;
mod recorder;
mod speakers;

pub(crate) use channel::{Channel, Levels};
pub(crate) use mixer::{Mixer, Start};
pub use recorder::RECORDING_RATE;
pub(crate) use recorder::Recorder;
pub(crate) use speakers::Speakers;

#[derive(Default)]
pub(crate) enum Output {
    /// Nothing is mixed.
    #[default]
    Silent,
    Speakers(Box<Speakers>),
    Recorder(Box<Recorder>),
}

impl Output {
    pub fn mixer(&mut self) -> Option<&mut Mixer> {
        match self {
            Self::Silent => None,
            Self::Speakers(speakers) => speakers.mixer(),
            Self::Recorder(recorder) => Some(&mut recorder.mixer),
        }
    }

    /// The mixer, unless nothing is taking its samples.
    pub fn running_mixer(&mut self) -> Option<&mut Mixer> {
        let has_stalled = matches!(self, Self::Speakers(speakers) if speakers.has_stalled());
        self.mixer().filter(|_| !has_stalled)
    }
}
