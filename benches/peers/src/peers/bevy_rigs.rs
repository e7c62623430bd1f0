//! `rigs` in Bevy.

use bevy::prelude::*;
use twinpipe_benches::plan::rigs::{self, ANIMATED_EVERY, BONES};
use twinpipe_benches::plan::{self, Bunny};

use super::bevy_app::texture;
use super::bevy_games::{Moving, sprite, step};

/// A bone that swings.
#[derive(Component)]
pub struct Joint {
    character: usize,
    degrees: f32,
}

pub fn spawn(world: &mut World, nodes: usize) {
    let image = world.add_asset(texture(&rigs::bead()));
    let skeleton = rigs::skeleton();
    for (character, walk) in Bunny::swarm(nodes.div_ceil(BONES)).into_iter().enumerate() {
        let mut entities = Vec::with_capacity(BONES);
        for (index, bone) in skeleton.iter().enumerate() {
            let custom_size = Some(Vec2::splat(bone.size));
            let bead = Sprite { image: image.clone(), custom_size, ..default() };
            let tint = bone.color.unwrap_or(plan::tint(character));
            // z adds up along the path from the hips, to the bone's place in painter's order.
            let mut entity = match entities.get(bone.parent) {
                Some(&parent) => world.spawn((
                    sprite(&bead, tint, bone.offset, index - bone.parent),
                    ChildOf(parent),
                )),
                None => world
                    .spawn((sprite(&bead, tint, walk.position, character * BONES), Moving(walk))),
            };
            if character % ANIMATED_EVERY == 0 && bone.swing != 0.0 {
                entity.insert(Joint { character, degrees: bone.swing });
            }
            entities.push(entity.id());
        }
    }
}

pub fn update(
    mut frame: Local<u32>,
    mut walkers: Query<(&mut Moving, &mut Transform)>,
    mut joints: Query<(&Joint, &mut Transform), Without<Moving>>,
) {
    *frame += 1;
    walkers.iter_mut().for_each(|(mut walk, mut transform)| step(&mut walk, &mut transform));
    joints.iter_mut().for_each(|(joint, mut transform)| {
        let degrees = joint.degrees * rigs::stride(joint.character, *frame);
        transform.rotation = Quat::from_rotation_z(degrees.to_radians());
    });
}
