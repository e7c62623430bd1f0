//! Makes and places the rows of lists that are in view.

use std::collections::VecDeque;
use std::ops::Range;

use twinpipe_content::TextAlign;
use twinpipe_core::arrange::Placer;
use twinpipe_core::{Error, Node, NodeId, Scene};

use super::UiArranger;
use super::scrollers::{add_child, fit_child, is_child};
use crate::{Button, ButtonKind, List, NodeUi};

#[derive(Clone, Default)]
pub(super) struct Rows {
    /// The index of the first.
    start: usize,
    nodes: VecDeque<Row>,
    /// How many texts the list had when these were last given theirs.
    texts: usize,
}

#[derive(Clone, Copy)]
struct Row {
    id: NodeId,
    /// Whether the game has been given it to fill.
    is_known: bool,
}

impl UiArranger {
    /// The nearest list among a node and its ancestors, and the index of its row that the node is in.
    pub fn row_in(&self, path: &[NodeId]) -> Option<(NodeId, usize)> {
        let row = |pair: &[NodeId]| self.rows(pair[1]).find(|(_, row)| *row == pair[0]);
        path.windows(2).find_map(|pair| Some((pair[1], row(pair)?.0)))
    }

    pub fn rows(&self, list: NodeId) -> impl Iterator<Item = (usize, NodeId)> {
        let rows = self.scrollers.get(&list).map(|scroller| &scroller.rows).into_iter();
        rows.flat_map(|rows| {
            rows.nodes.iter().enumerate().map(|(at, row)| (rows.start + at, row.id))
        })
    }

    /// Those that have been made since the last call.
    pub fn take_new_rows(&mut self, list: NodeId) -> Vec<(usize, NodeId)> {
        let Some(Rows { start, nodes, .. }) = self.scrollers.get_mut(&list).map(|it| &mut it.rows)
        else {
            return Vec::new();
        };
        let is_new = |(at, row): (usize, &mut Row)| {
            (!std::mem::replace(&mut row.is_known, true)).then_some((*start + at, row.id))
        };
        nodes.iter_mut().enumerate().filter_map(is_new).collect()
    }
}

impl Rows {
    /// A node that is no list has none.
    pub fn update(&mut self, scene: &mut Scene, id: NodeId) -> Result<(), Error> {
        let Some(list) = scene.node(id)?.drawable().get::<List>() else {
            return self.keep(scene, id, 0..0);
        };
        let wanted = list.rows_in_view();
        let is_there = |row: &Row| is_child(scene, row.id, id);
        let has_lost_texts = std::mem::replace(&mut self.texts, list.items.len()) > self.texts;
        if list.is_stale || has_lost_texts || !self.nodes.iter().all(is_there) {
            self.keep(scene, id, 0..0)?;
            let mut placer = Placer(scene.node_mut(id)?);
            placer.drawable().get_mut::<List>().into_iter().for_each(|list| list.is_stale = false);
        }
        self.keep(scene, id, wanted.clone())?;
        while self.start > wanted.start {
            self.start -= 1;
            self.nodes.push_front(new_row(scene, id)?);
        }
        while self.nodes.len() < wanted.len() {
            self.nodes.push_back(new_row(scene, id)?);
        }
        wanted.zip(&self.nodes).try_for_each(|(index, row)| update_row(scene, id, index, row.id))
    }

    /// Removes the others.
    fn keep(&mut self, scene: &mut Scene, list: NodeId, kept: Range<usize>) -> Result<(), Error> {
        for (at, row) in std::mem::take(&mut self.nodes).into_iter().enumerate() {
            if kept.contains(&(self.start + at)) {
                self.nodes.push_back(row);
            } else if is_child(scene, row.id, list) {
                scene.remove(row.id)?;
            }
        }
        self.start = if self.nodes.is_empty() { kept.start } else { self.start.max(kept.start) };
        Ok(())
    }
}

fn new_row(scene: &mut Scene, list: NodeId) -> Result<Row, Error> {
    let button = Button::new("").kind(ButtonKind::Flat).align(TextAlign::Left);
    // Under any child of the game's, whichever was added first.
    let id = add_child(scene, list, Node::with(button).focusable(false).z_index(i32::MIN))?;
    Ok(Row { id, is_known: false })
}

fn update_row(scene: &mut Scene, list: NodeId, index: usize, id: NodeId) -> Result<(), Error> {
    let (node, row) = (scene.node(list)?, scene.node(id)?);
    let (list, layers) = (node.get::<List>()?, node.layers());
    let place = list.row_place(index, node.bounds());
    let selected = list.selected == Some(index);
    let button = row.get::<Button>().ok();
    let text =
        list.items.get(index).filter(|text| button.is_some_and(|it| it.text != **text)).cloned();
    let is_outdated = text.is_some() || button.is_some_and(|button| button.selected != selected);
    fit_child(scene, id, place, layers)?;
    if is_outdated {
        let button = scene.node_mut(id)?.get_mut::<Button>()?;
        button.selected = selected;
        text.into_iter().for_each(|text| button.text = text);
    }
    Ok(())
}
