//! Preparing a frame is apart from drawing it, so that several pipelines can draw the same changes.

use std::time::Duration;

use twinpipe_gfx::{Canvas, FrameRecord, PassRecord, Target};

use super::pictures::FramePictures;
use super::{Frame, RenderPipeline};
use crate::slot::NodeSlot;
use crate::spatial::PrivateIndex;
use crate::stats::PhaseClock;
use crate::{Break, Error, FrameStats, Pass, Phase, Scene};

/// A scene that is settled for one frame, and still knows what has changed since the last.
pub struct PreparedFrame<'a> {
    scene: &'a mut Scene,
    size: [u32; 2],
    clock: PhaseClock,
    time: Duration,
    /// How long sorting children took, once a pipeline has needed that.
    sorting_time: Option<Duration>,
    nodes_laid_out: u32,
}

/// A pipeline that draws a [`PreparedFrame`], and what it does that with.
pub struct Drawer<'a> {
    /// The pipeline.
    pub pipeline: &'a mut dyn RenderPipeline,
    /// What it culls by, unless that is the scene's own index.
    pub index: Option<&'a mut PrivateIndex>,
    /// What the frame cost is added to these. Work that pipelines share counts in full for each.
    pub stats: &'a mut FrameStats,
    /// Whether they get the pipeline's steps.
    pub lists_steps: bool,
}

impl<'a> PreparedFrame<'a> {
    /// For targets of this size in pixels.
    pub fn new(scene: &'a mut Scene, size: [u32; 2], clock: PhaseClock) -> Result<Self, Error> {
        let (prepared, time) = Phase::Prepare.time_by(clock, || scene.prepare(size));
        prepared?;
        scene.index.begin_frame(&scene.tree);
        let nodes_laid_out = std::mem::take(&mut scene.nodes_laid_out);
        Ok(Self { scene, size, clock, time, sorting_time: None, nodes_laid_out })
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        self.scene
    }

    /// The size of its targets.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// What its phases are timed by.
    pub fn clock(&self) -> PhaseClock {
        self.clock
    }

    /// Does all that a pipeline needs done before it draws, and says how long that takes from the
    /// start, though some of it may have been done for another.
    pub fn prepare_for(&mut self, pipeline: &dyn RenderPipeline) -> Duration {
        if !pipeline.needs_sorted_children() {
            return self.time;
        }
        let Scene { preparation, tree, .. } = &mut *self.scene;
        let sort = || Phase::Prepare.time_by(self.clock, || preparation.sort_children(tree)).1;
        self.time + *self.sorting_time.get_or_insert_with(sort)
    }

    /// Has one more pipeline draw it.
    pub fn draw(
        &mut self,
        drawer: Drawer,
        mut canvas: Canvas,
        target: Target,
    ) -> Result<(), Error> {
        let Drawer { pipeline, index, stats, lists_steps } = drawer;
        stats.add_time(Phase::Prepare, self.prepare_for(pipeline));
        stats.nodes_laid_out = self.nodes_laid_out;

        let scene = &mut *self.scene;
        let tree = &scene.tree;
        canvas.set_background(target.clears().then_some(scene.background));
        pipeline.render(&mut Frame {
            tree,
            views: &scene.preparation.views,
            index: match index {
                Some(private) => private.begin_frame(tree),
                None => scene.index.drawn(),
            },
            canvas: &mut canvas,
            stats,
            lists_steps,
            clock: self.clock,
            pictures: FramePictures::new(&mut scene.preparation.pictures),
        })?;

        let (record, time) = Phase::Encode.time_by(self.clock, || canvas.finish(target));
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
        Ok(())
    }

    /// Has the scene forget the changes, once every pipeline has seen them.
    pub fn finish(self) {
        self.scene.smoothing.catch_up(&self.scene.tree);
        self.scene.tree.journal.clear();
    }
}
