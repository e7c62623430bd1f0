//! What a game plays sounds with. The files here give it its methods.

mod buses;
mod driving;
mod playing;

use crate::bus::Buses;
use crate::output::Output;
use crate::voice::{SoundId, Voice};

/// Plays sounds and music.
///
/// A new one is silent and opens no device, though its sounds begin and end on time. What is asked
/// of it is heard from the next [`update`](Self::update). Fades are in seconds of real time.
#[derive(Default)]
pub struct Audio {
    voices: Vec<Voice>,
    buses: Buses,
    output: Output,
    /// How many ids have been given out.
    played: u64,
    music: Option<SoundId>,
    is_locked: bool,
    is_suspended: bool,
}

impl std::fmt::Debug for Audio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Audio({} playing)", self.playing_count())
    }
}
