//! Notices when most of a list has left the view.

use twinpipe_core::pipeline::{NodeSlot, SpatialIndex, Tree, carried};
use twinpipe_gfx::Rect;
use twinpipe_gfx::records::{QuadList, Quads};

use crate::visibility::{mask_window, padded};

/// A node is a stray once it is further from the view, or from a mask, than this part of its size.
const MARGIN: f32 = 0.4;
/// A glance is taken in each frame, and a close look when that finds enough.
const GLANCE: usize = 8;
const CLOSE_LOOK: usize = 128;
/// Following a node through more ancestors than this would cost more than drawing it.
const MOST_ANCESTORS: usize = 64;
const LONGEST_REST: usize = 256;

#[derive(Default)]
pub(crate) struct StrayWatch {
    turn: usize,
    /// How many frames to let pass, now and after the next time that dropping strays was in vain.
    rest: usize,
    next_rest: usize,
}

impl StrayWatch {
    /// Whether half of a list, judging by a sample, is strays.
    pub fn finds_many(
        &mut self,
        tree: &Tree,
        index: &mut SpatialIndex,
        quads: &Quads,
        list: &QuadList,
        view: Rect,
    ) -> bool {
        if self.rest > 0 {
            self.rest -= 1;
            return false;
        }
        self.turn += 1;
        let view = padded(view, MARGIN);
        [GLANCE, CLOSE_LOOK].into_iter().all(|count| {
            let sample = list.sample(count, self.turn);
            let votes = sample.map(|quad| {
                if is_stray(tree, index, NodeSlot::of_owner(quads.owner(quad)), view) {
                    1
                } else {
                    -1
                }
            });
            !list.is_empty() && votes.sum::<i32>() >= 0
        })
    }

    /// Notes how long the list was before strays were dropped, and after.
    pub fn note_outcome(&mut self, before: usize, after: usize) {
        let was_in_vain = after > before * 3 / 4;
        self.next_rest = if was_in_vain { (2 * self.next_rest + 1).min(LONGEST_REST) } else { 0 };
        self.rest = self.next_rest;
    }
}

fn is_stray(tree: &Tree, index: &mut SpatialIndex, slot: NodeSlot, view: Rect) -> bool {
    let mut reach = index.own_reach(tree, slot);
    if reach == Rect::NOTHING {
        return false;
    }
    for (depth, above) in tree.lineage(slot).enumerate() {
        let mask = mask_window(tree, above).filter(|_| above != slot);
        if mask.is_some_and(|mask| !padded(mask, MARGIN / 2.0).overlaps(reach)) {
            return true;
        }
        if depth == MOST_ANCESTORS || tree.is_spatial(above) {
            return false;
        }
        reach = carried(reach, &tree.local(above));
    }
    !view.overlaps(reach)
}
