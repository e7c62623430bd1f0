//! Notices when most of a list has left the view.

use twinpipe_core::pipeline::{NodeSlot, SpatialIndex, Tree, padded, transform_bounds};
use twinpipe_gfx::Rect;
use twinpipe_gfx::records::{QuadList, Quads};

/// A node is out of view once it is further from the view, or a mask, than this part of its size.
const MARGIN: f32 = 0.4;
/// A small sample is taken in each frame, and a large one when that finds enough.
const SMALL_SAMPLE: usize = 8;
const LARGE_SAMPLE: usize = 128;
/// Following a node through more ancestors than this would cost more than drawing it.
const MOST_ANCESTORS: usize = 64;
const LONGEST_COOLDOWN: usize = 256;

#[derive(Default)]
pub(crate) struct OutOfViewWatch {
    turn: usize,
    /// How many frames to let pass, now and after the next time that dropping nodes was in vain.
    cooldown: usize,
    next_cooldown: usize,
}

impl OutOfViewWatch {
    /// Whether half of a list, judging by a sample, is out of view.
    pub fn finds_many(
        &mut self,
        tree: &Tree,
        index: &mut SpatialIndex,
        quads: &Quads,
        list: &QuadList,
        view: Rect,
    ) -> bool {
        if self.cooldown > 0 {
            self.cooldown -= 1;
            return false;
        }
        self.turn += 1;
        let view = padded(view, MARGIN);
        [SMALL_SAMPLE, LARGE_SAMPLE].into_iter().all(|count| {
            let sample = list.sample(count, self.turn);
            let votes = sample.map(|quad| {
                if is_out_of_view(tree, index, NodeSlot::of_owner(quads.owner(quad)), view) {
                    1
                } else {
                    -1
                }
            });
            !list.is_empty() && votes.sum::<i32>() >= 0
        })
    }

    /// Notes how long the list was before the nodes out of view were dropped, and after.
    pub fn note_outcome(&mut self, before: usize, after: usize) {
        let was_in_vain = after > before * 3 / 4;
        self.next_cooldown =
            if was_in_vain { (2 * self.next_cooldown + 1).min(LONGEST_COOLDOWN) } else { 0 };
        self.cooldown = self.next_cooldown;
    }
}

fn is_out_of_view(tree: &Tree, index: &mut SpatialIndex, slot: NodeSlot, view: Rect) -> bool {
    let mut reach = index.own_reach(tree, slot);
    if reach == Rect::NOTHING {
        return false;
    }
    for (depth, above) in tree.lineage(slot).enumerate() {
        let mask = tree.mask_window(above).filter(|_| above != slot);
        if mask.is_some_and(|mask| !padded(mask, MARGIN / 2.0).overlaps(reach)) {
            return true;
        }
        if depth == MOST_ANCESTORS || tree.is_spatial(above) || tree.is_snapped(above) {
            return false;
        }
        reach = transform_bounds(reach, &tree.local(above));
    }
    !view.overlaps(reach)
}
