//! RenderQueue by the original's rules: each camera visits the tree, and every vertex is written
//! again.

mod parents;
mod queue;
mod visit;

use glam::Vec2;
use twinpipe_core::pipeline::{Frame, Group, MaskIndex, NodeSlot, Placement, View};
use twinpipe_core::{Error, Phase};
use twinpipe_gfx::records::PlaneIndex;
use twinpipe_gfx::{
    BreakReason, Canvas, Cause, DrawState, Paint, PlainState, QuadState, Shading, VertexStream,
};

use crate::command::{CommandKind, RenderCommand};
use queue::{CommandCounts, sort_far_to_near};
use visit::Visit;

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
            frame.stats.nodes_visited +=
                frame.timed(Phase::Traverse, |frame| visit.run(frame.tree, view))?;
            frame.timed(Phase::Draw, |frame| {
                for queue in visit.queues.iter_mut() {
                    queue.sort_by_global_z();
                    sort_far_to_near(
                        &mut queue.groups[Group::Transparent3D as usize],
                        frame.tree,
                        &visit.parents,
                        view,
                    );
                }
                visit.queues.list(frame, || format!("camera {}", view.camera));
                frame.canvas.begin_view(&view.setup)?;
                let view_origin = view.setup.origin;
                Processor { visit, triangles, counts, view_origin }.process(
                    frame,
                    MaskIndex::NONE,
                    view,
                )
            })?;
        }
        counts.report(frame.stats);
        frame.timed(Phase::Draw, |frame| Ok(triangles.stream.upload(frame.canvas)?))
    }
}

struct Processor<'a> {
    visit: &'a Visit,
    triangles: &'a mut QueuedTriangles,
    counts: &'a mut CommandCounts,
    view_origin: Vec2,
}

impl Processor<'_> {
    /// Recursion is bounded by the limits on nested masks and pictures.
    fn process(&mut self, frame: &mut Frame, queue: MaskIndex, view: &View) -> Result<(), Error> {
        let Visit { queues, parents, masks } = self.visit;
        for (group, commands) in Group::ALL
            .into_iter()
            .zip(&queues[queue].groups)
            .filter(|(_, commands)| !commands.is_empty())
        {
            let state =
                DrawState { plane: None, stencil: masks.stencil(queue), depth: group.depth_mode() };
            let mut rest = &commands[..];
            while let Some(command) = rest.first() {
                let joined = self.join_batch(frame, rest)?;
                self.counts.add(group, command.kind, joined.max(1));
                rest = &rest[joined.max(1)..];
                if joined > 0 {
                    continue;
                }
                let placement = parents.place(frame.tree, command);
                let placed = DrawState { plane: parents.planes.get(placement.plane), ..state };
                match command.kind {
                    CommandKind::Triangles => {
                        self.queue_triangles(frame, command, &placement, state)?
                    }
                    CommandKind::Batch => {
                        self.flush(frame.canvas, state, BreakReason::VertexFormat)?;
                        self.queue_triangles(frame, command, &placement, state)?;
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
                            owner: command.slot.as_owner(),
                            reason: first.filter(|_| !is_custom).unwrap_or(reason),
                        };
                        frame.draw_unbatched(&placement, placed, cause)?;
                    }
                    CommandKind::Group if !view.sees(masks.layers(command.queue())) => {}
                    CommandKind::Group if masks.is_picture(command.queue()) => {
                        self.flush(frame.canvas, state, BreakReason::Effect)?;
                        if frame.enter_picture(view, command.slot, placed)? {
                            self.process(frame, command.queue(), view)?;
                            frame.leave_picture()?;
                        }
                    }
                    CommandKind::Group => {
                        // The original draws a mask however faint it is.
                        let placement = Placement { opacity: 1.0, ..placement };
                        let cause =
                            Cause { owner: command.slot.as_owner(), reason: BreakReason::Mask };
                        self.flush(frame.canvas, state, cause.reason)?;
                        frame.enter_mask(&placement, placed, cause)?;
                        self.triangles.flushed_for = Some(cause.reason);
                        self.process(frame, command.queue(), view)?;
                        frame.leave_mask(&placement, placed, cause)?;
                        self.triangles.flushed_for = Some(cause.reason);
                    }
                }
            }
            self.triangles.flushed_for = None;
            self.flush(frame.canvas, state, BreakReason::Group)?;
        }
        Ok(())
    }

    /// The hot loop. Queues commands for as long as they are ordinary sprites with the open batch's
    /// material, and returns how many.
    #[inline]
    fn join_batch(
        &mut self,
        frame: &mut Frame,
        commands: &[RenderCommand],
    ) -> Result<usize, Error> {
        let tree = frame.tree;
        let QueuedTriangles { stream, batch: Some(batch), .. } = &mut *self.triangles else {
            return Ok(0);
        };
        let room = (VertexStream::WINDOW_QUADS - stream.window_len()) as usize;
        let Some(PlainState { texture_id, blend }) = batch.material.plain() else { return Ok(0) };
        let plane = batch.plane;
        let parents = &self.visit.parents;
        let origin = Placement { plane, ..Placement::WORLD }.vertex_origin(self.view_origin);
        let joined = stream.push_while(room.min(commands.len()), |index| {
            let command =
                Some(&commands[index]).filter(|command| command.kind == CommandKind::Triangles)?;
            let (paint, quad) = tree.single_quad(command.slot)?;
            let placement = parents.place(tree, command);
            let joins = paint.texture.id() == texture_id
                && paint.blend == blend
                && paint.material.is_none()
                && placement.plane == plane
                && tree.shading(command.slot) == Shading::NONE;
            joins.then(|| (quad, placement.world_from(origin), placement.tint(tree, command.slot)))
        });
        stream.spill(frame.canvas)?;
        Ok(joined)
    }

    #[inline]
    fn queue_triangles(
        &mut self,
        frame: &mut Frame,
        command: &RenderCommand,
        placement: &Placement,
        state: DrawState,
    ) -> Result<(), Error> {
        let tree = frame.tree;
        let slot = command.slot;
        let mut appearance = placement.appearance(tree, slot);
        appearance.world.translation -= placement.vertex_origin(self.view_origin);
        tree.assemble(slot, command.row(), |paint, primitives| {
            appearance.each_quad(&paint.into(), primitives, |quad| {
                self.make_room(frame.canvas, slot, placement.plane, &paint, state)?;
                self.triangles.stream.push(quad, &paint);
                Ok(())
            })
        })
    }

    /// Leaves a batch open that can take one more quad with this paint.
    #[inline]
    fn make_room(
        &mut self,
        canvas: &mut Canvas,
        owner: NodeSlot,
        plane: PlaneIndex,
        paint: &Paint,
        state: DrawState,
    ) -> Result<(), Error> {
        if self.triangles.stream.window_len() == VertexStream::WINDOW_QUADS {
            self.flush(canvas, state, BreakReason::BufferFull)?;
        }
        let conflict = match &self.triangles.batch {
            None => Some(self.triangles.flushed_for.take().unwrap_or(BreakReason::Camera)),
            Some(batch) if batch.plane != plane => Some(BreakReason::Plane),
            Some(batch) => batch.material.conflict(paint),
        };
        if let Some(reason) = conflict {
            self.draw_batch(canvas, state)?;
            self.triangles.batch = Some(OpenBatch {
                material: QuadState::of(paint),
                plane,
                cause: Cause { owner: owner.as_owner(), reason },
            });
        }
        Ok(self.triangles.stream.spill(canvas)?)
    }

    fn draw_batch(&mut self, canvas: &mut Canvas, state: DrawState) -> Result<(), Error> {
        let QueuedTriangles { stream, batch, .. } = &mut *self.triangles;
        let Some((batch, range)) = batch.take().zip(stream.take()) else { return Ok(()) };
        let plane = self.visit.parents.planes.measured_from(batch.plane, self.view_origin);
        let placed = DrawState { plane: plane.as_ref(), ..state };
        Ok(stream.draw(canvas, &range, &batch.material, placed, batch.cause)?)
    }

    /// Draws what is queued, and empties the vertex buffer.
    fn flush(
        &mut self,
        canvas: &mut Canvas,
        state: DrawState,
        why: BreakReason,
    ) -> Result<(), Error> {
        self.draw_batch(canvas, state)?;
        self.triangles.flushed_for.get_or_insert(why);
        Ok(self.triangles.stream.begin_window(canvas)?)
    }
}

#[derive(Default)]
struct QueuedTriangles {
    stream: VertexStream,
    batch: Option<OpenBatch>,
    /// Why the queue was last flushed, until the next draw begins.
    flushed_for: Option<BreakReason>,
}

/// Queued quads with equal materials: one draw.
struct OpenBatch {
    material: QuadState,
    plane: PlaneIndex,
    cause: Cause,
}
