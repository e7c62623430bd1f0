//! One armature's bones, slots and constraints.

use std::collections::HashMap;

use twinpipe_content::rig::{Bone, FlatRig, Ik, Inheritance, Rig, RigBody, RigData, Slot};
use twinpipe_gfx::Blend;

use super::skins::{self, MeshName};
use super::{Import, animation, indices, schema, within};
use crate::Origin;
use crate::error::Cause;
use crate::json::Flag;

/// What an armature's animations name its parts by.
#[derive(Default)]
pub struct Names<'a> {
    pub bones: HashMap<&'a str, usize>,
    pub slots: HashMap<&'a str, usize>,
    pub constraints: HashMap<&'a str, usize>,
    pub deforms: HashMap<MeshName<'a>, usize>,
    /// By bone, its slots that can show an armature.
    pub nests: HashMap<usize, Vec<usize>>,
}

pub fn rig<'a>(import: &mut Import<'a>, armature: &'a schema::Armature) -> Result<Rig, Cause> {
    let mut names = Names {
        bones: indices(armature.bone.iter().map(|bone| &*bone.name)),
        slots: indices(armature.slot.iter().map(|slot| &*slot.name)),
        ..Names::default()
    };
    let bones = armature.bone.iter().map(|it| within("bone", &it.name, bone(it, &names)));
    let slots = armature.slot.iter().map(|it| within("slot", &it.name, slot(it, &names)));
    let mut rig = FlatRig {
        bones: bones.collect::<Result<_, _>>()?,
        slots: slots.collect::<Result<_, _>>()?,
        ..FlatRig::default()
    };
    for given in &armature.ik {
        let Some(ik) = constraint(given, &names) else { continue };
        names.constraints.entry(&given.name).or_insert(rig.constraints.len());
        rig.constraints.push(ik);
    }
    skins::add(import, armature, &mut names, &mut rig)?;

    let rates = [armature.frame_rate, import.file.frame_rate].map(|rate| rate.or(0.0));
    let frame_rate = rates.into_iter().find(|rate| *rate > 0.0).unwrap_or(24.0);
    let animations = armature.animation.iter().map(|given| {
        let read = animation::read(given, frame_rate, &rig, &names, &mut import.budget);
        within("animation", &given.name, read)
    });
    let animations = animations.collect::<Result<Vec<_>, _>>()?;
    let usual = armature.default_actions.animation();
    Ok(Rig::new(RigData {
        name: armature.name.to_string(),
        default_animation: animations.iter().position(|it| Some(&*it.name) == usual).unwrap_or(0),
        animations,
        body: RigBody::Flat(rig),
        tag: Some(Origin::item(import.path, &*armature.name).into()),
    })?)
}

pub fn unless_denied(flag: Option<Flag>) -> bool {
    flag.is_none_or(|flag| flag.0)
}

fn bone(given: &schema::Bone, names: &Names) -> Result<Bone, Cause> {
    if matches!(&*given.r#type, "surface" | "1") {
        return Err("it is a surface, which version 5.5 does not have".into());
    }
    let mut ignores = Inheritance::empty();
    ignores.set(Inheritance::POSITION, !unless_denied(given.inherit_translation));
    ignores.set(Inheritance::ROTATION, !unless_denied(given.inherit_rotation));
    ignores.set(Inheritance::SCALE, !unless_denied(given.inherit_scale));
    ignores.set(Inheritance::REFLECTION, !unless_denied(given.inherit_reflection));
    let parent = Some(&given.parent).filter(|name| !name.is_empty());
    Ok(Bone {
        name: given.name.to_string(),
        parent: parent.map(|name| parent_named(name, names)).transpose()?,
        pose: given.transform.pose(),
        length: given.length.or(0.0),
        ignores,
    })
}

fn parent_named(name: &str, names: &Names) -> Result<usize, Cause> {
    Ok(*names.bones.get(name).ok_or_else(|| format!("its parent `{name:.100}` is no bone"))?)
}

fn slot(given: &schema::Slot, names: &Names) -> Result<Slot, Cause> {
    let blend = match &*given.blend_mode.to_lowercase() {
        "add" | "1" => Blend::Add,
        "multiply" | "10" => Blend::Multiply,
        "screen" | "12" => Blend::Screen,
        _ => Blend::Alpha,
    };
    Ok(Slot {
        shown: usize::try_from(given.display_index.or(0.0) as i32).ok(),
        color: given.color.shares(),
        blend,
        ..Slot::new(&*given.name, parent_named(&given.parent, names)?, Vec::new())
    })
}

/// The editor keeps a constraint whose bones have been deleted.
fn constraint(given: &schema::Ik, names: &Names) -> Option<Ik> {
    Some(Ik {
        bone: *names.bones.get(&*given.bone)?,
        target: *names.bones.get(&*given.target)?,
        turns_parent: given.chain.or(0.0) > 0.0,
        bends_left: unless_denied(given.bend_positive),
        weight: given.weight.or(1.0),
    })
}
