//! One animation's clock, and the pose that it gives.

use std::sync::Arc;

use crate::rig::layout::Field;
use crate::rig::order::Step;
use crate::rig::{Animation, Channel, Prepared, Target};

/// A clock that has been brought to a key must not be found just short of it.
const ROUNDING: f64 = 1e-7;

#[derive(Clone)]
pub(super) struct Playing {
    pub animation: usize,
    /// As it was asked for.
    pub times: Option<u32>,
    pub speed: f32,
    /// In the animation's own seconds, over all its rounds.
    pub elapsed: f64,
    /// How many of its stops it has passed, over all its rounds.
    stops_passed: u64,
    /// The bone that it is confined to, and whether each channel is under that.
    pub mask: Option<(usize, Arc<[bool]>)>,
}

/// A time within a round.
#[derive(Clone, Copy)]
struct Moment {
    time: f32,
    is_last_round: bool,
}

impl Playing {
    pub fn new(rig: &Prepared, animation: usize, under: Option<usize>) -> Self {
        let mask = under.map(|bone| (bone, mask(rig, &rig.data.animations[animation], bone)));
        Self { animation, times: None, speed: 1.0, elapsed: 0.0, stops_passed: 0, mask }
    }

    /// The seconds of a round, and how many there are.
    #[inline]
    fn rounds(&self, rig: &Prepared) -> (f64, f64) {
        let Animation { seconds, times, .. } = rig.data.animations[self.animation];
        match self.times.unwrap_or(times) {
            _ if seconds == 0.0 => (0.0, 1.0),
            0 => (seconds.into(), f64::INFINITY),
            times => (seconds.into(), times.into()),
        }
    }

    #[inline]
    pub fn is_finished(&self, rig: &Prepared) -> bool {
        let (seconds, rounds) = self.rounds(rig);
        self.elapsed + ROUNDING >= seconds * rounds
    }

    #[inline]
    pub fn pass(&mut self, rig: &Prepared, seconds: f64) {
        let (length, rounds) = self.rounds(rig);
        self.elapsed = (self.elapsed + seconds * f64::from(self.speed)).min(length * rounds);
    }

    /// The real seconds until its next stop, if it will reach one.
    #[inline]
    pub fn until_stop(&self, rig: &Prepared) -> Option<f64> {
        let stops = &rig.scores[self.animation].stops;
        let round = self.stops_passed.checked_div(stops.len() as u64)? as f64;
        let (time, _) = stops[(self.stops_passed % stops.len() as u64) as usize];
        let (seconds, rounds) = self.rounds(rig);
        let ahead = (round * seconds + f64::from(time) - self.elapsed).max(0.0);
        (round < rounds && self.speed > 0.0).then(|| ahead / f64::from(self.speed))
    }

    /// Goes past its next stop, and returns that one's cue.
    pub fn take_stop(&mut self, rig: &Prepared) -> Option<usize> {
        let stops = &rig.scores[self.animation].stops;
        let (_, cue) = stops[(self.stops_passed % stops.len() as u64) as usize];
        self.stops_passed = self.stops_passed.saturating_add(1);
        cue
    }

    /// Forgets the stops that are behind it.
    pub fn skip_stops(&mut self, rig: &Prepared) {
        let stops = &rig.scores[self.animation].stops;
        let (seconds, _) = self.rounds(rig);
        let round = if seconds > 0.0 { (self.elapsed / seconds).floor() } else { 0.0 };
        let behind =
            stops.partition_point(|(time, _)| round * seconds + f64::from(*time) < self.elapsed);
        let skipped =
            (round as u64).saturating_mul(stops.len() as u64).saturating_add(behind as u64);
        self.stops_passed = self.stops_passed.max(skipped);
    }

    /// Sets the numbers of a pose that it has channels for.
    pub fn sample(&self, rig: &Prepared, pose: &mut [f32]) {
        let (seconds, rounds) = self.rounds(rig);
        let moment_at = |elapsed: f64| {
            let round = ((elapsed + ROUNDING) / seconds).floor();
            let time = if round < rounds { elapsed + ROUNDING - round * seconds } else { seconds };
            Moment { time: time as f32, is_last_round: round + 1.0 >= rounds }
        };
        let now = moment_at(self.elapsed);
        let channels = rig.data.animations[self.animation].channels.iter();
        let mask = self.mask.as_ref().map(|(_, channels)| &**channels);
        for (index, (channel, field)) in
            channels.zip(&rig.scores[self.animation].fields).enumerate()
        {
            if mask.is_some_and(|mask| !mask[index]) {
                continue;
            }
            let moment = match channel {
                Channel { speed: 1.0, lead: 0.0, .. } => now,
                _ => moment_at(self.elapsed * f64::from(channel.speed) + f64::from(channel.lead)),
            };
            sample(channel, *field, moment, pose);
        }
    }
}

#[inline]
fn sample(channel: &Channel, field: Field, moment: Moment, pose: &mut [f32]) {
    let count = channel.keys.len() - usize::from(channel.closes_loop && moment.is_last_round);
    let keys = &channel.keys[..count];
    let next = keys.partition_point(|key| key.time <= moment.time);
    let [from, to] = [next.saturating_sub(1), next.min(count - 1)];
    let share = match from == to {
        true => 0.0,
        false => {
            let time = (moment.time - keys[from].time) / (keys[to].time - keys[from].time);
            keys[from].easing.apply(time)
        }
    };
    let width = field.len as usize;
    let values = |key: usize| &channel.values[key * width..][..width];
    field.tween(pose, values(from), values(to), share);
}

/// Whether each channel moves a bone, or a slot or a constraint on one, at or under `top`.
fn mask(rig: &Prepared, animation: &Animation, top: usize) -> Arc<[bool]> {
    let body = &rig.data.body;
    let mut is_under = vec![false; body.bone_count()];
    for step in &rig.steps {
        if let Step::Bone(bone) = *step {
            is_under[bone] = bone == top || body.parent_of(bone).is_some_and(|it| is_under[it]);
        }
    }
    let holds = |channel: &Channel| match (channel.target, body) {
        (Target::Position(bone) | Target::Rotation(bone) | Target::Scale(bone), _) => {
            is_under[bone]
        }
        (Target::Attachment(slot) | Target::Color(slot), _) => is_under[body.slots()[slot].bone],
        (Target::IkWeight(ik) | Target::IkBend(ik), crate::rig::RigBody::Flat(rig)) => {
            is_under[rig.constraints[ik].bone]
        }
        // These belong to no one bone.
        _ => true,
    };
    animation.channels.iter().map(holds).collect()
}
