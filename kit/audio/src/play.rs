//! How a sound is to be played.

use std::borrow::Cow;

use glam::Vec2;
use twinpipe_core::NodeId;

use crate::limits;
use crate::sound::Sound;

/// A sound and how to play it, for [`Audio::play`](crate::Audio::play).
///
/// Each option is also a method of [`Sound`], as in `jump.volume(0.5).at(hero)`.
#[derive(Clone, Debug)]
#[must_use = "nothing is heard until this is given to `Audio::play`"]
pub struct Play {
    pub(crate) sound: Sound,
    pub(crate) volume: f32,
    pub(crate) pitch: f32,
    pub(crate) pan: f32,
    pub(crate) node: Option<NodeId>,
    pub(crate) point: Option<Vec2>,
    pub(crate) bus: Option<Cow<'static, str>>,
    pub(crate) is_looped: bool,
    pub(crate) fade_in: f32,
    pub(crate) follows_pause: Option<bool>,
}

impl From<Sound> for Play {
    fn from(sound: Sound) -> Self {
        Self {
            sound,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            node: None,
            point: None,
            bus: None,
            is_looped: false,
            fade_in: 0.0,
            follows_pause: None,
        }
    }
}

impl From<&Sound> for Play {
    fn from(sound: &Sound) -> Self {
        sound.clone().into()
    }
}

impl From<&Play> for Play {
    fn from(play: &Play) -> Self {
        play.clone()
    }
}

/// Gives each option to both `Play` and `Sound`.
macro_rules! options {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty)?) { $($fields:tt)* })*) => {
        impl Play {$(
            $(#[$doc])*
            pub fn $name(self, $($argument: $type)?) -> Self {
                Self { $($fields)*, ..self }
            }
        )*}

        impl Sound {$(
            $(#[$doc])*
            pub fn $name(&self, $($argument: $type)?) -> Play {
                Play::from(self).$name($($argument)?)
            }
        )*}
    };
}

options! {
    /// Plays it at a volume: 1 is as it is, and 0 is silent.
    fn volume(volume: f32) { volume: limits::volume(volume) }

    /// Plays it at a rate: 2 is an octave higher, and takes half the time.
    fn pitch(pitch: f32) { pitch: limits::pitch(pitch) }

    /// Plays it to one side, from -1 at the left to 1 at the right. This adds to its place's pan.
    fn pan(pan: f32) { pan: limits::pan(pan) }

    /// Plays it from a node, which it follows and pauses with. A loop stops when the node is
    /// removed, and any other sound ends where the last update found the node.
    fn at(node: NodeId) { node: Some(node) }

    /// Plays it from a point of the world.
    fn at_point(point: impl Into<Vec2>) { point: Some(point.into()) }

    /// Plays it through a bus, which is made if need be.
    fn bus(name: impl Into<Cow<'static, str>>) { bus: Some(name.into()) }

    /// Plays it again and again, until it is stopped.
    fn looped() { is_looped: true }

    /// Plays it from silence, rising for this many seconds.
    fn fade_in(seconds: f32) { fade_in: limits::seconds(seconds) }

    /// Says whether it waits while the scene or its node is paused, whatever its bus does.
    fn follows_pause(follows: bool) { follows_pause: Some(follows) }
}
