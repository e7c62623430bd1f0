//! RenderFlow by the original's rules: every frame walks every shown node and writes every vertex.

mod batcher;
mod dynamic_atlas;

use glam::{Mat2, Vec2};
use twinpipe_core::pipeline::{Bookmark, Changes, Frame, NO_SLOT, Placement, Planes, Tree};
use twinpipe_core::{Assembler, DrawKind, Error, Phase};
use twinpipe_gfx::Tint;

use crate::chain::{Flags, Stage, StageCounts, chain, describe};
use crate::forward::{ForwardRenderer, Setting};
use batcher::ModelBatcher;
use dynamic_atlas::{DynamicAtlas, RenderData};

#[derive(Default)]
pub(crate) struct ClassicFlow {
    bookmark: Bookmark,
    flags: Vec<Flags>,
    nodes: Vec<FlowNode>,
    /// The nodes whose `CHILDREN` stage is under way, outermost first.
    parents: Vec<Parent>,
    planes: Planes,
    atlas: DynamicAtlas,
    batcher: ModelBatcher,
    forward: ForwardRenderer,
    counts: StageCounts,
}

/// What the stages keep for a node.
#[derive(Clone)]
struct FlowNode {
    placement: Placement,
    local: (Mat2, Vec2),
    tint: Tint,
    /// Only a plain sprite keeps its geometry here; other drawables keep their own.
    data: Option<RenderData>,
}

const FRESH: FlowNode = FlowNode {
    placement: Placement::WORLD,
    local: (Mat2::IDENTITY, Vec2::ZERO),
    tint: Tint::WHITE,
    data: None,
};

struct Parent {
    slot: u32,
    next_child: usize,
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
            let (models, order, masks, stream) = self.batcher.terminate(frame.canvas)?;
            let placement = |slot: u32| self.nodes[slot as usize].placement;
            let setting = Setting { masks, planes: &self.planes, placement };
            self.forward.render(
                frame,
                (models, order.iter().copied()),
                &setting,
                |canvas, batch, (stage, _), cause| {
                    Ok(stream.draw(canvas, (&batch.0, &batch.1), stage, cause)?)
                },
            )
        })
    }

    /// A change marks only its own node.
    fn mark(&mut self, tree: &Tree) {
        let (journal, slots) = (tree.journal(), tree.slot_count());
        let is_current = journal.catch_up(&mut self.bookmark) & self.atlas.begin_frame();
        if !is_current {
            self.nodes.clear();
        }
        tree.fit_column(&mut self.nodes, FRESH);
        tree.fit_column(&mut self.flags, Flags::empty());
        if !is_current {
            return (0..slots as u32).for_each(|slot| self.reflag(tree, slot, Flags::DIRTY));
        }
        for slot in journal.removed() {
            self.nodes[*slot as usize].data = None;
        }
        for slot in journal.slots_with(Changes::all()) {
            match journal.of(slot) {
                Changes::POSITION => {
                    self.flags[slot as usize] |= Flags::LOCAL_TRANSFORM | Flags::WORLD_TRANSFORM
                }
                changes if changes.intersects(Changes::ADDED | Changes::ROLE) => {
                    self.reflag(tree, slot, Flags::DIRTY)
                }
                changes if changes.contains(Changes::POSITION) => {
                    self.reflag(tree, slot, Flags::marking(changes | Changes::BASIS));
                }
                changes => self.reflag(tree, slot, Flags::marking(changes)),
            }
        }
    }

    /// Adds dirty flags to a node, and works out again those that are kept.
    fn reflag(&mut self, tree: &Tree, slot: u32, dirty: Flags) {
        let mut flags = self.flags[slot as usize] & Flags::DIRTY | dirty;
        flags.set(Flags::DO_NOTHING, tree.opacity(slot) == 0.0);
        flags.set(
            Flags::RENDER,
            tree.drawable(slot).kind() != DrawKind::Nothing || tree.is_mask(slot),
        );
        flags.set(Flags::CHILDREN, tree.child_count(slot) > 0);
        flags.set(Flags::POST_RENDER, tree.is_mask(slot));
        self.flags[slot as usize] = flags;
        if dirty.contains(Flags::UPDATE_RENDER_DATA) {
            self.nodes[slot as usize].data = None;
        }
    }

    fn walk(&mut self, frame: &mut Frame) -> Result<(), Error> {
        self.parents.clear();
        self.visit(frame, Tree::ROOT, Flags::empty())?;
        while let Some(parent) = self.parents.last_mut() {
            let (inherited, next) =
                (parent.inherited, frame.tree.child_slots(parent.slot).get(parent.next_child));
            parent.next_child += 1;
            match next {
                Some(&NO_SLOT) => {}
                Some(&child) => self.visit(frame, child, inherited)?,
                None => {
                    let (slot, rest) = (parent.slot, parent.rest);
                    self.parents.pop();
                    if rest == [Stage::PostRender] {
                        self.counts.add(Stage::PostRender, 1);
                        self.batcher.leave_mask(slot, self.nodes[slot as usize].placement.plane);
                    }
                }
            }
        }
        Ok(())
    }

    /// A hidden node is marked before it is skipped, so that it catches up when shown.
    #[inline]
    fn visit(&mut self, frame: &mut Frame, slot: u32, inherited: Flags) -> Result<(), Error> {
        self.flags[slot as usize] |= inherited;
        let chain = chain(self.flags[slot as usize]);
        frame.stats.nodes_visited += 1;
        frame.step(self.parents.len(), Some(slot), || describe(chain));
        self.run(frame, slot, chain)
    }

    #[inline]
    fn run(&mut self, frame: &mut Frame, slot: u32, chain: &'static [Stage]) -> Result<(), Error> {
        let (tree, index) = (frame.tree, slot as usize);
        let parent = self
            .parents
            .last()
            .map_or(Placement::WORLD, |parent| self.nodes[parent.slot as usize].placement);
        let (node, mut inherited, mut kept) =
            (&mut self.nodes[index], Flags::empty(), self.flags[index] - Flags::DIRTY);
        for (done, stage) in chain.iter().enumerate() {
            self.counts.add(*stage, 1);
            match stage {
                Stage::DoNothing | Stage::BreakFlow => return Ok(()),
                Stage::LocalTransform => {
                    node.local = (tree.linears()[index], tree.positions()[index])
                }
                Stage::WorldTransform => {
                    let mut base = parent;
                    if tree.is_spatial(slot) {
                        // Planes last one frame, so this flag stays.
                        kept |= Flags::WORLD_TRANSFORM;
                        base = self.planes.open(&parent, tree, slot);
                    }
                    let (linear, origin) = (base.linear * node.local.0, base.locate(node.local.1));
                    node.placement =
                        Placement { linear, origin, plane: base.plane, ..node.placement };
                    inherited |= Flags::WORLD_TRANSFORM;
                }
                Stage::UpdateRenderData => node.data = self.atlas.render_data(tree, slot),
                Stage::Opacity => {
                    node.placement.opacity = parent.opacity * tree.opacity(slot);
                    inherited |= Flags::OPACITY | Flags::COLOR;
                }
                Stage::Color => node.tint = node.placement.tint(tree, slot),
                Stage::Render => {
                    match &node.data {
                        Some(data) => self.batcher.fill_sprite(
                            frame,
                            slot,
                            data,
                            (&node.placement, node.tint),
                        )?,
                        None => self.batcher.fill(frame, slot, &mut self.atlas, &node.placement)?,
                    }
                    if kept.contains(Flags::POST_RENDER) {
                        self.batcher.enter_mask(tree, slot, node.placement.plane)?;
                    }
                }
                Stage::Children => {
                    self.parents.push(Parent {
                        slot,
                        next_child: 0,
                        inherited,
                        rest: &chain[done + 1..],
                    });
                    break;
                }
                Stage::PostRender => self.batcher.leave_mask(slot, node.placement.plane),
            }
        }
        self.flags[index] = kept;
        Ok(())
    }
}
