//! For many changes: goes through every branch and then every command, with no bookkeeping.

use twinpipe_core::Rebuild;
use twinpipe_core::pipeline::{Changes, Frame, Group, Tree};

use super::refresh::{INHERITED, move_plain_quads, process};
use super::{Standing, TunedRenderer, because};
use crate::command::{CommandKind, Holds, RenderCommand};
use crate::visit::Branch;

impl TunedRenderer {
    pub(super) fn sweep(&mut self, frame: &mut Frame) -> Result<(), Rebuild> {
        let (tree, journal) = (frame.tree, frame.tree.journal());
        let mut next = 1;
        while let Some(index) = self.move_branches(tree, next) {
            self.pass_on(tree, index as u32);
            next = index + 1;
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

    /// The hot loop of [`pass_on`](Self::pass_on), from the branch `first` on. Stops at one that is
    /// a plane or has faded, and returns it.
    fn move_branches(&mut self, tree: &Tree, first: usize) -> Option<usize> {
        let (own, positions, linears) =
            (tree.journal().by_slot(), tree.positions(), tree.linears());
        let branches = &mut self.visit.branches.list[..];
        let inherited = &mut self.inherited[..branches.len()];
        for index in first..branches.len() {
            let Branch { slot, parent, is_plane, .. } = branches[index];
            let (slot, parent) = (slot as usize, parent as usize);
            let changes = (own[slot] | inherited[parent]) & INHERITED;
            if is_plane || changes.contains(Changes::OPACITY) {
                return Some(index);
            }
            if !changes.is_empty() {
                let above = &branches[parent].placement;
                let moved = (above.linear * linears[slot], above.locate(positions[slot]));
                let placement = &mut branches[index].placement;
                (placement.linear, placement.origin) = moved;
                inherited[index] = changes;
            }
        }
        None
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
