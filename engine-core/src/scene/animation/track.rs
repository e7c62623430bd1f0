//! How far an action has got.
//!
//! An action moves from one event to the next: a moment at which a part of it ends or a clip changes
//! frame. Each part begins at the exact time that the last one ended, however time is cut into
//! frames. Times are seconds since the whole action began. All recursion here is bounded by
//! [`MAX_ACTION_DEPTH`](super::MAX_ACTION_DEPTH).

use super::memory::Memory;
use super::rivals::Claim;
use super::target::Target;
use super::tween::TweenState;
use super::{Action, Callback, Ease, Timeline, Tween};
use crate::{Clip, Error, NodeMut};

/// The state of an action, with a track for each of its parts.
#[derive(Clone, Default)]
pub(super) struct Track {
    progress: Progress,
    began: f64,
    /// The same; for a clip or a repeat, when the present frame or round did.
    start: f64,
    /// How many of its steps, rounds, frames or events are over.
    done: u32,
    state: TweenState,
    memory: Option<Box<Memory>>,
    parts: Box<[Track]>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Progress {
    #[default]
    Waiting,
    Running,
    Ended,
}

/// The time of an event.
#[derive(Clone, Copy)]
pub(super) struct EventTime {
    pub now: f64,
    /// The first time that the present advance does not reach.
    pub next_advance: f64,
}

/// Where an action stopped.
pub(super) enum Stop {
    /// Nothing in it ends before this time.
    Until(f64),
    Ended,
    /// This must be called, and the action then resumed at the same time.
    Call(Callback),
    Remove,
    Failed(Box<Error>),
}

/// A tween that is under way.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct RunningTween {
    start: f64,
    seconds: f32,
    ease: Ease,
    state: TweenState,
    tween: Tween,
}

impl RunningTween {
    #[inline]
    pub fn first_word(&self) -> f64 {
        self.start
    }

    #[inline]
    pub fn show(&mut self, now: f64, node: &mut NodeMut) {
        let time = (now - self.start) / f64::from(self.seconds);
        self.tween.apply(self.ease.apply(time.min(1.0) as f32), &mut self.state, node);
    }
}

impl Track {
    pub fn new(action: &Action) -> Self {
        Self { parts: action.parts().iter().map(Self::new).collect(), ..Self::default() }
    }

    /// Brings the running tweens to a time that is not past the next event.
    pub fn show(&mut self, action: &Action, now: f64, target: &mut Target) {
        if let Some(mut tween) = self.sole_tween(action) {
            tween.show(now, &mut target.node);
            return self.put_back(action, tween);
        }
        let Some((track, action)) = self.innermost(action) else { return };
        track.show_from_memory(action, now - track.began, target);
        track
            .parts
            .iter_mut()
            .zip(action.parts())
            .for_each(|(track, part)| track.show(part, now, target));
    }

    fn show_from_memory(&mut self, action: &Action, age: f64, target: &mut Target) {
        let shown = self.memory.as_mut().map_or(Ok(()), |memory| memory.show(action, age, target));
        target.report(shown);
    }

    /// The part that is under way, unless that has several.
    fn innermost<'a>(&mut self, mut action: &'a Action) -> Option<(&mut Self, &'a Action)> {
        let mut track = self;
        while track.progress == Progress::Running {
            let part = match action {
                Action::Sequence(_) => track.done as usize,
                Action::Repeat(..) | Action::Forever(_) => 0,
                _ => return Some((track, action)),
            };
            track = &mut track.parts[part];
            action = &action.parts()[part];
        }
        None
    }

    /// A copy of the tween that is under way, if nothing else is.
    pub fn sole_tween(&mut self, action: &Action) -> Option<RunningTween> {
        let (track, &Action::Tween { tween, seconds, ease }) = self.innermost(action)? else {
            return None;
        };
        Some(RunningTween { tween, seconds, ease, start: track.start, state: track.state })
    }

    /// Takes up what that copy has done since.
    pub fn put_back(&mut self, action: &Action, tween: RunningTween) {
        if let Some((track, _)) = self.innermost(action) {
            track.state = tween.state;
        }
    }

    /// That of the topmost clip that is under way in it.
    pub fn claim<'a>(&self, action: &'a Action, now: f64) -> Option<Claim<'a>> {
        if self.progress != Progress::Running {
            return None;
        }
        let age = now - self.began;
        if let Action::Play(clip) = action {
            let (frame, _) = clip.frames.get(self.done as usize)?;
            return Some(Claim { frame, loops: false, age });
        }
        let parts = self.parts.iter().zip(action.parts());
        let top = Claim::topmost(parts.filter_map(|(track, part)| track.claim(part, now)))?;
        // A new round, or the next of a run of clips, does not take the sprite back.
        Some(match action {
            Action::Forever(_) => Claim { loops: true, age, ..top },
            Action::Repeat(..) => Claim { age, ..top },
            Action::Sequence(_) if action.is_only_clips() => Claim { age, ..top },
            _ => top,
        })
    }

    /// Ends the parts whose time is up, and begins those that follow them.
    pub fn resume(&mut self, action: &Action, at: EventTime, target: &mut Target) -> Stop {
        let is_new = match self.progress {
            Progress::Ended => return Stop::Ended,
            progress => progress == Progress::Waiting,
        };
        if is_new {
            self.progress = Progress::Running;
            self.began = at.now;
            self.start = at.now;
            self.done = 0;
            self.parts.iter_mut().for_each(|part| part.progress = Progress::Waiting);
        }
        let stop = match action {
            Action::Tween { tween, seconds, .. } => {
                if is_new {
                    self.state = tween.begin(target.node.read());
                }
                let stop = self.wait(*seconds, at);
                if let Stop::Ended = stop {
                    tween.apply(1.0, &mut self.state, &mut target.node);
                }
                stop
            }
            Action::TweenTo { seconds, .. }
            | Action::TweenWith { seconds, .. }
            | Action::MoveAlong { seconds, .. } => {
                self.change(action, *seconds, is_new, at, target)
            }
            Action::Timeline(timeline) => {
                let stop = self.change(action, timeline.seconds(), is_new, at, target);
                match (self.fire_events(timeline, at, target), stop) {
                    (Some(next), Stop::Until(_)) => Stop::Until(next),
                    (_, stop) => stop,
                }
            }
            Action::Event(name) => {
                target.fire(name);
                Stop::Ended
            }
            Action::Play(clip) => self.play(clip, is_new, at, target),
            Action::Delay(seconds) => self.wait(*seconds, at),
            Action::Sequence(steps) => self.sequence(steps, at, target),
            Action::Parallel(parts) => self.parallel(parts, at, target),
            Action::Repeat(part, times) => self.repeat(part, Some(*times), at, target),
            Action::Forever(part) => self.repeat(part, None, at, target),
            Action::Show | Action::Hide => {
                target.node.set_visible(matches!(action, Action::Show));
                Stop::Ended
            }
            Action::Remove => Stop::Remove,
            Action::Call(callback) if is_new => Stop::Call(callback.clone()),
            Action::Call(_) => Stop::Ended,
        };
        if let Stop::Ended = stop {
            self.progress = Progress::Ended;
        }
        stop
    }

    fn wait(&self, seconds: f32, at: EventTime) -> Stop {
        let end = self.start + f64::from(seconds);
        if at.now < end { Stop::Until(end) } else { Stop::Ended }
    }

    /// For a gradual action that has a [`Memory`].
    fn change(
        &mut self,
        action: &Action,
        seconds: f32,
        is_new: bool,
        at: EventTime,
        target: &mut Target,
    ) -> Stop {
        if is_new && let Err(error) = self.memory.get_or_insert_default().begin(action, target) {
            return Stop::Failed(error.into());
        }
        let stop = self.wait(seconds, at);
        match stop {
            Stop::Ended => self.show_from_memory(action, f64::INFINITY, target),
            // A timeline, or a game's setter, may begin with a jump.
            _ if is_new => self.show_from_memory(action, 0.0, target),
            _ => {}
        }
        stop
    }

    /// Returns the time of the next one.
    fn fire_events(
        &mut self,
        timeline: &Timeline,
        at: EventTime,
        target: &mut Target,
    ) -> Option<f64> {
        loop {
            let (time, name) = timeline.events().get(self.done as usize)?;
            if let Stop::Until(next) = self.wait(*time, at) {
                return Some(next);
            }
            target.fire(name);
            self.done += 1;
        }
    }

    fn play(&mut self, clip: &Clip, mut is_new: bool, at: EventTime, target: &mut Target) -> Stop {
        while let Some((frame, seconds)) = clip.frames.get(self.done as usize) {
            if is_new {
                if let Err(error) = target.node.show_frame(frame, None) {
                    return Stop::Failed(error.into());
                }
                target.fire_on_frame(clip, self.done);
            }
            match self.wait(*seconds, at) {
                Stop::Ended => {
                    self.start = at.now;
                    self.done += 1;
                    is_new = true;
                }
                stop => return stop,
            }
        }
        Stop::Ended
    }

    fn sequence(&mut self, steps: &[Action], at: EventTime, target: &mut Target) -> Stop {
        while let Some(step) = steps.get(self.done as usize) {
            match self.parts[self.done as usize].resume(step, at, target) {
                Stop::Ended => self.done += 1,
                stop => return stop,
            }
        }
        Stop::Ended
    }

    fn parallel(&mut self, parts: &[Action], at: EventTime, target: &mut Target) -> Stop {
        let mut next = f64::INFINITY;
        for (track, part) in self.parts.iter_mut().zip(parts) {
            match track.resume(part, at, target) {
                Stop::Until(time) => next = next.min(time),
                Stop::Ended => {}
                stop => return stop,
            }
        }
        if next.is_finite() { Stop::Until(next) } else { Stop::Ended }
    }

    /// Each round is an event of its own, so that the caller can count them.
    fn repeat(
        &mut self,
        part: &Action,
        times: Option<u32>,
        at: EventTime,
        target: &mut Target,
    ) -> Stop {
        match times {
            Some(0) => return Stop::Ended,
            _ if at.now < self.start => return Stop::Until(self.start),
            _ => {}
        }
        match self.parts[0].resume(part, at, target) {
            Stop::Ended => self.done = self.done.wrapping_add(1),
            stop => return stop,
        }
        let would_spin = times.is_none() && self.start == at.now;
        self.start = if would_spin { at.next_advance } else { at.now };
        self.parts[0].progress = Progress::Waiting;
        if times == Some(self.done) { Stop::Ended } else { Stop::Until(self.start) }
    }
}
