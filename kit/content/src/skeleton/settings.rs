use std::collections::BTreeMap;

use glam::Vec2;
use twinpipe_core::Error;
use twinpipe_gfx::Material;

use super::instance::Choices;
use crate::rig::{Rig, find};

/// What a game has set of a [`Skeleton`](super::Skeleton), whatever it plays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SkeletonSettings {
    /// The skin that it wears over its own attachments.
    pub skin: Option<String>,
    /// By slot, the attachment that shows, or none.
    pub slots: BTreeMap<String, Option<String>>,
    /// By bone, where it is held in the node's coordinates. Holding an IK target aims a limb.
    pub bones: BTreeMap<String, Vec2>,
    /// Shades all of it.
    pub material: Option<Material>,
}

impl SkeletonSettings {
    pub(super) fn choices(&self, rig: &Rig) -> Result<Choices, Error> {
        let body = &rig.data().body;
        let skins = body.skins().iter().map(|skin| skin.name.as_str());
        let skin = self.skin.as_ref().map(|name| find("skin", name, skins)).transpose()?;
        let mut choices = Choices { skin, ..Choices::default() };
        for (slot, attachment) in &self.slots {
            let slot = rig.find_slot(slot)?;
            let names = choices.attachments_of(body, slot).iter().map(|it| it.name.as_str());
            let attachment = attachment.as_ref().map(|name| find("attachment", name, names));
            choices.attachments.push((slot, attachment.transpose()?));
        }
        for (bone, position) in &self.bones {
            if !(rig.is_flat() && position.is_finite()) {
                let why = format!("`{bone}` can be held only in a flat rig, at a finite place");
                return Err(Error::Invalid { what: "skeleton", why });
            }
            choices.pinned.push((rig.find_bone(bone)?, *position));
        }
        Ok(choices)
    }
}
