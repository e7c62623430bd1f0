//! What a game's loop calls, and what a test does.

use twinpipe_core::Scene;

use super::Audio;
use crate::choosing::choose;
use crate::limits;
use crate::listener::Listener;
use crate::output::{Output, Recorder};
use crate::voice::Voice;

/// The longest step of a recording, so that a fade keeps its shape in a long update.
const RECORDING_STEP: f32 = 0.01;

const IS_WEB: bool = cfg!(target_family = "wasm");

impl Audio {
    /// Sends sound to the system's default device, unless it is being recorded.
    ///
    /// The device opens with the first sound, or in a browser at the first
    /// [`unlock`](Self::unlock). If there is none, that is logged once and the game is silent.
    pub fn use_device(&mut self) {
        if let Output::Silent = self.output {
            self.output = Output::Speakers(Box::default());
            self.is_locked |= IS_WEB;
        }
    }

    /// Holds sound back until [`unlock`](Self::unlock), as a browser does until the first input.
    /// Music and loops wait, and other sounds are dropped.
    pub fn lock(&mut self) {
        self.is_locked = true;
    }

    /// Says that the player has pressed, clicked or touched something. Call it from the event
    /// itself, for some browsers let sound start only there.
    pub fn unlock(&mut self) {
        self.is_locked = false;
        if IS_WEB && let Output::Speakers(speakers) = &mut self.output {
            speakers.open_once();
            speakers.resume();
        }
    }

    /// Holds every sound where it is, at once, as while the window is hidden. They go on in the
    /// first update after that is undone.
    pub fn set_suspended(&mut self, is_suspended: bool) {
        if is_suspended == self.is_suspended {
            return;
        }
        self.is_suspended = is_suspended;
        // A resume that is still on its way would outdo the pause, and no update may come to mend that.
        if let Some(mixer) = self.output.mixer() {
            mixer.set_muted(is_suspended);
        }
        if is_suspended {
            self.voices.iter_mut().for_each(Voice::suspend);
        }
    }

    /// Makes each update from now on mix its time into memory, and not for a device.
    pub fn record(&mut self) {
        if !matches!(self.output, Output::Recorder(_)) {
            self.voices.iter_mut().for_each(Voice::disconnect);
            self.output = Output::Recorder(Box::new(Recorder::new()));
        }
    }

    /// The left and right samples recorded since the last call, at
    /// [`RECORDING_RATE`](crate::RECORDING_RATE).
    pub fn take_samples(&mut self) -> Vec<[f32; 2]> {
        match &mut self.output {
            Output::Recorder(recorder) => std::mem::take(&mut recorder.samples),
            _ => Vec::new(),
        }
    }

    /// Starts the sounds played since the last update, follows the scene's nodes, cameras and
    /// pause, and moves on by some seconds of real time. Call it after the game's own update.
    pub fn update(&mut self, scene: &Scene, real_seconds: f32) {
        let seconds = limits::seconds(real_seconds);
        self.follow(scene);
        if let Output::Speakers(speakers) = &mut self.output {
            speakers.watch(seconds);
            if self.voices.iter().any(|voice| !voice.is_paused) {
                speakers.open_once();
            }
        }
        let steps = match self.output {
            Output::Recorder(_) => (seconds / RECORDING_STEP).ceil().max(1.0),
            _ => 1.0,
        };
        for _ in 0..steps as usize {
            self.step(seconds / steps);
        }
    }

    fn follow(&mut self, scene: &Scene) {
        let mut listener = Listener::new(scene);
        self.voices.retain_mut(|voice| {
            voice.follow(scene, &mut listener, &self.buses);
            voice.is_paused |= self.is_locked || self.is_suspended;
            let is_missed = self.is_locked && !voice.is_looped;
            !is_missed && !voice.has_ended()
        });
        choose(&mut self.voices, &self.buses);
    }

    fn step(&mut self, seconds: f32) {
        let mut mixer = self.output.running_mixer();
        for voice in &mut self.voices {
            match &mut mixer {
                Some(mixer) => voice.connect(mixer, &self.buses),
                None => voice.disconnect(),
            }
        }
        self.buses.advance(seconds);
        for voice in &mut self.voices {
            voice.advance(seconds);
            voice.steer(&self.buses, seconds);
        }
        if let Output::Recorder(recorder) = &mut self.output {
            recorder.mix(seconds);
        }
        self.voices.retain(|voice| !voice.has_ended());
    }
}
