//! Where the rows of a drawable come among its node's siblings.

use glam::Vec2;

use super::{SiblingKey, Tree, float_key};
use crate::slot::NodeSlot;
use crate::{Assembler, Needs, RowIndex, Rows};

/// A row's place among its node's siblings.
#[derive(Clone, Copy, Debug)]
pub struct RowTurn {
    parent: NodeSlot,
    key: SiblingKey,
    /// How many of the parent's [`child_slots`](Tree::child_slots) come before it.
    pub after: usize,
    /// Its node.
    pub slot: NodeSlot,
    /// Which of the node's rows it is.
    pub row: RowIndex,
}

/// What is drawn next among a node's children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The child.
    pub slot: NodeSlot,
    /// One of its [`rows`](Tree::rows), or `None` for all else of it.
    pub row: Option<RowIndex>,
}

impl Tree {
    /// A node's [`children`](Self::children), with the [`row_turns`](Self::row_turns) between them.
    pub fn turns(&self, parent: NodeSlot) -> Vec<Turn> {
        let rows = self.row_turns(parent).iter();
        let rows = rows.map(|turn| (turn.after, Turn { slot: turn.slot, row: Some(turn.row) }));
        let children = self.children(parent).map(|slot| Turn { slot, row: None });
        let mut turns: Vec<_> = rows.chain(children.enumerate()).collect();
        turns.sort_by_key(|(place, _)| *place);
        turns.into_iter().map(|(_, turn)| turn).collect()
    }

    /// A node's rows, if each takes a turn of its own. The node's own turn is then only that of
    /// its descendants. This holds while a frame is drawn.
    #[inline]
    pub fn rows(&self, slot: NodeSlot) -> Option<&dyn Rows> {
        self.bodies[slot].needs.contains(Needs::ROWS).then(|| self.rows_now(slot))?
    }

    /// The same at any time, and slower.
    pub(crate) fn rows_now(&self, slot: NodeSlot) -> Option<&dyn Rows> {
        let parent = self.parent(slot);
        let is_sorted = parent != NodeSlot::NONE
            && self.sorts_by_y(parent)
            && !self.is_spatial(slot)
            && !self.is_apart(slot);
        self.drawable(slot).rows().filter(|_| is_sorted)
    }

    /// As [`sibling_key`](Self::sibling_key), for the node's row with this `y`.
    pub fn row_key(&self, slot: NodeSlot, y: f32) -> SiblingKey {
        let point = Vec2::new(0.0, y) + self.drawable(slot).shift();
        SiblingKey {
            y: !float_key(self.local(slot).transform_point2(point).y),
            ..self.sibling_key(slot)
        }
    }

    /// The rows of a node's children, in draw order. This holds while a classic pipeline draws.
    #[inline]
    pub fn row_turns(&self, parent: NodeSlot) -> &[RowTurn] {
        let start = self.row_turns.partition_point(|turn| turn.parent < parent);
        let end = self.row_turns.partition_point(|turn| turn.parent <= parent);
        &self.row_turns[start..end]
    }

    /// Gives a turn to each row of these nodes. The families must be sorted.
    pub(crate) fn sort_rows(&mut self, slots: impl Iterator<Item = NodeSlot>) {
        let mut turns = std::mem::take(&mut self.row_turns);
        turns.clear();
        for slot in slots.filter(|slot| self.opacity(*slot) > 0.0) {
            let Some(rows) = self.rows(slot) else { continue };
            let parent = self.parent(slot);
            let siblings = self.child_slots(parent);
            turns.extend(rows.list().iter().enumerate().map(|(index, row)| {
                let key = self.row_key(slot, row.y);
                let after = siblings.partition_point(|sibling| self.sibling_key(*sibling) < key);
                RowTurn { parent, key, after, slot, row: RowIndex::from_index(index) }
            }));
        }
        turns.sort_by_key(|turn| (turn.parent, turn.key));
        self.row_turns = turns;
    }
}
