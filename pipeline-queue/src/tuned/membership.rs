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
        growing().try_for_each(|parent| self.enrol_children(tree, parent))?;
        // Each level of nested families is sorted whole, so a deep nest is left to a new visit.
        let mut budget = 2 * tree.node_count();
        let stuck = with(Changes::RESORTED)
            .find(|parent| !tree.is_new(*parent) && !self.resort(tree, *parent, &mut budget));
        stuck.map_or(Ok(()), |parent| Err(because(RebuildReason::Order, tree, parent)))
    }

    /// Puts the commands of a node's descendants into their new order, if they make one draw.
    fn resort(&mut self, tree: &Tree, parent: u32, budget: &mut usize) -> bool {
        let Self { members, visit, indices, spans, sorted, .. } = self;
        if members[parent as usize].standing == Standing::Absent {
            return true;
        }
        let queue = visit.branches.list[members[parent as usize].branch as usize].queue;
        let commands = &mut visit.queues[queue].groups[Group::GlobalZZero as usize];
        let (mut first, mut end) = (u32::MAX, 0);
        indices.clear();
        let in_line = tree.walk_below(parent, (&mut self.slots, budget), |slot| {
            let member = &members[slot as usize];
            if member.standing == Standing::Absent {
                return Some(false);
            }
            let is_flat =
                !visit.branches.list[member.parent as usize].is_plane && member.drawn.batches();
            if !is_flat || member.grows || member.standing == Standing::Masking {
                return None;
            }
            if let Some(group) = member.group {
                indices.push(Some(member.index).filter(|_| group == Group::GlobalZZero)?);
                (first, end) = (first.min(member.index), end.max(member.index + 1));
            }
            Some(member.branch != 0)
        });
        // In a loop of their own, the cache misses of these reads overlap.
        sorted.clear();
        sorted.extend(indices.iter().map(|index| commands[*index as usize]));
        spans.clear();
        spans.extend(sorted.iter().map(|command| (command.slot, command.quads)));
        if !in_line || !self.store.reorder(spans) {
            return false;
        }
        let mut moved = sorted.iter().zip(&*spans);
        for index in first..end {
            commands[index as usize] = match moved.next() {
                Some((command, &(slot, quads))) => {
                    members[slot as usize].index = index;
                    RenderCommand { quads, ..*command }
                }
                None => RenderCommand::vacant(Holds::Vacancy, 0),
            };
        }
        true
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
        if tree.journal().of(parent).contains(Changes::RESORTED) {
            return Err(because(RebuildReason::Order, tree, parent));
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
