//! A mesh's triangles and weights.

use std::collections::HashMap;

use glam::Vec2;
use twinpipe_content::rig::FlatMesh;

use super::pose::{FLIP, matrix};
use super::schema::Display;
use crate::error::Cause;

/// A bone's index and its matrix.
const BONE_POSE: usize = 7;

pub fn read(display: &Display) -> Result<FlatMesh, Cause> {
    let points =
        |numbers: &[f32]| Vec::from_iter(numbers.as_chunks().0.iter().copied().map(Vec2::from));
    let corners = display.triangles.0.as_chunks::<3>().0.iter();
    let mut mesh = FlatMesh {
        vertices: points(&display.vertices.0).into_iter().map(|point| point * FLIP).collect(),
        uvs: points(&display.uvs.0),
        triangles: corners.map(|triangle| triangle.map(|corner| corner as i64 as u32)).collect(),
        ..FlatMesh::default()
    };
    if !display.weights.0.is_empty() {
        bind(&mut mesh, display)?;
    }
    Ok(mesh)
}

fn bind(mesh: &mut FlatMesh, display: &Display) -> Result<(), Cause> {
    let slot_pose =
        display.slot_pose.0.first_chunk().ok_or("it has `weights` but no `slotPose`")?;
    let mut bindings = HashMap::new();
    for [bone, pose @ ..] in display.bone_pose.0.as_chunks::<BONE_POSE>().0 {
        bindings.entry(*bone as i64).or_insert(mesh.bindings.len() as u32);
        mesh.bindings.push((*bone as i64 as usize, matrix(pose).inverse() * matrix(slot_pose)));
    }
    let mut rest = &*display.weights.0;
    for _ in 0..mesh.vertices.len() {
        let count = rest.split_off_first().map(|count| (*count as usize).saturating_mul(2));
        let pairs =
            count.and_then(|count| rest.split_off(..count)).ok_or("its `weights` are cut short")?;
        let share = |[bone, share]: &[f32; 2]| match bindings.get(&(*bone as i64)) {
            Some(binding) => Ok((*binding, *share)),
            None => Err(format!("its `weights` name bone {bone}, which its `bonePose` lacks")),
        };
        mesh.weights.push(pairs.as_chunks().0.iter().map(share).collect::<Result<Vec<_>, _>>()?);
    }
    Ok(())
}
