//! The contract between a scene and a pipeline, and the maths and geometry that pipelines share.

mod frame;
mod mask_table;
mod pictures;
mod placement;

use twinpipe_gfx::{Canvas, FrameRecord, PassRecord, Target};

use crate::slot::NodeSlot;
use crate::{Break, Error, FrameStats, Pass, Phase, Scene};
use pictures::FramePictures;

pub use frame::{Frame, each_copy};
pub use mask_table::{MaskIndex, MaskTable};
pub use placement::{Placement, Planes};

/// Turns a tree of nodes into draws. It changes what a frame costs, never what it shows.
///
/// A pipeline keeps what it derives from the tree, and holds GPU objects of one device. After an
/// error it must be replaced.
pub trait RenderPipeline: Send {
    /// Records one frame on the frame's canvas.
    fn render(&mut self, frame: &mut Frame) -> Result<(), Error>;

    /// Whether it needs [`Tree::children`](crate::pipeline::Tree::children) in draw order.
    /// One that orders siblings by itself saves the sort.
    fn needs_sorted_children(&self) -> bool {
        true
    }
}

/// Has a pipeline draw one frame of a scene, and forgets the changes that it has seen. What the
/// frame cost is added to `stats`, with the pipeline's steps if `lists_steps`.
pub fn draw_frame(
    scene: &mut Scene,
    pipeline: &mut dyn RenderPipeline,
    mut canvas: Canvas,
    target: Target,
    stats: &mut FrameStats,
    lists_steps: bool,
) -> Result<(), Error> {
    let (prepared, time) = Phase::Prepare.time(|| {
        scene.prepare(target.size())?;
        if pipeline.needs_sorted_children() {
            scene.preparation.sort_children(&mut scene.tree);
        }
        Ok::<_, Error>(())
    });
    stats.add_time(Phase::Prepare, time);
    prepared?;
    stats.nodes_laid_out = std::mem::take(&mut scene.nodes_laid_out);

    let tree = &scene.tree;
    canvas.set_background(target.clears().then_some(scene.background));
    pipeline.render(&mut Frame {
        tree,
        views: &scene.preparation.views,
        index: scene.index.begin_frame(tree),
        canvas: &mut canvas,
        stats,
        lists_steps,
        pictures: FramePictures::new(&mut scene.preparation.pictures),
    })?;

    let (record, time) = Phase::Encode.time(|| canvas.finish(target));
    stats.add_time(Phase::Encode, time);
    let FrameRecord { counts, causes, passes } = record?;
    stats.set_counts(counts);
    let node_of = |owner| tree.id(NodeSlot::of_owner(owner));
    stats.starts.extend(
        causes.iter().map(|cause| Break { node: node_of(cause.owner), reason: cause.reason }),
    );
    let of_node = |PassRecord { owner, camera, name, size }| Pass {
        node: owner.map(node_of),
        camera,
        name,
        size,
    };
    stats.passes.extend(passes.into_iter().map(of_node));
    scene.smoothing.catch_up(&scene.tree);
    scene.tree.journal.clear();
    Ok(())
}
