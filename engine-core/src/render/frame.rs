use glam::{DMat4, Vec2, Vec3};
use twinpipe_gfx::{
    BreakReason, Canvas, Cause, DepthMode, DrawState, Eye, MaskDraw, MeshInstance, Rect, lift,
};

use super::Placement;
use super::pictures::FramePictures;
use crate::group::Group;
use crate::slot::NodeSlot;
use crate::spatial::SpatialIndex;
use crate::stats::PhaseClock;
use crate::tree::Tree;
use crate::view::{View, visible_in};
use crate::{Assembler, Error, FrameStats, Mesh, MeshPart, Phase, Step};

/// What a pipeline is given to draw one frame with.
pub struct Frame<'a, 'c> {
    /// The nodes, and what has changed in them.
    pub tree: &'a Tree,
    /// The cameras, in draw order.
    pub views: &'a [View],
    /// Where each subtree draws.
    pub index: &'a mut SpatialIndex,
    /// Where draws are recorded.
    pub canvas: &'a mut Canvas<'c>,
    /// Where the pipeline's own counts go.
    pub stats: &'a mut FrameStats,
    /// Whether [`step`](Self::step) keeps anything.
    pub lists_steps: bool,
    pub(super) clock: PhaseClock,
    pub(super) pictures: FramePictures<'a>,
}

impl Frame<'_, '_> {
    /// Runs `work` as part of a phase.
    pub fn timed<R>(&mut self, phase: Phase, work: impl FnOnce(&mut Self) -> R) -> R {
        let (result, time) = phase.time_by(self.clock, || work(self));
        self.stats.add_time(phase, time);
        result
    }

    /// Adds a line to the pipeline's account of the frame, if one is wanted.
    #[inline]
    pub fn step(&mut self, depth: usize, slot: Option<NodeSlot>, text: impl FnOnce() -> String) {
        if self.lists_steps {
            self.stats.steps.push(Step {
                depth,
                node: slot.map(|slot| self.tree.id(slot)),
                text: text(),
            });
        }
    }

    /// Draws a node that brings its own buffers or its own code: one draw for each of its parts
    /// that suits the state's depth mode.
    pub fn draw_unbatched(
        &mut self,
        placement: &Placement,
        mut state: DrawState,
        mut cause: Cause,
    ) -> Result<(), Error> {
        if placement.opacity == 0.0 {
            return Ok(());
        }
        let tree = self.tree;
        let slot = NodeSlot::of_owner(cause.owner);
        if let Some(code) = tree.drawable(slot).callback() {
            let appearance = placement.appearance(tree, slot);
            return Ok(self.canvas.draw_custom(code, &appearance, state, cause)?);
        }
        let mut result = Ok(());
        let clip_from_world = self.canvas.view().clip_from_world;
        let is_spread_over_views = tree.drawable(slot).quads_in_view(0).is_some();
        let visible = is_spread_over_views.then(|| visible_in(self.canvas.view(), state.plane));
        each_copy(tree, slot, placement, state, &clip_from_world, |part, copy| {
            if visible.is_some_and(|visible| !visible.overlaps(flat_bounds(part, &copy))) {
                return;
            }
            state.plane.take_if(|_| state.depth != DepthMode::Flat);
            if result.is_ok() {
                result = self.canvas.draw_mesh(&part.draw(&[copy]), state, cause);
                cause.reason = BreakReason::VertexFormat;
            }
        });
        Ok(result?)
    }

    /// Raises the stencil inside a node's mask. `state` is the one outside it.
    pub fn enter_mask(
        &mut self,
        placement: &Placement,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let Some(mask) = shown_mask(self.tree, cause, placement) else { return Ok(()) };
        Ok(self.canvas.enter_mask(&mask, state, cause)?)
    }

    /// Lowers it again. `state` is the one outside it.
    pub fn leave_mask(
        &mut self,
        placement: &Placement,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let Some(mask) = shown_mask(self.tree, cause, placement) else { return Ok(()) };
        Ok(self.canvas.leave_mask(&mask, state, cause)?)
    }
}

/// Gives each of a node's parts that suits the state's depth mode, placed. Light falls in the world,
/// so a 3D part is placed there, and must be drawn with no plane.
#[inline]
pub fn each_copy(
    tree: &Tree,
    slot: NodeSlot,
    placement: &Placement,
    state: DrawState,
    clip_from_world: &DMat4,
    mut visit: impl FnMut(&MeshPart, MeshInstance),
) {
    let appearance = placement.appearance(tree, slot);
    let is_flat = state.depth == DepthMode::Flat;
    let flat = lift(&appearance.world);
    let world = state.plane.filter(|_| !is_flat).map_or(flat, |plane| *plane * flat);
    let mut place = |part: &MeshPart| {
        if is_flat || state.depth == Group::of_part(part, appearance.tint).depth_mode() {
            let tint = part.color.tint(1.0).times(appearance.tint);
            visit(part, MeshInstance { world, tint, shading: appearance.shading });
        }
    };
    let drawable = tree.drawable(slot);
    match drawable.get::<Mesh>() {
        Some(mesh) if state.depth == DepthMode::Transparent && mesh.sorts_parts() => {
            mesh.parts_far_to_near(Eye::new(&(*clip_from_world * world.as_dmat4())))
                .for_each(place);
        }
        _ => drawable.each_part(&mut place),
    }
}

/// A rectangle round a copy of a 2D part, in its plane.
fn flat_bounds(part: &MeshPart, copy: &MeshInstance) -> Rect {
    let [min, max] = part.geometry.bounds().map(Vec3::truncate);
    let place = |corner: Vec2| copy.world.transform_point3(corner.extend(0.0)).truncate();
    Rect::around(Rect { min, max }.corners().map(place))
}

fn shown_mask<'a>(tree: &'a Tree, cause: Cause, placement: &Placement) -> Option<MaskDraw<'a>> {
    let slot = NodeSlot::of_owner(cause.owner);
    tree.placed_mask(slot, placement.world()).filter(|_| placement.opacity > 0.0)
}
