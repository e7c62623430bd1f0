//! The contract between a scene and a pipeline, and the maths and geometry that pipelines share.

mod frame;
mod group;
mod mask_table;
mod placement;

use twinpipe_gfx::{Canvas, Target};

pub use frame::Frame;
pub(crate) use frame::each_copy;
pub use group::Group;
pub use mask_table::{MaskTable, NO_MASK};
pub use placement::{Placement, Planes};

use crate::{Batching, Break, Error, FrameStats, Phase, Scene};

/// Turns a tree of nodes into draws. It changes what a frame costs, never what it shows.
///
/// A pipeline keeps what it derives from the tree, and holds GPU objects of one device. After an
/// error it must be replaced.
pub trait RenderPipeline: Send {
    /// Its name in reports.
    fn name(&self) -> &'static str;

    /// The rules that it batches by.
    fn batching(&self) -> Batching;

    /// Records one frame on the frame's canvas.
    fn render(&mut self, frame: &mut Frame) -> Result<(), Error>;
}

impl Scene {
    /// Has a pipeline draw one frame, and forgets the changes that it has seen. What the frame
    /// cost is added to `stats`, with the pipeline's steps if `lists_steps`.
    pub fn draw(
        &mut self,
        pipeline: &mut dyn RenderPipeline,
        (mut canvas, target): (Canvas, Target),
        stats: &mut FrameStats,
        lists_steps: bool,
    ) -> Result<(), Error> {
        let (prepared, time) = Phase::Prepare.time(|| {
            self.prepare(target.size())?;
            if pipeline.batching() == Batching::Classic {
                self.tree.sort_families();
            }
            Ok::<_, Error>(())
        });
        stats.add_time(Phase::Prepare, time);
        prepared?;
        let (tree, views) = (&self.tree, &self.preparation.views[..]);
        let index = self.index.begin_frame(tree);
        pipeline.render(&mut Frame {
            tree,
            views,
            index,
            canvas: &mut canvas,
            stats,
            lists_steps,
        })?;

        let (background, mut causes) = (target.clears().then_some(self.background), Vec::new());
        let (counts, time) = Phase::Encode.time(|| canvas.finish(target, background, &mut causes));
        stats.add_time(Phase::Encode, time);
        let counts = counts?;
        (stats.draw_calls, stats.quads) = (counts.draw_calls, counts.quads);
        (stats.clears, stats.blits) = (counts.clears, counts.blits);
        (stats.upload_bytes, stats.vertex_bytes) = (counts.upload_bytes, counts.vertex_bytes);
        let starts =
            causes.iter().map(|cause| Break { node: tree.id(cause.owner), reason: cause.reason });
        stats.starts.extend(starts);
        self.tree.journal.clear();
        Ok(())
    }
}
