//! One playing of a sound, which goes on whether or not it is heard.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use twinpipe_core::{NodeId, Scene};

use crate::bus::{BusIndex, Buses};
use crate::limits;
use crate::listener::{Listener, Placing};
use crate::output::{Channel, Levels, Mixer, Start};
use crate::play::Play;
use crate::ramp::Ramp;
use crate::sound::{Samples, Sound};

/// The layers of a new node, which a sound at a point is taken to be on.
const DEFAULT_LAYERS: u32 = 1;

/// Names one playing of a sound. Once that has ended, calls with it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SoundId(pub(crate) u64);

pub(crate) struct Voice {
    pub id: SoundId,
    pub sound: Sound,
    /// As they were when it began, whatever has replaced them since.
    samples: Samples,
    pub bus: BusIndex,
    pub is_music: bool,
    pub is_looped: bool,
    follows_pause: Option<bool>,
    pub volume: Ramp,
    pub pitch: Ramp,
    pub pan: Ramp,
    /// From 0 to 1 as it fades in. A target of 0 means that it is stopping.
    fade: Ramp,
    node: Option<NodeId>,
    point: Option<Vec2>,
    layers: u32,
    placing: Placing,
    /// Paused by the game, through its id.
    pub is_held: bool,
    /// Paused for any reason, as of the last update.
    pub is_paused: bool,
    /// Whether it is among those that are heard.
    pub is_chosen: bool,
    /// How many seconds into the samples it is, by the updates' time.
    position: f64,
    channel: Option<Channel>,
}

impl Voice {
    pub fn new(id: SoundId, play: Play, bus: BusIndex, is_music: bool) -> Self {
        let mut fade = Ramp::new(0.0);
        fade.move_to(1.0, play.fade_in);
        Self {
            id,
            samples: play.sound.samples(),
            sound: play.sound,
            bus,
            is_music,
            is_looped: play.is_looped,
            follows_pause: play.follows_pause,
            volume: Ramp::new(play.volume),
            pitch: Ramp::new(play.pitch),
            pan: Ramp::new(play.pan),
            fade,
            node: play.node,
            point: play.point,
            layers: DEFAULT_LAYERS,
            placing: Placing::MIDDLE,
            is_held: false,
            is_paused: false,
            is_chosen: false,
            position: 0.0,
            channel: None,
        }
    }

    /// Takes its place and its pause from the scene.
    pub fn follow(&mut self, scene: &Scene, listener: &mut Listener, buses: &Buses) {
        if let Some(id) = self.node {
            if let Ok(node) = scene.node(id) {
                self.point = Some(node.world_position());
                self.layers = node.layers();
            } else if self.is_looped {
                self.stop(0.0);
            } else {
                self.node = None;
            }
        }
        if let Some(point) = self.point {
            self.placing = listener.place(point, self.layers);
        }
        let follows_pause = self.follows_pause.unwrap_or(buses[self.bus].follows_pause);
        let is_game_paused = || self.node.map_or(scene.paused, |node| scene.is_paused(node));
        self.is_paused = self.is_held || follows_pause && is_game_paused();
    }

    pub fn stop(&mut self, seconds: f32) {
        self.fade.move_to(0.0, seconds);
    }

    pub fn is_stopping(&self) -> bool {
        self.fade.target() == 0.0
    }

    pub fn has_begun(&self) -> bool {
        self.position > 0.0 || self.channel.is_some()
    }

    pub fn has_ended(&self) -> bool {
        let has_faded = self.is_stopping() && (self.fade.value() <= 0.0 || self.is_paused);
        // A device keeps its own time, and must not be cut short by the game's.
        let has_run_out = match &self.channel {
            Some(channel) => channel.has_ended(),
            None => self.position >= self.samples.seconds(),
        };
        has_faded || has_run_out
    }

    /// How loud it is apart from its fade.
    fn loudness(&self, buses: &Buses) -> f32 {
        self.volume.value() * self.placing.gain * buses.gain(self.bus)
    }

    /// How much it would be missed.
    pub fn worth(&self, buses: &Buses) -> f32 {
        let fade = if self.is_stopping() { self.fade.value() } else { 1.0 };
        let claim = if self.is_looped {
            // Loops that are about as loud must not keep taking each other's place.
            if self.is_chosen { 1.25 } else { 1.0 }
        } else {
            // Only in its last second does a sound give way to a new one that is as loud.
            let seconds = self.samples.seconds();
            ((seconds - self.position) / seconds.min(1.0)).clamp(0.0, 1.0) as f32
        };
        self.loudness(buses) * fade * claim
    }

    pub fn levels(&self, buses: &Buses) -> Levels {
        Levels {
            // Along a sine, the two sides of a cross-fade keep an even power.
            gain: self.loudness(buses) * (self.fade.value() * FRAC_PI_2).sin(),
            pitch: self.pitch.value(),
            pan: limits::pan(self.pan.value() + self.placing.pan),
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.volume.advance(seconds);
        self.pitch.advance(seconds);
        self.pan.advance(seconds);
        if self.is_paused {
            return;
        }
        self.fade.advance(seconds);
        self.position += f64::from(seconds * self.pitch.value());
        if self.is_looped {
            self.position %= self.samples.seconds();
        }
    }

    /// Takes a channel if it is to be heard, and gives its own up if not.
    pub fn connect(&mut self, mixer: &mut Mixer, buses: &Buses) {
        if !self.is_chosen {
            self.channel = None;
        } else if self.channel.is_none() && !self.is_paused {
            self.channel = mixer.start(Start {
                samples: &self.samples,
                position: self.position,
                levels: self.levels(buses),
                is_looped: self.is_looped,
                is_music: self.is_music,
            });
        }
    }

    /// Gives up its channel, for there is no mixer at work.
    pub fn disconnect(&mut self) {
        if let Some(channel) = self.channel.take() {
            channel.cut();
        }
    }

    /// Has its channel reach its levels in this many seconds.
    pub fn steer(&mut self, buses: &Buses, seconds: f32) {
        let levels = self.levels(buses);
        if let Some(channel) = &mut self.channel {
            channel.set_levels(levels, seconds);
            channel.set_paused(self.is_paused);
        }
    }

    /// Pauses its channel until it is next steered.
    pub fn suspend(&mut self) {
        if let Some(channel) = &mut self.channel {
            channel.set_paused(true);
        }
    }
}
