//! The walk that builds all models again: every node's chain runs, in tree order.

use twinpipe_core::Error;
use twinpipe_core::pipeline::{Drawn, Frame, NO_SLOT, QuadStore, Spare, Tree};

use super::{Seat, TunedFlow, WORLD};
use crate::chain::{Flags, Stage, chain, describe};

/// A node whose `CHILDREN` stage is under way.
struct Parent<'a> {
    slot: u32,
    children: std::slice::Iter<'a, u32>,
    /// The frame's count of visits when its children began.
    visited: u64,
}

impl TunedFlow {
    pub(super) fn build(&mut self, frame: &mut Frame) -> Result<(), Error> {
        let tree = frame.tree;
        self.fit_slots(tree);
        for slot in tree.journal().removed() {
            self.flags[*slot as usize] -= Flags::GROWS;
        }
        self.flags.iter_mut().for_each(|flags| *flags = *flags & Flags::GROWS | Flags::BREAK_FLOW);
        self.nodes.seats.fill(Seat::default());
        self.nodes.branches.clear();
        self.nodes.branches.push(WORLD);
        self.nodes.spares.clear();
        self.nodes.spares.push(Spare::default());
        self.nodes.planes.clear();
        self.batcher.reset();
        self.built_for = tree.node_count();

        let mut parents = Vec::new();
        self.enter(frame, Tree::ROOT, &mut parents)?;
        while let Some(parent) = parents.last_mut() {
            match parent.children.next() {
                Some(&NO_SLOT) => {}
                Some(&child) => self.enter(frame, child, &mut parents)?,
                None => {
                    let (slot, descendants) =
                        (parent.slot, frame.stats.nodes_visited - parent.visited);
                    parents.pop();
                    self.leave(tree, slot, descendants as u32);
                }
            }
        }
        self.batcher.terminate(tree, &mut self.nodes);
        Ok(())
    }

    /// Runs a node's chain as far as its children.
    #[inline]
    fn enter<'a>(
        &mut self,
        frame: &mut Frame<'a, '_>,
        slot: u32,
        parents: &mut Vec<Parent<'a>>,
    ) -> Result<(), Error> {
        let (tree, index) = (frame.tree, slot as usize);
        let parent =
            parents.last().map_or(0, |parent| self.nodes.seats[parent.slot as usize].branch);
        let (above, grows) =
            (self.nodes.branches[parent as usize], self.flags[index] & Flags::GROWS);
        let opacity = above.placement.opacity * tree.opacity(slot);
        let drawn = Drawn::of(tree, slot, opacity);
        let has_role = tree.is_mask(slot) || tree.is_spatial(slot);

        let mut flags = grows;
        // Hidden quads cost a draw nothing, and are kept so that showing them is a patch.
        flags.set(Flags::DO_NOTHING, opacity == 0.0 && (has_role || !drawn.batches()));
        flags.set(Flags::RENDER, drawn != Drawn::Nothing || tree.is_mask(slot));
        flags.set(Flags::CHILDREN, has_role || !grows.is_empty() || tree.child_count(slot) > 0);
        flags.set(Flags::POST_RENDER, tree.is_mask(slot));
        flags.set(Flags::IN_LINE, !has_role && drawn.batches() && tree.global_z(slot) == 0.0);
        flags.set(Flags::PLAIN, QuadStore::is_plain(tree, slot));
        if flags.contains(Flags::DO_NOTHING) {
            flags = Flags::DO_NOTHING | grows;
        }
        self.flags[index] = flags;
        self.nodes.seats[index] = Seat { parent, ..Seat::default() };
        self.nodes.drawn[index] = drawn;

        let chain = chain(flags | Flags::WORLD_TRANSFORM);
        frame.stats.nodes_visited += 1;
        frame.step(parents.len(), Some(slot), || describe(chain));
        let mut plane = above.placement.plane;
        for stage in chain {
            self.counts.add(*stage, 1);
            match stage {
                Stage::WorldTransform if flags.contains(Flags::CHILDREN) => {
                    let branch = self.nodes.add_branch(tree, slot);
                    plane = self.nodes.branches[branch as usize].placement.plane;
                    self.batcher.masks.note(above.mask, 0, !tree.is_spatial(slot));
                }
                Stage::Render => {
                    self.batcher.commit(tree, slot, drawn, (above.mask, plane));
                    if flags.contains(Flags::POST_RENDER) {
                        let mask = self.batcher.enter_mask(tree, slot, (above.mask, plane))?;
                        self.nodes.branches[self.nodes.seats[index].branch as usize].mask = mask;
                    }
                }
                Stage::Children => {
                    parents.push(Parent {
                        slot,
                        children: tree.child_slots(slot).iter(),
                        visited: frame.stats.nodes_visited,
                    });
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Runs what is left of a node's chain after its children.
    fn leave(&mut self, tree: &Tree, slot: u32, descendants: u32) {
        let flags = self.flags[slot as usize];
        let branch = &mut self.nodes.branches[self.nodes.seats[slot as usize].branch as usize];
        branch.descendants = descendants;
        let inside = (branch.mask, branch.placement.plane);
        if flags.contains(Flags::GROWS) {
            let spare = Spare::wanted_by(tree, slot);
            branch.spare = self.nodes.spares.len() as u32;
            self.nodes.spares.push(spare);
            self.batcher.commit_spare(slot, spare, inside);
        }
        if flags.contains(Flags::POST_RENDER) {
            self.counts.add(Stage::PostRender, 1);
            self.batcher.leave_mask(slot, inside);
        }
    }
}
