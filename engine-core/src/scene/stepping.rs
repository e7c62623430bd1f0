//! Lets time pass: for actions, then for the drawables that move by themselves, and last for cameras.

use crate::Scene;
use crate::numbers::duration;
use crate::slot::NodeSlot;

/// A longer step is cut into slices if an action carries such a drawable, which would otherwise
/// learn only where its path ends.
const LONGEST_WHOLE_STEP: f32 = 1.0 / 16.0;
/// The last second of a step has this many slices. Earlier ones grow with the time that is left.
const SLICES_A_SECOND: f32 = 64.0;
/// All that comes before these last seconds of a step is one slice.
const MOST_SLICED_SECONDS: f32 = 64.0;

impl Scene {
    /// Lets `seconds` of real time pass for everything that moves by itself.
    pub fn advance(&mut self, seconds: f32) {
        self.advance_with(seconds, |_, _| ());
    }

    /// As [`advance`](Self::advance). `simulate` is given the scene's own seconds, after actions have
    /// moved their nodes and before cameras follow those: the place for physics.
    pub fn advance_with<R>(
        &mut self,
        seconds: f32,
        simulate: impl FnOnce(&mut Self, f32) -> R,
    ) -> R {
        let seconds = duration(seconds);
        let rate = self.rate_over(seconds);
        if !self.animations.is_advancing() {
            self.forget_events();
        }
        if !self.paused {
            self.slow_motion.advance(seconds);
        }
        self.advance_arranger(seconds);
        self.advance_nodes(seconds, rate);
        let own_seconds = duration(seconds * rate);
        let result = simulate(self, own_seconds);
        self.advance_cameras(seconds, own_seconds);
        result
    }

    /// `rate` is the scene's seconds to each real one.
    fn advance_nodes(&mut self, seconds: f32, rate: f32) {
        let is_long = seconds * rate.max(1.0) > LONGEST_WHOLE_STEP;
        let carried = if seconds > 0.0 { self.start_carried(is_long) } else { Vec::new() };
        if carried.is_empty() || !is_long {
            self.advance_actions(seconds, 0.0, rate);
            return self.advance_drawables(rate, |_| Some(seconds));
        }
        let mut left = seconds;
        while left > 0.0 {
            let slice = match left > MOST_SLICED_SECONDS {
                true => left - MOST_SLICED_SECONDS,
                false => (left.floor().max(1.0) / SLICES_A_SECOND).min(left),
            };
            left -= slice;
            self.advance_actions(slice, left, rate);
            // What the game has moved takes the whole step to get there.
            let share = |slot| match carried.binary_search(&slot) {
                Ok(_) => Some(slice),
                Err(_) => (left == 0.0).then_some(seconds),
            };
            self.advance_drawables(rate, share);
        }
    }

    /// `share` gives the real seconds that pass for each, unless it is to wait.
    fn advance_drawables(&mut self, rate: f32, share: impl Fn(NodeSlot) -> Option<f32>) {
        let events = self.animations.events_mut();
        self.preparation.advance_drawables(&mut self.tree, events, |tree, slot| {
            let rate = self.timings.rate(tree, slot, rate);
            share(slot).filter(|_| rate > 0.0).map(|seconds| duration(seconds * rate))
        });
    }

    /// Tells the timed drawables that actions carry where they start from, and lists them in order.
    /// Those that are neither new nor edited know that already, and are listed only with `all`.
    fn start_carried(&mut self, all: bool) -> Vec<NodeSlot> {
        let mut slots = self.preparation.take_timed(&mut self.tree, all);
        let is_moved =
            |slot| self.actions(self.tree.id(slot)).any(|running| running.action.moves());
        slots.retain(|slot| self.tree.lineage(*slot).any(is_moved));
        self.preparation.start_drawables(&mut self.tree, &slots);
        slots
    }
}
