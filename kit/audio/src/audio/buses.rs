//! The settings of buses, and the master volume.

use super::Audio;
use crate::limits;

impl Audio {
    /// Fades the volume that multiplies all others.
    pub fn set_master_volume(&mut self, volume: f32, fade: f32) {
        self.buses.master.move_to(limits::volume(volume), fade);
    }

    /// The master volume that was last set, even if a fade has yet to reach it. It is 1 at first.
    pub fn master_volume(&self) -> f32 {
        self.buses.master.target()
    }

    /// Fades the volume that multiplies those of a bus's sounds.
    pub fn set_bus_volume(&mut self, bus: &str, volume: f32, fade: f32) {
        let index = self.buses.find_or_add(bus);
        self.buses[index].volume.move_to(limits::volume(volume), fade);
    }

    /// A bus's volume as it was last set, even if a fade has yet to reach it. It is 1 at first.
    pub fn bus_volume(&self, bus: &str) -> f32 {
        self.buses.settings(bus).volume.target()
    }

    /// Says whether a bus's sounds wait while the scene, or their node, is paused.
    pub fn set_bus_follows_pause(&mut self, bus: &str, follows: bool) {
        let index = self.buses.find_or_add(bus);
        self.buses[index].follows_pause = follows;
    }

    /// Whether they do. At first, those of every bus but `"music"` do.
    pub fn bus_follows_pause(&self, bus: &str) -> bool {
        self.buses.settings(bus).follows_pause
    }

    /// Fades out and ends the sounds that are playing through a bus.
    pub fn stop_bus(&mut self, bus: &str, fade: f32) {
        let index = self.buses.find(bus);
        self.stop_where(fade, |voice| Some(voice.bus) == index);
    }
}
