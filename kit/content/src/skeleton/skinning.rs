//! Poses a solid rig, on the CPU.

use glam::{Mat3A, Mat4, Vec3, Vec3A};
use twinpipe_core::MeshPart;

use crate::rig::layout::{SOLID_BONE, quaternion};
use crate::rig::order::Step;
use crate::rig::{Prepared, SkinnedPart, SolidRig};

/// Sets what takes each bone's coordinates to the rig's.
pub(super) fn place_bones(
    prepared: &Prepared,
    rig: &SolidRig,
    pose: &[f32],
    bones: &mut Vec<Mat4>,
) {
    bones.resize(rig.bones.len(), Mat4::IDENTITY);
    for step in &prepared.steps {
        let Step::Bone(index) = *step else { continue };
        let numbers = &pose.as_chunks::<SOLID_BONE>().0[index];
        let own = Mat4::from_scale_rotation_translation(
            Vec3::from_slice(&numbers[7..]),
            quaternion(&numbers[3..]),
            Vec3::from_slice(numbers),
        );
        bones[index] = rig.bones[index].parent.map_or(own, |parent| bones[parent] * own);
    }
}

pub(super) fn posed_parts(
    prepared: &Prepared,
    rig: &SolidRig,
    pose: &[f32],
    bones: &[Mat4],
) -> Vec<MeshPart> {
    let bindings = Vec::from_iter(rig.bindings.iter().map(|(bone, into)| bones[*bone] * *into));
    let posed = |skinned: &SkinnedPart| {
        let mut offsets = morph_offsets(prepared, skinned, pose).into_iter();
        let mut weights = skinned.weights.iter();
        let geometry = skinned.part.geometry.posed(|[position, normal]| {
            let [moved, turned] = offsets.next().unwrap_or_default();
            let shares = weights.next().unwrap_or_default().iter();
            let add =
                |sum, (binding, share): &(u32, f32)| sum + bindings[*binding as usize] * *share;
            let matrix = shares.fold(Mat4::ZERO, add);
            let position = matrix.x_axis * (position.x + moved.x)
                + matrix.y_axis * (position.y + moved.y)
                + matrix.z_axis * (position.z + moved.z)
                + matrix.w_axis;
            [
                position.truncate(),
                carried_normal(Mat3A::from_mat4(matrix), (normal + turned).into()),
            ]
        });
        MeshPart { geometry, ..skinned.part.clone() }
    };
    rig.parts.iter().map(posed).collect()
}

/// By the inverse transpose, which needs no division once the result is made a unit.
#[inline]
fn carried_normal(Mat3A { x_axis: x, y_axis: y, z_axis: z }: Mat3A, normal: Vec3A) -> Vec3 {
    let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
    (cofactors * normal * x.dot(cofactors.x_axis).signum()).normalize_or(Vec3A::Z).into()
}

/// What each vertex's position and normal gain; empty if no morph has any weight.
fn morph_offsets(prepared: &Prepared, skinned: &SkinnedPart, pose: &[f32]) -> Vec<[Vec3; 2]> {
    let mut sums = Vec::new();
    for morph in &skinned.morphs {
        let weight = prepared.layout.deform(pose, morph.deform)[morph.weight];
        if weight != 0.0 {
            sums.resize(skinned.part.geometry.vertex_count(), [Vec3::ZERO; 2]);
            for (sum, offset) in sums[morph.first_vertex..].iter_mut().zip(&morph.offsets) {
                *sum = [0, 1].map(|at| sum[at] + offset[at] * weight);
            }
        }
    }
    sums
}
