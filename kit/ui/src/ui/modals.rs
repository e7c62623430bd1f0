//! Follows which modals are open. The one that is drawn last has the pointer and the focus.

use twinpipe_core::pipeline::float_key;
use twinpipe_core::{NodeId, NodeRef, Scene};

use super::event::path_of;
use super::nodes::{arranger, is_shown, is_under};
use super::{Ui, UiEventKind};
use crate::Modal;

#[derive(Debug)]
pub(super) struct OpenModal {
    pub id: NodeId,
    /// What gets the focus back, and whether the pointer had given it that.
    focus_before: (Option<NodeId>, bool),
}

impl Ui {
    pub(super) fn top_modal(&self) -> Option<NodeId> {
        self.modals.last().map(|modal| modal.id)
    }

    pub(super) fn follow_modals(&mut self, scene: &Scene) {
        let known = arranger(scene).map_or(&[][..], |arranger| &arranger.modals);
        let is_open = |id: NodeId| known.contains(&id) && scene.node(id).is_ok_and(is_shown);
        while let Some(closed) = self.modals.pop_if(|modal| !is_open(modal.id)) {
            // The game may have given the focus to something else as it closed it.
            let is_lost = |id| !scene.contains(id) || is_under(scene, id, closed.id);
            if self.focus.node.is_none_or(is_lost) {
                (self.focus.node, self.focus.is_from_pointer) = closed.focus_before;
            }
            self.hover.take();
        }
        self.modals.retain(|modal| is_open(modal.id));
        for &id in known.iter().filter(|id| is_open(**id)) {
            if self.modals.iter().any(|modal| modal.id == id) {
                continue;
            }
            let is_inside = self.focus.node.is_some_and(|focused| is_under(scene, focused, id));
            let shown = arranger(scene).and_then(|arranger| arranger.traces.focused);
            let focus_before =
                (if is_inside { shown } else { self.focus.node }, self.focus.is_from_pointer);
            self.modals.push(OpenModal { id, focus_before });
            self.modals.sort_by_cached_key(|modal| scene.node(modal.id).map(draw_order).ok());
            if !is_inside && self.top_modal() == Some(id) {
                self.focus_first(scene);
            }
            self.hover.take();
        }
    }

    /// A text field would bring up a phone's keyboard, so only keys lead into one.
    fn focus_first(&mut self, scene: &Scene) {
        let first = self.stops(scene).first().copied();
        self.focus(first);
        if !self.focus.is_keyed && self.is_typing(scene) {
            self.focus(None);
        }
    }

    /// Hides the top modal, if the player may. Returns whether there is one.
    pub(super) fn dismiss(&mut self, scene: &mut Scene) -> bool {
        let Some(id) = self.top_modal() else { return false };
        let Ok(mut node) = scene.node_mut(id) else { return false };
        if node.read().get::<Modal>().is_ok_and(|modal| modal.dismissable) {
            node.set_visible(false);
            self.emit(UiEventKind::Dismiss, &path_of(scene, id));
        }
        true
    }
}

fn draw_order(node: NodeRef) -> impl Ord + use<> {
    let mut turns: Vec<_> = node.lineage().map(|node| (node.z_index(), node.index())).collect();
    turns.reverse();
    (float_key(node.global_z()), turns)
}
