use std::sync::Arc;

use glam::Vec2;
use twinpipe_gfx::Color;

use super::{Ease, MAX_ACTION_DEPTH, Tween};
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

type Function = dyn Fn(&mut Scene, NodeId) -> Result<(), CallbackError> + Send + Sync;

/// The function of an [`Action::Call`]. It equals only its own clones. A scene file cannot hold it,
/// so saving it is an error unless it is [`unsaved`](Action::unsaved).
#[derive(Clone)]
pub struct Callback {
    pub(super) function: Arc<Function>,
    is_unsaved: bool,
}

impl Callback {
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

macro_rules! tweens {
    ($($name:ident($value:ident: $given:ty) => $variant:ident($stored:expr),)*) => {$(
        #[doc = concat!("A linear [`Tween::", stringify!($variant), "`].")]
        pub fn $name(seconds: f32, $value: $given) -> Self {
            Self::Tween { tween: Tween::$variant($stored), seconds, ease: Ease::Linear }
        }
    )*};
}

impl Action {
    tweens! {
        move_to(position: impl Into<Vec2>) => MoveTo(position.into()),
        move_by(offset: impl Into<Vec2>) => MoveBy(offset.into()),
        rotate_to(degrees: f32) => RotateTo(degrees),
        turn_to(degrees: f32) => TurnTo(degrees),
        rotate_by(degrees: f32) => RotateBy(degrees),
        scale_to(scale: impl Into<Vec2>) => ScaleTo(scale.into()),
        scale_by(factor: impl Into<Vec2>) => ScaleBy(factor.into()),
        fade_to(opacity: f32) => FadeTo(opacity),
        fade_by(opacity: f32) => FadeBy(opacity),
        tint_to(color: Color) => TintTo(color),
        tint_by(channels: [i16; 3]) => TintBy(channels),
        flash_to(flash: Color) => FlashTo(flash),
    }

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
        Self::Call(Callback { function: Arc::new(function), is_unsaved: false })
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
            if let Self::Tween { ease, .. } = leaf {
                *ease = curve;
            }
        })
    }

    /// Marks each callback in it as not for saving: a scene file then holds the action without them.
    #[must_use]
    pub fn unsaved(self) -> Self {
        self.with_each_leaf(|leaf| {
            if let Self::Call(callback) = leaf {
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

    /// Whether it plays clips and does nothing else.
    pub(super) fn is_only_clips(&self) -> bool {
        match self.parts() {
            [] => matches!(self, Self::Play(_)),
            parts => parts.iter().all(Self::is_only_clips),
        }
    }

    /// Refuses to run on a node. This bounds every other recursion over a running action.
    pub(super) fn check(&self, node: NodeRef, depth: usize) -> Result<(), Error> {
        let invalid = |why| Err(Error::Invalid { what: "action", why });
        let check_time = |seconds: f32| match seconds.is_finite() && seconds >= 0.0 {
            true => Ok(()),
            false => invalid(format!("a time must be finite and not negative, but is {seconds}")),
        };
        match self {
            _ if depth > MAX_ACTION_DEPTH => Err(Error::Limit {
                what: "levels of nested actions",
                found: depth as u64,
                limit: MAX_ACTION_DEPTH as u64,
            }),
            Self::Tween { tween, .. } if !tween.is_finite() => {
                invalid(format!("{tween:?} is not finite"))
            }
            Self::Tween { seconds, .. } | Self::Delay(seconds) => check_time(*seconds),
            Self::Play(clip) if clip.frames.is_empty() => invalid("its clip has no frames".into()),
            Self::Play(clip) => {
                if !matches!(node.drawable(), Drawable::Nothing(())) {
                    node.get::<Sprite>()?;
                }
                clip.frames.iter().try_for_each(|(_, seconds)| check_time(*seconds))
            }
            Self::Remove if node.parent().is_none() => Err(Error::Root),
            _ => self.parts().iter().try_for_each(|part| part.check(node, depth + 1)),
        }
    }
}
