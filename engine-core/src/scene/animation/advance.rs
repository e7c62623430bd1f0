//! Lets time pass for a scene's actions, and calls their callbacks.

use std::sync::Arc;

use super::rivals::Claim;
use super::script::Script;
use super::target::{Errand, Target};
use super::track::{EventTime, Stop};
use super::{ActionError, ActionId, Callback, CallbackError, MAX_ACTION_EVENTS, RunningAction};
use crate::tree::Tree;
use crate::{NodeId, NodeMut, Scene};

/// The events that an action may go through in one advance, whatever the others have used.
const OWN_EVENTS: usize = 256;
/// How many events starting an action from a callback counts as, for the memory that it takes.
const EVENTS_TO_START: usize = 8;
/// Actions lie all over the heap, so this many are fetched at once.
const PREFETCHED: usize = 32;

/// One run of an action.
#[derive(Clone)]
pub(super) struct Running {
    pub id: ActionId,
    pub node: NodeId,
    script: Script,
    /// The time that it has been given.
    elapsed: f64,
    next_event: f64,
}

/// One action's part of an advance.
struct TimeSlice {
    /// The action's time at the end of it.
    goal: f64,
    /// Events up to this time are due. It is a little past the goal, so that a hundred steps of
    /// `0.01_f32` make a second.
    horizon: f64,
    /// The seconds of the game's step that come after it.
    later: f32,
    /// The action's seconds to each real one.
    rate: f32,
    own_events: usize,
}

#[inline]
fn horizon_of(goal: f64) -> f64 {
    goal + (goal * f64::from(2.0 * f32::EPSILON)).min(1e-4)
}

impl Running {
    pub fn new(id: ActionId, node: NodeId, script: Script) -> Self {
        Self { id, node, script, elapsed: 0.0, next_event: 0.0 }
    }

    #[inline]
    pub fn is_live(&self, tree: &Tree) -> bool {
        !matches!(self.script, Script::Ended) && tree.contains(self.node)
    }

    /// Also lets go of its frames and callbacks.
    pub fn end(&mut self) {
        self.script = Script::Ended;
    }

    /// `None` once it has ended.
    pub fn describe(&self) -> Option<RunningAction<'_>> {
        Some(RunningAction { id: self.id, action: self.script.action()?, elapsed: self.elapsed })
    }

    /// That of the topmost clip that it is playing.
    pub fn claim(&self) -> Option<Claim<'_>> {
        self.script.claim(self.elapsed, self.next_event > 0.0)
    }

    /// Goes on until the slice is over, or the action has ended or needs the whole scene.
    #[inline(always)]
    fn run_until_stop(
        &mut self,
        slice: &mut TimeSlice,
        shared_events: &mut usize,
        target: &mut Target,
    ) -> Stop {
        while self.next_event <= slice.horizon {
            let events =
                if slice.own_events > 0 { &mut slice.own_events } else { &mut *shared_events };
            let Some(fewer) = events.checked_sub(1) else { return Stop::Until(self.next_event) };
            *events = fewer;
            self.elapsed = self.next_event.min(slice.goal);
            if let Some(seconds) = self.script.step_loop(&mut target.node) {
                self.next_event += f64::from(seconds);
                continue;
            }
            let next_advance = horizon_of(slice.goal + f64::from(slice.later)).next_up();
            let at = EventTime { now: self.next_event, next_advance };
            self.script.show(at.now, target);
            match self.script.resume(at, target) {
                Stop::Until(time) => self.next_event = time,
                stop => return stop,
            }
        }
        self.elapsed = slice.goal;
        self.script.show(slice.goal, target);
        Stop::Until(self.next_event)
    }
}

/// One advance of all actions.
struct Advance {
    /// Tells whether the scene is still the one that it began with.
    token: Arc<()>,
    shared_events: usize,
    /// The actions from this index on were started by its callbacks.
    first_new: usize,
    /// For each of those, the real seconds left of the advance when it started, if it gets that.
    head_starts: Vec<Option<f64>>,
    needs_sweep: bool,
}

impl Scene {
    /// Each action takes its whole step in turn, in the order that they were started. If these
    /// seconds are one slice of the game's step, `later` is what is left of that. Both are real,
    /// and `rate` is the scene's seconds to each.
    pub(crate) fn advance_actions(&mut self, seconds: f32, later: f32, rate: f32) {
        if self.animations.running.is_empty() || self.animations.is_advancing() {
            return;
        }
        let mut advance = Advance {
            token: Arc::clone(&self.animations.token),
            shared_events: MAX_ACTION_EVENTS,
            first_new: self.animations.running.len(),
            head_starts: Vec::new(),
            needs_sweep: false,
        };
        for index in 0.. {
            if index % PREFETCHED == 0
                && self.animations.running.get(index).is_some_and(|next| next.script.is_on_heap())
            {
                let ahead = self.animations.running.iter().skip(index).take(PREFETCHED);
                ahead.for_each(|running| running.script.prefetch());
            }
            let Some(running) = self.animations.running.get(index) else { break };
            let mut rate = rate;
            if self.tree.has_timings() && running.is_live(&self.tree) {
                rate = self.timings.rate(&self.tree, running.node.slot, rate);
            }
            if rate == 0.0 {
                advance.needs_sweep |= !running.is_live(&self.tree);
                continue;
            }
            let (seconds, own_events) = match index.checked_sub(advance.first_new) {
                None => (f64::from(seconds), OWN_EVENTS),
                Some(new) => match advance.head_starts.get(new) {
                    Some(Some(rest)) => (*rest, 0),
                    _ => continue,
                },
            };
            let goal = running.elapsed + seconds * f64::from(rate);
            let horizon = horizon_of(goal);
            advance.run_slice(
                self,
                index,
                TimeSlice { goal, horizon, later: later * rate, rate, own_events },
            );
            if !advance.is_in(self) {
                return;
            }
        }
        self.animations.settle_all_rivals(&mut self.tree);
        if advance.needs_sweep {
            self.animations.sweep(&self.tree);
        }
    }

    fn note_failure(&mut self, action: ActionId, node: NodeId, cause: CallbackError) {
        let node = self.node(node).map_or_else(|_| format!("{node:?}"), |node| node.path());
        let error = ActionError { action, node, cause };
        log::error!("{error}");
        self.animations.error.get_or_insert(error);
        self.cancel(action);
    }
}

impl Advance {
    fn is_in(&self, scene: &Scene) -> bool {
        Arc::ptr_eq(&self.token, &scene.animations.token)
    }

    #[inline(always)]
    fn run_slice(&mut self, scene: &mut Scene, index: usize, mut slice: TimeSlice) {
        loop {
            let running = &mut scene.animations.running[index];
            if !running.is_live(&scene.tree) {
                self.needs_sweep = true;
                return;
            }
            let mut target = Target {
                node: NodeMut { tree: &mut scene.tree, slot: running.node.slot },
                cameras: &mut scene.cameras,
                middle: scene.size / 2.0,
                outbox: &mut scene.animations.outbox,
            };
            let stop = running.run_until_stop(&mut slice, &mut self.shared_events, &mut target);
            let is_done = matches!(stop, Stop::Until(_));
            if is_done && target.outbox.errands.is_empty() {
                return;
            }
            self.attend(scene, index, stop, &slice);
            if is_done || !self.is_in(scene) {
                return;
            }
        }
    }

    /// Does what an action needs the whole scene for.
    fn attend(&mut self, scene: &mut Scene, index: usize, stop: Stop, slice: &TimeSlice) {
        let Running { id, node, elapsed, .. } = scene.animations.running[index];
        let goes_on = |advance: &Self, scene: &Scene| {
            advance.is_in(scene) && scene.animations.running[index].is_live(&scene.tree)
        };
        for errand in std::mem::take(&mut scene.animations.outbox.errands) {
            let outcome = match errand {
                Errand::Set(setter, share) => self.call(scene, &setter, node, share, None),
                Errand::Fail(error) => Err(error as CallbackError),
            };
            outcome.unwrap_or_else(|cause| scene.note_failure(id, node, cause));
            if !goes_on(self, scene) {
                return;
            }
        }
        let outcome = match stop {
            Stop::Until(_) => Ok(()),
            Stop::Ended => return scene.animations.running[index].end(),
            Stop::Remove => scene.remove(node).map_err(Into::into),
            Stop::Failed(error) => Err(error as CallbackError),
            Stop::Call(callback) => {
                // Callbacks that start each other in no time would never let the advance end.
                let is_chained = index >= self.first_new && elapsed == 0.0;
                let rest = (slice.goal - elapsed) / f64::from(slice.rate);
                self.call(scene, &callback, node, 1.0, (!is_chained).then_some(rest))
            }
        };
        outcome.unwrap_or_else(|cause| scene.note_failure(id, node, cause));
    }

    /// `rest` is the real seconds of this advance that the actions which it starts get, if any.
    fn call(
        &mut self,
        scene: &mut Scene,
        callback: &Callback,
        node: NodeId,
        share: f32,
        rest: Option<f64>,
    ) -> Result<(), CallbackError> {
        let known = scene.animations.running.len();
        scene.animations.settle_rivals(&mut scene.tree, node);
        let outcome = (callback.function)(scene, node, share);
        if self.is_in(scene) {
            for _ in known..scene.animations.running.len() {
                self.head_starts.push(rest);
                self.shared_events = self.shared_events.saturating_sub(EVENTS_TO_START);
            }
        }
        outcome
    }
}
