//! Vacates the commands of removed nodes, and gives new nodes vacant ones.

use twinpipe_core::pipeline::{Changes, Drawn, Group, Tree};
use twinpipe_core::{Rebuild, RebuildReason};

use super::emit::quads_command;
use super::{Member, Standing, TunedRenderer, because};
use crate::command::{Holds, RenderCommand};

impl TunedRenderer {
    pub(super) fn update_members(&mut self, tree: &Tree) -> Result<(), Rebuild> {
        let journal = tree.journal();
        let with = |changes| journal.slots_with(changes).filter(|slot| tree.is_live(*slot));
        let growing = || with(Changes::CHILDREN).filter(|slot| !tree.is_new(*slot));
        growing().for_each(|parent| self.members[parent as usize].grows = true);
        for (changes, reason) in
            [(Changes::ORDER, RebuildReason::Order), (Changes::ROLE, RebuildReason::Role)]
        {
            with(changes).next().map_or(Ok(()), |slot| Err(because(reason, tree, slot)))?;
        }
        let has_shrunk = 2 * (tree.node_count() + 64) < self.visited_with;
        if has_shrunk || !journal.removed().iter().all(|slot| self.vacate(*slot)) {
            return Err(Rebuild {
                reason: if has_shrunk { RebuildReason::Room } else { RebuildReason::Role },
                node: None,
            });
        }
        if !journal.removed().is_empty() {
            self.dormant.retain(|(_, slot)| tree.is_live(*slot) && !tree.is_new(*slot));
        }
        growing().try_for_each(|parent| self.enrol_children(tree, parent))
    }

    /// Returns `false` if the node has a draw of its own, which only a new visit can take away.
    fn vacate(&mut self, slot: u32) -> bool {
        let member = std::mem::take(&mut self.members[slot as usize]);
        if member.standing == Standing::Present && member.group.is_some() {
            let command = self.visit.command_of(&member).expect("it has a group");
            self.store.blank(command.quads);
            *command = RenderCommand::vacant(Holds::Vacancy, command.parent);
        }
        member.standing == Standing::Absent
            || member.standing == Standing::Present && member.drawn.batches()
    }

    pub(super) fn reserve_of(&self, branch: u32) -> Option<usize> {
        self.reserves.binary_search_by_key(&branch, |reserve| reserve.branch).ok()
    }

    /// Enrols a node's new children and their descendants, in tree order, from its reserve.
    fn enrol_children(&mut self, tree: &Tree, parent: u32) -> Result<(), Rebuild> {
        let Member { standing, branch, .. } = self.members[parent as usize];
        if standing == Standing::Absent {
            return Ok(());
        }
        let reserve = self.reserve_of(branch);
        self.slots.clear();
        self.slots.extend(tree.new_children(parent));
        self.slots.reverse();
        while let Some(slot) = self.slots.pop() {
            let enrolled = reserve
                .ok_or(RebuildReason::Room)
                .and_then(|reserve| self.enrol(tree, slot, reserve));
            enrolled.map_err(|reason| because(reason, tree, slot))?;
            self.slots.extend(tree.children(slot).rev());
        }
        Ok(())
    }

    fn enrol(&mut self, tree: &Tree, slot: u32, reserve: usize) -> Result<(), RebuildReason> {
        let (reserve, parent) =
            (&mut self.reserves[reserve], self.members[tree.parent(slot) as usize].branch);
        let (drawn, quads) = reserve.spare.take(tree, slot)?;
        let queue = self.visit.branches.list[parent as usize].queue;
        let mut member = Member { standing: Standing::Present, drawn, parent, ..Member::default() };
        if drawn == Drawn::Quads {
            (member.group, member.index) =
                (Some(Group::GlobalZZero), reserve.commands.next().ok_or(RebuildReason::Room)?);
            *self.visit.command_of(&member).expect("it has a group") =
                RenderCommand { quads, ..quads_command(tree, slot, parent) };
        }
        if tree.child_count(slot) > 0 {
            member.branch = self.visit.branches.add(tree, slot, parent, queue);
        }
        self.members[slot as usize] = member;
        Ok(())
    }
}
