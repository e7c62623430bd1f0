//! Turns the segments of a list into draws.

use std::ops::Range;

use twinpipe_core::pipeline::{Frame, NodeSlot, View};
use twinpipe_core::{Assembler, Error};
use twinpipe_gfx::records::{Marker, QuadList, Records, Segment};
use twinpipe_gfx::{BreakReason, Cause, DepthMode, DrawState};

use crate::meshes::Instancer;
use crate::placements::Placements;

/// Some of a list's segments.
#[derive(Clone, Copy)]
pub struct ListSlice<'a> {
    /// The list.
    pub list: &'a QuadList,
    /// The segments, in order.
    pub segments: &'a [Segment],
}

/// Draws the same picture as some of a view's segments.
pub struct Replacement<'a> {
    /// Which of them.
    pub replaced: Range<usize>,
    /// What is drawn in their place.
    pub slice: ListSlice<'a>,
}

/// One view's draws, as they are being recorded.
pub(crate) struct Submission<'a, 'f, 'c> {
    pub frame: &'a mut Frame<'f, 'c>,
    pub view: &'a View,
    pub records: &'a Records,
    pub placements: &'a mut Placements,
    pub instancer: &'a mut Instancer,
    /// The group of the meshes that the instancer holds.
    pub depth: DepthMode,
    /// The stencil masks round what comes next, outermost first.
    pub masks: Vec<NodeSlot>,
    /// How many of those are in the stencil. A mask with nothing in it costs no draw.
    pub drawn_masks: usize,
    /// The picture whose content is being passed over, because it was kept or is out of view.
    pub skipped: Option<NodeSlot>,
    /// Why the next draw begins, unless it has a reason of its own.
    pub reason: BreakReason,
}

impl Submission<'_, '_, '_> {
    pub fn draw(mut self, slices: &[ListSlice]) -> Result<(), Error> {
        for ListSlice { list, segments } in slices {
            for segment in *segments {
                match segment {
                    Segment::Marker(quad, marker) => {
                        self.marker(NodeSlot::of_owner(self.records.quads.owner(*quad)), *marker)?
                    }
                    Segment::Quads(_) if self.skipped.is_some() => {}
                    Segment::Quads(batch) => {
                        self.flush_meshes()?;
                        let state = self.enter_masks()?;
                        let owner = self.records.quads.owner(batch.first);
                        let reason = batch.reason.unwrap_or(self.reason);
                        self.records.draw(
                            self.frame.canvas,
                            list,
                            batch,
                            state,
                            Cause { owner, reason },
                        )?;
                        self.reason = BreakReason::Material;
                    }
                }
            }
        }
        self.flush_meshes()
    }

    fn marker(&mut self, slot: NodeSlot, marker: Marker) -> Result<(), Error> {
        if self.skipped.is_some() {
            self.skipped.take_if(|skipped| (*skipped, marker) == (slot, Marker::LeavePicture));
            return Ok(());
        }
        let is_callback = || self.frame.tree.drawable(slot).callback().is_some();
        match marker {
            Marker::Unbatched if is_callback() => self.callback(slot),
            Marker::Unbatched => self.mesh(slot, DepthMode::Flat),
            Marker::Opaque => self.mesh(slot, DepthMode::Opaque),
            Marker::Transparent => self.mesh(slot, DepthMode::Transparent),
            Marker::EnterMask => {
                self.flush_meshes()?;
                self.masks.push(slot);
                self.reason = BreakReason::Mask;
                // A mask by what its node draws hides that, even with nothing inside.
                if self.frame.tree.needs_picture(slot) {
                    self.enter_masks().map(drop)
                } else {
                    Ok(())
                }
            }
            Marker::LeaveMask => self.leave_mask(slot),
            Marker::EnterPicture => self.enter_picture(slot),
            Marker::LeavePicture => {
                self.flush_meshes()?;
                self.frame.leave_picture()
            }
        }
    }

    fn enter_picture(&mut self, slot: NodeSlot) -> Result<(), Error> {
        self.flush_meshes()?;
        let mut state = self.enter_masks()?;
        if self.view.setup.depth_test_2d {
            let placement = self.placements.of(self.frame.tree, slot);
            state.plane = self.placements.planes.get(placement.plane);
        }
        let is_drawn = self.frame.enter_picture(self.view, slot, state)?;
        self.skipped = (!is_drawn).then_some(slot);
        Ok(())
    }

    fn callback(&mut self, slot: NodeSlot) -> Result<(), Error> {
        self.flush_meshes()?;
        let state = self.enter_masks()?;
        let placement = self.placements.of(self.frame.tree, slot);
        let state = DrawState { plane: self.placements.planes.get(placement.plane), ..state };
        self.reason = BreakReason::Custom;
        self.frame.draw_unbatched(
            &placement,
            state,
            Cause { owner: slot.as_owner(), reason: self.reason },
        )
    }

    fn mesh(&mut self, slot: NodeSlot, depth: DepthMode) -> Result<(), Error> {
        if depth != self.depth {
            self.flush_meshes()?;
            self.depth = depth;
        }
        let tree = self.frame.tree;
        let placement = self.placements.of(tree, slot);
        self.instancer.add(tree, slot, &placement, &self.placements.planes, self.view, depth);
        Ok(())
    }

    fn flush_meshes(&mut self) -> Result<(), Error> {
        if self.instancer.is_empty() {
            return Ok(());
        }
        let state = DrawState { depth: self.depth, ..self.enter_masks()? };
        let own = match self.depth {
            DepthMode::Flat => BreakReason::VertexFormat,
            DepthMode::Opaque | DepthMode::Transparent => BreakReason::Group,
        };
        let reason = match std::mem::replace(&mut self.reason, own) {
            edge @ (BreakReason::Mask
            | BreakReason::Camera
            | BreakReason::Custom
            | BreakReason::Group) => edge,
            _ => own,
        };
        self.instancer.draw(self.frame, self.view, &self.placements.planes, state, reason)
    }

    /// Draws the masks that are not in the stencil yet. Returns the state inside them.
    fn enter_masks(&mut self) -> Result<DrawState<'static>, Error> {
        while let Some(&slot) = self.masks.get(self.drawn_masks) {
            self.draw_mask(slot, Marker::EnterMask)?;
            self.drawn_masks += 1;
        }
        Ok(DrawState { stencil: self.drawn_masks as u8, ..DrawState::default() })
    }

    fn leave_mask(&mut self, slot: NodeSlot) -> Result<(), Error> {
        self.flush_meshes()?;
        self.masks.pop();
        self.reason = BreakReason::Mask;
        if self.drawn_masks <= self.masks.len() {
            return Ok(());
        }
        self.drawn_masks -= 1;
        self.draw_mask(slot, Marker::LeaveMask)
    }

    fn draw_mask(&mut self, slot: NodeSlot, edge: Marker) -> Result<(), Error> {
        let placement = self.placements.of(self.frame.tree, slot);
        let plane = self.placements.planes.get(placement.plane);
        let state = DrawState { plane, stencil: self.drawn_masks as u8, depth: DepthMode::Flat };
        let cause = Cause { owner: slot.as_owner(), reason: BreakReason::Mask };
        self.reason = BreakReason::Mask;
        match edge {
            Marker::EnterMask => self.frame.enter_mask(&placement, state, cause),
            _ => self.frame.leave_mask(&placement, state, cause),
        }
    }
}
