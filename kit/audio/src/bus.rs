//! Named groups of sounds, and the master volume over them.

use std::ops::{Index, IndexMut};

use crate::ramp::Ramp;

pub(crate) const EFFECTS: &str = "effects";
pub(crate) const MUSIC: &str = "music";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BusIndex(usize);

#[derive(Clone, Copy)]
pub(crate) struct Bus {
    pub volume: Ramp,
    pub follows_pause: bool,
}

impl Bus {
    fn new(name: &str) -> Self {
        Self { volume: Ramp::new(1.0), follows_pause: name != MUSIC }
    }
}

pub(crate) struct Buses {
    pub master: Ramp,
    list: Vec<(String, Bus)>,
}

impl Default for Buses {
    fn default() -> Self {
        Self { master: Ramp::new(1.0), list: Vec::new() }
    }
}

impl Buses {
    pub fn find(&self, name: &str) -> Option<BusIndex> {
        self.list.iter().position(|(known, _)| known == name).map(BusIndex)
    }

    pub fn find_or_add(&mut self, name: &str) -> BusIndex {
        self.find(name).unwrap_or_else(|| {
            self.list.push((name.to_owned(), Bus::new(name)));
            BusIndex(self.list.len() - 1)
        })
    }

    /// A bus as it is, or as it would be made.
    pub fn settings(&self, name: &str) -> Bus {
        self.find(name).map_or_else(|| Bus::new(name), |index| self[index])
    }

    /// A bus's volume times the master's.
    pub fn gain(&self, index: BusIndex) -> f32 {
        self[index].volume.value() * self.master.value()
    }

    pub fn advance(&mut self, seconds: f32) {
        self.master.advance(seconds);
        for (_, bus) in &mut self.list {
            bus.volume.advance(seconds);
        }
    }
}

impl Index<BusIndex> for Buses {
    type Output = Bus;

    fn index(&self, index: BusIndex) -> &Bus {
        &self.list[index.0].1
    }
}

impl IndexMut<BusIndex> for Buses {
    fn index_mut(&mut self, index: BusIndex) -> &mut Bus {
        &mut self.list[index.0].1
    }
}
