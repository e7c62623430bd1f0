//! The workloads as Bevy entities and systems. Painter's order is a distinct z for each sprite.

use anyhow::{Result, bail};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy::sprite::SpriteAlphaMode;
use twinpipe_benches::plan::{self, Bunny, TURN};

pub const WORKLOADS: [&str; 7] =
    ["bunnies", "tree", "still", "sparse", "churn", "interleaved", "ysort"];

/// One of Bevy's two ways of drawing a sprite.
pub trait SpriteKind: Component + Clone {
    fn new(image: Handle<Image>) -> Self;
}

impl SpriteKind for Sprite {
    fn new(image: Handle<Image>) -> Self {
        Self::from_image(image)
    }
}

impl SpriteKind for SpriteMesh {
    fn new(image: Handle<Image>) -> Self {
        // The default cuts alpha off at a half, which is another picture.
        Self { alpha_mode: SpriteAlphaMode::Blend, ..Self::from_image(image) }
    }
}

#[derive(Component)]
struct Moving(Bunny);

/// Spawns a workload's scene, whose sprites are clones of `sprites` in turn. Returns its update.
pub fn spawn<S: SpriteKind>(
    world: &mut World,
    workload: &str,
    count: usize,
    sprites: &[S],
) -> Result<Option<ScheduleSystem>> {
    let swarm = Bunny::swarm(count).into_iter().zip(sprites.iter().cycle()).enumerate();
    let swarm = swarm.map(|(z, (bunny, look))| (sprite(look, bunny.position, z), Moving(bunny)));
    Ok(Some(match workload {
        "bunnies" | "interleaved" => {
            world.spawn_batch(swarm);
            boxed(move_all)
        }
        "ysort" => {
            world.spawn_batch(swarm);
            boxed(move_all_and_order_by_y)
        }
        "still" => {
            world.spawn_batch(swarm.map(|(sprite, _)| sprite));
            return Ok(None);
        }
        "sparse" => sparse(world.spawn_batch(swarm).collect()),
        "churn" => {
            churn(world.spawn_batch(swarm.map(|(sprite, _)| sprite)).collect(), sprites[0].clone())
        }
        "tree" => tree(world, count, &sprites[0]),
        _ => bail!("`{workload}` is not written for Bevy"),
    }))
}

/// Every sprite is in view, so Bevy is spared its bounds and their test.
fn sprite<S: SpriteKind>(
    look: &S,
    place: twinpipe::glam::Vec2,
    z: usize,
) -> (S, Transform, NoFrustumCulling) {
    (look.clone(), Transform::from_xyz(place.x, place.y, z as f32), NoFrustumCulling)
}

fn boxed<Marker>(system: impl IntoSystem<(), (), Marker>) -> ScheduleSystem {
    Box::new(IntoSystem::into_system(system))
}

fn step(bunny: &mut Moving, transform: &mut Transform) {
    [transform.translation.x, transform.translation.y] = bunny.0.step().to_array();
}

fn move_all(mut bunnies: Query<(&mut Moving, &mut Transform)>) {
    bunnies.iter_mut().for_each(|(mut bunny, mut transform)| step(&mut bunny, &mut transform));
}

fn move_all_and_order_by_y(mut bunnies: Query<(&mut Moving, &mut Transform)>) {
    bunnies.iter_mut().for_each(|(mut bunny, mut transform)| {
        step(&mut bunny, &mut transform);
        transform.translation.z = -transform.translation.y;
    });
}

fn sparse(entities: Vec<Entity>) -> ScheduleSystem {
    let mut random = plan::random();
    boxed(move |mut bunnies: Query<(&mut Moving, &mut Transform)>| {
        for index in plan::one_percent(&mut random, entities.len()) {
            let (mut bunny, mut transform) = bunnies.get_mut(entities[index]).expect("it is alive");
            step(&mut bunny, &mut transform);
        }
    })
}

/// It edits the world directly, which is faster than commands.
fn churn(mut entities: Vec<Entity>, look: impl SpriteKind) -> ScheduleSystem {
    let (mut random, mut z) = (plan::random(), entities.len());
    boxed(move |world: &mut World| {
        for index in plan::one_percent(&mut random, entities.len()) {
            world.despawn(entities[index]);
            entities[index] = world.spawn(sprite(&look, Bunny::new(&mut random).position, z)).id();
            z += 1;
        }
    })
}

fn tree(world: &mut World, count: usize, look: &impl SpriteKind) -> ScheduleSystem {
    let mut entities = Vec::with_capacity(count);
    for (index, twig) in plan::tree(count).into_iter().enumerate() {
        // z adds up along the path from the root, to the twig's index.
        let sprite = sprite(look, twig.offset, index - twig.parent);
        entities.push(match entities.get(twig.parent) {
            Some(&parent) => world.spawn((sprite, ChildOf(parent))).id(),
            None => world.spawn(sprite).id(),
        });
    }
    let (root, mut degrees) = (entities[0], 0.0);
    boxed(move |mut transforms: Query<&mut Transform>| {
        degrees += TURN;
        let mut transform = transforms.get_mut(root).expect("it is alive");
        transform.rotation = Quat::from_rotation_z(f32::to_radians(degrees));
    })
}
