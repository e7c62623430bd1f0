//! The arranger's copy of the nodes that are laid out.

use std::ops::{Index, IndexMut};

use glam::{BVec2, Vec2};
use rustc_hash::FxHashMap;
use twinpipe_core::NodeId;
use twinpipe_gfx::Rect;

use super::answers::Answers;
use super::taffy_style::Style;
use crate::Layout;

/// How many layouts may be nested.
pub const MAX_LAYOUT_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ItemIndex(pub u32);

#[derive(Clone)]
pub(super) struct Item {
    pub id: NodeId,
    /// The item whose flow it is in. One with none is a root.
    pub parent: Option<ItemIndex>,
    /// Those in its flow.
    pub children: Vec<ItemIndex>,
    /// Its node's, with its widget's behind it.
    pub layout: Layout,
    /// Along which axes it scrolls, and the room that a bar takes.
    pub scrolling: Option<(BVec2, f32)>,
    pub style: Style,
    pub answers: Answers,
    /// Where taffy has put it: from its parent's top left, with y down.
    pub rect: Rect,
    /// What its camera shows, if it fills that.
    pub view: Option<Rect>,
    /// Where it was last placed in its parent, with no lag.
    pub home: Option<Vec2>,
    /// How far it still is from there, and the seconds in which it gets there.
    pub lag: (Vec2, f32),
    /// What its children were last placed from.
    pub origin: Option<Origin>,
    pub awaits_solving: bool,
    pub awaits_placing: bool,
    /// Whether its drawable may be one that has not been fitted to its box.
    pub awaits_fitting: bool,
    pub is_gone: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Origin {
    /// The top left of its content, in its own coordinates.
    pub corner: Vec2,
    /// What was rounded off its place, which its children take up so that edges meet.
    pub remainder: Vec2,
}

#[derive(Clone, Default)]
pub(super) struct Items {
    all: Vec<Item>,
    by_node: FxHashMap<NodeId, ItemIndex>,
    /// Those of items that are gone, which lists may still name.
    released: Vec<ItemIndex>,
    free: Vec<ItemIndex>,
}

impl Items {
    pub fn find(&self, id: NodeId) -> Option<ItemIndex> {
        self.by_node.get(&id).copied()
    }

    pub fn add(&mut self, id: NodeId) -> ItemIndex {
        let item = Item {
            id,
            parent: None,
            children: Vec::new(),
            layout: Layout::item(),
            scrolling: None,
            style: Style::PLAIN,
            answers: Answers::default(),
            rect: Rect::default(),
            view: None,
            home: None,
            lag: (Vec2::ZERO, 0.0),
            origin: None,
            awaits_solving: false,
            awaits_placing: false,
            awaits_fitting: true,
            is_gone: false,
        };
        let index = self.free.pop().unwrap_or(ItemIndex(self.all.len() as u32));
        match self.all.get_mut(index.0 as usize) {
            Some(old) => *old = item,
            None => self.all.push(item),
        }
        self.by_node.insert(id, index);
        index
    }

    pub fn remove(&mut self, index: ItemIndex) {
        self[index].is_gone = true;
        self.by_node.remove(&self.all[index.0 as usize].id);
        self.released.push(index);
    }

    /// Call it once no list names an item that is gone.
    pub fn recycle(&mut self) {
        self.free.append(&mut self.released);
    }

    pub fn indices(&self) -> impl Iterator<Item = ItemIndex> {
        self.by_node.values().copied()
    }

    /// How many flows it is in, or one more than the limit.
    pub fn depth(&self, index: ItemIndex) -> usize {
        let above = std::iter::successors(self[index].parent, |above| self[*above].parent);
        above.take(MAX_LAYOUT_DEPTH + 1).count()
    }
}

impl Index<ItemIndex> for Items {
    type Output = Item;

    fn index(&self, index: ItemIndex) -> &Item {
        &self.all[index.0 as usize]
    }
}

impl IndexMut<ItemIndex> for Items {
    fn index_mut(&mut self, index: ItemIndex) -> &mut Item {
        &mut self.all[index.0 as usize]
    }
}
