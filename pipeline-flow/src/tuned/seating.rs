//! Blanks the nodes that went, and seats the ones that came in spare room.

use twinpipe_core::pipeline::{Changes, Drawn, QuadStore, Tree};
use twinpipe_core::{Rebuild, RebuildReason};

use super::{Seat, TunedFlow, blame};
use crate::chain::Flags;

const LEFT_OUT: Flags = Flags::DO_NOTHING.union(Flags::BREAK_FLOW);

impl TunedFlow {
    /// Blanks removed nodes and finds room for new ones.
    pub(super) fn follow_structure(&mut self, tree: &Tree) -> Result<(), Rebuild> {
        let journal = tree.journal();
        self.fit_slots(tree);
        let is_old = |slot: &u32| tree.is_live(*slot) && !tree.is_new(*slot);
        for parent in journal.slots_with(Changes::CHILDREN).filter(is_old) {
            self.flags[parent as usize] |= Flags::GROWS;
        }
        if let Some(slot) =
            journal.slots_with(Changes::ORDER | Changes::ROLE).find(|slot| tree.is_live(*slot))
        {
            let is_order = journal.of(slot).contains(Changes::ORDER);
            return Err(blame(tree, slot)(if is_order {
                RebuildReason::Order
            } else {
                RebuildReason::Role
            }));
        }
        if tree.node_count() + 64 < self.built_for / 2 {
            return Err(Rebuild { reason: RebuildReason::Room, node: None });
        }
        journal.removed().iter().try_for_each(|slot| self.unseat(*slot))?;
        for parent in journal.slots_with(Changes::CHILDREN).filter(is_old) {
            if journal.of(parent).contains(Changes::RESORTED) {
                return Err(blame(tree, parent)(RebuildReason::Order));
            }
            if !self.flags[parent as usize].intersects(LEFT_OUT) {
                self.adopt(tree, parent)?;
            }
        }
        // Nested families are each gone through whole, so past a point a rebuild is cheaper.
        let mut budget = 2 * tree.node_count();
        for parent in journal.slots_with(Changes::RESORTED).filter(is_old) {
            if !self.flags[parent as usize].intersects(LEFT_OUT)
                && !self.reseat(tree, parent, &mut budget)
            {
                return Err(blame(tree, parent)(RebuildReason::Order));
            }
        }
        Ok(())
    }

    /// Puts the quads of a node's descendants into their new order, if they are all in one batch.
    fn reseat(&mut self, tree: &Tree, parent: u32, budget: &mut usize) -> bool {
        self.spans.clear();
        let in_line = tree.walk_below(parent, (&mut self.pending, budget), |slot| {
            let flags = self.flags[slot as usize];
            if flags.contains(Flags::RENDER) {
                self.spans.push((slot, self.nodes.seats[slot as usize].quads));
            }
            let can_move = flags.contains(Flags::DO_NOTHING)
                || flags & (Flags::IN_LINE | Flags::GROWS) == Flags::IN_LINE;
            can_move.then_some(flags.contains(Flags::CHILDREN))
        });
        let is_done = in_line && self.batcher.store.reorder(&mut self.spans);
        self.spans.iter().for_each(|(slot, quads)| self.nodes.seats[*slot as usize].quads = *quads);
        is_done
    }

    fn unseat(&mut self, slot: u32) -> Result<(), Rebuild> {
        let flags = std::mem::replace(&mut self.flags[slot as usize], Flags::BREAK_FLOW);
        if flags.intersects(LEFT_OUT) {
            return Ok(());
        }
        if flags.contains(Flags::POST_RENDER) || !self.nodes.drawn[slot as usize].batches() {
            return Err(Rebuild { reason: RebuildReason::Role, node: None });
        }
        self.batcher.store.blank(self.nodes.seats[slot as usize].quads);
        Ok(())
    }

    /// Seats a node's new children and their descendants, in tree order, in its spare room.
    fn adopt(&mut self, tree: &Tree, parent: u32) -> Result<(), Rebuild> {
        let spare =
            self.nodes.branches[self.nodes.seats[parent as usize].branch as usize].spare as usize;
        for child in tree.new_children(parent) {
            self.pending.clear();
            self.pending.push(child);
            while let Some(slot) = self.pending.pop() {
                let taken = self.nodes.spares[spare].take(tree, slot);
                let taken = if spare == 0 { Err(RebuildReason::Room) } else { taken };
                let (drawn, quads) = taken.map_err(blame(tree, slot))?;
                let parent = self.nodes.seats[tree.parent(slot) as usize].branch;
                self.nodes.seats[slot as usize] = Seat { parent, branch: 0, quads };
                self.nodes.drawn[slot as usize] = drawn;
                let mut flags = Flags::IN_LINE;
                flags.set(Flags::RENDER, drawn != Drawn::Nothing);
                flags.set(Flags::PLAIN, QuadStore::is_plain(tree, slot));
                flags.set(Flags::CHILDREN, tree.child_count(slot) > 0);
                self.flags[slot as usize] = flags;
                if flags.contains(Flags::CHILDREN) {
                    self.nodes.add_branch(tree, slot);
                    self.pending.extend(tree.children(slot).rev());
                }
            }
        }
        Ok(())
    }
}
