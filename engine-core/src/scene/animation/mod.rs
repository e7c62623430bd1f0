//! Actions, timelines and frame clips.

mod action;
mod advance;
mod builders;
mod ease;
mod events;
mod memory;
mod path;
mod property;
mod property_access;
mod rivals;
mod script;
mod target;
mod timeline;
mod track;
mod tween;
mod value;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use action::{Action, Callback, CallbackError};
use advance::Running;
pub use ease::Ease;
pub use path::{Curve, MAX_PATH_POINTS, MotionPath};
pub use property::{CameraProperty, Property};
use script::{Loops, Script, looped_clip};
use target::Outbox;
pub use timeline::{Keyframe, Timeline, TimelineTrack};
pub use tween::Tween;
pub use value::{Lerp, PropertyValue};

use crate::tree::Tree;
use crate::{Clip, Error, NamedEvent, NodeId, Scene};

/// The most levels that actions may be nested to, the outermost included.
pub const MAX_ACTION_DEPTH: usize = 64;
/// The most events, such as the end of a tween, round or frame, that one [`Scene::advance`] goes
/// through beyond a few hundred for each action. An action that needs more loses the rest of that
/// step's time.
pub const MAX_ACTION_EVENTS: usize = 1_000_000;

/// Names one run of an action, and never another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ActionId(u64);

/// An action that a node is running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunningAction<'a> {
    /// Its handle.
    pub id: ActionId,
    /// All of it, as it was started.
    pub action: &'a Action,
    /// The seconds for which it has run.
    pub elapsed: f64,
}

/// Why an action ended early: its callback failed, or what it changes is gone.
#[derive(Debug, thiserror::Error)]
#[error("an action of `{node}` failed: {cause}")]
#[non_exhaustive]
pub struct ActionError {
    /// The action.
    pub action: ActionId,
    /// The path of its node, or its handle if it was removed.
    pub node: String,
    /// What went wrong.
    #[source]
    pub cause: CallbackError,
}

fn check_time(seconds: f32) -> Result<(), Error> {
    if seconds.is_finite() && seconds >= 0.0 {
        return Ok(());
    }
    let why = format!("a time must be finite and not negative, but is {seconds}");
    Err(Error::Invalid { what: "action", why })
}

/// The actions that are running in a scene.
#[derive(Default)]
pub(crate) struct Animations {
    /// In the order that they were started, which is also that of their ids. Until the next sweep,
    /// this includes those that have ended and those whose node is gone.
    running: Vec<Running>,
    /// The same actions, by node.
    by_node: BTreeSet<(NodeId, ActionId)>,
    loops: Loops,
    /// The nodes that may play several clips at once.
    contested: BTreeSet<NodeId>,
    /// How many were left by the last sweep.
    swept_to: usize,
    /// Shared while the actions are advancing. Unlike a flag, it holds true through a callback that
    /// panics or puts another scene in this one's place.
    token: Arc<()>,
    outbox: Outbox,
    error: Option<ActionError>,
}

impl Clone for Animations {
    /// The copy is not advancing, and has no error to report.
    fn clone(&self) -> Self {
        Self {
            running: self.running.clone(),
            by_node: self.by_node.clone(),
            loops: self.loops.clone(),
            contested: self.contested.clone(),
            swept_to: self.swept_to,
            outbox: Outbox { events: self.outbox.events.clone(), errands: Vec::new() },
            ..Self::default()
        }
    }
}

impl Animations {
    pub fn is_advancing(&self) -> bool {
        Arc::strong_count(&self.token) > 1
    }

    pub fn events_mut(&mut self) -> &mut Vec<NamedEvent> {
        &mut self.outbox.events
    }

    fn sweep(&mut self, tree: &Tree) {
        self.running.retain(|running| {
            let is_live = running.is_live(tree);
            if !is_live {
                self.by_node.remove(&(running.node, running.id));
            }
            is_live
        });
        self.contested.retain(|node| tree.contains(*node));
        self.loops.forget_unused();
        self.swept_to = self.running.len();
        self.running.shrink_to(1024 + 4 * self.swept_to);
    }

    fn index_of(&self, id: ActionId) -> Option<usize> {
        self.running.binary_search_by_key(&id, |running| running.id).ok()
    }

    /// A node's actions in order, with any that have ended since the last sweep.
    fn runs_on(&self, node: NodeId) -> impl Iterator<Item = &Running> {
        let own = self.by_node.range((node, ActionId(0))..=(node, ActionId(u64::MAX)));
        own.filter_map(|(_, id)| Some(&self.running[self.index_of(*id)?]))
    }
}

impl Scene {
    /// Starts an action on a node, beside any others that it runs. Nothing changes before the next
    /// [`advance`](Self::advance). An action that a callback starts gets the rest of that step.
    pub fn run(&mut self, node: NodeId, action: Action) -> Result<ActionId, Error> {
        action.check(self.node(node)?, self, 1)?;
        Ok(self.start(node, action))
    }

    /// The action must have been checked.
    fn start(&mut self, node: NodeId, action: Action) -> ActionId {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let animations = &mut self.animations;
        // Actions may come and go for ever in a scene that is paused.
        if animations.running.len() > 64 + 2 * animations.swept_to && !animations.is_advancing() {
            animations.sweep(&self.tree);
        }
        let id = ActionId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        animations.watch_for_rivals(node, &action);
        let script = Script::new(action, &mut animations.loops);
        animations.running.push(Running::new(id, node, script));
        animations.by_node.insert((node, id));
        id
    }

    /// Loops a clip on a node, in place of any clip that it plays, and shows its first frame at
    /// once. If the node already loops this clip, nothing changes, so call it every frame if you
    /// like.
    pub fn play(&mut self, node: NodeId, clip: &Clip) -> Result<ActionId, Error> {
        let loops_it = |running: &RunningAction| looped_clip(running.action) == Some(clip);
        if let Some(running) = self.actions(node).find(loops_it) {
            return Ok(running.id);
        }
        let looped = Action::play(clip).forever();
        looped.check(self.node(node)?, self, 1)?;
        let others = self.actions(node).filter(|running| running.action.is_only_clips());
        let others: Vec<ActionId> = others.map(|running| running.id).collect();
        others.into_iter().for_each(|other| _ = self.cancel(other));
        let id = self.start(node, looped);
        self.node_mut(node)?.show_frame(&clip.frames[0].0, None)?;
        self.animations.settle_rivals(&mut self.tree, node);
        Ok(id)
    }

    /// Ends an action, and leaves its node as it is now. Returns whether it was running.
    pub fn cancel(&mut self, action: ActionId) -> bool {
        let Some(index) = self.animations.index_of(action) else { return false };
        let running = &mut self.animations.running[index];
        let was_live = running.is_live(&self.tree);
        running.end();
        self.animations.by_node.remove(&(running.node, action));
        was_live
    }

    /// Ends all of a node's own actions. Returns how many were running.
    pub fn cancel_all(&mut self, node: NodeId) -> usize {
        let ids: Vec<ActionId> = self.actions(node).map(|running| running.id).collect();
        ids.into_iter().filter(|id| self.cancel(*id)).count()
    }

    /// Whether an action has neither ended, nor been cancelled, nor lost its node.
    pub fn is_running(&self, action: ActionId) -> bool {
        let running = self.animations.index_of(action).map(|index| &self.animations.running[index]);
        running.is_some_and(|running| running.is_live(&self.tree))
    }

    /// A node's actions, in the order that they were started.
    pub fn actions(&self, node: NodeId) -> impl Iterator<Item = RunningAction<'_>> {
        let live = self.animations.runs_on(node).filter(|running| running.is_live(&self.tree));
        live.filter_map(Running::describe)
    }

    /// The first failure of an action since this was last called. Every failure is also logged.
    pub fn take_action_error(&mut self) -> Option<ActionError> {
        self.animations.error.take()
    }
}
