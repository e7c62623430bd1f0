//! What an index of hit boxes does its own way. It may be searched thousands of times in a frame, with
//! edits in between, so a packed family has a grid, and changed children go straight back into that.

use twinpipe_gfx::Rect;

use super::box_grid::{BoxGrid, overlapping};
use super::{PACKED, SMALL_FAMILY, SpatialIndex, find_mut};
use crate::slot::NodeSlot;
use crate::tree::Tree;

/// The place of a child that is in its family's tree, or nowhere.
const OFF_THE_GRID: u32 = u32::MAX;
/// Looking at this many boxes of a grid costs as much as measuring one child.
const BOXES_A_CHILD: usize = 16;

impl SpatialIndex {
    /// A rectangle round those of a node and its descendants, in its own coordinates.
    #[inline]
    pub(super) fn hit_boxes(&mut self, tree: &Tree, slot: NodeSlot) -> Rect {
        let own = match tree.hit_box(slot) {
            Rect::NOTHING => Rect::NOTHING,
            // A size may be negative.
            Rect { min, max } => Rect::around([min, max]),
        };
        if tree.child_count(slot) == 0 { own } else { own.union(self.below(tree, slot)) }
    }

    /// Takes the children that suit a grid out of `entries`.
    pub(super) fn make_grid(
        &mut self,
        tree: &Tree,
        entries: &mut Vec<(NodeSlot, Rect)>,
    ) -> BoxGrid {
        let grid = BoxGrid::new(entries);
        tree.fit_column(&mut self.places, OFF_THE_GRID);
        entries.iter().for_each(|(child, _)| self.places[*child] = OFF_THE_GRID);
        grid.slots().iter().zip(0..).for_each(|(child, place)| self.places[*child] = place);
        grid
    }

    /// As [`search_or_descend`](Self::search_or_descend), for what reaches into an area.
    #[inline]
    pub(crate) fn search_area(
        &mut self,
        tree: &Tree,
        parent: NodeSlot,
        area: Rect,
        mut found: impl FnMut(NodeSlot),
    ) {
        if tree.child_count(parent) <= SMALL_FAMILY {
            return self.search_or_descend(tree, parent, overlapping(area), found);
        }
        (self.idle_frames, self.was_searched) = (0, true);
        let packing = self.find(tree, parent).and_then(|family| family.packing.as_ref());
        if packing.is_none_or(|it| !it.loose.is_empty() || it.stray_count() > 0) {
            self.put_back(tree, parent);
            self.pack_if_due(tree, parent);
        }
        let family = find_mut(&mut self.families, tree, parent);
        let Some(packing) = family.and_then(|family| family.packing.as_mut()) else {
            let children = tree.children_by_arrival(parent);
            return children
                .filter(|child| overlapping(area)(self.reach(tree, *child)))
                .for_each(found);
        };
        packing.searches += 1;
        // A child that has left, or has another place by now, leaves its old box behind.
        let mut offer = |place, child| {
            if self.places[child] == place && tree.parent(child) == parent {
                found(child);
            }
        };
        packing.grid.iter().for_each(|grid| grid.search(area, &mut offer));
        if overlapping(area)(packing.boxes.bounds()) {
            packing.boxes.search(&overlapping(area), &mut |child| offer(OFF_THE_GRID, child));
        }
    }

    /// Gives a packed family's grid the children that have changed.
    fn put_back(&mut self, tree: &Tree, parent: NodeSlot) {
        let Some(mut packing) = self.family(tree, parent).packing.take() else { return };
        tree.fit_column(&mut self.places, OFF_THE_GRID);
        let strays = packing.stray_count();
        for (child, entry) in packing.loose.drain(..).zip(0..) {
            if let Some(grid) = &mut packing.grid
                && self.entries[child] == entry
                && tree.parent(child) == parent
            {
                let reach = self.reach(tree, child);
                self.places[child] = grid.set(self.places[child], child, reach);
                self.entries[child] = PACKED;
            }
        }
        let family = self.family(tree, parent);
        family.scanned += strays / BOXES_A_CHILD;
        family.packing = Some(packing);
    }
}
