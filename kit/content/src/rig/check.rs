//! Proves that a rig's parts name only what it has, so that posing need not.

use super::layout::{Field, Layout};
use super::{
    Animation, Channel, CueAction, Easing, FlatMesh, FlatRig, Look, RigBody, SolidRig, Target,
};

type Check<T = ()> = Result<T, String>;

fn require(holds: bool, rule: &str) -> Check {
    holds.then_some(()).ok_or_else(|| rule.into())
}

fn within<T>(what: &str, name: &str, checked: Check<T>) -> Check<T> {
    checked.map_err(|why| format!("in the {what} `{name:.100}`, {why}"))
}

fn is_time(seconds: f32) -> bool {
    (0.0..=f32::MAX).contains(&seconds)
}

pub fn body(body: &RigBody) -> Check {
    let bones = body.bone_count();
    for bone in 0..bones {
        let has_parent = body.parent_of(bone).is_none_or(|parent| parent < bones);
        within("bone", body.bone_name(bone), require(has_parent, "its parent is missing"))?;
    }
    match body {
        RigBody::Flat(rig) => flat(rig),
        RigBody::Solid(rig) => solid(rig),
    }
}

fn flat(rig: &FlatRig) -> Check {
    let bones = rig.bones.len();
    for ik in &rig.constraints {
        require(ik.bone.max(ik.target) < bones, "a constraint names a bone that is missing")?;
    }
    for (slot, attachments) in rig.attachment_lists() {
        let slot = rig.slots.get(slot).ok_or("a skin names a slot that is missing")?;
        within("slot", &slot.name, require(slot.bone < bones, "its bone is missing"))?;
        for attachment in attachments {
            let checked = match &attachment.look {
                _ if !attachment.transform.is_finite() => Err("its transform is not finite".into()),
                Look::Nothing => Ok(()),
                Look::Image(_, rect) => require(rect.size().is_finite(), "its size is not finite"),
                Look::Mesh(_, triangles, deform) => mesh(triangles, *deform, rig),
                Look::Rig(nested, _) => require(nested.is_flat(), "a solid rig cannot be nested"),
            };
            within("attachment", &attachment.name, checked)?;
        }
    }
    Ok(())
}

fn mesh(mesh: &FlatMesh, deform: Option<usize>, rig: &FlatRig) -> Check {
    let FlatMesh { vertices, uvs, triangles, bindings, weights } = mesh;
    let count = vertices.len();
    require(uvs.len() == count, "it needs one uv for each vertex")?;
    require(vertices.iter().chain(uvs).all(|it| it.is_finite()), "a vertex is not finite")?;
    let is_vertex = |index: &u32| (*index as usize) < count;
    require(triangles.as_flattened().iter().all(is_vertex), "a triangle names no vertex")?;
    let fits = deform.is_none_or(|index| rig.deforms.get(index) == Some(&count));
    require(fits, "its deform does not fit its vertices")?;
    let is_bound = bindings.iter().all(|(bone, to)| *bone < rig.bones.len() && to.is_finite());
    require(is_bound, "it is bound to a bone that is missing, or that has no area")?;
    if weights.is_empty() { Ok(()) } else { weights.check(count, bindings.len()) }
}

fn solid(rig: &SolidRig) -> Check {
    let is_bound = rig.bindings.iter().all(|(bone, to)| *bone < rig.bones.len() && to.is_finite());
    require(is_bound, "a binding names no bone, or is not finite")?;
    for part in &rig.parts {
        let count = part.part.geometry.vertex_count();
        part.weights.check(count, rig.bindings.len())?;
        for morph in &part.morphs {
            let has_weight =
                rig.deforms.get(morph.deform).is_some_and(|it| morph.weight < it.len());
            let fits = morph.first_vertex.saturating_add(morph.offsets.len()) <= count;
            require(has_weight && fits, "a morph names a weight or a vertex that is missing")?;
            require(
                morph.offsets.as_flattened().iter().all(|it| it.is_finite()),
                "a morph is not finite",
            )?;
        }
    }
    Ok(())
}

/// Returns what each of its channels sets.
pub fn animation(animation: &Animation, layout: &Layout, slots: usize) -> Check<Vec<Field>> {
    let Animation { name, seconds, fade, channels, cues, .. } = animation;
    let checked = || {
        let mut times = [*seconds, *fade].into_iter().chain(cues.iter().map(|cue| cue.time));
        require(times.all(is_time), "a time is negative or not finite")?;
        let names_no_slot =
            |action: &_| matches!(action, CueAction::Play(Some(slot), _) if *slot >= slots);
        require(!cues.iter().any(|cue| names_no_slot(&cue.action)), "a cue names no slot")?;
        let each =
            |it: &Channel| channel(it, layout).map_err(|why| format!("{:?}: {why}", it.target));
        channels.iter().map(each).collect()
    };
    within("animation", name, checked())
}

fn channel(channel: &Channel, layout: &Layout) -> Check<Field> {
    let Channel { target, keys, values, closes_loop, speed, lead } = channel;
    let field = layout.field(*target).ok_or("the rig has no such thing")?;
    let width = field.len as usize;
    require(keys.len() > usize::from(*closes_loop), "it has no keys")?;
    if values.len() as u64 != keys.len() as u64 * u64::from(field.len) {
        return Err(format!("it has {} numbers for {} keys of {width}", values.len(), keys.len()));
    }
    require(values.iter().chain([lead]).all(|it| it.is_finite()), "a number is not finite")?;
    let is_in_order =
        keys.iter().all(|key| key.time.is_finite()) && keys.is_sorted_by_key(|key| key.time);
    require(is_in_order && is_time(*speed), "its times must be finite and in order")?;
    let is_curve = |easing: &Easing| match easing {
        Easing::Step | Easing::Linear => true,
        Easing::Eased(_, strength) => strength.is_finite(),
        Easing::Sampled(shares) => shares.len() >= 2 && shares.iter().all(|it| it.is_finite()),
    };
    require(keys.iter().all(|key| is_curve(&key.easing)), "an easing is too short, or not finite")?;
    if *target == Target::DrawOrder && width > 0 {
        require(values.chunks(width).all(lists_each_once), "an order must list each slot once")?;
    }
    Ok(field)
}

fn lists_each_once(order: &[f32]) -> bool {
    let mut sorted = order.to_vec();
    sorted.sort_by(f32::total_cmp);
    sorted.into_iter().eq((0..order.len()).map(|slot| slot as f32))
}
