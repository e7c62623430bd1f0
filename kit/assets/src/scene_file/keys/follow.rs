//! How a camera follows a node, which a file names by its path.

use glam::Vec2;
use twinpipe_core::{Follow, NodeRef, Scene};

use super::*;

object! {
    /// How a camera keeps a node in view.
    FollowKeys as "Follow" {
        required {
            /// The node's path from the root.
            target: String,
        }
        optional {
            /// From the node to the point that the camera aims at.
            offset: Numbers<2>,
            /// The size of a box round the middle of the view, within which that point moves freely.
            dead_zone: Numbers<2>,
            /// The seconds in which the camera makes up half of its lag.
            smoothing: f32,
        }
    }
}

impl FollowKeys {
    /// The scene must have its nodes.
    pub fn load_in(&self, scene: &Scene) -> Outcome<Follow> {
        let follow = Follow::new(scene.find_path(&self.target).at("target")?);
        let follow = follow.offset(self.offset.or(Vec2::ZERO));
        Ok(follow.dead_zone(self.dead_zone.or(Vec2::ZERO)).smoothing(self.smoothing.or(0.0)))
    }

    /// `None` if its node is gone, or is one that no file holds.
    pub fn of(follow: Follow, scene: &Scene) -> Option<Self> {
        let lineage: Vec<NodeRef> = scene.node(follow.target).ok()?.lineage().collect();
        let steps = lineage.array_windows().rev().map(|&[child, parent]| step_to(child, parent));
        Some(Self {
            target: steps.collect::<Option<Vec<_>>>()?.join("/"),
            offset: Key::unless(follow.offset, Vec2::ZERO),
            dead_zone: Key::unless(follow.dead_zone, Vec2::ZERO),
            smoothing: Key::unless(follow.smoothing, 0.0),
        })
    }
}

/// Its name, unless that leads elsewhere.
fn step_to(child: NodeRef, parent: NodeRef) -> Option<String> {
    let index = parent.children().position(|sibling| sibling == child.id())?;
    let is_named = parent.find_path(child.name()).is_ok_and(|found| found == child.id());
    Some(if is_named { child.name().into() } else { format!("#{index}") })
}
