//! Makes and places the rows of lists that are in view.

use std::collections::VecDeque;
use std::ops::Range;

use twinpipe_content::TextAlign;
use twinpipe_core::arrange::Placer;
use twinpipe_core::{Error, Node, NodeId, Scene};

use super::UiArranger;
use crate::{Button, ButtonKind, List, NodeUi};

#[derive(Clone, Default)]
pub(super) struct Rows {
    /// The index of the first.
    start: usize,
    nodes: VecDeque<Row>,
    /// How many the list had when these were made.
    count: usize,
}

#[derive(Clone, Copy)]
struct Row {
    id: NodeId,
    /// Whether the game has been given it to fill.
    is_known: bool,
}

impl UiArranger {
    /// The index of one of a list's rows.
    pub fn row_index(&self, list: NodeId, row: NodeId) -> Option<usize> {
        let rows = self.lists.get(&list)?;
        Some(rows.start + rows.nodes.iter().position(|it| it.id == row)?)
    }

    pub fn rows(&self, list: NodeId) -> impl Iterator<Item = (usize, NodeId)> {
        let rows = self.lists.get(&list).into_iter();
        rows.flat_map(|rows| {
            rows.nodes.iter().enumerate().map(|(at, row)| (rows.start + at, row.id))
        })
    }

    /// Those that have been made since the last call.
    pub fn take_new_rows(&mut self, list: NodeId) -> Vec<(usize, NodeId)> {
        let Some(Rows { start, nodes, .. }) = self.lists.get_mut(&list) else { return Vec::new() };
        let is_new = |(at, row): (usize, &mut Row)| {
            (!std::mem::replace(&mut row.is_known, true)).then_some((*start + at, row.id))
        };
        nodes.iter_mut().enumerate().filter_map(is_new).collect()
    }

    pub(super) fn update_lists(&mut self, scene: &mut Scene) -> Result<(), Error> {
        self.stale_lists.dedup();
        while let Some(id) = self.stale_lists.pop() {
            let Ok(node) = scene.node(id) else { continue };
            let rows = self.lists.entry(id).or_default();
            if node.drawable().is::<List>() {
                rows.update(scene, id)?;
            } else {
                rows.keep(scene, id, 0..0)?;
                self.lists.remove(&id);
            }
        }
        Ok(())
    }
}

impl Rows {
    fn update(&mut self, scene: &mut Scene, id: NodeId) -> Result<(), Error> {
        let list = scene.node(id)?.get::<List>()?;
        let wanted = list.rows_in_view();
        let is_there = |row: &Row| scene.node(row.id).is_ok_and(|row| row.parent() == Some(id));
        if list.is_stale || list.row_count() != self.count || !self.nodes.iter().all(is_there) {
            self.count = list.row_count();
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
            } else if scene.node(row.id).is_ok_and(|row| row.parent() == Some(list)) {
                scene.remove(row.id)?;
            }
        }
        self.start = if self.nodes.is_empty() { kept.start } else { self.start.max(kept.start) };
        Ok(())
    }
}

fn new_row(scene: &mut Scene, list: NodeId) -> Result<Row, Error> {
    let button = Button::new("").kind(ButtonKind::Flat).align(TextAlign::Left);
    let id = scene.add(list, Node::with(button).anchor([0.0, 0.0]).focusable(false))?;
    Placer(scene.node_mut(id)?).make_transient();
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
    let (has_moved, is_astray) = (row.position() != place.min, row.layers() != layers);
    let mut row = scene.node_mut(id)?;
    row.set_size(place.size());
    if has_moved {
        row.set_position(place.min);
    }
    if is_astray {
        row.set_layers_deep(layers);
    }
    if is_outdated {
        let button = row.get_mut::<Button>()?;
        button.selected = selected;
        text.into_iter().for_each(|text| button.text = text);
    }
    Ok(())
}
