//! Finds the drawables that no camera sees, among those that the spatial index serves badly: 3D
//! meshes, and those that are drawn anew at each step.

use glam::Vec3;

use super::context::{PrepareContext, ViewChange};
use crate::Assembler;
use crate::slot::NodeSlot;
use crate::tree::{Changes, Tree};

/// The changes to a node, or to an ancestor, that can take it into or out of sight.
const CAUSES: Changes = Changes::CONTENT
    .union(Changes::TRANSFORM)
    .union(Changes::DESCENT)
    .union(Changes::VISIBILITY)
    .union(Changes::LAYERS);

/// Says of each whether it is [out of sight](Tree::is_out_of_sight). `due` is only room to work in.
pub(super) fn update(context: &mut PrepareContext, due: &mut Vec<NodeSlot>) {
    let PrepareContext { tree, views, view_change, lists, worlds } = context;
    for &slot in lists.pending().iter().filter(|slot| !lists.culled_by_box.contains(**slot)) {
        set(tree, slot, false);
    }
    if *view_change == ViewChange::None {
        lists.culled_by_box.find_affected(tree, CAUSES, |_| true, due);
    } else {
        due.extend(lists.culled_by_box.iter());
    }
    worlds.clear();
    for slot in due.drain(..) {
        let world = worlds.of(tree, slot);
        let is_seen = |corners| {
            let mut views = views.iter().filter(|view| view.sees(tree.layers(slot)));
            world.is_shown() && views.any(|view| view.frustum.may_show(&world.matrix, corners))
        };
        // Most that are in view have their origins there, which saves measuring them.
        let is_out = !is_seen([Vec3::ZERO; 2])
            && tree.drawable(slot).culling_box().is_some_and(|corners| !is_seen(corners));
        // A picture's size and blur depend on what is out of view too.
        let is_in_picture =
            || !lists.apart.is_empty() && tree.lineage(slot).any(|above| tree.is_apart(above));
        let is_out = is_out && !is_in_picture();
        set(tree, slot, is_out);
    }
}

#[inline]
fn set(tree: &mut Tree, slot: NodeSlot, is_out: bool) {
    if tree.is_out_of_sight(slot) == is_out {
        return;
    }
    tree.set_out_of_sight(slot, is_out);
    if tree.is_live(slot) {
        tree.journal.mark(slot, Changes::CONTENT);
    }
}
