//! The visit that emits every command again, for all cameras at once.

use twinpipe_core::pipeline::{Drawn, Frame, Group, QuadStore, Spare, Tree};
use twinpipe_core::{Assembler, Error};

use super::{Member, Reserve, Standing, TunedRenderer};
use crate::command::{CommandKind, Holds, RenderCommand};
use crate::visit::{Branch, Visit, Visitor};

struct Emitter<'a> {
    tree: &'a Tree,
    members: &'a mut [Member],
    reserves: &'a mut Vec<Reserve>,
    dormant: &'a mut Vec<(u32, u32)>,
    /// The quads that all commands need.
    room: usize,
}

impl TunedRenderer {
    pub(super) fn emit_commands(&mut self, frame: &mut Frame) -> Result<(), Error> {
        let (Self { members, reserves, dormant, visit, .. }, tree) = (&mut *self, frame.tree);
        tree.journal().removed().iter().for_each(|slot| members[*slot as usize].grows = false);
        members.iter_mut().for_each(|member| member.standing = Standing::Absent);
        dormant.clear();
        reserves.clear();
        let mut emitter = Emitter { tree, members, reserves, dormant, room: 0 };
        frame.stats.nodes_visited += visit.run(tree, &mut emitter)?;
        let room = emitter.room;

        self.reserves.sort_unstable_by_key(|reserve| reserve.branch);
        self.visited_with = tree.node_count();
        self.visit.queues.iter_mut().for_each(|queue| queue.sort_by_global_z());
        let (members, branches) = (&self.members, &self.visit.branches.list);
        self.visit.masks.choose_clips(tree, |slot| {
            branches[members[slot as usize].branch as usize].placement.world()
        });
        self.process_all(tree, room);
        Ok(())
    }
}

/// The command of a node that has quads.
#[inline]
pub(super) fn quads_command(tree: &Tree, slot: u32, parent: u32) -> RenderCommand {
    let kind = CommandKind::drawing(tree.drawable(slot).kind()).unwrap_or(CommandKind::Triangles);
    let holds = if QuadStore::is_plain(tree, slot) { Holds::PlainQuad } else { Holds::Quads };
    RenderCommand { holds, ..RenderCommand::new(kind, slot, parent, tree.global_z(slot)) }
}

impl Visitor for Emitter<'_> {
    /// Hidden quads cost a draw nothing, and keep their commands so that showing them is a patch.
    #[inline]
    fn skips(&mut self, visit: &Visit, slot: u32, parent: u32) -> bool {
        let tree = self.tree;
        let is_hidden =
            visit.branches.list[parent as usize].placement.opacity * tree.opacity(slot) == 0.0;
        let skips = is_hidden
            && (tree.is_mask(slot)
                || tree.is_spatial(slot)
                || !Drawn::of(tree, slot, 0.0).batches());
        if skips {
            self.dormant.push((parent, slot));
        }
        skips
    }

    #[inline]
    fn emit(&mut self, visit: &mut Visit, slot: u32, parent: u32) {
        let (tree, Branch { placement, queue, .. }) =
            (self.tree, visit.branches.list[parent as usize]);
        let drawn = Drawn::of(tree, slot, placement.opacity * tree.opacity(slot));
        let standing = if tree.is_mask(slot) { Standing::Masking } else { Standing::Present };
        let member = &mut self.members[slot as usize];
        *member = Member { standing, drawn, parent, grows: member.grows, ..Member::default() };

        let (commands, flat) = (&mut visit.queues[queue], Group::of_global_z(tree.global_z(slot)));
        let command = |kind| RenderCommand::new(kind, slot, parent, tree.global_z(slot));
        match drawn {
            Drawn::Nothing => return,
            Drawn::Quads => {
                let mut command = quads_command(tree, slot, parent);
                command.quads.room = QuadStore::room_for(tree, slot);
                self.room += command.quads.room as usize;
                commands.push(flat, command);
            }
            Drawn::Primitive => commands.push(flat, command(CommandKind::Primitive)),
            Drawn::Custom => commands.push(flat, command(CommandKind::Custom)),
            Drawn::Mesh { .. } => drawn
                .mesh_groups()
                .for_each(|group| commands.push(group, command(CommandKind::Mesh))),
        }
        visit.masks.note(queue, tree.layers(slot), drawn.batches());
    }

    #[inline]
    fn expects_children(&self, slot: u32) -> bool {
        self.members[slot as usize].grows
    }

    fn leave(&mut self, visit: &mut Visit, branch: u32) {
        let Branch { slot, queue, .. } = visit.branches.list[branch as usize];
        self.members[slot as usize].branch = branch;
        if !self.expects_children(slot) {
            return;
        }
        let spare = Spare::wanted_by(self.tree, slot);
        self.room += spare.quads.room as usize;
        visit.masks.note(queue, spare.layers, true);
        let commands = &mut visit.queues[queue].groups[Group::GlobalZZero as usize];
        commands.push(RenderCommand::vacant(Holds::Spare, branch));
        let first = commands.len() as u32;
        commands.resize(
            (first + spare.quads.room) as usize,
            RenderCommand::vacant(Holds::Vacancy, branch),
        );
        self.reserves.push(Reserve { branch, spare, commands: first..first + spare.quads.room });
    }
}
