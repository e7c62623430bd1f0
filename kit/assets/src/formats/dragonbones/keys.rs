//! From a timeline's frames to a channel's keys.

use twinpipe_content::rig::{Channel, Easing, Key, Target};

use super::easing;
use super::pose::normalized;
use super::schema::{Frame, Timeline};
use crate::budget::Budget;
use crate::error::Cause;

/// How an animation counts time.
#[derive(Clone, Copy)]
pub struct Clock {
    pub frames: f32,
    pub seconds_per_frame: f32,
}

/// A list of frames, with when each comes and how it leads to the next.
pub struct Keys<'a> {
    pub frames: &'a [Frame],
    /// One for each frame, and another if the last leads back to the first.
    keys: Vec<Key>,
    speed: f32,
    lead: f32,
}

impl<'a> Keys<'a> {
    pub fn new(
        frames: &'a [Frame],
        timeline: &Timeline,
        clock: Clock,
        budget: &mut Budget,
    ) -> Result<Self, Cause> {
        let mut keys = Vec::with_capacity(frames.len() + 1);
        let mut start = 0.0;
        for (index, frame) in frames.iter().enumerate() {
            let is_last = index + 1 == frames.len();
            let length = match index {
                0 if is_last => 0.0,
                _ if is_last => clock.frames - start,
                _ => frame.duration.or(1.0),
            };
            let easing = easing::read(frame, length, budget)?;
            let closes_loop = is_last && easing != Easing::Step;
            keys.push(Key { time: start * clock.seconds_per_frame, easing });
            if closes_loop {
                keys.push(Key {
                    time: clock.frames * clock.seconds_per_frame,
                    easing: Easing::Step,
                });
            }
            start += length.ceil().max(1.0);
        }
        let hundredths = |number: f32| (number * 100.0).round() / 100.0;
        let stretch = Some(hundredths(timeline.scale.or(1.0))).filter(|scale| *scale > 0.0);
        let lead = hundredths(timeline.offset.or(0.0)) * clock.frames * clock.seconds_per_frame;
        Ok(Self { frames, keys, speed: stretch.map_or(1.0, f32::recip), lead })
    }

    /// Each frame, after its time.
    pub fn timed(&self) -> impl Iterator<Item = (f32, &'a Frame)> {
        self.keys.iter().map(|key| key.time).zip(self.frames)
    }

    /// With `value` giving each frame's numbers.
    pub fn channel<const N: usize>(
        &self,
        target: Target,
        value: impl Fn(&Frame) -> [f32; N],
    ) -> Option<Channel> {
        self.of_values(target, self.frames.iter().flat_map(value).collect())
    }

    /// With the numbers of all the frames in turn. `None` if it has none.
    pub fn of_values(&self, target: Target, mut values: Vec<f32>) -> Option<Channel> {
        let width = values.len().checked_div(self.frames.len()).filter(|width| *width > 0)?;
        if self.keys.len() > self.frames.len() {
            values.extend_from_within(..width);
        }
        Some(self.finish(target, values, width))
    }

    /// A bone's rotation and skew. `angles` gives a frame's, clockwise, and its extra turns.
    pub fn rotation(
        &self,
        bone: usize,
        rest: [f32; 2],
        angles: impl Fn(&Frame) -> ([f32; 2], f32),
    ) -> Option<Channel> {
        let mut keyed = Vec::<[f32; 2]>::with_capacity(self.keys.len());
        let mut turns = 0.0;
        for frame in self.frames {
            let ([rotation, skew], next_turns) = angles(frame);
            keyed.push([
                keyed.last().map_or(rotation, |[from, _]| unwound(*from, rotation, turns)),
                skew,
            ]);
            turns = next_turns;
        }
        let (first, last) = (*keyed.first()?, *keyed.last()?);
        if self.keys.len() > keyed.len() {
            keyed.push([0, 1].map(|at| last[at] + normalized(first[at] - last[at])));
        }
        let values =
            keyed.into_iter().flat_map(|[rotation, skew]| [rest[0] - rotation, rest[1] - skew]);
        Some(self.finish(Target::Rotation(bone), values.collect(), 2))
    }

    fn finish(&self, target: Target, mut values: Vec<f32>, width: usize) -> Channel {
        if values.chunks(width).all(|value| *value == values[..width]) {
            values.truncate(width);
            return Channel::of_keys(target, self.keys[..1].into(), values);
        }
        let closes_loop = self.keys.len() > self.frames.len();
        let Self { speed, lead, .. } = *self;
        Channel { closes_loop, speed, lead, ..Channel::of_keys(target, self.keys.clone(), values) }
    }
}

/// The angle that `to` stands for: the nearest, or else the one that so many turns reach.
fn unwound(from: f32, to: f32, turns: f32) -> f32 {
    if turns == 0.0 {
        return from + normalized(to - from);
    }
    let is_on_the_way = (to - from) * turns >= 0.0;
    to + 360.0 * if is_on_the_way { turns - turns.signum() } else { turns }
}
