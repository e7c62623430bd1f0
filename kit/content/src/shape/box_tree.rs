//! Finds which of a row of things lie in an area.

use std::ops::ControlFlow;

use twinpipe_gfx::Rect;

/// A binary tree of bounding boxes. Things that follow each other lie near each other, so they
/// need no sorting.
pub(super) struct BoxTree {
    /// The root is at 1, and the children of `n` at `2n` and `2n + 1`. The second half is the things.
    boxes: Vec<Rect>,
    /// A search gives up after this many boxes.
    most_visits: usize,
}

impl BoxTree {
    pub const ROOT: usize = 1;

    pub fn new(things: impl ExactSizeIterator<Item = Rect>, most_visits: usize) -> Self {
        let leaves = things.len().next_power_of_two();
        let mut boxes = vec![Rect::NOTHING; 2 * leaves];
        boxes[leaves..].iter_mut().zip(things).for_each(|(leaf, thing)| *leaf = thing);
        for node in (1..leaves).rev() {
            boxes[node] = boxes[2 * node].union(boxes[2 * node + 1]);
        }
        Self { boxes, most_visits }
    }

    /// The node of one thing.
    pub fn leaf(&self, thing: usize) -> usize {
        self.boxes.len() / 2 + thing
    }

    /// Nodes that hold all other things, the nearest in the row first.
    pub fn others(&self, thing: usize) -> impl Iterator<Item = usize> {
        let leaf = self.leaf(thing);
        (0..leaf.ilog2()).map(move |level| (leaf >> level) ^ 1)
    }

    /// Finds the things under some nodes that may lie in an area.
    pub fn visit(
        &self,
        tops: impl IntoIterator<Item = usize>,
        area: Rect,
        mut found: impl FnMut(usize) -> ControlFlow<()>,
    ) {
        let leaves = self.boxes.len() / 2;
        let mut visits = 0;
        for top in tops {
            let mut node = top;
            while visits < self.most_visits {
                visits += 1;
                if self.boxes[node].overlaps(area) {
                    if node < leaves {
                        node *= 2;
                        continue;
                    }
                    if found(node - leaves).is_break() {
                        return;
                    }
                }
                while node != top && node % 2 == 1 {
                    node /= 2;
                }
                if node == top {
                    break;
                }
                node += 1;
            }
        }
    }
}
