//! An action together with how far it has got.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::Action;
use super::rivals::Claim;
use super::target::Target;
use super::track::{EventTime, RunningTween, Stop, Track};
use crate::{Clip, NodeMut};

/// A clip with a shorter frame is left to a [`Track`], which knows what to do when a round takes
/// no time.
const SHORTEST_FRAME: f32 = 1e-4;

#[derive(Clone)]
pub(super) enum Script {
    /// A clip without end. Whole crowds play these, so they share the action and keep no track.
    Loop {
        looped: Arc<Looped>,
        next_frame: u32,
    },
    Tracked(Box<Tracked>),
    Ended,
}

/// An action that plays a clip for ever, and that clip for its sprites to share.
pub(super) struct Looped {
    action: Action,
    clip: Arc<Clip>,
    is_uniform: bool,
}

#[derive(Clone)]
#[repr(C)]
pub(super) struct Tracked {
    /// The one tween that is under way, taken out of the track so that a frame need not descend it.
    /// It and `shown` come first, to share their cache lines.
    tween: Option<RunningTween>,
    /// The time that its tweens show.
    shown: f64,
    action: Action,
    track: Track,
}

/// The clip, if an action is just that without end.
#[inline]
pub(super) fn looped_clip(action: &Action) -> Option<&Clip> {
    let Action::Forever(part) = action else { return None };
    if let Action::Play(clip) = &**part { Some(clip) } else { None }
}

impl Looped {
    #[inline(always)]
    fn after(&self, frame: u32) -> u32 {
        if frame as usize + 1 == self.clip.frames.len() { 0 } else { frame + 1 }
    }
}

impl Tracked {
    fn resume(&mut self, at: EventTime, target: &mut Target) -> Stop {
        if let Some(tween) = self.tween.take() {
            self.track.put_back(&self.action, tween);
        }
        let stop = self.track.resume(&self.action, at, target);
        self.tween = self.track.sole_tween(&self.action);
        stop
    }
}

impl Script {
    #[inline]
    pub fn is_on_heap(&self) -> bool {
        matches!(self, Self::Tracked(_))
    }

    /// Has the processor fetch what [`show`](Self::show) reads.
    #[inline]
    pub fn prefetch(&self) {
        if let Self::Tracked(tracked) = self {
            std::hint::black_box((
                tracked.shown,
                tracked.tween.as_ref().map(RunningTween::first_word),
            ));
        }
    }

    pub fn new(action: Action, loops: &mut Loops) -> Self {
        match looped_clip(&action) {
            Some(clip) if clip.frames.iter().all(|(_, seconds)| *seconds >= SHORTEST_FRAME) => {
                Self::Loop { looped: loops.share(clip, &action), next_frame: 0 }
            }
            _ => {
                let track = Track::new(&action);
                Self::Tracked(Box::new(Tracked { tween: None, shown: 0.0, action, track }))
            }
        }
    }

    /// `None` once it has ended.
    pub fn action(&self) -> Option<&Action> {
        match self {
            Self::Loop { looped, .. } => Some(&looped.action),
            Self::Tracked(tracked) => Some(&tracked.action),
            Self::Ended => None,
        }
    }

    /// That of the topmost clip that it is playing at a time.
    pub fn claim(&self, now: f64, has_begun: bool) -> Option<Claim<'_>> {
        match self {
            Self::Loop { looped, next_frame } => {
                let frames = &looped.clip.frames;
                let passed = if has_begun { frames.len() - 1 } else { 0 };
                let (frame, _) = &frames[(*next_frame as usize + passed) % frames.len()];
                Some(Claim { frame, loops: true, age: now })
            }
            Self::Tracked(tracked) => tracked.track.claim(&tracked.action, now),
            Self::Ended => None,
        }
    }

    /// Brings the running tweens to a time that is not past the next event.
    #[inline(always)]
    pub fn show(&mut self, time: f64, target: &mut Target) {
        if let Self::Tracked(tracked) = self
            && time > tracked.shown
        {
            tracked.shown = time;
            match &mut tracked.tween {
                Some(tween) => tween.show(time, &mut target.node),
                None => tracked.track.show(&tracked.action, time, target),
            }
        }
    }

    /// A shortcut of [`resume`](Self::resume) for a loop of a uniform clip. Returns the seconds of
    /// the frame that it went to.
    #[inline(always)]
    pub fn step_loop(&mut self, node: &mut NodeMut) -> Option<f32> {
        let Self::Loop { looped, next_frame } = self else { return None };
        let is_quiet = looped.clip.events_on(*next_frame).next().is_none();
        (looped.is_uniform && is_quiet && node.step_uniform_clip(&looped.clip, *next_frame)).then(
            || {
                let index = std::mem::replace(next_frame, looped.after(*next_frame));
                looped.clip.frames[index as usize].1
            },
        )
    }

    /// Goes through the next event.
    #[inline(always)]
    pub fn resume(&mut self, at: EventTime, target: &mut Target) -> Stop {
        match self {
            Self::Loop { looped, next_frame } => {
                let index = std::mem::replace(next_frame, looped.after(*next_frame));
                let (frame, seconds) = &looped.clip.frames[index as usize];
                target.fire_on_frame(&looped.clip, index);
                match target.node.show_frame(frame, Some((&looped.clip, index))) {
                    Ok(()) => Stop::Until(at.now + f64::from(*seconds)),
                    Err(error) => Stop::Failed(error.into()),
                }
            }
            Self::Tracked(tracked) => tracked.resume(at, target),
            Self::Ended => Stop::Ended,
        }
    }
}

/// The same for equal clips, and seldom for others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ClipKey {
    texture: u64,
    rect: [u32; 4],
    duration: u32,
}

impl ClipKey {
    fn of(clip: &Clip) -> Self {
        let (first, _) = &clip.frames[0];
        let rect = first.layout().rect.to_array().map(f32::to_bits);
        Self { texture: first.texture().id(), rect, duration: clip.duration().to_bits() }
    }
}

/// The looping clips that are being played.
#[derive(Clone, Default)]
pub(super) struct Loops(FxHashMap<ClipKey, Weak<Looped>>);

impl Loops {
    fn share(&mut self, clip: &Clip, action: &Action) -> Arc<Looped> {
        let known = self.0.entry(ClipKey::of(clip)).or_default();
        known.upgrade().filter(|known| known.action == *action).unwrap_or_else(|| {
            let shared = Arc::new(Looped {
                action: action.clone(),
                clip: Arc::new(clip.clone()),
                is_uniform: clip.is_uniform(),
            });
            *known = Arc::downgrade(&shared);
            shared
        })
    }

    pub fn forget_unused(&mut self) {
        self.0.retain(|_, action| action.strong_count() > 0);
    }
}
