//! Which voices are heard, when there are too many.

use crate::bus::Buses;
use crate::limits::{MAX_COPIES, MAX_PLAYING, MAX_VOICES};
use crate::voice::Voice;

/// Copies that begin together are one if their pitches and their pans differ by less than these.
const SAME_PITCH: f32 = 0.01;
const SAME_PAN: f32 = 0.5;

/// Adds a voice, within [`MAX_PLAYING`]. A flood of one sound does not keep others out.
pub(crate) fn admit(voices: &mut Vec<Voice>, voice: Voice) {
    if voices.len() >= MAX_PLAYING {
        let mut copies = voices.iter().filter(|other| other.sound == voice.sound);
        if !voice.is_music && copies.nth(MAX_COPIES - 1).is_some() {
            return;
        }
        let last_effect = voices.iter().rposition(|other| !other.is_music || other.is_stopping());
        voices.remove(last_effect.unwrap_or(0));
    }
    voices.push(voice);
}

/// Marks the voices that are heard. Of the rest, loops wait their turn and others are dropped.
pub(crate) fn choose(voices: &mut Vec<Voice>, buses: &Buses) {
    voices.sort_unstable_by(|a, b| {
        let by_worth = || b.worth(buses).total_cmp(&a.worth(buses));
        b.is_music.cmp(&a.is_music).then_with(by_worth).then(b.id.cmp(&a.id))
    });
    // Paused voices are counted apart, so that a pause menu has room and takes none from the game.
    let mut running = Vec::new();
    let mut paused = Vec::new();
    for voice in voices.iter_mut() {
        let chosen = if voice.is_paused { &mut paused } else { &mut running };
        voice.is_chosen = fits(voice, chosen, buses);
        if voice.is_chosen {
            chosen.push(&*voice);
        }
    }
    voices.retain(|voice| voice.is_chosen || voice.is_looped && !voice.is_stopping());
}

fn fits(voice: &Voice, chosen: &[&Voice], buses: &Buses) -> bool {
    let mut copies = chosen.iter().filter(|other| other.sound == voice.sound);
    chosen.len() < MAX_VOICES
        && copies.clone().count() < MAX_COPIES
        && !copies.any(|copy| doubles(voice, copy, buses))
}

/// Whether two copies would sound as one that is twice as loud.
fn doubles(a: &Voice, b: &Voice, buses: &Buses) -> bool {
    let is_new_one_shot = |voice: &Voice| !voice.is_looped && !voice.has_begun();
    if a.bus != b.bus || !is_new_one_shot(a) || !is_new_one_shot(b) {
        return false;
    }
    let (a, b) = (a.levels(buses), b.levels(buses));
    (a.pitch / b.pitch - 1.0).abs() < SAME_PITCH && (a.pan - b.pan).abs() < SAME_PAN
}
