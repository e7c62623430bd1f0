use twinpipe_gfx::{BreakReason, Canvas, Cause, DepthMode, MaskDraw, MeshDraw, Stage};

use super::{Group, Placement};
use crate::tree::Tree;
use crate::view::View;
use crate::{Assembler, Drawable, Error, FrameStats, Phase, Step};

/// What a pipeline is given to draw one frame with.
pub struct Frame<'a, 'c> {
    /// The nodes, and what has changed in them.
    pub tree: &'a Tree,
    /// The cameras, in draw order.
    pub views: &'a [View],
    /// Where draws are recorded.
    pub canvas: &'a mut Canvas<'c>,
    /// Where the pipeline's own counts go.
    pub stats: &'a mut FrameStats,
    /// Whether [`step`](Self::step) keeps anything.
    pub lists_steps: bool,
}

impl Frame<'_, '_> {
    /// Runs `work` as part of a phase.
    pub fn timed<R>(&mut self, phase: Phase, work: impl FnOnce(&mut Self) -> R) -> R {
        let (result, time) = phase.time(|| work(self));
        self.stats.add_time(phase, time);
        result
    }

    /// Adds a line to the pipeline's account of the frame, if one is wanted.
    #[inline]
    pub fn step(&mut self, depth: usize, slot: Option<u32>, text: impl FnOnce() -> String) {
        if self.lists_steps {
            self.stats.steps.push(Step {
                depth,
                node: slot.map(|slot| self.tree.id(slot)),
                text: text(),
            });
        }
    }

    /// Draws a node that brings its own buffers or its own code: one draw for each of its parts
    /// that suits the stage's depth mode.
    pub fn draw_unbatched(
        &mut self,
        placement: &Placement,
        stage: Stage,
        mut cause: Cause,
    ) -> Result<(), Error> {
        let (drawable, world) = (self.tree.drawable(cause.owner), placement.world());
        let tint = placement.tint(self.tree, cause.owner);
        if placement.opacity == 0.0 {
            return Ok(());
        }
        if let Drawable::Custom(custom) = drawable {
            return Ok(self.canvas.draw_custom(&custom.0, (world, tint), stage, cause)?);
        }
        let mut result = Ok(());
        drawable.each_part(&mut |part| {
            let suits = stage.depth == DepthMode::Flat
                || stage.depth == Group::of_part(part, tint).depth_mode();
            if suits && result.is_ok() {
                let (geometry, paint, tint) =
                    (&part.geometry, part.paint(), part.color.tint(1.0).times(tint));
                let mesh = MeshDraw {
                    geometry,
                    paint,
                    world,
                    tint,
                    lit: part.lit,
                    alpha_cutoff: part.alpha_cutoff,
                };
                result = self.canvas.draw_mesh(&mesh, stage, cause);
                cause.reason = BreakReason::VertexFormat;
            }
        });
        Ok(result?)
    }

    /// Raises the stencil inside a node's mask. `stage` is the one outside it.
    pub fn enter_mask(
        &mut self,
        placement: &Placement,
        stage: Stage,
        cause: Cause,
    ) -> Result<(), Error> {
        let Some(mask) = shown_mask(self.tree, cause.owner, placement) else { return Ok(()) };
        Ok(self.canvas.enter_mask(&mask, stage, cause)?)
    }

    /// Lowers it again. `stage` is the one outside it.
    pub fn leave_mask(
        &mut self,
        placement: &Placement,
        stage: Stage,
        cause: Cause,
    ) -> Result<(), Error> {
        let Some(mask) = shown_mask(self.tree, cause.owner, placement) else { return Ok(()) };
        Ok(self.canvas.leave_mask(&mask, stage, cause)?)
    }
}

fn shown_mask<'a>(tree: &'a Tree, slot: u32, placement: &Placement) -> Option<MaskDraw<'a>> {
    tree.placed_mask(slot, placement.world()).filter(|_| placement.opacity > 0.0)
}
