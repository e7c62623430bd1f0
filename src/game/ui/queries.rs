//! What a game asks about its nodes in an update.

use glam::Vec2;

use crate::game::Context;
use crate::{DrawableType, NodeId, Result, TextField, Ui, UiEventKind};

/// Events bubble: each question about a node counts its descendants too. Each event shows in exactly
/// one update.
impl Context {
    fn happened(&self, id: NodeId, kind: UiEventKind) -> bool {
        self.ui.events_of(id).any(|event| *event == kind)
    }

    fn widget_that<T: DrawableType>(&self, id: NodeId, kind: UiEventKind) -> Option<&T> {
        let mut events = self.ui.events().iter().filter(|it| it.kind == kind && it.reaches(id));
        events.find_map(|event| self.scene.node(event.path()[0]).ok()?.get().ok())
    }

    /// Whether a node was clicked or tapped, or pressed by a key or a gamepad while it had the focus.
    pub fn clicked(&self, id: NodeId) -> bool {
        self.happened(id, UiEventKind::Click)
    }

    /// Which of a node's children was clicked.
    pub fn clicked_child(&self, id: NodeId) -> Option<NodeId> {
        let mut clicks = self.ui.events().iter().filter(|event| event.kind == UiEventKind::Click);
        clicks.find_map(|click| Some(click.path().windows(2).find(|pair| pair[1] == id)?[0]))
    }

    /// Whether the right button went down on a node.
    pub fn right_clicked(&self, id: NodeId) -> bool {
        self.happened(id, UiEventKind::RightClick)
    }

    /// Whether the left button or a finger went down on a node.
    pub fn pressed(&self, id: NodeId) -> bool {
        self.happened(id, UiEventKind::Press)
    }

    /// Whether that press is still held, wherever the pointer is by now.
    pub fn held(&self, id: NodeId) -> bool {
        self.ui.held(id)
    }

    /// Whether that press has ended.
    pub fn released(&self, id: NodeId) -> bool {
        self.happened(id, UiEventKind::Release)
    }

    /// Whether the pointer is on a node. What it carries does not count.
    pub fn hovered(&self, id: NodeId) -> bool {
        self.ui.hovered(&self.scene, id)
    }

    /// While a node is dragged, how far the pointer has moved in the world since the last update.
    pub fn dragged(&self, id: NodeId) -> Option<Vec2> {
        self.ui.dragged(id)
    }

    /// The [draggable](crate::UiRules::draggable) node that was let go over this one.
    pub fn dropped_on(&self, id: NodeId) -> Option<NodeId> {
        self.ui.events_of(id).find_map(|event| match event {
            UiEventKind::Drop(dropped) => Some(*dropped),
            _ => None,
        })
    }

    /// How many notches the wheel has turned over a node; y is positive away from the player.
    pub fn wheel_over(&self, id: NodeId) -> Vec2 {
        let notches = |event: &UiEventKind| match event {
            UiEventKind::Wheel(notches) => *notches,
            _ => Vec2::ZERO,
        };
        self.ui.events_of(id).map(notches).sum()
    }

    /// A widget, if the player has changed its value.
    pub fn changed<T: DrawableType>(&self, id: NodeId) -> Option<&T> {
        self.widget_that(id, UiEventKind::Change)
    }

    /// What a text field holds, if Enter was pressed in it.
    pub fn submitted(&self, id: NodeId) -> Option<&str> {
        self.widget_that(id, UiEventKind::Submit).map(|field: &TextField| &*field.text)
    }

    /// Whether the player closed a modal, which is now hidden.
    pub fn dismissed(&self, id: NodeId) -> bool {
        self.happened(id, UiEventKind::Dismiss)
    }

    /// The [link](crate::Span::link) of a label that was clicked.
    pub fn clicked_link(&self, id: NodeId) -> Option<&str> {
        self.ui.events_of(id).find_map(|event| match event {
            UiEventKind::Link(link) => Some(&**link),
            _ => None,
        })
    }

    /// The index of a list's row that was clicked or confirmed.
    pub fn clicked_row(&self, id: NodeId) -> Option<usize> {
        self.ui.events_of(id).find_map(|event| match event {
            UiEventKind::Row(row) => Some(*row),
            _ => None,
        })
    }

    /// As [`Ui::new_rows`].
    pub fn new_rows(&mut self, list: NodeId) -> Result<Vec<(usize, NodeId)>> {
        Ok(Ui::new_rows(&mut self.scene, list)?)
    }
}
