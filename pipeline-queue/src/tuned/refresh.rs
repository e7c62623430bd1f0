//! Processes again the commands whose nodes, or their ancestors, have changed.

use twinpipe_core::pipeline::{Changes, Frame, Group, NO_SLOT, QuadStore, Tree};
use twinpipe_core::{Rebuild, RebuildReason};

use super::{Member, Standing, TunedRenderer, because};
use crate::command::{CommandKind, Holds, RenderCommand};
use crate::visit::{Branch, Branches, Visit};

const MOVES: Changes = Changes::POSITION.union(Changes::BASIS);
const INHERITED: Changes = MOVES.union(Changes::OPACITY);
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
            _ => self.sweep(frame),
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

    /// Whether the changed nodes and the descendants that inherit from them are few.
    fn reach_is_small(&self, tree: &Tree, slots: &[u32]) -> bool {
        let reach = |slot: &u32| match self.members[*slot as usize] {
            Member { branch: 0, .. } | Member { standing: Standing::Absent, .. } => 1,
            Member { branch, .. } if tree.journal().of(*slot).intersects(INHERITED) => {
                self.visit.branches.list[branch as usize].nodes as usize
            }
            _ => 1,
        };
        slots.iter().map(reach).sum::<usize>() <= 64 + tree.node_count() / 4
    }

    /// For few changes: visits only the changed subtrees, parents first.
    fn revisit(&mut self, frame: &mut Frame, slots: &[u32]) -> Result<(), Rebuild> {
        let tree = frame.tree;
        let mut tops = std::mem::take(&mut self.tops);
        tops.clear();
        let present =
            slots.iter().filter(|slot| self.members[**slot as usize].standing != Standing::Absent);
        tops.extend(present.map(|slot| (self.members[*slot as usize].parent, *slot)));
        tops.sort_unstable_by_key(|(parent, _)| *parent);
        for &(parent, top) in &tops {
            let Branch { is_plane, parent: above, .. } = self.visit.branches.list[parent as usize];
            self.slots.clear();
            // One that inherits changes has been reached from its ancestor.
            self.slots.extend(
                self.inherited[if is_plane { above } else { parent } as usize]
                    .is_empty()
                    .then_some(top),
            );
            while let Some(slot) = self.slots.pop() {
                frame.stats.nodes_visited += 1;
                self.revisit_node(tree, slot).map_err(|reason| because(reason, tree, slot))?;
            }
        }
        self.tops = tops;
        Ok(())
    }

    fn revisit_node(&mut self, tree: &Tree, slot: u32) -> Result<(), RebuildReason> {
        let member = self.members[slot as usize];
        if member.standing == Standing::Absent {
            return Ok(());
        }
        if self.visit.branches.list[member.parent as usize].is_plane {
            self.pass_on(tree, member.parent);
        }
        if member.branch != 0 && self.pass_on(tree, member.branch) {
            self.slots.extend(tree.children(slot));
        }
        let changes = tree.journal().of(slot) | self.inherited[member.parent as usize];
        self.check_kind(tree, slot, changes)?;
        let Some(group) = member.group else { return Ok(()) };
        let Visit { queues, branches, masks } = &mut self.visit;
        let queue = branches.list[member.parent as usize].queue;
        let command = &mut queues[queue].groups[group as usize][member.index as usize];
        self.counts.add(group, command.kind, 1);
        process(&mut self.store, (tree, branches), command, &self.inherited, masks.clip(queue))
    }

    /// Places a branch again if it has changed. Returns whether those under it inherit anything.
    #[inline]
    fn pass_on(&mut self, tree: &Tree, index: u32) -> bool {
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
    fn check_kind(&self, tree: &Tree, slot: u32, changes: Changes) -> Result<(), RebuildReason> {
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

    /// For many changes: goes through every branch and then every command, with no bookkeeping.
    fn sweep(&mut self, frame: &mut Frame) -> Result<(), Rebuild> {
        let (tree, journal) = (frame.tree, frame.tree.journal());
        for index in 1..self.visit.branches.list.len() as u32 {
            self.pass_on(tree, index);
        }
        frame.stats.nodes_visited += self.visit.branches.list.len() as u64 - 1;
        for slot in journal
            .slots_with(Changes::CONTENT)
            .filter(|slot| self.members[*slot as usize].standing != Standing::Absent)
        {
            self.check_kind(tree, slot, Changes::CONTENT)
                .map_err(|reason| because(reason, tree, slot))?;
        }
        for queue in 0..self.visit.queues.len() as u32 {
            for group in Group::ALL {
                let mut commands =
                    std::mem::take(&mut self.visit.queues[queue].groups[group as usize]);
                frame.stats.nodes_visited += commands.len() as u64;
                let swept = self.sweep_group(tree, (queue, group), &mut commands);
                self.visit.queues[queue].groups[group as usize] = commands;
                swept?;
            }
        }
        Ok(())
    }

    fn sweep_group(
        &mut self,
        tree: &Tree,
        (queue, group): (u32, Group),
        mut commands: &mut [RenderCommand],
    ) -> Result<(), Rebuild> {
        loop {
            let (passed, moved) = move_plain_quads(
                &mut self.store,
                (tree, &self.visit.branches),
                &self.inherited,
                commands,
            );
            self.counts.add(group, CommandKind::Triangles, moved);
            let Some((command, rest)) = commands[passed..].split_first_mut() else { return Ok(()) };
            commands = rest;
            let changes = tree.journal().of(command.slot) | self.inherited[command.parent as usize];
            let processed = match command.holds {
                Holds::Nothing => self.check_kind(tree, command.slot, changes),
                _ if changes.is_empty() => Ok(()),
                _ => {
                    self.counts.add(group, command.kind, 1);
                    process(
                        &mut self.store,
                        (tree, &self.visit.branches),
                        command,
                        &self.inherited,
                        self.visit.masks.clip(queue),
                    )
                }
            };
            processed.map_err(|reason| because(reason, tree, command.slot))?;
        }
    }
}

/// The hot loop. Passes over commands for as long as they are vacant, or plain quads that have at
/// most moved. Returns how many it passed, and how many of them had moved.
fn move_plain_quads(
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
fn process(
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
