//! kira's mixer, with its renderer handed to whoever asks for the samples.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels};

use super::channel::{Channel, Levels, SOFT_SECONDS, tween};
use super::limiter::Limiter;
use crate::limits::MAX_VOICES;
use crate::sound::Samples;

/// Room for the voices that run, those that are paused, and those that kira has yet to let go.
const CHANNELS: usize = 8 * MAX_VOICES;

/// How many frames kira mixes between steps of its tweens.
const BLOCK_FRAMES: usize = 64;

/// A backend that only passes the renderer on.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// What a channel begins with.
pub(crate) struct Start<'a> {
    pub samples: &'a Samples,
    /// In seconds.
    pub position: f64,
    pub levels: Levels,
    pub is_looped: bool,
    pub is_music: bool,
}

pub(crate) struct Mixer {
    manager: AudioManager<Handover>,
    /// All but the music. It has a limiter of its own, so a din turns the music down by half at most.
    effects: TrackHandle,
}

impl Mixer {
    pub(super) fn new(rate: u32) -> (Self, Renderer) {
        let main = MainTrackBuilder::new().sound_capacity(CHANNELS).with_effect(Limiter::new());
        let Ok(mut manager) = AudioManager::<Handover>::new(AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder: main,
            internal_buffer_size: BLOCK_FRAMES,
            backend_settings: rate,
        });
        let effects = TrackBuilder::new().sound_capacity(CHANNELS).with_effect(Limiter::new());
        let effects = manager.add_sub_track(effects).expect("a new mixer has room for a track");
        let renderer = manager.backend_mut().0.take().expect("a manager starts its backend");
        (Self { manager, effects }, renderer)
    }

    /// `None` if kira is full.
    pub fn start(&mut self, start: Start) -> Option<Channel> {
        let Start { samples, position, levels, is_looped, is_music } = start;
        let settings = StaticSoundSettings::new()
            .start_position(position)
            .volume(levels.decibels())
            .playback_rate(f64::from(levels.pitch))
            .panning(levels.pan)
            // The middle of a wave would click.
            .fade_in_tween((position > 0.0).then(|| tween(SOFT_SECONDS)));
        let data = StaticSoundData {
            sample_rate: samples.rate,
            frames: samples.frames.clone(),
            settings: if is_looped { settings.loop_region(..) } else { settings },
            slice: None,
        };
        let handle = if is_music { self.manager.play(data) } else { self.effects.play(data) };
        Some(Channel::new(handle.ok()?, levels))
    }

    pub fn set_muted(&mut self, is_muted: bool) {
        let volume = if is_muted { Decibels::SILENCE } else { Decibels::IDENTITY };
        self.manager.main_track().set_volume(volume, tween(SOFT_SECONDS));
    }
}
