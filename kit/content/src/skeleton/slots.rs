//! What each slot shows now, for a game to read.

use twinpipe_gfx::{Color, Rect};

use super::drawing::{Drawing, Holder, color_of, slots_in_order};
use super::instance::Instance;

/// A slot of a [`Skeleton`](super::Skeleton), as it is posed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlotPose<'a> {
    /// In a nested rig, it is `slot>name`.
    pub name: String,
    /// What it shows.
    pub attachment: Option<&'a str>,
    /// Its own tint.
    pub color: Color,
    /// Round what it shows, in the node's coordinates.
    pub bounds: Option<Rect>,
}

pub(super) fn list<'a>(
    instance: &'a Instance,
    prefix: &str,
    outer: Option<&Holder>,
    poses: &mut Vec<SlotPose<'a>>,
) {
    for slot in slots_in_order(instance) {
        let mut alone = Drawing::default();
        alone.add_slot(instance, slot, outer);
        let name = format!("{prefix}{}", instance.rig.data().body.slots()[slot].name);
        poses.push(SlotPose {
            name: name.clone(),
            attachment: instance.shown(slot).map(|(_, attachment)| attachment.name.as_str()),
            color: Color::from_vec4(color_of(instance, slot)),
            bounds: Some(alone.extent).filter(|extent| *extent != Rect::NOTHING),
        });
        if let Some(nested) = instance.nested(slot) {
            list(
                nested,
                &format!("{name}>"),
                Holder::of_slot(outer, instance, slot).as_ref(),
                poses,
            );
        }
    }
}
