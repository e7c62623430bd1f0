//! RenderQueue by the original's rules: each camera visits the tree, and every vertex is written
//! again.

use twinpipe_core::pipeline::{Drawn, Frame, Group, NO_MASK, NO_SLOT, Placement, Tree, View};
use twinpipe_core::{Assembler, Drawable, Error, Phase};
use twinpipe_gfx::{BreakReason, Canvas, Cause, Paint, QuadState, Rect, Stage, VertexStream};

use crate::command::{CommandKind, RenderCommand};
use crate::queue::{CommandCounts, sort_far_to_near};
use crate::visit::{Branch, Visit, Visitor};

#[derive(Default)]
pub(crate) struct ClassicRenderer {
    visit: Visit,
    triangles: QueuedTriangles,
    counts: CommandCounts,
}

impl ClassicRenderer {
    pub fn render(&mut self, frame: &mut Frame) -> Result<(), Error> {
        let Self { visit, triangles, counts } = self;
        triangles.stream.reset();
        for view in frame.views {
            let mut camera =
                CameraVisitor { tree: frame.tree, view, visible: (0, view.visible_in(None)) };
            frame.stats.nodes_visited +=
                frame.timed(Phase::Traverse, |frame| visit.run(frame.tree, &mut camera))?;
            frame.timed(Phase::Draw, |frame| {
                for queue in visit.queues.iter_mut() {
                    queue.sort_by_global_z();
                    sort_far_to_near(
                        &mut queue.groups[Group::Transparent3D as usize],
                        frame.tree,
                        &visit.branches,
                        view,
                    );
                }
                visit.queues.list(frame, || format!("camera {}", view.camera));
                frame.canvas.begin_view(&view.setup)?;
                Processor { visit, triangles, counts }.process(frame, NO_MASK, view)
            })?;
        }
        counts.report(frame.stats);
        frame.timed(Phase::Draw, |frame| Ok(triangles.stream.upload(frame.canvas)?))
    }
}

struct CameraVisitor<'a> {
    tree: &'a Tree,
    view: &'a View,
    /// The last plane that a sprite was in, and what the camera shows of it.
    visible: (u32, Rect),
}

impl CameraVisitor<'_> {
    #[inline]
    fn visible_in(&mut self, visit: &Visit, plane: u32) -> Rect {
        if self.visible.0 != plane {
            self.visible = (plane, self.view.visible_in(visit.branches.planes.get(plane)));
        }
        self.visible.1
    }
}

impl Visitor for CameraVisitor<'_> {
    /// What `emit` would do, for as long as the children are ordinary sprites and nothing more.
    #[inline]
    fn emit_leaves(&mut self, visit: &mut Visit, children: &[u32], parent: u32) -> usize {
        let Branch { placement, queue, .. } = visit.branches.list[parent as usize];
        let (tree, view, visible) = (self.tree, self.view, self.visible_in(visit, placement.plane));
        let (commands, mut layers) =
            (&mut visit.queues[queue].groups[Group::GlobalZZero as usize], 0);
        let is_ordinary = |slot: &u32| {
            *slot != NO_SLOT
                && tree.is_simple_leaf(*slot)
                && tree.global_z(*slot) == 0.0
                && matches!(tree.drawable(*slot), Drawable::Sprite(_))
        };
        let mut done = 0;
        for slot in children.iter().copied().take_while(is_ordinary) {
            let bounds = tree.bounds(slot).transformed(&placement.then(&tree.local(slot)).world());
            if view.sees(tree.layers(slot)) && bounds.overlaps(visible) {
                layers |= tree.layers(slot);
                commands.push(RenderCommand::new(CommandKind::Triangles, slot, parent, 0.0));
            }
            done += 1;
        }
        visit.masks.note(queue, layers, true);
        done
    }

    #[inline]
    fn skips(&mut self, _: &Visit, slot: u32, _: u32) -> bool {
        !self.tree.is_visible(slot)
    }

    #[inline]
    fn emit(&mut self, visit: &mut Visit, slot: u32, parent: u32) {
        let (tree, branch) = (self.tree, &visit.branches.list[parent as usize]);
        let kind = CommandKind::drawing(tree.drawable(slot).kind());
        let Some(kind) = kind.filter(|_| self.view.sees(tree.layers(slot))) else { return };
        let placement = branch.placement.child(tree, slot);
        let is_sprite = matches!(tree.drawable(slot), Drawable::Sprite(_));
        if is_sprite
            && !tree
                .bounds(slot)
                .transformed(&placement.world())
                .overlaps(self.visible_in(visit, placement.plane))
        {
            return;
        }
        visit.masks.note(branch.queue, tree.layers(slot), true);
        let (queue, global_z) = (&mut visit.queues[branch.queue], tree.global_z(slot));
        let command = RenderCommand::new(kind, slot, parent, global_z);
        match kind {
            CommandKind::Mesh => Drawn::of(tree, slot, placement.opacity)
                .mesh_groups()
                .for_each(|group| queue.push(group, command)),
            _ => queue.push(Group::of_global_z(global_z), command),
        }
    }
}

struct Processor<'a> {
    visit: &'a Visit,
    triangles: &'a mut QueuedTriangles,
    counts: &'a mut CommandCounts,
}

impl Processor<'_> {
    /// Recursion is bounded by the limit on nested masks.
    fn process(&mut self, frame: &mut Frame, queue: u32, view: &View) -> Result<(), Error> {
        let Visit { queues, branches, masks } = self.visit;
        for (group, commands) in Group::ALL
            .into_iter()
            .zip(&queues[queue].groups)
            .filter(|(_, commands)| !commands.is_empty())
        {
            let state =
                Stage { plane: None, stencil: masks.stencil(queue), depth: group.depth_mode() };
            let mut rest = &commands[..];
            while let Some(command) = rest.first() {
                let joined = self.join_run(frame, rest)?;
                self.counts.add(group, command.kind, joined.max(1));
                rest = &rest[joined.max(1)..];
                if joined > 0 {
                    continue;
                }
                let placement = branches.place(frame.tree, command);
                let stage = Stage { plane: branches.planes.get(placement.plane), ..state };
                match command.kind {
                    CommandKind::Triangles => {
                        self.queue_triangles(frame, command.slot, &placement, state)?
                    }
                    CommandKind::Batch => {
                        self.flush(frame.canvas, state, BreakReason::VertexFormat)?;
                        self.queue_triangles(frame, command.slot, &placement, state)?;
                        self.flush(frame.canvas, state, BreakReason::VertexFormat)?;
                    }
                    CommandKind::Mesh | CommandKind::Primitive | CommandKind::Custom => {
                        let is_custom = command.kind == CommandKind::Custom;
                        let reason =
                            if is_custom { BreakReason::Custom } else { BreakReason::VertexFormat };
                        self.flush(frame.canvas, state, reason)?;
                        let first = self
                            .triangles
                            .flushed_for
                            .replace(reason)
                            .filter(|first| *first == BreakReason::Group);
                        let cause = Cause {
                            owner: command.slot,
                            reason: first.filter(|_| !is_custom).unwrap_or(reason),
                        };
                        frame.draw_unbatched(&placement, stage, cause)?;
                    }
                    CommandKind::Group if view.sees(masks.layers(command.queue())) => {
                        // The original draws a mask however faint it is.
                        let placement = Placement { opacity: 1.0, ..placement };
                        let cause = Cause { owner: command.slot, reason: BreakReason::Mask };
                        self.flush(frame.canvas, state, cause.reason)?;
                        frame.enter_mask(&placement, stage, cause)?;
                        self.triangles.flushed_for = Some(cause.reason);
                        self.process(frame, command.queue(), view)?;
                        frame.leave_mask(&placement, stage, cause)?;
                        self.triangles.flushed_for = Some(cause.reason);
                    }
                    CommandKind::Group => {}
                }
            }
            self.triangles.flushed_for = None;
            self.flush(frame.canvas, state, BreakReason::Group)?;
        }
        Ok(())
    }

    /// The hot loop. Queues commands for as long as they are ordinary sprites with the open run's
    /// material, and returns how many.
    #[inline]
    fn join_run(&mut self, frame: &mut Frame, commands: &[RenderCommand]) -> Result<usize, Error> {
        let (QueuedTriangles { stream, run: Some(run), .. }, tree) =
            (&mut *self.triangles, frame.tree)
        else {
            return Ok(0);
        };
        let room = (VertexStream::WINDOW_QUADS - stream.window_len()) as usize;
        let Some((texture, blend)) = run.material.plain() else { return Ok(0) };
        let (plane, branches) = (run.plane, &self.visit.branches);
        let joined = stream.push_while(room.min(commands.len()), |index| {
            let command =
                Some(&commands[index]).filter(|command| command.kind == CommandKind::Triangles)?;
            let ((paint, quad), placement) =
                (tree.plain_sprite(command.slot)?, branches.place(tree, command));
            let joins =
                paint.texture.id() == texture && paint.blend == blend && placement.plane == plane;
            joins.then(|| (quad, placement.world(), placement.tint(tree, command.slot)))
        });
        stream.spill(frame.canvas)?;
        Ok(joined)
    }

    #[inline]
    fn queue_triangles(
        &mut self,
        frame: &mut Frame,
        slot: u32,
        placement: &Placement,
        state: Stage,
    ) -> Result<(), Error> {
        let (tree, canvas) = (frame.tree, &mut *frame.canvas);
        let (bounds, tint) = (tree.bounds(slot), placement.tint(tree, slot));
        let (world, mut result) = (placement.world(), Ok(()));
        tree.drawable(slot).assemble(bounds, &mut |paint, quads| {
            for quad in quads {
                if result.is_ok() {
                    result = self.make_room(canvas, (slot, placement.plane), &paint, state);
                    self.triangles.stream.push(quad, &paint, &world, tint);
                }
            }
        });
        result
    }

    /// Leaves a run of equal materials open that can take one more quad with this paint.
    #[inline]
    fn make_room(
        &mut self,
        canvas: &mut Canvas,
        (owner, plane): (u32, u32),
        paint: &Paint,
        state: Stage,
    ) -> Result<(), Error> {
        if self.triangles.stream.window_len() == VertexStream::WINDOW_QUADS {
            self.flush(canvas, state, BreakReason::BufferFull)?;
        }
        let conflict = match &self.triangles.run {
            None => Some(self.triangles.flushed_for.take().unwrap_or(BreakReason::Camera)),
            Some(run) if run.plane != plane => Some(BreakReason::Plane),
            Some(run) => run.material.conflict(paint),
        };
        if let Some(reason) = conflict {
            self.draw_run(canvas, state)?;
            self.triangles.run =
                Some(Run { material: QuadState::of(paint), plane, cause: Cause { owner, reason } });
        }
        Ok(self.triangles.stream.spill(canvas)?)
    }

    fn draw_run(&mut self, canvas: &mut Canvas, state: Stage) -> Result<(), Error> {
        let QueuedTriangles { stream, run, .. } = &mut *self.triangles;
        let Some((run, range)) = run.take().zip(stream.take()) else { return Ok(()) };
        let stage = Stage { plane: self.visit.branches.planes.get(run.plane), ..state };
        Ok(stream.draw(canvas, (&range, &run.material), stage, run.cause)?)
    }

    /// Draws what is queued, and empties the vertex buffer.
    fn flush(&mut self, canvas: &mut Canvas, state: Stage, why: BreakReason) -> Result<(), Error> {
        self.draw_run(canvas, state)?;
        self.triangles.flushed_for.get_or_insert(why);
        Ok(self.triangles.stream.begin_window(canvas)?)
    }
}

#[derive(Default)]
struct QueuedTriangles {
    stream: VertexStream,
    run: Option<Run>,
    /// Why the queue was last flushed, until the next draw begins.
    flushed_for: Option<BreakReason>,
}

/// Queued quads with equal materials: one draw.
struct Run {
    material: QuadState,
    plane: u32,
    cause: Cause,
}
