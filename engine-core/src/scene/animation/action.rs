use std::sync::Arc;

use super::{
    Ease, MAX_ACTION_DEPTH, MotionPath, Property, PropertyValue, Timeline, Tween, check_time,
};
use crate::{Clip, Drawable, Error, NodeId, NodeRef, Scene, Sprite};

/// Something that happens to a node over time, once it is [run](Scene::run). It is a value, so
/// clones of it may run on any number of nodes.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Changes a property gradually.
    Tween {
        /// What changes, and how far.
        tween: Tween,
        /// How long that takes.
        seconds: f32,
        /// How the change is spread over that time.
        ease: Ease,
    },
    /// Changes any property gradually, from the value that it finds when it begins.
    TweenTo {
        /// What changes.
        property: Property,
        /// What that ends as.
        value: PropertyValue,
        /// How long that takes.
        seconds: f32,
        /// How the change is spread over that time.
        ease: Ease,
    },
    /// Has the game's own code make a gradual change.
    TweenWith {
        /// That code.
        setter: Callback,
        /// How long it takes.
        seconds: f32,
        /// How the change is spread over that time.
        ease: Ease,
    },
    /// Moves the node along a path.
    MoveAlong {
        /// The path.
        path: Arc<MotionPath>,
        /// How long it takes.
        seconds: f32,
        /// How the way is spread over that time.
        ease: Ease,
    },
    /// Plays keyframes on the node and its descendants.
    Timeline(Arc<Timeline>),
    /// Fires a [`NamedEvent`](crate::NamedEvent).
    Event(Arc<str>),
    /// Shows each of a clip's frames on the node's sprite, and leaves the last.
    Play(Clip),
    /// Waits for some seconds.
    Delay(f32),
    /// One action after another.
    Sequence(Vec<Action>),
    /// Several actions at once, until the last has ended.
    Parallel(Vec<Action>),
    /// An action a number of times.
    Repeat(Box<Action>, u32),
    /// An action without end. One that takes no time happens once each time that time passes.
    Forever(Box<Action>),
    /// Makes the node visible.
    Show,
    /// Hides the node.
    Hide,
    /// Removes the node, which ends all its actions.
    Remove,
    /// Calls the game's own code.
    Call(Callback),
}

/// Any error, as a [`Callback`] returns it.
pub type CallbackError = Box<dyn std::error::Error + Send + Sync>;

/// The number is the share of a tween's change that is made.
type Function = dyn Fn(&mut Scene, NodeId, f32) -> Result<(), CallbackError> + Send + Sync;

/// The function of an [`Action::Call`] or an [`Action::TweenWith`]. It equals only its own clones. A
/// scene file cannot hold it, so saving it is an error unless it is [`unsaved`](Action::unsaved).
#[derive(Clone)]
pub struct Callback {
    pub(super) function: Arc<Function>,
    is_unsaved: bool,
}

impl Callback {
    pub(super) fn new(
        function: impl Fn(&mut Scene, NodeId, f32) -> Result<(), CallbackError> + Send + Sync + 'static,
    ) -> Self {
        Self { function: Arc::new(function), is_unsaved: false }
    }

    /// Whether saving leaves it out.
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }
}

impl PartialEq for Callback {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.function, &other.function) && self.is_unsaved == other.is_unsaved
    }
}

impl std::fmt::Debug for Callback {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Callback")
    }
}

impl Action {
    /// Plays a clip once.
    pub fn play(clip: &Clip) -> Self {
        Self::Play(clip.clone())
    }

    /// Waits.
    pub fn delay(seconds: f32) -> Self {
        Self::Delay(seconds)
    }

    /// One action after another.
    pub fn sequence(actions: impl IntoIterator<Item = Self>) -> Self {
        Self::Sequence(actions.into_iter().collect())
    }

    /// Several actions at once.
    pub fn parallel(actions: impl IntoIterator<Item = Self>) -> Self {
        Self::Parallel(actions.into_iter().collect())
    }

    /// Calls a function with the scene and the node. It may do anything to the scene.
    pub fn call(function: impl Fn(&mut Scene, NodeId) + Send + Sync + 'static) -> Self {
        Self::try_call(move |scene, node| {
            function(scene, node);
            Ok(())
        })
    }

    /// As [`call`](Self::call). An error ends the whole action that this is part of, and goes to
    /// [`Scene::take_action_error`].
    pub fn try_call(
        function: impl Fn(&mut Scene, NodeId) -> Result<(), CallbackError> + Send + Sync + 'static,
    ) -> Self {
        Self::Call(Callback::new(move |scene, node, _| function(scene, node)))
    }

    /// This, and then another.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let mut actions = if let Self::Sequence(actions) = self { actions } else { vec![self] };
        actions.push(next);
        Self::Sequence(actions)
    }

    /// This and another at once.
    #[must_use]
    pub fn with(self, other: Self) -> Self {
        let mut actions = if let Self::Parallel(actions) = self { actions } else { vec![self] };
        actions.push(other);
        Self::Parallel(actions)
    }

    /// This, a number of times.
    #[must_use]
    pub fn repeat(self, times: u32) -> Self {
        Self::Repeat(Box::new(self), times)
    }

    /// This, without end.
    #[must_use]
    pub fn forever(self) -> Self {
        Self::Forever(Box::new(self))
    }

    /// Gives each tween in it this curve.
    #[must_use]
    pub fn ease(self, curve: Ease) -> Self {
        self.with_each_leaf(|leaf| {
            if let Self::Tween { ease, .. }
            | Self::TweenTo { ease, .. }
            | Self::TweenWith { ease, .. }
            | Self::MoveAlong { ease, .. } = leaf
            {
                *ease = curve;
            }
        })
    }

    /// Has each path in it turn the node to the way that it goes. `degrees` is the node's rotation
    /// while it goes right: 0 for a picture that points right, and -90 for one that points up.
    #[must_use]
    pub fn facing(self, degrees: f32) -> Self {
        self.with_each_leaf(|leaf| {
            if let Self::MoveAlong { path, .. } = leaf {
                Arc::make_mut(path).facing = Some(degrees);
            }
        })
    }

    /// Leaves out the tracks of its timelines whose nodes are no longer under `top`, and which play
    /// no more.
    #[doc(hidden)]
    #[must_use]
    pub fn without_lost_tracks(self, top: NodeRef) -> Self {
        self.with_each_leaf(|leaf| {
            if let Self::Timeline(timeline) = leaf {
                *timeline = Arc::new(timeline.without_lost_tracks(top));
            }
        })
    }

    /// Marks each callback in it as not for saving: a scene file then holds the action without them.
    #[must_use]
    pub fn unsaved(self) -> Self {
        self.with_each_leaf(|leaf| {
            if let Self::Call(callback) | Self::TweenWith { setter: callback, .. } = leaf {
                callback.is_unsaved = true;
            }
        })
    }

    fn with_each_leaf(mut self, change: impl Fn(&mut Self)) -> Self {
        let mut next = Some(&mut self);
        let mut pending = Vec::new();
        while let Some(action) = next {
            match action {
                Self::Sequence(parts) | Self::Parallel(parts) => pending.extend(parts),
                Self::Repeat(part, _) | Self::Forever(part) => pending.push(part),
                leaf => change(leaf),
            }
            next = pending.pop();
        }
        self
    }

    /// The actions that it is directly made of.
    #[inline]
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Sequence(parts) | Self::Parallel(parts) => parts,
            Self::Repeat(part, _) | Self::Forever(part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    /// The seconds and the curve of one that changes something gradually.
    pub(super) fn span(&self) -> Option<(f32, Ease)> {
        match *self {
            Self::Tween { seconds, ease, .. }
            | Self::TweenTo { seconds, ease, .. }
            | Self::TweenWith { seconds, ease, .. }
            | Self::MoveAlong { seconds, ease, .. } => Some((seconds, ease)),
            Self::Timeline(ref timeline) => Some((timeline.seconds(), Ease::Linear)),
            _ => None,
        }
    }

    /// Whether it may move, turn or scale its node or a descendant over some time.
    pub(in crate::scene) fn moves(&self) -> bool {
        use Property::{Position, Rotation, Scale};
        let moves = match self {
            Self::Tween { tween, .. } => tween.moves(),
            Self::TweenTo { property, .. } => matches!(property, Position | Rotation | Scale),
            Self::MoveAlong { .. } | Self::Timeline(_) => true,
            _ => return self.parts().iter().any(Self::moves),
        };
        moves && self.span().is_some_and(|(seconds, _)| seconds > 0.0)
    }

    /// Whether it plays clips and does nothing else.
    pub(super) fn is_only_clips(&self) -> bool {
        match self.parts() {
            [] => matches!(self, Self::Play(_)),
            parts => parts.iter().all(Self::is_only_clips),
        }
    }

    /// Refuses to run on a node. This bounds every other recursion over a running action.
    pub(super) fn check(&self, node: NodeRef, scene: &Scene, depth: usize) -> Result<(), Error> {
        let invalid = |why| Err(Error::Invalid { what: "action", why });
        self.span().map_or(Ok(()), |(seconds, _)| check_time(seconds))?;
        match self {
            _ if depth > MAX_ACTION_DEPTH => Err(Error::Limit {
                what: "levels of nested actions",
                found: depth as u64,
                limit: MAX_ACTION_DEPTH as u64,
            }),
            Self::Tween { tween, .. } if !tween.is_finite() => {
                invalid(format!("{tween:?} is not finite"))
            }
            Self::TweenTo { property, value, .. } => property.check([*value], node, scene),
            Self::MoveAlong { path, .. } => path.check().or_else(invalid),
            Self::Timeline(timeline) => timeline.check(node, scene),
            Self::Delay(seconds) => check_time(*seconds),
            Self::Play(clip) if clip.frames.is_empty() => invalid("its clip has no frames".into()),
            Self::Play(clip) => {
                if !matches!(node.drawable(), Drawable::Nothing(())) {
                    node.get::<Sprite>()?;
                }
                let count = clip.frames.len();
                if let Some((frame, name)) = clip.events.iter().find(|(frame, _)| *frame >= count) {
                    return invalid(format!("`{name}` is on frame {frame} of a clip of {count}"));
                }
                clip.frames.iter().try_for_each(|(_, seconds)| check_time(*seconds))
            }
            Self::Remove if node.parent().is_none() => Err(Error::Root),
            _ => self.parts().iter().try_for_each(|part| part.check(node, scene, depth + 1)),
        }
    }
}
