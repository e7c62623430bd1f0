//! Commands in their five groups.

use twinpipe_core::FrameStats;
use twinpipe_core::pipeline::{Frame, Group, MaskIndex, Tree, View};

use super::parents::ParentTransforms;
use crate::command::{CommandKind, RenderCommand};

/// The commands of a camera, or of one mask.
#[derive(Default)]
pub(crate) struct RenderQueue {
    pub groups: [Vec<RenderCommand>; 5],
}

impl RenderQueue {
    #[inline]
    pub fn push(&mut self, group: Group, command: RenderCommand) {
        self.groups[group as usize].push(command);
    }

    /// Puts the two groups with a `global_z` into ascending order. Ties keep the order of the tree.
    pub fn sort_by_global_z(&mut self) {
        for group in [Group::GlobalZNeg, Group::GlobalZPos] {
            sort(&mut self.groups[group as usize]);
        }
    }
}

fn sort(commands: &mut [RenderCommand]) {
    if !commands.is_sorted_by(|a, b| a.order <= b.order) {
        radsort::sort_by_key(commands, |command| command.order);
    }
}

/// Sorts transparent meshes, given in tree order, from the farthest to the nearest.
pub(crate) fn sort_far_to_near(
    commands: &mut [RenderCommand],
    tree: &Tree,
    parents: &ParentTransforms,
    view: &View,
) {
    for command in &mut *commands {
        command.order = -view.distance(parents.planes.world_origin(&parents.place(tree, command)));
    }
    sort(commands);
}

/// The outermost queue and those of the masks, by the masks' indices. Allocations are kept.
#[derive(Default)]
pub(crate) struct Queues {
    pool: Vec<RenderQueue>,
    used: usize,
}

impl Queues {
    /// Leaves only the outermost queue, empty.
    pub fn clear(&mut self) {
        self.pool.truncate(2 * self.used);
        self.used = 0;
        self.add();
    }

    pub fn add(&mut self) {
        match self.pool.get_mut(self.used) {
            Some(queue) => queue.groups.iter_mut().for_each(Vec::clear),
            None => self.pool.push(RenderQueue::default()),
        }
        self.used += 1;
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut RenderQueue> {
        self.pool[..self.used].iter_mut()
    }

    /// Lists the sorted commands of each group among the frame's steps.
    pub fn list(&self, frame: &mut Frame, title: impl FnOnce() -> String) {
        if frame.lists_steps {
            frame.step(0, None, title);
            self.list_queue(frame, MaskIndex::NONE, 1);
        }
    }

    fn list_queue(&self, frame: &mut Frame, queue: MaskIndex, depth: usize) {
        for (name, commands) in
            Group::NAMES.iter().zip(&self[queue].groups).filter(|(_, group)| !group.is_empty())
        {
            frame.step(depth, None, || format!("group {name}"));
            for command in commands {
                frame.step(depth + 1, Some(command.slot), || {
                    match (CommandKind::NAMES[command.kind as usize], command.order) {
                        (name, 0.0) => name.into(),
                        (name, order) => format!("{name}, sorted by {order}"),
                    }
                });
                if command.kind == CommandKind::Group {
                    self.list_queue(frame, command.queue(), depth + 2);
                }
            }
        }
    }
}

impl std::ops::Index<MaskIndex> for Queues {
    type Output = RenderQueue;

    #[inline]
    fn index(&self, queue: MaskIndex) -> &RenderQueue {
        &self.pool[queue]
    }
}

impl std::ops::IndexMut<MaskIndex> for Queues {
    #[inline]
    fn index_mut(&mut self, queue: MaskIndex) -> &mut RenderQueue {
        &mut self.pool[queue]
    }
}

/// How many commands have been processed in this frame, by group and by kind.
#[derive(Default)]
pub(crate) struct CommandCounts {
    groups: [u64; 5],
    kinds: [u64; 6],
}

impl CommandCounts {
    #[inline]
    pub fn add(&mut self, group: Group, kind: CommandKind, commands: usize) {
        self.groups[group as usize] += commands as u64;
        self.kinds[kind as usize] += commands as u64;
    }

    /// Hands the counts to the frame's stats, and starts again.
    pub fn report(&mut self, stats: &mut FrameStats) {
        let Self { groups, kinds } = std::mem::take(self);
        stats.add_tallies("groups", &Group::NAMES, &groups);
        stats.add_tallies("commands", &CommandKind::NAMES, &kinds);
    }
}
