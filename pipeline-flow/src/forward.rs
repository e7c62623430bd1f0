//! Draws the models of a frame, once for each camera.

use twinpipe_core::Error;
use twinpipe_core::pipeline::{Frame, Group, MaskTable, Placement, Planes, View};
use twinpipe_gfx::{BreakReason, Canvas, Cause, Stage};

use crate::model::{Input, Model};

/// The world that models were recorded in.
pub(crate) struct Setting<'a, P> {
    pub masks: &'a MaskTable,
    pub planes: &'a Planes,
    /// Gives the placement of a model's owner.
    pub placement: P,
}

#[derive(Default)]
pub(crate) struct ForwardRenderer {
    /// The models that one camera sees, by index, in its order.
    seen: Vec<u32>,
}

impl ForwardRenderer {
    /// `order` indexes `models` in draw order, and `draw_batch` draws a batch of quads.
    pub fn render<B>(
        &mut self,
        frame: &mut Frame,
        (models, order): (&[Model<B>], impl Iterator<Item = u32> + Clone),
        setting: &Setting<impl Fn(u32) -> Placement>,
        mut draw_batch: impl FnMut(&mut Canvas, &B, (Stage, &View), Cause) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Setting { masks, planes, placement } = setting;
        for view in frame.views {
            frame.canvas.begin_view(&view.setup)?;
            self.cull(view, models, order.clone(), masks);
            self.sort_transparent(view, models, setting);
            let mut previous = None;
            for model in self.seen.iter().map(|index| &models[*index as usize]) {
                let (plane, depth) = (planes.get(model.plane), model.place.group.depth_mode());
                let stage = Stage { plane, stencil: masks.stencil(model.place.mask), depth };
                let changes_state =
                    previous.replace(depth).is_some_and(|previous| previous != depth);
                let reason = if changes_state { BreakReason::Group } else { model.reason };
                let cause = Cause { owner: model.owner, reason };
                match &model.input {
                    Input::Batch(batch) => draw_batch(frame.canvas, batch, (stage, view), cause)?,
                    Input::Unbatched => {
                        frame.draw_unbatched(&placement(model.owner), stage, cause)?
                    }
                    Input::EnterMask(_) => {
                        frame.enter_mask(&placement(model.owner), stage, cause)?
                    }
                    Input::LeaveMask(mask) => {
                        let stage = Stage { stencil: masks.stencil(masks.outer(*mask)), ..stage };
                        frame.leave_mask(&placement(model.owner), stage, cause)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn cull<B>(
        &mut self,
        view: &View,
        models: &[Model<B>],
        order: impl Iterator<Item = u32>,
        masks: &MaskTable,
    ) {
        self.seen.clear();
        self.seen.extend(order.filter(|index| {
            view.sees(match &models[*index as usize] {
                Model { input: Input::EnterMask(mask) | Input::LeaveMask(mask), .. } => {
                    masks.layers(*mask)
                }
                model => model.layers,
            })
        }));
    }

    fn sort_transparent<B>(
        &mut self,
        view: &View,
        models: &[Model<B>],
        setting: &Setting<impl Fn(u32) -> Placement>,
    ) {
        let is_transparent =
            |index: &u32| models[*index as usize].place.group == Group::Transparent3D;
        for run in self.seen.chunk_by_mut(|a, b| is_transparent(a) && is_transparent(b)) {
            radsort::sort_by_cached_key(run, |index| {
                let placement = (setting.placement)(models[*index as usize].owner);
                -view.distance(setting.planes.world_origin(&placement))
            });
        }
    }
}
