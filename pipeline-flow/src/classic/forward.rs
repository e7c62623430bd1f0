//! Draws the models of a frame, once for each camera.

use twinpipe_core::Error;
use twinpipe_core::pipeline::{Frame, Group, Placement, Planes, View};
use twinpipe_gfx::{BreakReason, Cause, DrawState};

use super::model::{Model, ModelIndex, ModelInput, Recording, view_origin};

/// The world that models were recorded in.
pub(super) struct WorldState<'a> {
    pub planes: &'a Planes,
    /// By slot.
    pub placements: &'a [Placement],
}

#[derive(Default)]
pub(super) struct ForwardRenderer {
    /// The models that one camera sees, by index, in its order.
    seen: Vec<ModelIndex>,
}

impl ForwardRenderer {
    pub fn render(
        &mut self,
        frame: &mut Frame,
        recording: Recording,
        world: &WorldState,
    ) -> Result<(), Error> {
        let Recording { models, masks, .. } = recording;
        for view in frame.views {
            frame.canvas.begin_view(&view.setup)?;
            self.cull(view, &recording);
            self.sort_transparent(view, models, world);
            let mut previous = None;
            let mut seen = self.seen.iter().map(|index| &models[*index]);
            while let Some(model) = seen.next() {
                let plane = world.planes.get(model.plane);
                let depth = model.place.group.depth_mode();
                let state = DrawState { plane, stencil: masks.stencil(model.place.mask), depth };
                let changes_state =
                    previous.replace(depth).is_some_and(|previous| previous != depth);
                let reason = if changes_state { BreakReason::Group } else { model.reason };
                let cause = Cause { owner: model.owner.as_owner(), reason };
                let placement = &world.placements[model.owner];
                match &model.input {
                    ModelInput::Batch(range, shared) => {
                        let origin = view_origin(frame.views, model.layers);
                        let plane = world.planes.measured_from(model.plane, origin);
                        let state = DrawState { plane: plane.as_ref(), ..state };
                        recording.stream.draw(frame.canvas, range, shared, state, cause)?
                    }
                    ModelInput::Unbatched => frame.draw_unbatched(placement, state, cause)?,
                    ModelInput::EnterMask(_) => frame.enter_mask(placement, state, cause)?,
                    ModelInput::EnterPicture(picture) => {
                        if !frame.enter_picture(view, model.owner, state)? {
                            seen.find(|model| matches!(model.input, ModelInput::LeavePicture(left) if left == *picture));
                        }
                    }
                    ModelInput::LeavePicture(_) => frame.leave_picture()?,
                    ModelInput::LeaveMask(mask) => {
                        let stencil = masks.stencil(masks.outer(*mask));
                        frame.leave_mask(placement, DrawState { stencil, ..state }, cause)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn cull(&mut self, view: &View, Recording { models, order, masks, .. }: &Recording) {
        self.seen.clear();
        self.seen.extend(order.iter().filter(|index| {
            let model = &models[**index];
            view.sees(match model.input {
                ModelInput::EnterMask(mask)
                | ModelInput::LeaveMask(mask)
                | ModelInput::EnterPicture(mask)
                | ModelInput::LeavePicture(mask) => masks.layers(mask),
                _ => model.layers,
            })
        }));
    }

    fn sort_transparent(&mut self, view: &View, models: &[Model], world: &WorldState) {
        let is_transparent =
            |index: &ModelIndex| models[*index].place.group == Group::Transparent3D;
        for run in self.seen.chunk_by_mut(|a, b| is_transparent(a) && is_transparent(b)) {
            radsort::sort_by_cached_key(run, |index| {
                let placement = &world.placements[models[*index].owner];
                -view.distance(world.planes.world_origin(placement))
            });
        }
    }
}
