//! The workloads that are made of sprites.

use twinpipe::prelude::*;

use super::Built;
use crate::plan::{self, Bunny, TURN, VIEW};

fn textures(count: usize) -> Vec<Texture2D> {
    (0..count).map(|index| Texture2D::new(plan::picture(index))).collect()
}

/// The sprite with this index, which takes the textures in turn.
fn sprite(textures: &[Texture2D], index: usize, position: Vec2) -> Node {
    Node::sprite(&textures[index % textures.len()]).color(plan::tint(index)).position(position)
}

/// Siblings all over the view.
fn swarm(count: usize, textures: &[Texture2D]) -> (Scene, Vec<(NodeId, Bunny)>) {
    let mut scene = Scene::new(VIEW);
    let bunnies = Bunny::swarm(count).into_iter().enumerate();
    let bunnies = bunnies
        .map(|(index, bunny)| (scene.spawn(sprite(textures, index, bunny.position)), bunny))
        .collect();
    (scene, bunnies)
}

fn moving(count: usize, texture_count: usize) -> Built {
    let (scene, mut bunnies) = swarm(count, &textures(texture_count));
    Ok((
        scene,
        Box::new(move |scene| {
            for (id, bunny) in &mut bunnies {
                scene.node_mut(*id)?.set_position(bunny.step());
            }
            Ok(())
        }),
    ))
}

pub fn bunnies(count: usize) -> Built {
    moving(count, 1)
}

pub fn bulk(count: usize) -> Built {
    let (scene, mut bunnies) = swarm(count, &textures(1));
    let moves = move |scene: &mut Scene| {
        Ok(scene.set_positions(bunnies.iter_mut().map(|(id, bunny)| (*id, bunny.step())))?)
    };
    Ok((scene, Box::new(moves)))
}

pub fn interleaved(count: usize) -> Built {
    moving(count, 8)
}

pub fn ysort(count: usize) -> Built {
    let (mut scene, script) = moving(count, 8)?;
    scene.node_mut(scene.root())?.set_y_sort(true);
    Ok((scene, script))
}

pub fn still(count: usize) -> Built {
    Ok((swarm(count, &textures(1)).0, Box::new(|_| Ok(()))))
}

pub fn sparse(count: usize) -> Built {
    let (scene, mut bunnies) = swarm(count, &textures(1));
    let mut random = plan::random();
    Ok((
        scene,
        Box::new(move |scene| {
            for index in plan::one_percent(&mut random, count) {
                let (id, bunny) = &mut bunnies[index];
                scene.node_mut(*id)?.set_position(bunny.step());
            }
            Ok(())
        }),
    ))
}

pub fn churn(count: usize) -> Built {
    let textures = textures(1);
    let mut random = plan::random();
    let (scene, mut bunnies) = swarm(count, &textures);
    Ok((
        scene,
        Box::new(move |scene| {
            for index in plan::one_percent(&mut random, count) {
                scene.remove(bunnies[index].0)?;
                bunnies[index].0 =
                    scene.spawn(sprite(&textures, index, Bunny::new(&mut random).position));
            }
            Ok(())
        }),
    ))
}

pub fn tree(count: usize) -> Built {
    let mut scene = Scene::new(VIEW);
    let textures = textures(1);
    let mut ids = Vec::with_capacity(count);
    for twig in plan::tree(count) {
        let parent = ids.get(twig.parent).copied().unwrap_or(scene.root());
        ids.push(scene.add(parent, sprite(&textures, ids.len(), twig.offset))?);
    }
    let top = ids.first().copied().unwrap_or(scene.root());
    Ok((
        scene,
        Box::new(move |scene| {
            scene.node_mut(top)?.rotate(TURN);
            Ok(())
        }),
    ))
}

pub fn world(count: usize) -> Built {
    let mut scene = Scene::new(VIEW);
    let textures = textures(1);
    let mut frame = 0;
    for (index, place) in plan::rows(count).enumerate() {
        scene.spawn(sprite(&textures, index, place));
    }
    Ok((
        scene,
        Box::new(move |scene| {
            frame += 1;
            scene.camera_mut().position = Some(plan::pan(frame));
            Ok(())
        }),
    ))
}

pub fn ui(count: usize) -> Built {
    const ITEMS: usize = 20;
    let mut scene = Scene::new(VIEW);
    let textures = textures(8);
    let panels = count.div_ceil(ITEMS).max(1);
    let columns = (panels as f32 * 1.25).sqrt().ceil() as usize;
    let cell = VIEW / vec2(columns as f32, panels.div_ceil(columns) as f32);
    let mut lists = Vec::new();
    for panel in 0..panels {
        let place = (vec2((panel % columns) as f32, (panel / columns) as f32) + 0.5) * cell;
        let mask = scene.spawn(
            Node::new().mask(Mask::rect()).position(place).size((cell - 5.0).max(Vec2::ONE)),
        );
        let list = scene.add(mask, Node::new())?;
        for item in 0..ITEMS {
            let place = vec2((item % 4) as f32 - 1.5, (item / 4) as f32 - 2.0) * vec2(13.0, 9.0);
            scene.add(list, sprite(&textures, panel + item, place))?;
        }
        lists.push(list);
    }
    let scrolling = lists[panels / 2];
    let mut frame = 0.0_f32;
    Ok((
        scene,
        Box::new(move |scene| {
            frame += 1.0;
            scene.node_mut(scrolling)?.set_position([0.0, 9.0 * (frame * 0.1).sin()]);
            Ok(())
        }),
    ))
}
