//! Tuned flow. A node's record holds its own transform and opacity, and the GPU combines them with
//! its ancestors'. So a change runs its node's chain, and no descendant's.

mod branches;
mod walk;

use glam::{Mat2, Vec2};
use twinpipe_core::pipeline::{Changes, Frame, NodeSlot};
use twinpipe_core::{Error, Phase};
use twinpipe_gfx::records::{Column, Mirror, Transforms};
use twinpipe_shared::{Culling, Delta, Retained};

use crate::chain::{Flags, Stage, StageCounts, chain, describe};
use branches::Branches;
use walk::Walk;

/// The changes that flag a node for each stage that is cleared once it has run.
const CAUSES: [(Flags, Changes); 5] = [
    (Flags::LOCAL_TRANSFORM, Changes::TRANSFORM.union(Changes::ADDED)),
    (Flags::WORLD_TRANSFORM, INHERITED),
    (
        Flags::UPDATE_RENDER_DATA,
        Changes::CONTENT.union(Changes::ADDED).union(Changes::ANIMATED_QUADS),
    ),
    (Flags::OPACITY, Changes::OPACITY.union(Changes::ADDED)),
    (Flags::COLOR, Changes::COLOR.union(Changes::ADDED)),
];
/// The changes that concern a node's descendants.
const INHERITED: Changes =
    Changes::TRANSFORM.union(Changes::OPACITY).union(Changes::DESCENT).union(Changes::CHILDREN);

fn flags_for(changes: Changes) -> Flags {
    let set = CAUSES.into_iter().filter(|(_, causes)| changes.intersects(*causes));
    set.map(|(flag, _)| flag).collect()
}

pub(crate) struct TunedFlow {
    retained: Retained,
    /// The GPU's copies of the tree's own positions and matrices.
    positions: Mirror,
    linears: Mirror,
    branches: Branches,
    walk: Walk,
    counts: StageCounts,
}

impl Default for TunedFlow {
    fn default() -> Self {
        Self {
            retained: Retained::new(Culling::Subtrees),
            positions: Mirror::default(),
            linears: Mirror::default(),
            branches: Branches::default(),
            walk: Walk::default(),
            counts: StageCounts::default(),
        }
    }
}

impl TunedFlow {
    pub fn render(&mut self, frame: &mut Frame) -> Result<(), Error> {
        frame.timed(Phase::Traverse, |frame| self.update(frame))?;
        frame.timed(Phase::Draw, |frame| self.draw(frame))
    }

    fn update(&mut self, frame: &mut Frame) -> Result<(), Error> {
        let delta = self.retained.catch_up(frame);
        if delta.is_everything() {
            self.positions = Mirror::default();
            self.linears = Mirror::default();
            self.branches = Branches::default();
        }
        self.retained.update_nodes(delta);
        self.branches.release(self.retained.owners(), delta);
        // Each stage runs on all its nodes before the next begins, which keeps its loop tight.
        for stage in chain(flags_for(delta.all())) {
            let nodes = self.run(*stage, delta);
            self.counts.add(*stage, nodes);
        }
        if frame.lists_steps {
            delta.each(Changes::all(), |slot| {
                frame.step(0, Some(slot), || describe(chain(flags_for(delta.of(slot)))));
            });
        }
        self.retained.update_lists(frame, delta, &mut self.walk)?;
        self.walk.end_frame(&mut self.counts);
        frame.stats.nodes_visited += self.counts.most();
        self.counts.report(frame.stats);
        Ok(())
    }

    /// Runs a stage on the nodes that are flagged for it, and returns how many that was.
    fn run(&mut self, stage: Stage, delta: Delta) -> usize {
        let mut nodes = 0;
        match stage {
            Stage::LocalTransform => {
                for slots in delta.ranges(Changes::POSITION | Changes::ADDED) {
                    self.positions.mark::<Vec2>(slots);
                }
                for slots in delta.ranges(Changes::BASIS | Changes::ADDED) {
                    self.linears.mark::<Mat2>(slots);
                }
                nodes = delta.count(Changes::TRANSFORM | Changes::ADDED);
            }
            Stage::WorldTransform => nodes = self.branches.update(self.retained.owners(), delta),
            Stage::UpdateRenderData => self.retained.update_content(delta, |_| nodes += 1),
            Stage::Opacity => nodes = self.tint(delta, Changes::OPACITY | Changes::ADDED),
            Stage::Color => nodes = self.tint(delta, Changes::COLOR),
            // The walk runs these, on the subtrees that need a place in a list.
            Stage::Render | Stage::Children | Stage::PostRender => {}
            Stage::DoNothing | Stage::BreakFlow => {}
        }
        nodes
    }

    fn tint(&mut self, delta: Delta, changes: Changes) -> usize {
        let tree = delta.tree;
        let owners = self.retained.owners();
        for slots in delta.ranges(changes) {
            match NodeSlot::from_index(slots.start) {
                slot if slots.len() == 1 => {
                    owners.set_color(slot.as_owner(), tree.color(slot), tree.drawn_opacity(slot))
                }
                _ => owners.set_colors(slots.clone(), tree.colors(slots)),
            }
        }
        delta.count(changes)
    }

    fn draw(&mut self, frame: &mut Frame) -> Result<(), Error> {
        let transforms = Transforms {
            origins: Column::new(frame.tree.positions(), &mut self.positions),
            bases: Column::new(frame.tree.linears(), &mut self.linears),
        };
        self.retained.upload(frame.canvas, transforms, std::iter::empty())?;
        (0..frame.views.len()).try_for_each(|view| self.retained.draw(frame, view, None))
    }
}
