//! Places a flat rig's bones: each in its parent, and then as constraints turn it.

use glam::{Affine2, Mat2, Vec2};
use twinpipe_core::pipeline::turn;

use crate::rig::layout::{FLAT_BONE, shortest};
use crate::rig::order::Step;
use crate::rig::{BonePose, FlatRig, Ik, Inheritance, Prepared};

/// Sets what takes each bone's coordinates to the rig's. `pinned` has the bones that the game places.
pub(super) fn place(
    prepared: &Prepared,
    rig: &FlatRig,
    pose: &[f32],
    pinned: &[(usize, Vec2)],
    bones: &mut Vec<Affine2>,
) {
    bones.resize(rig.bones.len(), Affine2::IDENTITY);
    let locals = pose.as_chunks::<FLAT_BONE>().0;
    for step in &prepared.steps {
        match *step {
            Step::Bone(index) => {
                let (bone, own) = (&rig.bones[index], BonePose::from_array(locals[index]));
                bones[index] = match bone.parent {
                    None => own.matrix(),
                    Some(parent) if bone.ignores.is_empty() => bones[parent] * own.matrix(),
                    Some(parent) => {
                        let rotation = rotation_of(rig, parent, &bones[parent], locals[parent]);
                        partly_inheriting(own, bone.ignores, &bones[parent], rotation)
                    }
                };
                if let Some((_, position)) = pinned.iter().find(|(bone, _)| *bone == index) {
                    bones[index].translation = *position;
                }
            }
            Step::Ik(index) => {
                let [weight, bend] = prepared.layout.constraint(pose, index);
                reach(rig, &Ik { weight, bends_left: bend > 0.5, ..rig.constraints[index] }, bones);
            }
        }
    }
}

fn degrees(direction: Vec2) -> f32 {
    direction.to_angle().to_degrees()
}

/// The rotation that a child leaves out. A matrix does not tell a half turn from a mirrored x axis,
/// and this settles that as DragonBones does.
fn rotation_of(rig: &FlatRig, index: usize, placed: &Affine2, local: [f32; FLAT_BONE]) -> f32 {
    let bone = &rig.bones[index];
    let is_mirrored = BonePose::from_array(local).scale.x < 0.0;
    let has_own_scale = bone.parent.is_none() || bone.ignores.contains(Inheritance::SCALE);
    let is_backwards = is_mirrored && (has_own_scale || placed.x_axis.x < 0.0);
    degrees(if is_backwards { -placed.x_axis } else { placed.x_axis })
}

fn partly_inheriting(
    mut own: BonePose,
    ignores: Inheritance,
    parent: &Affine2,
    parent_rotation: f32,
) -> Affine2 {
    let position = match ignores.contains(Inheritance::POSITION) {
        true => own.position,
        false => parent.transform_point2(own.position),
    };
    let turns = !ignores.contains(Inheritance::ROTATION);
    if !ignores.contains(Inheritance::SCALE) {
        own.rotation -= if turns { 0.0 } else { parent_rotation };
        return Affine2::from_mat2_translation(parent.matrix2 * own.matrix().matrix2, position);
    }
    if turns {
        if parent.matrix2.determinant() < 0.0 {
            own.rotation = -own.rotation;
            own.skew += if ignores.contains(Inheritance::REFLECTION) { 0.0 } else { 180.0 };
        }
        own.rotation += degrees(parent.x_axis);
    }
    BonePose { position, ..own }.matrix()
}

fn rotate(bone: &mut Affine2, degrees: f32) {
    let axis = turn(degrees);
    bone.matrix2 = Mat2::from_cols(axis, axis.perp()) * bone.matrix2;
}

fn reach(rig: &FlatRig, ik: &Ik, bones: &mut [Affine2]) {
    let target = bones[ik.target].translation;
    let root = rig.root_of(ik);
    // How far the upper bone would turn if the constraint held wholly.
    let mut swing = 0.0;
    if root != ik.bone {
        let start = bones[root].translation;
        let upper = bones[ik.bone].translation - start;
        let lower = bones[ik.bone].x_axis.length() * rig.bones[ik.bone].length.abs();
        let is_mirrored =
            rig.bones[root].parent.is_some_and(|it| bones[it].matrix2.determinant() < 0.0);
        let joint =
            toward_joint(target - start, [upper.length(), lower], ik.bends_left != is_mirrored);
        swing = shortest(degrees(joint) - degrees(upper));
        rotate(&mut bones[root], swing * ik.weight);
        bones[ik.bone].translation = start + turn(swing * ik.weight).rotate(upper);
    }
    let bone = &mut bones[ik.bone];
    let aim = shortest(degrees(target - bone.translation) - degrees(bone.x_axis) - swing);
    rotate(bone, (swing + aim) * ik.weight);
}

/// The way from the start of two bones to their joint, when their tip is at `target` or as near to
/// that as it can be.
fn toward_joint(target: Vec2, [upper, lower]: [f32; 2], bends_left: bool) -> Vec2 {
    let distance = target.length();
    if upper + lower <= distance || distance + lower <= upper {
        return target;
    }
    if distance + upper <= lower {
        return -target;
    }
    let along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
    let aside = (upper * upper - along * along).max(0.0).sqrt();
    target * along + target.perp() * if bends_left { aside } else { -aside }
}
