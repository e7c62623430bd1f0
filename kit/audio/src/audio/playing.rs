//! Starting, changing and stopping sounds.

use super::Audio;
use crate::bus::{EFFECTS, MUSIC};
use crate::choosing::admit;
use crate::limits;
use crate::play::Play;
use crate::voice::{SoundId, Voice};

impl Audio {
    /// Plays a sound, as `play(&jump)` or `play(jump.volume(0.5).at(hero))`. Its bus is `"effects"`
    /// unless it names one.
    pub fn play(&mut self, sound: impl Into<Play>) -> SoundId {
        self.start(sound.into(), false)
    }

    /// Loops a sound as the music, and cross-fades to it from the last. If it is the music already,
    /// nothing changes. Its bus is `"music"` unless it names one.
    pub fn play_music(&mut self, song: impl Into<Play>, fade: f32) -> SoundId {
        let play = song.into();
        let current = self.music().and_then(|id| self.voice(id));
        if let Some(same) = current.filter(|voice| voice.sound == play.sound) {
            return same.id;
        }
        self.stop_music(fade);
        let fade_in = play.fade_in.max(fade);
        let id = self.start(play.looped().fade_in(fade_in), true);
        self.music = Some(id);
        id
    }

    fn start(&mut self, play: Play, is_music: bool) -> SoundId {
        let usual_bus = if is_music { MUSIC } else { EFFECTS };
        let bus = self.buses.find_or_add(play.bus.as_deref().unwrap_or(usual_bus));
        let id = SoundId(self.played);
        self.played += 1;
        admit(&mut self.voices, Voice::new(id, play, bus, is_music));
        id
    }

    /// The music, unless it has been stopped.
    pub fn music(&self) -> Option<SoundId> {
        self.voice(self.music?).filter(|voice| !voice.is_stopping()).map(|voice| voice.id)
    }

    /// Fades a sound out, and ends it.
    pub fn stop(&mut self, id: SoundId, fade: f32) {
        self.stop_where(fade, |voice| voice.id == id);
    }

    /// Fades the music out, and ends it.
    pub fn stop_music(&mut self, fade: f32) {
        self.stop_where(fade, |voice| voice.is_music);
    }

    /// Fades out and ends every sound, and the music.
    pub fn stop_all(&mut self, fade: f32) {
        self.stop_where(fade, |_| true);
    }

    pub(super) fn stop_where(&mut self, fade: f32, is_meant: impl Fn(&Voice) -> bool) {
        self.voices.retain_mut(|voice| {
            if !is_meant(voice) {
                return true;
            }
            voice.stop(fade);
            !voice.has_ended()
        });
    }

    /// Fades a sound to a volume: 1 is as it is, and 0 is silent.
    pub fn set_volume(&mut self, id: SoundId, volume: f32, fade: f32) {
        self.edit(id, |voice| voice.volume.move_to(limits::volume(volume), fade));
    }

    /// Slides a sound to a pitch: 2 is an octave higher, and twice as fast.
    pub fn set_pitch(&mut self, id: SoundId, pitch: f32, fade: f32) {
        self.edit(id, |voice| voice.pitch.move_to(limits::pitch(pitch), fade));
    }

    /// Moves a sound to a pan, from -1 at the left to 1 at the right.
    pub fn set_pan(&mut self, id: SoundId, pan: f32, fade: f32) {
        self.edit(id, |voice| voice.pan.move_to(limits::pan(pan), fade));
    }

    /// Holds a sound where it is, until [`resume`](Self::resume).
    pub fn pause(&mut self, id: SoundId) {
        self.edit(id, |voice| voice.is_held = true);
    }

    /// Undoes [`pause`](Self::pause). A sound that follows the scene's pause still waits for that.
    pub fn resume(&mut self, id: SoundId) {
        self.edit(id, |voice| voice.is_held = false);
    }

    /// Whether a sound has yet to end. That is so while it is paused, or fading out.
    pub fn is_playing(&self, id: SoundId) -> bool {
        self.voice(id).is_some()
    }

    /// How many sounds have yet to end, heard or not.
    pub fn playing_count(&self) -> usize {
        self.voices.len()
    }

    fn voice(&self, id: SoundId) -> Option<&Voice> {
        self.voices.iter().find(|voice| voice.id == id)
    }

    fn edit(&mut self, id: SoundId, edit: impl FnOnce(&mut Voice)) {
        if let Some(voice) = self.voices.iter_mut().find(|voice| voice.id == id) {
            edit(voice);
        }
    }
}
