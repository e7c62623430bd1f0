//! RenderFlow as fast as it goes. Models last from frame to frame, clean subtrees are skipped, and
//! a chain runs stage by stage over a whole run of nodes with equal flags.

mod batcher;
mod build;
mod seating;
mod stages;
mod walks;

use glam::Affine2;
use twinpipe_core::pipeline::{
    Bookmark, Drawn, Frame, NO_MASK, Placement, Planes, QuadSpan, Spare, Tree,
};
use twinpipe_core::{Error, Phase, Rebuild, RebuildReason};

use crate::chain::{Flags, StageCounts};
use crate::forward::{ForwardRenderer, Setting};
use batcher::ModelBatcher;

#[derive(Default)]
pub(crate) struct TunedFlow {
    bookmark: Bookmark,
    /// By slot, the flags that are kept; the others are worked out from the journal. `DO_NOTHING` marks a hidden node that was left out of the models, and `BREAK_FLOW`
    /// its descendants and empty slots.
    flags: Vec<Flags>,
    nodes: Nodes,
    batcher: ModelBatcher,
    forward: ForwardRenderer,
    counts: StageCounts,
    /// How many nodes the models were built for.
    built_for: usize,
    /// By branch: the flags that its children inherit in this frame. `passing` lists those set.
    passed: Vec<Flags>,
    passing: Vec<u32>,
    /// Scratch space.
    pending: Vec<u32>,
    tops: Vec<(u32, u32)>,
    spans: Vec<(u32, QuadSpan)>,
}

/// What the stages keep. A leaf keeps no world matrix: its quad has that.
#[derive(Default)]
struct Nodes {
    /// By slot.
    seats: Vec<Seat>,
    drawn: Vec<Drawn>,
    /// The first stands for the world, and is the root's parent.
    branches: Vec<Branch>,
    /// By branch, for those that have any.
    spares: Vec<Spare>,
    planes: Planes,
}

#[derive(Clone, Copy, Default)]
struct Seat {
    /// Its parent's branch, and its own or else 0.
    parent: u32,
    branch: u32,
    quads: QuadSpan,
}

/// A node that has children, a mask or a 3D transform.
#[derive(Clone, Copy)]
struct Branch {
    placement: Placement,
    /// The innermost mask round its children.
    mask: u32,
    slot: u32,
    /// As many as it had when the models were built.
    descendants: u32,
    /// Its index among the spares; 0 is empty.
    spare: u32,
}

const WORLD: Branch =
    Branch { placement: Placement::WORLD, mask: NO_MASK, slot: 0, descendants: 0, spare: 0 };

impl Nodes {
    #[inline]
    fn placement(&self, tree: &Tree, slot: u32) -> Placement {
        match self.seats[slot as usize] {
            Seat { branch: 0, parent, .. } => {
                self.branches[parent as usize].placement.child(tree, slot)
            }
            Seat { branch, .. } => self.branches[branch as usize].placement,
        }
    }

    fn world(&self, tree: &Tree) -> impl Fn(u32) -> Affine2 {
        move |slot| self.placement(tree, slot).world()
    }

    /// Makes a node a branch, placed as a child of its parent's.
    fn add_branch(&mut self, tree: &Tree, slot: u32) -> u32 {
        let parent = self.branches[self.seats[slot as usize].parent as usize];
        let base = match tree.is_spatial(slot) {
            true => self.planes.open(&parent.placement, tree, slot),
            false => parent.placement,
        };
        self.branches.push(Branch {
            placement: base.child(tree, slot),
            mask: parent.mask,
            slot,
            ..WORLD
        });
        self.seats[slot as usize].branch = self.branches.len() as u32 - 1;
        self.seats[slot as usize].branch
    }
}

/// The cause of a rebuild that one node forces.
fn blame(tree: &Tree, slot: u32) -> impl FnOnce(RebuildReason) -> Rebuild {
    move |reason| Rebuild { reason, node: tree.is_live(slot).then(|| tree.id(slot)) }
}

impl TunedFlow {
    pub fn render(&mut self, frame: &mut Frame) -> Result<(), Error> {
        frame.timed(Phase::Traverse, |frame| {
            frame.stats.rebuild = self.patch(frame).err();
            if frame.stats.rebuild.is_some() {
                return self.build(frame);
            }
            self.batcher.rest();
            Ok(())
        })?;
        self.counts.report(frame.stats);
        frame.timed(Phase::Draw, |frame| {
            let (ModelBatcher { store, models, masks, .. }, tree) = (&mut self.batcher, frame.tree);
            store.upload(frame.canvas)?;
            frame.canvas.set_clips(masks.clips());
            let placement = |slot| self.nodes.placement(tree, slot);
            let setting = Setting { masks, planes: &self.nodes.planes, placement };
            self.forward.render(
                frame,
                (models, 0..models.len() as u32),
                &setting,
                |canvas, run, (stage, view), cause| {
                    store.draw(canvas, (*run, cause.reason), (stage, view))
                },
            )
        })
    }

    /// Brings the models up to date without building them again, or says why it cannot.
    fn patch(&mut self, frame: &mut Frame) -> Result<(), Rebuild> {
        let tree = frame.tree;
        let outdated = self.batcher.store.begin_frame();
        if !tree.journal().catch_up(&mut self.bookmark) {
            self.flags.clear();
            return Err(Rebuild { reason: RebuildReason::MissedChanges, node: None });
        }
        if let Some(reason) = outdated {
            return Err(Rebuild { reason, node: None });
        }
        if tree.journal().is_empty() {
            return Ok(());
        }
        self.follow_structure(tree)?;
        self.run_marked(frame)?;
        self.batcher.masks.move_clips(tree, self.nodes.world(tree))
    }

    fn fit_slots(&mut self, tree: &Tree) {
        tree.fit_column(&mut self.flags, Flags::BREAK_FLOW);
        tree.fit_column(&mut self.nodes.seats, Seat::default());
        tree.fit_column(&mut self.nodes.drawn, Drawn::Nothing);
    }
}
