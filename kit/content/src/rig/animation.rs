//! What moves a rig.

use std::sync::Arc;

use twinpipe_core::{Ease, EventDetails};

/// Channels that play together.
#[derive(Clone, Debug, Default)]
pub struct Animation {
    /// What a skeleton plays it by.
    pub name: String,
    /// How long it takes to play once.
    pub seconds: f32,
    /// How many times it plays unless told otherwise; 0 is for ever.
    pub times: u32,
    /// The seconds of a cross-fade into it unless told otherwise. Both animations wait meanwhile.
    pub fade: f32,
    /// What it changes.
    pub channels: Vec<Channel>,
    /// What happens as it plays.
    pub cues: Vec<Cue>,
}

/// One property through time.
#[derive(Clone, Debug)]
pub struct Channel {
    /// The property.
    pub target: Target,
    /// In order of time.
    pub keys: Vec<Key>,
    /// The target's numbers at each key in turn. They take the place of those at rest.
    pub values: Vec<f32>,
    /// Whether its last key only leads back to its first, and so is left out of the last round.
    pub closes_loop: bool,
    /// How fast it plays beside the other channels.
    pub speed: f32,
    /// How many seconds it is ahead of them.
    pub lead: f32,
}

impl Channel {
    /// From the time and the numbers of each key, with one ease between them all.
    pub fn new<const N: usize>(
        target: Target,
        ease: Ease,
        keys: impl IntoIterator<Item = (f32, [f32; N])>,
    ) -> Self {
        let easing = if ease == Ease::Linear { Easing::Linear } else { Easing::Eased(ease, 1.0) };
        let keys =
            keys.into_iter().map(|(time, value)| (Key { time, easing: easing.clone() }, value));
        let (keys, values): (_, Vec<_>) = keys.unzip();
        Self::of_keys(target, keys, values.into_flattened())
    }

    /// One that keeps time with the others.
    pub fn of_keys(target: Target, keys: Vec<Key>, values: Vec<f32>) -> Self {
        Self { target, keys, values, closes_loop: false, speed: 1.0, lead: 0.0 }
    }
}

/// What a channel changes, by its index in the rig.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A bone's x and y, and z in a solid rig.
    Position(usize),
    /// A bone's rotation and skew in degrees or, in a solid rig, its quaternion.
    Rotation(usize),
    /// A bone's scale along each axis.
    Scale(usize),
    /// Which of a slot's attachments shows: an index, or −1 for none.
    Attachment(usize),
    /// A slot's red, green, blue and alpha, from 0 to 1.
    Color(usize),
    /// The index of each slot, from back to front.
    DrawOrder,
    /// How far a constraint holds, from 0 to 1.
    IkWeight(usize),
    /// 1 if its joint bends to the left, and otherwise 0.
    IkBend(usize),
    /// An x and a y to add to each vertex of a mesh or, in a solid rig, its morph targets' weights.
    Deform(usize),
}

/// A moment of a channel.
#[derive(Clone, Debug)]
pub struct Key {
    /// In seconds.
    pub time: f32,
    /// The way from it to the next.
    pub easing: Easing,
}

/// How a change is spread over the time between two keys.
#[derive(Clone, Debug, PartialEq)]
pub enum Easing {
    /// All of it comes at the end.
    Step,
    /// Evenly.
    Linear,
    /// A share of the way from evenly to an ease.
    Eased(Ease, f32),
    /// The shares that are made at even times, from the start to the end.
    Sampled(Arc<[f32]>),
}

impl Easing {
    /// The most that [`apply`](Self::apply) can be below 0 or above 1.
    pub(super) fn overshoot(&self) -> f32 {
        match self {
            Self::Step | Self::Linear => 0.0,
            // No ease strays further than this from an even pace.
            Self::Eased(_, strength) => 1.5 * strength.abs(),
            Self::Sampled(shares) => {
                shares.iter().map(|share| (share - 0.5).abs() - 0.5).fold(0.0, f32::max)
            }
        }
    }

    /// `time` is from 0 to 1.
    #[inline]
    pub(crate) fn apply(&self, time: f32) -> f32 {
        match self {
            Self::Step => 0.0,
            Self::Linear => time,
            Self::Eased(ease, strength) => time + (ease.apply(time) - time) * strength,
            Self::Sampled(shares) => {
                let place = time * (shares.len() - 1) as f32;
                let index = (place as usize).min(shares.len() - 2);
                shares[index] + (shares[index + 1] - shares[index]) * (place - index as f32)
            }
        }
    }
}

/// Something that happens at a moment of an animation.
#[derive(Clone, Debug)]
pub struct Cue {
    /// In seconds.
    pub time: f32,
    /// What happens.
    pub action: CueAction,
}

/// What a [`Cue`] does.
#[derive(Clone, Debug)]
pub enum CueAction {
    /// Fires an event, which [`Scene::events`](twinpipe_core::Scene::events) then has.
    Event(Arc<str>, Arc<EventDetails>),
    /// Plays an animation: of the rig that a slot shows, or with no slot of the same rig.
    Play(Option<usize>, String),
}
