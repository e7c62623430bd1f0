//! The workloads as Bevy entities and systems. Painter's order is a distinct z for each sprite.

use anyhow::{Result, bail};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy::sprite::SpriteAlphaMode;
use twinpipe_benches::plan::{self, Bunny, SPRITE, TURN};

use super::bevy_app::{camera, texture};
use super::{bevy_horde, bevy_rigs, pictures};

/// One of Bevy's two ways of drawing a sprite.
pub trait SpriteKind: Component + Clone {
    fn new(image: Handle<Image>) -> Self;

    fn tinted(self, color: Color) -> Self;

    /// Showing a part of its image.
    fn cut_to(self, rect: Rect) -> Self;
}

impl SpriteKind for Sprite {
    fn new(image: Handle<Image>) -> Self {
        Self::from_image(image)
    }

    fn tinted(self, color: Color) -> Self {
        Self { color, ..self }
    }

    fn cut_to(self, rect: Rect) -> Self {
        Self { rect: Some(rect), ..self }
    }
}

impl SpriteKind for SpriteMesh {
    fn new(image: Handle<Image>) -> Self {
        // The default cuts alpha off at a half, which is another picture.
        Self { alpha_mode: SpriteAlphaMode::Blend, ..Self::from_image(image) }
    }

    fn tinted(self, color: Color) -> Self {
        Self { color, ..self }
    }

    fn cut_to(self, rect: Rect) -> Self {
        Self { rect: Some(rect), ..self }
    }
}

/// Bevy passes a linear colour to its shaders as it is.
pub fn color(color: twinpipe::Color) -> Color {
    LinearRgba::from_f32_array(color.to_vec4().to_array()).into()
}

/// Bevy has another version of glam.
pub fn vector(vector: twinpipe::glam::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

#[derive(Component)]
pub struct Moving(pub Bunny);

/// Spawns a workload's scene and cameras. Returns its update.
pub fn spawn<S: SpriteKind>(
    world: &mut World,
    target: &Handle<Image>,
    workload: &str,
    count: usize,
) -> Result<Option<ScheduleSystem>> {
    if workload == "horde" {
        bevy_horde::spawn(world, target, count)?;
        return Ok(Some(boxed(bevy_horde::update)));
    }
    world.spawn(camera(target));
    let sprites: Vec<S> = looks(world, &Vec::from_iter(pictures(workload)))?;
    let swarm = Bunny::swarm(count).into_iter().zip(sprites.iter().cycle()).enumerate();
    let swarm = swarm.map(|(index, (bunny, look))| {
        (sprite(look, plan::tint(index), bunny.position, index), Moving(bunny))
    });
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
        "rigs" => {
            bevy_rigs::spawn(world, count);
            boxed(bevy_rigs::update)
        }
        _ => bail!("`{workload}` is not written for Bevy"),
    }))
}

/// A sprite for each picture. Several are packed side by side into one image, so that they share a batch.
fn looks<S: SpriteKind>(world: &mut World, pictures: &[twinpipe::Image]) -> Result<Vec<S>> {
    /// With its edge repeated on both sides, as a sampler would clamp it.
    const CELL: u32 = SPRITE + 2;
    if let [only] = pictures {
        return Ok(vec![S::new(world.add_asset(texture(only)))]);
    }
    let count = pictures.len() as u32;
    let texel = |x: u32, y| pictures[(x / CELL) as usize].pixel((x % CELL).clamp(1, SPRITE) - 1, y);
    let atlas = world.add_asset(texture(&twinpipe::Image::from_fn(count * CELL, SPRITE, texel)?));
    let part = |index| URect::new(index * CELL + 1, 0, index * CELL + 1 + SPRITE, SPRITE).as_rect();
    Ok((0..count).map(|index| S::new(atlas.clone()).cut_to(part(index))).collect())
}

pub fn sprite<S: SpriteKind>(
    look: &S,
    tint: twinpipe::Color,
    place: twinpipe::glam::Vec2,
    z: usize,
) -> (S, Transform) {
    (look.clone().tinted(color(tint)), Transform::from_xyz(place.x, place.y, z as f32))
}

fn boxed<Marker>(system: impl IntoSystem<(), (), Marker>) -> ScheduleSystem {
    Box::new(IntoSystem::into_system(system))
}

pub fn step(bunny: &mut Moving, transform: &mut Transform) {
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
    let mut random = plan::random();
    let mut z = entities.len();
    boxed(move |world: &mut World| {
        for index in plan::one_percent(&mut random, entities.len()) {
            world.despawn(entities[index]);
            let place = Bunny::new(&mut random).position;
            entities[index] = world.spawn(sprite(&look, plan::tint(index), place, z)).id();
            z += 1;
        }
    })
}

fn tree(world: &mut World, count: usize, look: &impl SpriteKind) -> ScheduleSystem {
    let mut entities = Vec::with_capacity(count);
    for (index, twig) in plan::tree(count).into_iter().enumerate() {
        // z adds up along the path from the root, to the twig's index.
        let sprite = sprite(look, plan::tint(index), twig.offset, index - twig.parent);
        entities.push(match entities.get(twig.parent) {
            Some(&parent) => world.spawn((sprite, ChildOf(parent))).id(),
            None => world.spawn(sprite).id(),
        });
    }
    let root = entities[0];
    let mut degrees = 0.0;
    boxed(move |mut transforms: Query<&mut Transform>| {
        degrees += TURN;
        let mut transform = transforms.get_mut(root).expect("it is alive");
        transform.rotation = Quat::from_rotation_z(f32::to_radians(degrees));
    })
}
