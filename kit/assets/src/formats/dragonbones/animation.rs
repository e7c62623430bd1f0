//! An animation's timelines, as channels. Those of parts that have been deleted are left out.

use glam::{Vec2, Vec4};
use twinpipe_content::rig::{Animation, BonePose, Cue, FlatRig, Target};

use super::armature::{Names, unless_denied};
use super::cues::{self, Place};
use super::keys::{Clock, Keys};
use super::pose::FLIP;
use super::schema::{self, Frame, SlotValue, Timeline};
use super::skins::MeshName;
use super::{NUMBER, within};
use crate::budget::Budget;
use crate::error::Cause;

pub fn read(
    given: &schema::Animation,
    frame_rate: f32,
    rig: &FlatRig,
    names: &Names,
    budget: &mut Budget,
) -> Result<Animation, Cause> {
    let stretch = given.scale.0.filter(|scale| *scale > 0.0).unwrap_or(1.0);
    let clock = Clock { frames: given.duration.or(0.0), seconds_per_frame: stretch / frame_rate };
    let animation = Animation {
        name: given.name.or("default").into(),
        seconds: clock.frames * clock.seconds_per_frame,
        times: given.play_times.or(1.0) as u32,
        fade: given.fade_in_time.or(0.0).max(0.0),
        ..Animation::default()
    };
    let mut reader = Reader { animation, clock, rig, names, budget };
    let mut start = 0.0;
    for frame in &given.frame {
        reader.cues(start * clock.seconds_per_frame, frame, Place::default())?;
        start += frame.duration.or(1.0);
    }
    reader.draw_order(&given.z_order)?;
    for timeline in &given.bone {
        within("bone", &timeline.name, reader.bone(timeline))?;
    }
    for timeline in &given.slot {
        within("slot", &timeline.name, reader.slot(timeline))?;
    }
    for timeline in &given.ffd {
        within("mesh", &timeline.name, reader.deform(timeline))?;
    }
    for timeline in &given.ik {
        within("constraint", &timeline.name, reader.constraint(timeline))?;
    }
    Ok(reader.animation)
}

struct Reader<'a> {
    animation: Animation,
    clock: Clock,
    rig: &'a FlatRig,
    names: &'a Names<'a>,
    budget: &'a mut Budget,
}

impl Reader<'_> {
    fn keys<'a>(&mut self, frames: &'a [Frame], timeline: &Timeline) -> Result<Keys<'a>, Cause> {
        Keys::new(frames, timeline, self.clock, self.budget)
    }

    fn cues(&mut self, time: f32, frame: &Frame, place: Place) -> Result<(), Cause> {
        let actions = cues::read(frame, place, self.rig, self.names, self.budget)?;
        self.animation.cues.extend(actions.into_iter().map(|action| Cue { time, action }));
        Ok(())
    }

    fn bone(&mut self, timeline: &Timeline) -> Result<(), Cause> {
        let Some(&bone) = self.names.bones.get(&*timeline.name) else { return Ok(()) };
        let rest = self.rig.bones[bone].pose;
        let angles = [rest.rotation, rest.skew];
        let moved = |by: Vec2| (rest.position + by).to_array();
        let scaled = |by: Vec2| (rest.scale * by).to_array();
        let pair = |frame: &Frame, usual| Vec2::new(frame.x.or(usual), frame.y.or(usual));
        let whole =
            |frame: &Frame| frame.transform.as_ref().map_or(BonePose::default(), |it| it.pose());

        let moves = self.keys(&timeline.translate_frame, timeline)?;
        let turns = self.keys(&timeline.rotate_frame, timeline)?;
        let scales = self.keys(&timeline.scale_frame, timeline)?;
        let all = self.keys(&timeline.frame, timeline)?;
        let channels = [
            moves.channel(Target::Position(bone), |frame| moved(pair(frame, 0.0) * FLIP)),
            turns.rotation(bone, angles, |it| {
                ([it.rotate.or(0.0), it.skew.or(0.0)], it.clockwise.or(0.0))
            }),
            scales.channel(Target::Scale(bone), |frame| scaled(pair(frame, 1.0))),
            all.channel(Target::Position(bone), |frame| moved(whole(frame).position)),
            all.rotation(bone, angles, |frame| {
                (
                    frame.transform.as_ref().map_or([0.0; 2], |it| it.angles()),
                    frame.tween_rotate.or(0.0),
                )
            }),
            all.channel(Target::Scale(bone), |frame| scaled(whole(frame).scale)),
        ];
        self.animation.channels.extend(channels.into_iter().flatten());
        let place =
            Place { bone: Some(bone), slot: self.names.slots.get(&*timeline.name).copied() };
        all.timed().try_for_each(|(time, frame)| self.cues(time, frame, place))
    }

    fn slot(&mut self, timeline: &Timeline) -> Result<(), Cause> {
        let Some(&slot) = self.names.slots.get(&*timeline.name) else { return Ok(()) };
        let [displays, colors] = [&timeline.display_frame, &timeline.color_frame]
            .map(|own| self.keys(if own.is_empty() { &timeline.frame } else { own }, timeline));
        let (displays, colors) = (displays?, colors?);
        let index = |frame: &Frame| match frame.value.as_deref() {
            Some(SlotValue::Index(index)) => [index.or(0.0)],
            _ => [frame.display_index.or(0.0)],
        };
        let color = |frame: &Frame| match (frame.value.as_deref(), frame.color.as_deref()) {
            (Some(SlotValue::Color(color)), _) | (_, Some(color)) => color.shares().to_array(),
            _ => Vec4::ONE.to_array(),
        };
        self.animation.channels.extend(displays.channel(Target::Attachment(slot), index));
        self.animation.channels.extend(colors.channel(Target::Color(slot), color));
        let place = Place { bone: Some(self.rig.slots[slot].bone), slot: Some(slot) };
        displays.timed().try_for_each(|(time, frame)| self.cues(time, frame, place))
    }

    fn deform(&mut self, timeline: &Timeline) -> Result<(), Cause> {
        let Some(&deform) = self.names.deforms.get(&MeshName::of(timeline)) else { return Ok(()) };
        let width = 2 * self.rig.deforms[deform];
        self.budget.charge(NUMBER, width as u64 * timeline.frame.len() as u64)?;
        // A frame leaves out the zeros at either end.
        let values = timeline.frame.iter().flat_map(|frame| {
            let first = frame.offset.or(0.0) as usize;
            let given = move |at: usize| frame.vertices.0.get(at.checked_sub(first)?);
            (0..width).map(move |at| given(at).map_or(0.0, |number| number * FLIP[at % 2]))
        });
        let keys = self.keys(&timeline.frame, timeline)?;
        self.animation.channels.extend(keys.of_values(Target::Deform(deform), values.collect()));
        Ok(())
    }

    fn constraint(&mut self, timeline: &Timeline) -> Result<(), Cause> {
        let Some(&ik) = self.names.constraints.get(&*timeline.name) else { return Ok(()) };
        let keys = self.keys(&timeline.frame, timeline)?;
        let bend = |frame: &Frame| [unless_denied(frame.bend_positive).into()];
        self.animation
            .channels
            .extend(keys.channel(Target::IkWeight(ik), |it| [it.weight.or(1.0)]));
        self.animation.channels.extend(keys.channel(Target::IkBend(ik), bend));
        Ok(())
    }

    fn draw_order(&mut self, timeline: &Timeline) -> Result<(), Cause> {
        let slots = self.rig.slots.len();
        self.budget.charge(NUMBER, slots as u64 * timeline.frame.len() as u64)?;
        let mut values = Vec::new();
        for frame in &timeline.frame {
            values
                .extend(order(&frame.z_order.0, slots).ok_or("a `zOrder` does not fit the slots")?);
        }
        let keys = self.keys(&timeline.frame, timeline)?;
        self.animation.channels.extend(keys.of_values(Target::DrawOrder, values));
        Ok(())
    }
}

/// `moves` has pairs of a slot and how far it goes to the front. The others keep their order.
fn order(moves: &[f32], slots: usize) -> Option<Vec<f32>> {
    let mut places = vec![None; slots];
    let mut has_moved = vec![false; slots];
    for [slot, offset] in moves.as_chunks().0 {
        let index = |number: f32| usize::try_from(number as i64).ok();
        *has_moved.get_mut(index(*slot)?)? = true;
        *places.get_mut(index(slot + offset)?)? = Some(*slot);
    }
    let mut others = (0..slots).filter(|slot| !has_moved[*slot]).map(|slot| slot as f32);
    places.into_iter().map(|place| place.or_else(|| others.next())).collect()
}
