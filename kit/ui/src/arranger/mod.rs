//! Lays out a scene: it reads the edits, solves as far as they reach, and places what has moved.

mod answers;
mod drawables;
mod items;
mod lists;
mod placing;
mod reading;
mod scrollers;
mod solving;
mod style;
mod taffy_style;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use twinpipe_core::arrange::{Arranger, Note};
use twinpipe_core::{Error, NodeId, Scene};

use crate::{Flow, MAX_GRID_CELLS, NodeRefUi, Theme};
use items::{ItemIndex, Items};
use scrollers::Scroller;
use solving::Solver;

pub use items::MAX_LAYOUT_DEPTH;

#[derive(Clone, Default)]
pub(crate) struct UiArranger {
    items: Items,
    to_solve: Vec<ItemIndex>,
    to_place: Vec<ItemIndex>,
    /// The nodes that fill the view.
    fillers: Vec<NodeId>,
    gliding: FxHashSet<NodeId>,
    scrollers: FxHashMap<NodeId, Scroller>,
    /// Those whose rows or bars may be out of date.
    stale_scrollers: Vec<NodeId>,
    /// The theme of each node that has one or is disabled, and whether it is.
    bequests: FxHashMap<NodeId, (Option<Arc<Theme>>, bool)>,
    /// Until there has been such a node, no widget need look at its ancestors.
    has_had_heirs: bool,
    /// The nodes whose layouts may have to be refused.
    suspects: FxHashSet<NodeId>,
    /// The widgets, and the other nodes that take the pointer or have a tooltip.
    pub responders: FxHashSet<NodeId>,
    pub modals: Vec<NodeId>,
    pub traces: Traces,
}

/// What a [`Ui`](crate::Ui) has done to this scene for the moment. The scene keeps the list, because a
/// game may put it aside or copy it at any time.
#[derive(Clone, Default)]
pub(crate) struct Traces {
    /// A ring, popups, and the copy of what is carried.
    pub added: Vec<NodeId>,
    /// The node that this is a copy of.
    pub concealed: Option<NodeId>,
    pub hovered: Option<NodeId>,
    pub pressed: Option<NodeId>,
    pub focused: Option<NodeId>,
}

impl Arranger for UiArranger {
    fn arrange(&mut self, scene: &mut Scene, notes: &[Note]) -> Result<u32, Error> {
        self.read(scene, notes);
        let solved = self.settle(scene)?;
        self.items.recycle();
        self.update_scrollers(scene)?;
        for id in self.suspects.clone() {
            self.check(scene, id).map_err(|source| undrawable(scene, id, source))?;
            self.suspects.remove(&id);
        }
        Ok(solved)
    }

    fn advance(&mut self, scene: &mut Scene, seconds: f32) {
        self.glide(scene, seconds);
    }

    fn clone_box(&self) -> Box<dyn Arranger> {
        Box::new(self.clone())
    }
}

impl UiArranger {
    /// Whether a layout decides where a node is.
    pub fn is_in_flow(&self, id: NodeId) -> bool {
        self.items.find(id).is_some_and(|index| self.items[index].parent.is_some())
    }

    fn wait_for_solving(&mut self, index: ItemIndex) {
        if !std::mem::replace(&mut self.items[index].awaits_solving, true) {
            self.to_solve.push(index);
        }
    }

    fn wait_for_placing(&mut self, index: ItemIndex) {
        if !std::mem::replace(&mut self.items[index].awaits_placing, true) {
            self.to_place.push(index);
        }
    }

    /// The view that a node fills depends on where its ancestors are, so each round settles one
    /// more level of such nodes.
    fn settle(&mut self, scene: &mut Scene) -> Result<u32, Error> {
        let mut solved = 0_u32;
        for _ in 0..=MAX_LAYOUT_DEPTH {
            self.follow_views(scene);
            if self.to_solve.is_empty() && self.to_place.is_empty() {
                break;
            }
            let mut solver = Solver::new(&mut self.items, scene, &mut self.to_place);
            solver.solve(self.to_solve.drain(..));
            solved = solved.saturating_add(solver.solved);
            if let Some(id) = solver.too_deep {
                return Err(self.give_up(scene, id));
            }
            self.place_all(scene);
        }
        Ok(solved)
    }

    fn follow_views(&mut self, scene: &Scene) {
        self.fillers
            .retain(|id| self.items.find(*id).is_some_and(|it| self.items[it].layout.fill_view));
        for at in 0..self.fillers.len() {
            let id = self.fillers[at];
            let index = self.items.find(id).filter(|_| scene.node(id).is_ok_and(|it| it.visible()));
            let Some((index, view)) = index.and_then(|it| Some((it, scene.view_around(id)?)))
            else {
                continue;
            };
            let old = self.items[index].view.replace(view);
            if !old.is_some_and(|old| old.size().abs_diff_eq(view.size(), solving::SLACK / 2.0)) {
                self.wait_for_solving(index);
            } else if old != Some(view) {
                self.wait_for_placing(index);
            }
        }
    }

    fn check(&self, scene: &Scene, id: NodeId) -> Result<(), Error> {
        let (Ok(node), Some(index)) = (scene.node(id), self.items.find(id)) else { return Ok(()) };
        let item = &self.items[index];
        let is_grid =
            matches!(item.layout.flow, Some(Flow::Grid(_) | Flow::GridFit(_) | Flow::Table(_)));
        let [found, limit] = [item.children.len(), MAX_GRID_CELLS].map(|count| count as u64);
        if is_grid && found > limit {
            return Err(Error::Limit { what: "cells of a grid", found, limit });
        }
        node.ui_rules().layout.iter().try_for_each(|layout| layout.check())
    }

    /// No answer can be trusted now, so the next try starts afresh.
    fn give_up(&mut self, scene: &Scene, too_deep: NodeId) -> Error {
        for index in self.items.indices().collect::<Vec<_>>() {
            self.items[index].answers = Default::default();
            if self.items[index].parent.is_none() {
                self.wait_for_solving(index);
            }
        }
        let limit = MAX_LAYOUT_DEPTH as u64;
        let source = Error::Limit { what: "nested layouts", found: limit + 1, limit };
        undrawable(scene, too_deep, source)
    }
}

fn undrawable(scene: &Scene, id: NodeId, source: Error) -> Error {
    let node = scene.node(id).map(|node| node.path()).unwrap_or_default();
    Error::Undrawable { node, source: source.into() }
}
