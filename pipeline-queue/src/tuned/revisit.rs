//! For few changes: visits only the changed subtrees, parents first.

use twinpipe_core::pipeline::{Frame, Tree};
use twinpipe_core::{Rebuild, RebuildReason};

use super::refresh::{INHERITED, move_plain_quads, process};
use super::{Member, Standing, TunedRenderer, because};
use crate::visit::Branch;

impl TunedRenderer {
    /// Whether the changed nodes and the descendants that inherit from them are few.
    pub(super) fn reach_is_small(&self, tree: &Tree, slots: &[u32]) -> bool {
        let reach = |slot: &u32| match self.members[*slot as usize] {
            Member { branch: 0, .. } | Member { standing: Standing::Absent, .. } => 1,
            Member { branch, .. } if tree.journal().of(*slot).intersects(INHERITED) => {
                self.visit.branches.list[branch as usize].nodes as usize
            }
            _ => 1,
        };
        slots.iter().map(reach).sum::<usize>() <= 64 + tree.node_count() / 4
    }

    pub(super) fn revisit(&mut self, frame: &mut Frame, slots: &[u32]) -> Result<(), Rebuild> {
        let tree = frame.tree;
        let mut tops = std::mem::take(&mut self.tops);
        tops.clear();
        let present =
            slots.iter().filter(|slot| self.members[**slot as usize].standing != Standing::Absent);
        tops.extend(present.map(|slot| (self.members[*slot as usize].parent, *slot)));
        tops.sort_unstable_by_key(|(parent, _)| *parent);
        self.revisited.clear();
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
        self.process_revisited(tree)
    }

    /// Processes the commands of the nodes that were revisited.
    fn process_revisited(&mut self, tree: &Tree) -> Result<(), Rebuild> {
        let Self { visit, members, revisited, sorted, store, inherited, counts, .. } = self;
        // In a loop of their own, the cache misses of these reads overlap.
        sorted.clear();
        sorted.extend(
            revisited.iter().filter_map(|slot| visit.command_of(&members[*slot as usize]).copied()),
        );
        for command in sorted.iter() {
            counts.add(
                members[command.slot as usize].group.expect("it has a command"),
                command.kind,
                1,
            );
        }
        let only_moved = move_plain_quads(store, (tree, &visit.branches), inherited, sorted).0;
        for mut command in sorted.drain(only_moved..) {
            let clip = visit.masks.clip(visit.branches.list[command.parent as usize].queue);
            process(store, (tree, &visit.branches), &mut command, inherited, clip)
                .map_err(|reason| because(reason, tree, command.slot))?;
            *visit.command_of(&members[command.slot as usize]).expect("it has a group") = command;
        }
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
        self.revisited.push(slot);
        self.check_kind(tree, slot, changes)
    }
}
