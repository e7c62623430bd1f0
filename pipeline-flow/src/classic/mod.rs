//! RenderFlow by the original's rules: every frame walks every shown node and writes every vertex.

mod batcher;
mod dynamic_atlas;
mod forward;
mod model;
mod nodes;

use glam::Affine2;
use twinpipe_core::pipeline::{Bookmark, Changes, Frame, NodeSlot, Placement, Planes, Tree};
use twinpipe_core::{Assembler, DrawKind, Error, Phase};
use twinpipe_gfx::Tint;

use crate::chain::{Flags, Stage, StageCounts, chain, describe};
use batcher::ModelBatcher;
use dynamic_atlas::DynamicAtlas;
use forward::{ForwardRenderer, WorldState};
use nodes::Nodes;

#[derive(Default)]
pub(crate) struct ClassicFlow {
    bookmark: Bookmark,
    flags: Vec<Flags>,
    nodes: Nodes,
    /// The nodes whose `CHILDREN` stage is under way, outermost first.
    parents: Vec<Parent>,
    planes: Planes,
    atlas: DynamicAtlas,
    batcher: ModelBatcher,
    forward: ForwardRenderer,
    counts: StageCounts,
}

/// Sibling leaves with equal flags go through their chain together, up to this many: few enough to
/// stay in the cache from one stage to the next.
const MOST_SIBLINGS: usize = 64;

struct Parent {
    slot: NodeSlot,
    next_child: usize,
    next_row: usize,
    inherited: Flags,
    /// What is left of its chain once its children are done.
    rest: &'static [Stage],
}

impl ClassicFlow {
    pub fn render(&mut self, frame: &mut Frame) -> Result<(), Error> {
        frame.timed(Phase::Traverse, |frame| {
            self.mark(frame.tree);
            self.planes.clear();
            self.batcher.reset();
            self.walk(frame)
        })?;
        self.counts.report(frame.stats);
        frame.timed(Phase::Draw, |frame| {
            self.atlas.update(frame.canvas)?;
            let recording = self.batcher.terminate(frame.canvas)?;
            let world = WorldState { planes: &self.planes, placements: &self.nodes.placements };
            self.forward.render(frame, recording, &world)
        })
    }

    /// A change marks only its own node.
    fn mark(&mut self, tree: &Tree) {
        let journal = tree.journal();
        self.atlas.begin_frame();
        let is_current = journal.catch_up(&mut self.bookmark);
        if !is_current {
            self.nodes.data.clear();
        }
        tree.fit_column(&mut self.nodes.placements, Placement::WORLD);
        tree.fit_column(&mut self.nodes.locals, [0.0; 6]);
        tree.fit_column(&mut self.nodes.tints, Tint::WHITE);
        tree.fit_column(&mut self.nodes.data, None);
        tree.fit_column(&mut self.flags, Flags::empty());
        if !is_current {
            return tree.slots().for_each(|slot| self.reflag(tree, slot, Flags::DIRTY));
        }
        for slot in journal.removed() {
            self.nodes.data[*slot] = None;
        }
        const MOVED: Flags = Flags::LOCAL_TRANSFORM.union(Flags::WORLD_TRANSFORM);
        if journal.all() == Changes::POSITION && journal.few().is_none() {
            let marks = journal
                .by_slot()
                .iter()
                .map(|changes| if changes.is_empty() { Flags::empty() } else { MOVED });
            return self.flags.iter_mut().zip(marks).for_each(|(flags, mark)| *flags |= mark);
        }
        for slot in journal.slots_with(Changes::all()) {
            self.reflag(tree, slot, Flags::marking(journal.of(slot)));
        }
    }

    /// Adds dirty flags to a node, and works out again those that are kept.
    fn reflag(&mut self, tree: &Tree, slot: NodeSlot, dirty: Flags) {
        let mut flags = self.flags[slot] & Flags::DIRTY | dirty;
        flags.set(Flags::DO_NOTHING, tree.opacity(slot) == 0.0);
        let has_scope = tree.is_mask(slot) || tree.is_apart(slot);
        flags.set(Flags::RENDER, tree.drawable(slot).kind() != DrawKind::Nothing || has_scope);
        flags.set(Flags::CHILDREN, tree.child_count(slot) > 0);
        flags.set(Flags::POST_RENDER, has_scope);
        flags.set(Flags::SPATIAL, tree.is_spatial(slot));
        self.flags[slot] = flags;
        if dirty.contains(Flags::UPDATE_RENDER_DATA) {
            self.nodes.data[slot] = None;
        }
    }

    fn walk(&mut self, frame: &mut Frame) -> Result<(), Error> {
        self.parents.clear();
        self.run_chain(frame, &[NodeSlot::ROOT], self.flags[NodeSlot::ROOT])?;
        while let Some(parent) = self.parents.last_mut() {
            let tree = frame.tree;
            let mut children = &tree.child_slots(parent.slot)[parent.next_child..];
            if let Some(turn) = tree.row_turns(parent.slot).get(parent.next_row) {
                children = &children[..turn.after - parent.next_child];
                if children.is_empty() {
                    parent.next_row += 1;
                    // Its node's own chain may be still to come.
                    let placement = self.nodes.placements[parent.slot].child(tree, turn.slot);
                    let atlas = Some(&mut self.atlas);
                    self.batcher.fill_quads(frame, turn.slot, Some(turn.row), atlas, &placement)?;
                    continue;
                }
            }
            let Some(&first) = children.first() else {
                self.leave(tree);
                continue;
            };
            let flags_of = |slot: &NodeSlot| {
                self.flags.get(slot.index()).map(|flags| *flags | parent.inherited)
            };
            let Some(flags) = flags_of(&first) else {
                parent.next_child += 1;
                continue;
            };
            let most = if flags.intersects(Flags::CHILDREN | Flags::POST_RENDER) {
                1
            } else {
                MOST_SIBLINGS
            };
            let length =
                children.iter().take(most).take_while(|slot| flags_of(slot) == Some(flags)).count();
            parent.next_child += length;
            self.run_chain(frame, &children[..length], flags)?;
        }
        Ok(())
    }

    /// Runs what is left of the innermost parent's chain.
    fn leave(&mut self, tree: &Tree) {
        if let Some(Parent { slot, rest: [Stage::PostRender], .. }) = self.parents.pop() {
            self.counts.add(Stage::PostRender, 1);
            self.batcher.leave(tree, slot, self.nodes.placements[slot].plane);
        }
    }

    /// Runs the chain of one node as far as its children, or that of several leaves.
    #[inline]
    fn run_chain(
        &mut self,
        frame: &mut Frame,
        siblings: &[NodeSlot],
        flags: Flags,
    ) -> Result<(), Error> {
        let tree = frame.tree;
        let chain = chain(flags);
        let first = siblings[0];
        let nodes = &mut self.nodes;
        let parent =
            self.parents.last().map_or(Placement::WORLD, |parent| nodes.placements[parent.slot]);
        frame.stats.nodes_visited += siblings.len() as u64;
        if frame.lists_steps {
            siblings
                .iter()
                .for_each(|slot| frame.step(self.parents.len(), Some(*slot), || describe(chain)));
        }
        // A hidden node keeps its marks, so that it catches up when shown. Planes last one frame,
        // so a node that begins one keeps its `WORLD_TRANSFORM`.
        let kept = match flags {
            _ if flags.contains(Flags::DO_NOTHING) => flags,
            _ if flags.contains(Flags::SPATIAL) => (flags - Flags::DIRTY) | Flags::WORLD_TRANSFORM,
            _ => flags - Flags::DIRTY,
        };
        let slots = siblings.iter().copied();
        let mut inherited = Flags::empty();
        slots.clone().for_each(|slot| self.flags[slot] = kept);
        for (done, stage) in chain.iter().enumerate() {
            self.counts.add(*stage, siblings.len());
            let slots = slots.clone();
            match stage {
                Stage::DoNothing | Stage::BreakFlow => {}
                Stage::LocalTransform => {
                    slots.for_each(|slot| nodes.locals[slot] = tree.local(slot).to_cols_array())
                }
                Stage::WorldTransform => {
                    inherited |= Flags::WORLD_TRANSFORM;
                    for slot in slots {
                        let base = if flags.contains(Flags::SPATIAL) {
                            self.planes.open(&parent, tree, slot)
                        } else {
                            parent
                        };
                        let own = &mut nodes.placements[slot];
                        *own = Placement {
                            opacity: own.opacity,
                            ..base.then(&Affine2::from_cols_array(&nodes.locals[slot]))
                        };
                    }
                }
                Stage::UpdateRenderData => {
                    slots.for_each(|slot| nodes.data[slot] = self.atlas.render_data(tree, slot))
                }
                Stage::Opacity => {
                    inherited |= Flags::OPACITY | Flags::COLOR;
                    slots.for_each(|slot| {
                        nodes.placements[slot].opacity = parent.opacity_of(tree, slot)
                    });
                }
                Stage::Color => slots
                    .for_each(|slot| nodes.tints[slot] = nodes.placements[slot].tint(tree, slot)),
                Stage::Render => {
                    if flags.contains(Flags::POST_RENDER) {
                        self.batcher.enter_picture(tree, first, nodes.placements[first].plane);
                    }
                    let mut rest = siblings;
                    while !rest.is_empty() {
                        rest = &rest
                            [self.batcher.fill_siblings(frame, rest, nodes, &mut self.atlas)?..];
                    }
                    if flags.contains(Flags::POST_RENDER) {
                        self.batcher.enter_mask(tree, first, nodes.placements[first].plane)?;
                    }
                }
                Stage::Children => {
                    self.parents.push(Parent {
                        slot: first,
                        next_child: 0,
                        next_row: 0,
                        inherited,
                        rest: &chain[done + 1..],
                    });
                    break;
                }
                Stage::PostRender => self.batcher.leave(tree, first, nodes.placements[first].plane),
            }
        }
        Ok(())
    }
}
