//! Brings the items up to date with the nodes that have been edited.

use std::sync::Arc;

use twinpipe_core::arrange::{Note, Placer};
use twinpipe_core::{NodeId, NodeRef, Scene};

use super::UiArranger;
use super::items::ItemIndex;
use super::style::style_of;
use crate::rules::{takes_pointer, theme_of};
use crate::widgets::{Scroll, widget, widget_mut};
use crate::{Layout, MAX_GRID_CELLS, Modal, NodeRefUi, Theme};

/// What is left to do once each note has been read.
#[derive(Default)]
struct Chores {
    /// Those whose flow may have other children.
    families: Vec<ItemIndex>,
    /// Those that may have another style, or no longer be laid out.
    items: Vec<ItemIndex>,
}

impl UiArranger {
    pub(super) fn read(&mut self, scene: &mut Scene, notes: &[Note]) {
        let mut chores = Chores::default();
        for note in notes {
            match *note {
                Note::Edited(id) | Note::Reparented(id) if !scene.contains(id) => {
                    self.forget(id, &mut chores);
                }
                Note::Edited(id) => {
                    if self.bequeaths_anew(scene, id) {
                        report_widgets_under(scene, id);
                    }
                    self.read_node(scene, id, &mut chores);
                }
                Note::Reparented(id) => {
                    if self.has_had_heirs {
                        report_widgets_under(scene, id);
                    }
                    self.read_node(scene, id, &mut chores);
                }
                Note::Children(id) => {
                    chores.families.extend(self.items.find(id));
                    self.note_scroller(id);
                }
            }
        }
        chores.families.sort_unstable();
        chores.families.dedup();
        while let Some(parent) = chores.families.pop() {
            self.read_children(scene, parent, &mut chores);
        }
        chores.items.sort_unstable();
        chores.items.dedup();
        for index in chores.items {
            self.restyle(scene, index);
        }
    }

    fn forget(&mut self, id: NodeId, chores: &mut Chores) {
        self.bequests.remove(&id);
        self.responders.remove(&id);
        self.modals.retain(|modal| *modal != id);
        self.scrollers.remove(&id);
        if let Some(index) = self.items.find(id) {
            chores.families.extend(self.items[index].parent);
            // A child may have been moved out just before.
            for child in std::mem::take(&mut self.items[index].children) {
                if self.items[child].parent.take_if(|parent| *parent == index).is_some() {
                    self.start_afresh(child, chores);
                }
            }
            self.items.remove(index);
        }
    }

    /// Whether the theme or the dimness that its descendants inherit has changed.
    fn bequeaths_anew(&mut self, scene: &Scene, id: NodeId) -> bool {
        let Ok(rules) = scene.node(id).map(NodeRef::ui_rules) else { return false };
        if rules.theme.is_none() && !rules.disabled {
            return self.bequests.remove(&id).is_some();
        }
        self.has_had_heirs = true;
        let old = self.bequests.insert(id, (rules.theme.clone(), rules.disabled));
        let address = |theme: &Option<Arc<Theme>>| theme.as_ref().map(Arc::as_ptr);
        old.is_none_or(|old| (address(&old.0), old.1) != (address(&rules.theme), rules.disabled))
    }

    fn read_node(&mut self, scene: &mut Scene, id: NodeId, chores: &mut Chores) {
        let is_widget = self.read_widget(scene, id).is_some();
        let Ok(node) = scene.node(id) else { return };
        let rules = node.ui_rules();
        match takes_pointer(node) || !rules.tooltip.is_empty() {
            true => self.responders.insert(id),
            false => self.responders.remove(&id),
        };
        let parent = node.parent().and_then(|parent| self.items.find(parent));
        let parent = parent.filter(|it| self.items[*it].layout.flow.is_some() && is_in_flow(node));
        let index = match self.items.find(id) {
            Some(index) => index,
            None if is_widget || rules.layout.is_some() || parent.is_some() => self.items.add(id),
            None => return self.let_go(scene, id),
        };
        if self.items[index].parent != parent {
            chores.families.extend(self.items[index].parent.into_iter().chain(parent));
        }
        self.read_layout(node, index, chores);
        self.items[index].awaits_fitting = true;
        self.wait_for_placing(index);
        chores.items.push(index);
    }

    /// Gives it what it inherits. `None` if it is no widget.
    fn read_widget(&mut self, scene: &mut Scene, id: NodeId) -> Option<()> {
        let node = scene.node(id).ok()?;
        let is_modal = node.drawable().is::<Modal>();
        if is_modal != self.modals.contains(&id) {
            self.modals.retain(|modal| *modal != id);
            self.modals.extend(is_modal.then_some(id));
        }
        let scrolls = widget(node.drawable()).map(|widget| widget.scroll().is_some());
        if scrolls == Some(true) {
            self.scrollers.entry(id).or_default();
        }
        self.note_scroller(id);
        let inherited = scrolls.map(|_| match self.has_had_heirs {
            true => (theme_of(node), node.is_disabled()),
            false => (Theme::shared(), false),
        });
        let mut placer = Placer(scene.node_mut(id).ok()?);
        placer.set_clipped(scrolls == Some(true));
        let inherited = inherited?;
        let widget = widget_mut(placer.drawable())?;
        let base = widget.base_mut();
        (base.theme, base.is_disabled) = inherited;
        widget.sync();
        Some(())
    }

    fn read_layout(&mut self, node: NodeRef, index: ItemIndex, chores: &mut Chores) {
        let mut layout = node.ui_rules().layout.clone().unwrap_or_default();
        if layout.check().is_err() {
            self.suspects.insert(node.id());
            layout = Layout::item();
        }
        let widget = widget(node.drawable());
        let own = widget.map(|widget| widget.layout()).filter(|own| own.check().is_ok());
        let layout = own.into_iter().fold(layout, Layout::or);
        let scrolling =
            widget.and_then(|it| Some((it.scroll()?.axes, Scroll::gutter(&it.base().theme))));
        let item = &mut self.items[index];
        if (&item.layout.flow, item.layout.wrap, item.scrolling)
            != (&layout.flow, layout.wrap, scrolling)
        {
            chores.families.push(index);
            chores.items.extend(&item.children);
        }
        if item.layout.fill_view != layout.fill_view {
            (item.view, item.answers) = Default::default();
            self.fillers.retain(|filler| *filler != node.id());
            self.fillers.extend(layout.fill_view.then_some(node.id()));
        }
        (item.layout, item.scrolling) = (layout, scrolling);
    }

    fn read_children(&mut self, scene: &mut Scene, parent: ItemIndex, chores: &mut Chores) {
        let Ok(node) = scene.node(self.items[parent].id) else { return };
        let has_flow = self.items[parent].layout.flow.is_some();
        let ids: Vec<NodeId> = has_flow.then(|| node.children()).into_iter().flatten().collect();
        let mut children = Vec::with_capacity(ids.len());
        for id in ids {
            let Ok(mut child) = scene.node_mut(id).map(Placer) else { continue };
            child.watch();
            if is_in_flow(child.0.read()) {
                children.push(self.items.find(id).unwrap_or_else(|| self.items.add(id)));
            }
        }
        if children.len() > MAX_GRID_CELLS {
            self.suspects.insert(self.items[parent].id);
        }
        if children == self.items[parent].children {
            return;
        }
        let mut old = std::mem::take(&mut self.items[parent].children);
        old.retain(|child| self.items[*child].parent == Some(parent));
        let joined = children.iter().filter(|child| self.items[**child].parent != Some(parent));
        let joined: Vec<_> = joined.copied().collect();
        old.iter().for_each(|child| self.items[*child].parent = None);
        children.iter().for_each(|child| self.items[*child].parent = Some(parent));
        let left = old.into_iter().filter(|child| self.items[*child].parent.is_none());
        for child in left.collect::<Vec<_>>().into_iter().chain(joined) {
            self.start_afresh(child, chores);
        }
        self.items[parent].children = children;
        self.wait_for_solving(parent);
        chores.items.push(parent);
    }

    /// For an item that has joined a flow or left one.
    fn start_afresh(&mut self, index: ItemIndex, chores: &mut Chores) {
        self.items[index].home = None;
        self.items[index].answers = Default::default();
        self.wait_for_solving(index);
        chores.items.push(index);
    }

    /// A hidden child of a flow keeps its place, and with that its offset.
    fn let_go(&self, scene: &mut Scene, id: NodeId) {
        let Ok(node) = scene.node(id) else { return };
        let parent = node.parent().and_then(|parent| self.items.find(parent));
        if node.visible() || parent.is_none_or(|parent| self.items[parent].layout.flow.is_none()) {
            _ = scene.node_mut(id).map(|node| Placer(node).let_go());
        }
    }

    fn restyle(&mut self, scene: &mut Scene, index: ItemIndex) {
        let item = &self.items[index];
        let Some(node) = scene.node(item.id).ok().filter(|_| !item.is_gone) else { return };
        let is_laid_out = node.ui_rules().layout.is_some() || widget(node.drawable()).is_some();
        if item.parent.is_none() && !is_laid_out {
            self.let_go(scene, item.id);
            return self.items.remove(index);
        }
        let style = style_of(item, item.parent.map(|parent| &self.items[parent]), node);
        let item = &mut self.items[index];
        if item.style != style {
            item.style = style;
            item.answers = Default::default();
        }
        if item.children.is_empty() || item.answers.placing.is_none() {
            self.wait_for_solving(index);
        }
    }
}

fn is_in_flow(node: NodeRef) -> bool {
    let stands_alone = node.ui_rules().layout.as_ref().is_some_and(|it| it.free || it.fill_view);
    let is_outside = node.is_transient() || node.pin().is_some() || node.drawable().is::<Modal>();
    node.visible() && !stands_alone && !is_outside
}

fn report_widgets_under(scene: &mut Scene, id: NodeId) {
    let nodes = scene.node(id).into_iter().flat_map(NodeRef::subtree).skip(1);
    let widgets = nodes.filter(|node| widget(node.drawable()).is_some());
    for id in widgets.map(NodeRef::id).collect::<Vec<_>>() {
        _ = scene.node_mut(id).map(|node| Placer(node).report());
    }
}
