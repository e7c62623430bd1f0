//! Has taffy work out sizes and places, for as far as an edit reaches.

use std::collections::BinaryHeap;

use glam::{BVec2, Vec2};
use taffy::prelude::{AvailableSpace, Line, Size, TaffyMaxContent};
use taffy::{LayoutInput, LayoutOutput, RequestedAxis, RunMode, SizingMode};
use twinpipe_core::{Assembler, NodeId, Scene};
use twinpipe_gfx::Rect;

use super::answers::{Answer, simplified};
use super::items::{ItemIndex, Items, MAX_LAYOUT_DEPTH};
use super::style::sane;
use super::taffy_style::Style;
use crate::Flow;

/// Lengths within this of a whole unit count as that.
pub(super) const SLACK: f32 = 0.01;

pub(super) struct Solver<'a> {
    items: &'a mut Items,
    scene: &'a Scene,
    /// Gains the items that have moved, or have another size.
    to_place: &'a mut Vec<ItemIndex>,
    depth: usize,
    pub solved: u32,
    pub too_deep: Option<NodeId>,
}

impl<'a> Solver<'a> {
    pub fn new(items: &'a mut Items, scene: &'a Scene, to_place: &'a mut Vec<ItemIndex>) -> Self {
        Self { items, scene, to_place, depth: 0, solved: 0, too_deep: None }
    }

    /// Goes from the deepest of the edited items up, and stops where the answers stay the same.
    pub fn solve(&mut self, edited: impl Iterator<Item = ItemIndex>) {
        let mut waiting: BinaryHeap<_> = edited.map(|it| (self.items.depth(it), it)).collect();
        while let Some((depth, index)) = waiting.pop() {
            let item = &mut self.items[index];
            item.awaits_solving = false;
            self.depth = depth;
            match item.parent {
                _ if item.is_gone => {}
                None => self.solve_root(index),
                Some(parent) => {
                    let is_settled = self.answers_alike(index);
                    if !is_settled
                        && !std::mem::replace(&mut self.items[parent].awaits_solving, true)
                    {
                        waiting.push((self.items.depth(parent), parent));
                    }
                }
            }
        }
    }

    fn answers_alike(&mut self, index: ItemIndex) -> bool {
        let old = std::mem::take(&mut self.items[index].answers);
        let mut answers = old.sizes.iter().chain(&old.placing);
        let is_complete = old.placing.is_some() && !old.has_gaps;
        is_complete && answers.all(|old| old.agrees_with(self.answer(index, old.question)))
    }

    /// A hidden one waits until it is shown.
    fn solve_root(&mut self, index: ItemIndex) {
        let item = &mut self.items[index];
        item.answers = Default::default();
        if !self.scene.node(item.id).is_ok_and(|node| node.visible()) {
            return;
        }
        let view = item.view.map(|view| sane((view.size() - SLACK).ceil()));
        let question = LayoutInput {
            run_mode: RunMode::PerformLayout,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: Size { width: view.map(|it| it.x), height: view.map(|it| it.y) },
            known_dimensions_are_definite: Size { width: true, height: true },
            parent_size: Size::NONE,
            available_space: Size::MAX_CONTENT,
            vertical_margins_are_collapsible: Line::FALSE,
        };
        let Size { width, height } = self.answer(index, question);
        self.items[index].rect = Rect::new(0.0, 0.0, width, height);
        self.wait_for_placing(index);
    }

    fn wait_for_placing(&mut self, index: ItemIndex) {
        if !std::mem::replace(&mut self.items[index].awaits_placing, true) {
            self.to_place.push(index);
        }
    }

    fn answer(&mut self, index: ItemIndex, question: LayoutInput) -> Size<f32> {
        let item = &self.items[index];
        let question = simplified(question, item.style.has_percentages());
        if let Some(size) = item.answers.get(&question) {
            return size;
        }
        if self.depth > MAX_LAYOUT_DEPTH || self.too_deep.is_some() {
            self.too_deep.get_or_insert(item.id);
            return Size::ZERO;
        }
        self.solved = self.solved.saturating_add(1);
        self.depth += 1;
        let size = match item.style.flow {
            None => self.measure(index, question),
            Some(Flow::Row | Flow::Column) => {
                taffy::compute_flexbox_layout(self, index.into(), question).size
            }
            Some(_) => taffy::compute_grid_layout(self, index.into(), question).size,
        };
        self.depth -= 1;
        let size =
            self.items[index].scrolling.map_or(size, |(axes, _)| squeezed(size, axes, question));
        self.items[index].answers.add(Answer { question, size });
        // What it scrolls through may be longer, though its box is the same.
        if question.run_mode == RunMode::PerformLayout && self.items[index].scrolling.is_some() {
            self.wait_for_placing(index);
        }
        size
    }

    fn measure(&self, index: ItemIndex, question: LayoutInput) -> Size<f32> {
        let item = &self.items[index];
        let measure = |known: Size<Option<f32>>, space: Size<AvailableSpace>| {
            let Ok(node) = self.scene.node(item.id) else { return Size::ZERO };
            let width = known.width.unwrap_or(match space.width {
                AvailableSpace::Definite(width) => width,
                AvailableSpace::MinContent => 0.0,
                AvailableSpace::MaxContent => f32::INFINITY,
            });
            let drawable = node.drawable();
            let size = drawable.size_within((width + SLACK).floor()).map(Vec2::ceil);
            let Vec2 { x, y } = sane(size.unwrap_or_else(|| drawable.natural_size()));
            Size { width: x, height: y }
        };
        taffy::compute_leaf_layout(question, &item.style, |_, _| 0.0, measure).size
    }

    fn style(&self, id: taffy::NodeId) -> &Style {
        &self.items[id.into()].style
    }
}

/// The least that a scroll view needs is nothing, so a panel round one gives way on a small screen.
fn squeezed(size: Size<f32>, scrolls: BVec2, question: LayoutInput) -> Size<f32> {
    let least = |length, scrolls, space| {
        if scrolls && space == AvailableSpace::MinContent { 0.0 } else { length }
    };
    Size {
        width: least(size.width, scrolls.x, question.available_space.width),
        height: least(size.height, scrolls.y, question.available_space.height),
    }
}

impl From<ItemIndex> for taffy::NodeId {
    fn from(index: ItemIndex) -> Self {
        Self::new(index.0.into())
    }
}

impl From<taffy::NodeId> for ItemIndex {
    fn from(id: taffy::NodeId) -> Self {
        Self(u64::from(id) as u32)
    }
}

impl taffy::TraversePartialTree for Solver<'_> {
    type ChildIter<'b>
        = std::iter::Map<std::slice::Iter<'b, ItemIndex>, fn(&ItemIndex) -> taffy::NodeId>
    where
        Self: 'b;

    fn child_ids(&self, parent: taffy::NodeId) -> Self::ChildIter<'_> {
        self.items[parent.into()].children.iter().map(|child| (*child).into())
    }

    fn child_count(&self, parent: taffy::NodeId) -> usize {
        self.items[parent.into()].children.len()
    }

    fn get_child_id(&self, parent: taffy::NodeId, child: usize) -> taffy::NodeId {
        self.items[parent.into()].children[child].into()
    }
}

/// Each of taffy's kinds of style is the one that an item has.
macro_rules! styles {
    ($($kind:ident: $getter:ident),*) => {$(
        type $kind<'b> = &'b Style where Self: 'b;

        fn $getter(&self, id: taffy::NodeId) -> &Style {
            self.style(id)
        }
    )*};
}

impl taffy::LayoutPartialTree for Solver<'_> {
    type CustomIdent = String;

    styles!(CoreContainerStyle: get_core_container_style);

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        let taffy::Layout { location, size, .. } = *layout;
        let rect = Rect::new(location.x, location.y, size.width, size.height);
        let item = &mut self.items[id.into()];
        if std::mem::replace(&mut item.rect, rect) != rect || item.home.is_none() {
            self.wait_for_placing(id.into());
        }
    }

    fn compute_child_layout(&mut self, id: taffy::NodeId, question: LayoutInput) -> LayoutOutput {
        LayoutOutput::from_outer_size(self.answer(id.into(), question))
    }
}

impl taffy::LayoutFlexboxContainer for Solver<'_> {
    styles!(FlexboxContainerStyle: get_flexbox_container_style, FlexboxItemStyle: get_flexbox_child_style);
}

impl taffy::LayoutGridContainer for Solver<'_> {
    type GridContainerStyle<'b>
        = taffy::Style
    where
        Self: 'b;

    styles!(GridItemStyle: get_grid_child_style);

    fn get_grid_container_style(&self, id: taffy::NodeId) -> taffy::Style {
        self.style(id).grid()
    }
}
