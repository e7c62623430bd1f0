//! Tells the drawables that move by themselves how time passes, and where their nodes are.

use super::context::{PrepareContext, mark_redraw};
use super::{Preparation, riders};
use crate::slot::NodeSlot;
use crate::tree::{Changes, Tree};
use crate::{Assembler, NamedEvent, Redraw};

impl Preparation {
    /// In ascending order: all of them, or those that were added or edited since the last call.
    pub fn take_timed(&mut self, tree: &mut Tree, all: bool) -> Vec<NodeSlot> {
        let lists = &mut self.lists;
        lists.update(tree);
        let slots = Vec::from_iter(if all { &lists.timed } else { &lists.newly_timed }.iter());
        slots.iter().for_each(|slot| lists.newly_timed.set(*slot, false));
        slots
    }

    pub fn start_drawables(&mut self, tree: &mut Tree, slots: &[NodeSlot]) {
        self.worlds.clear();
        for &slot in slots {
            let world = self.worlds.of(tree, slot).matrix;
            tree.drawables[slot].start_from(&world);
        }
    }

    /// `share` gives the seconds that pass for each, unless it is to wait.
    pub fn advance_drawables(
        &mut self,
        tree: &mut Tree,
        events: &mut Vec<NamedEvent>,
        mut share: impl FnMut(&Tree, NodeSlot) -> Option<f32>,
    ) {
        let Self { lists, worlds, .. } = self;
        lists.update(tree);
        worlds.clear();
        for slot in lists.timed.iter() {
            let Some(seconds) = share(tree, slot) else { continue };
            let world = worlds.of(tree, slot).matrix;
            let redraw = tree.drawables[slot].advance(seconds, &world);
            mark_redraw(tree, slot, redraw);
            if redraw.contains(Redraw::EVENTS) {
                let node = tree.id(slot);
                tree.drawables[slot].each_event(&mut |name, details| {
                    events.push(NamedEvent {
                        node,
                        name: name.clone(),
                        details: Some(details.clone()),
                    });
                });
            }
        }
        // A missing bone is the next frame's to report.
        _ = riders::place(tree, lists, &mut self.spare_slots);
    }
}

/// Tells of the moves since the last step.
pub(super) fn tell_moves(PrepareContext { tree, lists, worlds, .. }: &mut PrepareContext) {
    let mut moved = Vec::new();
    let changes = Changes::TRANSFORM | Changes::DESCENT | Changes::CONTENT;
    lists.timed.find_affected(tree, changes, |_| true, &mut moved);
    worlds.clear();
    for slot in moved {
        let world = worlds.of(tree, slot).matrix;
        let is_new = tree.journal().of(slot).contains(Changes::ADDED);
        if is_new && tree.lineage(slot).any(|above| lists.pinned.contains(above)) {
            tree.drawables[slot].pinned_at(&world);
        }
        let redraw = tree.drawables[slot].moved_to(&world);
        mark_redraw(tree, slot, redraw);
    }
}
