//! The workloads of what a game does beside drawing.

use twinpipe::prelude::*;

use super::Built;
use crate::plan::{self, Bunny, SPRITE, TICK, VIEW};
use crate::{Bodies, Stirring};

fn bouncing(scene: &mut Scene, count: usize) -> Vec<(NodeId, Bunny)> {
    let texture = Texture2D::new(plan::picture(0));
    let spawn =
        |bunny: Bunny| (scene.spawn(Node::sprite(&texture).position(bunny.position)), bunny);
    Bunny::swarm(count).into_iter().map(spawn).collect()
}

/// All move, and then each asks what is within its own width. Those that are crowded turn red.
pub fn overlaps(count: usize) -> Built {
    let mut scene = Scene::new(VIEW);
    let mut bunnies = bouncing(&mut scene, count);
    let script = move |scene: &mut Scene| {
        for (id, bunny) in &mut bunnies {
            scene.node_mut(*id)?.set_position(bunny.step());
        }
        let crowd = |(_, bunny): &(NodeId, Bunny)| {
            scene.nodes_in_circle(bunny.position, SPRITE as f32 / 2.0, 1).count()
        };
        let crowds: Vec<usize> = bunnies.iter().map(crowd).collect();
        for ((id, _), crowd) in bunnies.iter().zip(crowds) {
            scene.node_mut(*id)?.set_color(if crowd > 3 {
                Color::hex(0xff5050)
            } else {
                Color::WHITE
            });
        }
        Ok(())
    };
    Ok((scene, Box::new(script)))
}

/// Each circles a point that bounces round the view, so that no part of its trail is straight.
pub fn trails(count: usize) -> Built {
    const SECONDS: f32 = 0.3;
    let mut scene = Scene::new(VIEW);
    let spawn = |(bunny, index): (Bunny, usize)| {
        let trail = Trail::new(SECONDS, 6.0).color(plan::tint(index));
        (
            scene.spawn(Node::with(trail).position(bunny.position)),
            bunny,
            Vec2::from_angle(index as f32),
        )
    };
    let mut comets: Vec<_> = Bunny::swarm(count).into_iter().zip(0..).map(spawn).collect();
    let turn = Vec2::from_angle(0.15);
    let mut script = move |scene: &mut Scene| {
        for (id, bunny, arm) in &mut comets {
            *arm = turn.rotate(*arm);
            scene.node_mut(*id)?.set_position(bunny.step() + *arm * 30.0);
        }
        scene.advance(TICK);
        Ok(())
    };
    // They have their full length from the first frame.
    (0..(2.0 * SECONDS / TICK) as usize).try_for_each(|_| script(&mut scene))?;
    Ok((scene, Box::new(script)))
}

pub fn bodies(count: usize) -> Built {
    let Bodies { scene, mut physics } = Bodies::new(count, Stirring::Heap)?;
    Ok((scene, Box::new(move |scene| Ok(physics.step(scene, TICK)?))))
}
