//! A crowd of jointed characters. All walk as a whole, and a few move their limbs.

use twinpipe::prelude::*;

use super::Built;
use crate::plan::rigs::{self, ANIMATED_EVERY, BONES};
use crate::plan::{self, Bunny, VIEW};

/// A character that moves its limbs.
struct Animated {
    character: usize,
    /// Each with the degrees that it swings.
    joints: Vec<(NodeId, f32)>,
}

pub fn build(nodes: usize) -> Built {
    let mut scene = Scene::new(VIEW);
    let bead = Texture2D::new(rigs::bead());
    let skeleton = rigs::skeleton();
    let mut walkers = Vec::new();
    let mut animated = Vec::new();
    for (character, walk) in Bunny::swarm(nodes.div_ceil(BONES)).into_iter().enumerate() {
        let mut ids = Vec::with_capacity(BONES);
        for bone in &skeleton {
            let parent = ids.get(bone.parent).copied().unwrap_or(scene.root());
            let color = bone.color.unwrap_or(plan::tint(character));
            let node = Node::sprite(&bead).size([bone.size; 2]).color(color);
            ids.push(scene.add(parent, node.position(bone.offset))?);
        }
        scene.node_mut(ids[0])?.set_position(walk.position);
        walkers.push((ids[0], walk));
        if character % ANIMATED_EVERY == 0 {
            let swings = ids.into_iter().zip(skeleton.iter().map(|bone| bone.swing));
            let joints = swings.filter(|(_, swing)| *swing != 0.0).collect();
            animated.push(Animated { character, joints });
        }
    }

    let mut frame = 0;
    let script = move |scene: &mut Scene| {
        frame += 1;
        for (hips, walk) in &mut walkers {
            scene.node_mut(*hips)?.set_position(walk.step());
        }
        for Animated { character, joints } in &animated {
            let stride = rigs::stride(*character, frame);
            for (joint, swing) in joints {
                scene.node_mut(*joint)?.set_rotation(swing * stride);
            }
        }
        Ok(())
    };
    Ok((scene, Box::new(script)))
}
