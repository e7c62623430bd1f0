//! Processes again the commands whose nodes, or their ancestors, have changed.

use twinpipe_core::pipeline::{Changes, Frame, NO_SLOT, QuadStore, Tree};
use twinpipe_core::{Rebuild, RebuildReason};

use super::{Member, TunedRenderer, because};
use crate::command::{Holds, RenderCommand};
use crate::visit::{Branch, Branches, Visit};

const MOVES: Changes = Changes::POSITION.union(Changes::BASIS);
pub(super) const INHERITED: Changes = MOVES.union(Changes::OPACITY);
const REWRITES: Changes =
    Changes::COLOR.union(Changes::OPACITY).union(Changes::CONTENT).union(Changes::ADDED);

impl Visit {
    /// The command that holds a node's quads.
    pub(super) fn command_of(&mut self, member: &Member) -> Option<&mut RenderCommand> {
        let queue = self.branches.list[member.parent as usize].queue;
        Some(&mut self.queues[queue].groups[member.group? as usize][member.index as usize])
    }
}

impl TunedRenderer {
    pub(super) fn refresh(&mut self, frame: &mut Frame) -> Result<(), Rebuild> {
        let tree = frame.tree;
        self.inherited.resize(self.visit.branches.list.len(), Changes::empty());
        let refreshed = match tree.journal().few() {
            Some(slots) if self.reach_is_small(tree, slots) => self.revisit(frame, slots),
            _ => {
                let swept = self.sweep(frame);
                self.inherited.fill(Changes::empty());
                swept
            }
        };
        for branch in self.changed.drain(..) {
            self.inherited[branch as usize] = Changes::empty();
        }
        refreshed?;
        let branches = &self.visit.branches.list;
        if tree.journal().all().contains(Changes::OPACITY) {
            let is_shown = |(parent, slot): &&(u32, u32)| {
                branches[*parent as usize].placement.opacity * tree.opacity(*slot) > 0.0
            };
            self.dormant
                .iter()
                .find(is_shown)
                .map_or(Ok(()), |(_, slot)| Err(because(RebuildReason::Shown, tree, *slot)))?;
        }
        self.visit.masks.move_clips(tree, |slot| {
            branches[self.members[slot as usize].branch as usize].placement.world()
        })
    }

    /// Places a branch again if it has changed. Returns whether those under it inherit anything.
    #[inline]
    pub(super) fn pass_on(&mut self, tree: &Tree, index: u32) -> bool {
        let Branch { slot, parent, .. } = self.visit.branches.list[index as usize];
        let changes = (tree.journal().of(slot) | self.inherited[parent as usize]) & INHERITED;
        if !changes.is_empty() {
            self.visit.branches.update(tree, index);
            self.inherited[index as usize] = changes;
            self.changed.push(index);
        }
        !changes.is_empty()
    }

    /// Refuses a node that now needs other commands than it has.
    #[inline]
    pub(super) fn check_kind(
        &self,
        tree: &Tree,
        slot: u32,
        changes: Changes,
    ) -> Result<(), RebuildReason> {
        if !changes.intersects(REWRITES) {
            return Ok(());
        }
        let member = &self.members[slot as usize];
        let above = self.visit.branches.list[member.parent as usize].placement.opacity;
        if member.drawn.still_fits(tree, slot, above * tree.opacity(slot)) {
            Ok(())
        } else {
            Err(RebuildReason::Role)
        }
    }
}

/// The hot loop. Passes over commands for as long as they are vacant, or plain quads that have at
/// most moved. Returns how many it passed, and how many of them had moved.
pub(super) fn move_plain_quads(
    store: &mut QuadStore,
    (tree, branches): (&Tree, &Branches),
    inherited: &[Changes],
    commands: &[RenderCommand],
) -> (usize, usize) {
    let (own, positions, linears) = (tree.journal().by_slot(), tree.positions(), tree.linears());
    let ((mut origins, mut bases), mut moved) = (store.placements_mut(), 0);
    // Cut to equal lengths, so that one bounds check serves them all.
    let (positions, linears, inherited) =
        (&positions[..own.len()], &linears[..own.len()], &inherited[..branches.list.len()]);
    let parents = &branches.list[..];
    for (passed, command) in commands.iter().enumerate() {
        if command.holds != Holds::PlainQuad {
            if command.slot == NO_SLOT {
                continue;
            }
            return (passed, moved);
        }
        let (slot, parent) = (command.slot as usize, command.parent as usize);
        let changes = own[slot] | inherited[parent];
        if changes.intersects(REWRITES) {
            return (passed, moved);
        }
        if changes.intersects(MOVES) {
            let parent = &parents[parent].placement;
            origins.set(command.quads.first, parent.locate(positions[slot]));
            if changes.contains(Changes::BASIS) {
                bases.set(command.quads.first, parent.linear * linears[slot]);
            }
            moved += 1;
        }
    }
    (commands.len(), moved)
}

/// Brings one command's quads up to date.
#[inline]
pub(super) fn process(
    store: &mut QuadStore,
    (tree, branches): (&Tree, &Branches),
    command: &mut RenderCommand,
    inherited: &[Changes],
    clip: u32,
) -> Result<(), RebuildReason> {
    let (node, changes) = (
        (tree, command.slot),
        tree.journal().of(command.slot) | inherited[command.parent as usize],
    );
    if changes.intersects(REWRITES) {
        let is_plain = QuadStore::is_plain(tree, command.slot) && command.quads.room > 0;
        command.holds = if is_plain { Holds::PlainQuad } else { Holds::Quads };
        return store.rewrite(node, (&branches.place(tree, command), clip), command.quads);
    }
    match command.holds {
        _ if !changes.intersects(MOVES) => {}
        Holds::PlainQuad => _ = move_plain_quads(store, (tree, branches), inherited, &[*command]),
        _ => store.reposition(node, &branches.place(tree, command), command.quads),
    }
    Ok(())
}
