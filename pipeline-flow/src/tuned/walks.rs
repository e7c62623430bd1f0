//! Finds the nodes that have changed or inherit a change, and gathers them into runs of equal
//! flags. A change marks only its own node.

use std::ops::Range;

use twinpipe_core::Rebuild;
use twinpipe_core::pipeline::{Frame, Tree};

use super::TunedFlow;
use crate::chain::Flags;

/// A longer run is cut, so that its nodes stay in the cache from one stage to the next.
const MAX_RUN: usize = 256;
const SWEEP_BLOCK: usize = 4 * MAX_RUN;

/// Nodes with equal flags whose chain is still to run.
struct Run {
    flags: Flags,
    len: usize,
    slots: [u32; MAX_RUN],
}

impl Run {
    #[inline]
    fn takes(&self, flags: Flags) -> bool {
        self.flags == flags && self.len < MAX_RUN
    }

    #[inline]
    fn add(
        &mut self,
        flow: &mut TunedFlow,
        frame: &mut Frame,
        slot: u32,
        flags: Flags,
    ) -> Result<(), Rebuild> {
        if !self.takes(flags) {
            self.finish(flow, frame)?;
            self.flags = flags;
        }
        self.slots[self.len] = slot;
        self.len += 1;
        Ok(())
    }

    fn finish(&mut self, flow: &mut TunedFlow, frame: &mut Frame) -> Result<(), Rebuild> {
        match std::mem::take(&mut self.len) {
            0 => Ok(()),
            len => flow.run_chain(frame, &self.slots[..len], self.flags),
        }
    }
}

impl TunedFlow {
    pub(super) fn run_marked(&mut self, frame: &mut Frame) -> Result<(), Rebuild> {
        let mut run = Run { flags: Flags::DIRTY, len: 0, slots: [0; MAX_RUN] };
        self.passed.resize(self.nodes.branches.len(), Flags::empty());
        let walked =
            match frame.tree.journal().few().filter(|slots| self.reach_is_small(frame.tree, slots))
            {
                Some(slots) => self.walk_marked(frame, slots, &mut run),
                None => self.sweep(frame, &mut run),
            };
        self.passing.drain(..).for_each(|branch| self.passed[branch as usize] = Flags::empty());
        walked.and_then(|()| run.finish(self, frame))
    }

    fn reach_is_small(&self, tree: &Tree, slots: &[u32]) -> bool {
        let spreads = |slot: &&u32| {
            self.flags[**slot as usize].contains(Flags::CHILDREN)
                && !Flags::marking(tree.journal().of(**slot)).passed_down().is_empty()
        };
        let below = |slot: &u32| {
            self.nodes.branches[self.nodes.seats[*slot as usize].branch as usize].descendants
                as usize
        };
        slots.iter().filter(spreads).map(below).sum::<usize>() <= 64 + tree.node_count() / 8
    }

    /// Adds a node to the run if it is marked. Returns whether its children inherit anything.
    #[inline(always)]
    fn visit(&mut self, frame: &mut Frame, slot: u32, run: &mut Run) -> Result<bool, Rebuild> {
        let (kept, seat) = (self.flags[slot as usize], self.nodes.seats[slot as usize]);
        if kept.contains(Flags::BREAK_FLOW) {
            return Ok(false);
        }
        let dirty =
            Flags::marking(frame.tree.journal().of(slot)) | self.passed[seat.parent as usize];
        if !dirty.is_empty() {
            run.add(self, frame, slot, kept | dirty)?;
        }
        let passes = kept.contains(Flags::CHILDREN) && !dirty.passed_down().is_empty();
        if passes {
            self.passed[seat.branch as usize] = dirty.passed_down();
            self.passing.push(seat.branch);
        }
        Ok(passes)
    }

    /// For few changes: enters only the marked subtrees, the outermost first.
    fn walk_marked(
        &mut self,
        frame: &mut Frame,
        slots: &[u32],
        run: &mut Run,
    ) -> Result<(), Rebuild> {
        let mut tops = std::mem::take(&mut self.tops);
        tops.clear();
        let seated =
            slots.iter().filter(|slot| !self.flags[**slot as usize].contains(Flags::BREAK_FLOW));
        tops.extend(seated.map(|slot| (self.nodes.seats[*slot as usize].parent, *slot)));
        tops.sort_unstable_by_key(|(parent, _)| *parent);
        for &(parent, top) in &tops {
            // One that inherits flags has been reached from its ancestor.
            let mut next = self.passed[parent as usize].is_empty().then_some(top);
            self.pending.clear();
            while let Some(slot) = next {
                if self.visit(frame, slot, run)? {
                    self.pending.extend(frame.tree.children(slot));
                }
                next = self.pending.pop();
            }
        }
        self.tops = tops;
        Ok(())
    }

    /// For many changes: goes through the slots a block at a time, and does first the branches that
    /// a block needs. That keeps branches and leaves apart, which makes long runs.
    fn sweep(&mut self, frame: &mut Frame, run: &mut Run) -> Result<(), Rebuild> {
        let (slots, mut next_branch) = (self.flags.len(), 1);
        for start in (0..slots).step_by(SWEEP_BLOCK) {
            let mut block = start..slots.min(start + SWEEP_BLOCK);
            while next_branch < self.nodes.branches.len()
                && self.needs_branch(block.clone(), next_branch)
            {
                let end = self.nodes.branches.len().min(next_branch + MAX_RUN);
                (next_branch..end).try_for_each(|branch| self.visit_branch(frame, branch, run))?;
                next_branch = end;
            }
            while let Some((slot, flags)) = self.gather_leaves(frame.tree, block.clone(), run) {
                run.add(self, frame, slot, flags)?;
                block.start = slot as usize + 1;
            }
        }
        (next_branch..self.nodes.branches.len())
            .try_for_each(|branch| self.visit_branch(frame, branch, run))
    }

    fn needs_branch(&self, block: Range<usize>, branch: usize) -> bool {
        self.nodes.seats[block].iter().rev().any(|seat| seat.parent as usize >= branch)
    }

    #[inline]
    fn visit_branch(
        &mut self,
        frame: &mut Frame,
        index: usize,
        run: &mut Run,
    ) -> Result<(), Rebuild> {
        // A branch outlives its node until the next build.
        let slot = self.nodes.branches[index].slot;
        if self.nodes.seats[slot as usize].branch == index as u32 {
            self.visit(frame, slot, run)?;
        }
        Ok(())
    }

    /// The hot loop. Adds the marked leaves among some slots, up to the first that does not fit the
    /// run, which it returns.
    fn gather_leaves(
        &self,
        tree: &Tree,
        slots: Range<usize>,
        run: &mut Run,
    ) -> Option<(u32, Flags)> {
        let (passed, wanted, mut len) = (&self.passed[..], run.flags, run.len);
        let nodes = self.flags[slots.clone()].iter().zip(&self.nodes.seats[slots.clone()]);
        let nodes = nodes.zip(&tree.journal().by_slot()[slots.clone()]);
        let misfit = nodes.zip(slots.start as u32..).find_map(|(((kept, seat), changes), slot)| {
            if kept.intersects(Flags::CHILDREN | Flags::BREAK_FLOW) {
                return None;
            }
            let dirty = Flags::marking(*changes) | passed[seat.parent as usize];
            if *kept | dirty != wanted || len >= MAX_RUN {
                return (!dirty.is_empty()).then_some((slot, *kept | dirty));
            }
            run.slots[len] = slot;
            len += 1;
            None
        });
        run.len = len;
        misfit
    }
}
