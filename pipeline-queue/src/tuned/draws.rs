//! Processes the sorted commands into a list of draws, and replays that list for each camera.

use twinpipe_core::Error;
use twinpipe_core::pipeline::{Frame, Group, NO_MASK, Tree, View};
use twinpipe_gfx::{BreakReason, Cause, Stage};

use super::TunedRenderer;
use crate::command::{CommandKind, Holds, RenderCommand};
use crate::queue::sort_far_to_near;

/// One step of a camera's frame, inside the mask whose queue is `queue`.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    queue: u32,
    what: What,
    reason: BreakReason,
}

#[derive(Clone, Copy)]
enum What {
    /// Queued quads, by the index of their run.
    Run {
        run: usize,
        layers: u32,
        plane: u32,
    },
    /// A `Primitive` or `Custom` command.
    Alone(RenderCommand),
    /// All the `Mesh` commands of a group.
    Meshes(Group),
    /// The two ends of a `Group` command.
    EnterMask(RenderCommand),
    LeaveMask(RenderCommand),
}

impl TunedRenderer {
    /// Writes every command's quads, of which there are `room`.
    pub(super) fn process_all(&mut self, tree: &Tree, room: usize) {
        self.store.restart(room);
        self.draws.clear();
        self.process_queue(tree, NO_MASK);
    }

    /// No flush ends a 2D group: the next one has the same state. Recursion is bounded by the
    /// limit on nested masks.
    fn process_queue(&mut self, tree: &Tree, queue: u32) {
        for group in Group::ALL {
            let mut commands = std::mem::take(&mut self.visit.queues[queue].groups[group as usize]);
            match group {
                _ if commands.is_empty() => {}
                Group::Opaque3D | Group::Transparent3D => {
                    self.draws.push(Draw {
                        queue,
                        what: What::Meshes(group),
                        reason: BreakReason::Group,
                    });
                }
                _ => (0..).zip(&mut commands).for_each(|(index, command)| {
                    self.process(tree, (queue, group, index), command)
                }),
            }
            self.visit.queues[queue].groups[group as usize] = commands;
        }
    }

    #[inline]
    fn process(
        &mut self,
        tree: &Tree,
        (queue, group, index): (u32, Group, u32),
        command: &mut RenderCommand,
    ) {
        let draw = |what, reason| Draw { queue, what, reason };
        let plane = self.visit.branches.list[command.parent as usize].placement.plane;
        match (command.holds, command.kind) {
            (Holds::PlainQuad | Holds::Quads, kind) => {
                self.counts.add(group, kind, 1);
                let (slot, layers) = (command.slot, tree.layers(command.slot));
                self.continue_run(queue, layers, plane);
                let look =
                    (&self.visit.branches.place(tree, command), self.visit.masks.clip(queue));
                command.quads =
                    self.store.append((tree, slot), look, command.quads.room, |run, reason| {
                        self.draws.push(draw(What::Run { run, layers, plane }, reason));
                    });
                let member = &mut self.members[slot as usize];
                (member.group, member.index) = (Some(group), index);
            }
            (Holds::Spare, _) => {
                let Some(reserve) = self.reserve_of(command.parent) else { return };
                self.continue_run(queue, self.reserves[reserve].spare.layers, plane);
                let quads = &mut self.reserves[reserve].spare.quads;
                *quads = self.store.reserve(quads.room);
            }
            (Holds::Vacancy, _) => {}
            (Holds::Nothing, CommandKind::Group) => {
                self.counts.add(group, CommandKind::Group, 1);
                let uses_stencil = !self.visit.masks.is_clip(command.queue());
                self.draws.extend(
                    uses_stencil.then(|| draw(What::EnterMask(*command), BreakReason::Mask)),
                );
                self.process_queue(tree, command.queue());
                self.draws.extend(
                    uses_stencil.then(|| draw(What::LeaveMask(*command), BreakReason::Mask)),
                );
            }
            (Holds::Nothing, CommandKind::Custom) => {
                self.draws.push(draw(What::Alone(*command), BreakReason::Custom))
            }
            (Holds::Nothing, _) => {
                self.draws.push(draw(What::Alone(*command), BreakReason::VertexFormat))
            }
        }
    }

    /// Begins a run unless the last draw is one that can take quads with these layers and plane.
    #[inline]
    fn continue_run(&mut self, queue: u32, layers: u32, plane: u32) {
        let reason = match self.draws.last() {
            Some(Draw { what: What::Run { layers: other, .. }, .. }) if *other != layers => {
                BreakReason::Camera
            }
            Some(Draw { what: What::Run { plane: other, .. }, .. }) if *other != plane => {
                BreakReason::Plane
            }
            Some(Draw { what: What::Run { .. }, .. }) => return,
            last => last.map_or(BreakReason::Camera, |last| last.reason),
        };
        self.draws.push(Draw {
            queue,
            what: What::Run { run: self.store.begin_run(), layers, plane },
            reason,
        });
    }

    pub(super) fn replay(&mut self, frame: &mut Frame) -> Result<(), Error> {
        self.store.upload(frame.canvas)?;
        frame.canvas.set_clips(self.visit.masks.clips());
        for view in frame.views {
            frame.canvas.begin_view(&view.setup)?;
            (0..self.draws.len())
                .try_for_each(|index| self.draw(frame, view, self.draws[index]))?;
        }
        Ok(())
    }

    fn draw(
        &mut self,
        frame: &mut Frame,
        view: &View,
        Draw { queue, what, reason }: Draw,
    ) -> Result<(), Error> {
        let (tree, branches, masks) = (frame.tree, &self.visit.branches, &self.visit.masks);
        let flat = |plane| Stage {
            plane: branches.planes.get(plane),
            stencil: masks.stencil(queue),
            ..Stage::default()
        };
        let placed = |command: &RenderCommand, reason| {
            let placement = branches.place(tree, command);
            (placement, flat(placement.plane), Cause { owner: command.slot, reason })
        };
        match what {
            What::Run { run, layers, plane } if view.sees(layers) => {
                self.store.draw(frame.canvas, (run, reason), (flat(plane), view))
            }
            What::Alone(command) if view.sees(tree.layers(command.slot)) => {
                self.counts.add(Group::of_global_z(command.order), command.kind, 1);
                let (placement, stage, cause) = placed(&command, reason);
                frame.draw_unbatched(&placement, stage, cause)
            }
            What::Meshes(group) => {
                let seen = |command: &&RenderCommand| view.sees(tree.layers(command.slot));
                self.sorted.clear();
                self.sorted
                    .extend(self.visit.queues[queue].groups[group as usize].iter().filter(seen));
                if group == Group::Transparent3D {
                    sort_far_to_near(&mut self.sorted, tree, branches, view);
                }
                self.counts.add(group, CommandKind::Mesh, self.sorted.len());
                let reasons =
                    [reason].into_iter().chain(std::iter::repeat(BreakReason::VertexFormat));
                self.sorted.iter().zip(reasons).try_for_each(|(command, reason)| {
                    let (placement, stage, cause) = placed(command, reason);
                    frame.draw_unbatched(
                        &placement,
                        Stage { depth: group.depth_mode(), ..stage },
                        cause,
                    )
                })
            }
            What::EnterMask(command) | What::LeaveMask(command)
                if view.sees(masks.layers(command.queue())) =>
            {
                let (placement, stage, cause) = placed(&command, reason);
                match what {
                    What::EnterMask(_) => frame.enter_mask(&placement, stage, cause),
                    _ => frame.leave_mask(&placement, stage, cause),
                }
            }
            _ => Ok(()),
        }
    }
}
