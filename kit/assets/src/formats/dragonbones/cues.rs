//! A frame's events, sounds and actions.

use std::sync::Arc;

use twinpipe_content::rig::{CueAction, FlatRig};
use twinpipe_core::EventDetails;

use super::armature::Names;
use super::schema::{Action, Frame};
use crate::budget::{Budget, Price};
use crate::error::Cause;

/// A byte of a name that a cue copies, or a cue for one of a bone's many slots.
const COPY: Price = Price { what: "events and actions", bytes: 64 };

/// What a timeline belongs to.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub bone: Option<usize>,
    pub slot: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Event,
    Sound,
    Play,
}

pub fn read(
    frame: &Frame,
    place: Place,
    rig: &FlatRig,
    names: &Names,
    budget: &mut Budget,
) -> Result<Vec<CueAction>, Cause> {
    let mut cues = Vec::new();
    let lists = [
        (&frame.event, Kind::Event),
        (&frame.sound, Kind::Sound),
        (&frame.action, Kind::Play),
        (&frame.events, Kind::Event),
        (&frame.actions, Kind::Play),
    ];
    for (actions, usual) in lists {
        for action in &actions.0 {
            let name = &**action.goto_and_play.as_ref().unwrap_or(&action.name);
            let bone =
                action.bone.as_ref().map_or(place.bone, |it| names.bones.get(&**it).copied());
            let slot =
                action.slot.as_ref().map_or(place.slot, |it| names.slots.get(&**it).copied());
            let kind = kind_of(action, usual);
            if kind != Kind::Play {
                let bone = bone.map(|bone| rig.bones[bone].name.clone());
                budget.charge(COPY, bone.as_ref().map_or(0, String::len) as u64)?;
                let details =
                    EventDetails { is_sound: kind == Kind::Sound, bone, ..details(action) };
                cues.push(CueAction::Event(name.into(), Arc::new(details)));
                continue;
            }
            let slots = match (slot, bone) {
                (None, Some(bone)) => {
                    names.nests.get(&bone).into_iter().flatten().copied().map(Some).collect()
                }
                _ => vec![slot],
            };
            budget.charge(COPY, slots.len() as u64 * (1 + name.len() as u64))?;
            cues.extend(slots.into_iter().map(|slot| CueAction::Play(slot, name.into())));
        }
    }
    Ok(cues)
}

fn kind_of(action: &Action, usual: Kind) -> Kind {
    match &*action.r#type {
        _ if action.goto_and_play.is_some() => Kind::Play,
        "play" | "0" => Kind::Play,
        "frame" | "10" => Kind::Event,
        "sound" | "11" => Kind::Sound,
        _ => usual,
    }
}

fn details(action: &Action) -> EventDetails {
    EventDetails {
        ints: action.ints.iter().map(|number| number.parse().unwrap_or(0f64) as i32).collect(),
        floats: action.floats.0.to_vec(),
        strings: action.strings.iter().map(|text| text.to_string()).collect(),
        ..EventDetails::default()
    }
}
