//! Pause, speed and slow motion.

use super::Scene;
use crate::numbers::{duration, speed};
use crate::tree::Timing;
use crate::{NodeId, NodeMut, NodeRef};

/// A spell of another speed.
#[derive(Clone, Copy)]
struct Spell {
    speed: f32,
    /// In real seconds.
    left: f32,
}

/// The spells that are under way. The slowest counts, so each is faster and ends later than the one
/// before it.
#[derive(Clone, Default)]
pub(super) struct SlowMotion(Vec<Spell>);

impl SlowMotion {
    fn add(&mut self, new: Spell) {
        let outdoes = |a: &Spell, b: &Spell| a.speed <= b.speed && a.left >= b.left;
        if new.left > 0.0 && !self.0.iter().any(|old| outdoes(old, &new)) {
            self.0.retain(|old| !outdoes(&new, old));
            self.0.insert(self.0.partition_point(|old| old.left < new.left), new);
        }
    }

    /// The mean speed over the next seconds.
    fn mean_speed(&self, seconds: f32) -> f32 {
        let Some(first) = self.0.first() else { return 1.0 };
        if seconds <= first.left {
            return first.speed;
        }
        let (mut now, mut passed) = (0.0, 0.0);
        for spell in &self.0 {
            let end = spell.left.min(seconds);
            passed += spell.speed * (end - now);
            now = end;
        }
        (passed + (seconds - now)) / seconds
    }

    pub fn advance(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|spell| spell.left -= seconds);
        self.0.retain(|spell| spell.left > 0.0);
    }
}

impl Scene {
    /// Multiplies its [`speed`](Self::speed) for some real seconds, which a pause puts off. Of
    /// several at once, the slowest counts.
    pub fn slow_motion(&mut self, factor: f32, seconds: f32) {
        self.slow_motion.add(Spell { speed: speed(factor), left: duration(seconds) });
    }

    /// Stops its time for some real seconds, to give a blow weight.
    pub fn hit_stop(&mut self, seconds: f32) {
        self.slow_motion(0.0, seconds);
    }

    /// How much of its own time passes in the next real seconds.
    pub fn scaled_time(&self, seconds: f32) -> f32 {
        let seconds = duration(seconds);
        duration(seconds * self.rate_over(seconds))
    }

    /// Its own seconds to each of the next real ones.
    pub(super) fn rate_over(&self, seconds: f32) -> f32 {
        if self.paused {
            0.0
        } else {
            speed(speed(self.speed) * self.slow_motion.mean_speed(seconds))
        }
    }

    /// How much of a node's time passes in the next real seconds; none if it is gone.
    pub fn scaled_time_of(&self, id: NodeId, seconds: f32) -> f32 {
        let seconds = duration(seconds);
        let rate = |timing: Timing| timing.rate(self.rate_over(seconds));
        duration(seconds * self.timing_of(id).map_or(0.0, rate))
    }

    /// A node's seconds to each real one just now: 0 if it is paused or gone.
    pub fn speed_of(&self, id: NodeId) -> f32 {
        self.timing_of(id).map_or(0.0, |timing| timing.rate(self.rate_over(0.0)))
    }

    /// Whether a node is paused, by itself, an ancestor or the scene. A hit-stop is no pause.
    pub fn is_paused(&self, id: NodeId) -> bool {
        self.timing_of(id).is_some_and(|timing| timing.is_paused || self.paused && !timing.is_real)
    }

    /// Whether any node has had a speed, a pause or real time of its own.
    pub fn has_own_times(&self) -> bool {
        self.tree.has_timings()
    }

    fn timing_of(&self, id: NodeId) -> Option<Timing> {
        let slot = self.tree.slot_of(id).ok()?;
        Some(if self.has_own_times() {
            self.tree.inherited_timing(slot)
        } else {
            Timing::default()
        })
    }
}

impl NodeRef<'_> {
    /// Its own speed. [`Scene::speed_of`] takes in its ancestors'.
    pub fn speed(self) -> f32 {
        self.tree.timing(self.slot).speed
    }

    /// Whether it pauses its subtree. [`Scene::is_paused`] takes in its ancestors.
    pub fn paused(self) -> bool {
        self.tree.timing(self.slot).is_paused
    }

    /// Whether its subtree ignores the pause and speed of its ancestors and the scene.
    pub fn real_time(self) -> bool {
        self.tree.timing(self.slot).is_real
    }
}

impl NodeMut<'_> {
    /// Sets how fast time passes for it and its descendants.
    pub fn set_speed(&mut self, factor: f32) -> &mut Self {
        self.edit_timing(|timing| timing.speed = speed(factor))
    }

    /// Stops time for it and its descendants, or lets it go on.
    pub fn set_paused(&mut self, paused: bool) -> &mut Self {
        self.edit_timing(|timing| timing.is_paused = paused)
    }

    /// Sets whether its subtree ignores the pause and speed of its ancestors and the scene.
    pub fn set_real_time(&mut self, real_time: bool) -> &mut Self {
        self.edit_timing(|timing| timing.is_real = real_time)
    }

    fn edit_timing(&mut self, change: impl FnOnce(&mut Timing)) -> &mut Self {
        let mut timing = self.tree.timing(self.slot);
        change(&mut timing);
        self.tree.set_timing(self.slot, timing);
        self
    }
}
