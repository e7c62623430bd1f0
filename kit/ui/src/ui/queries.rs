//! What a game asks in an update. Each question about a node counts its descendants too.

use glam::Vec2;
use twinpipe_core::arrange::with_arranger;
use twinpipe_core::{Error, NodeId, Scene};

use super::nodes::arranger;
use super::pointer::Grip;
use super::{Ui, UiEvent, UiEventKind};
use crate::List;
use crate::arranger::UiArranger;

impl Ui {
    /// All that has happened to nodes since the last update, in order.
    pub fn events(&self) -> &[UiEvent] {
        &self.events
    }

    /// Those of them that happened to a node or to one of its descendants.
    pub fn events_of(&self, id: NodeId) -> impl Iterator<Item = &UiEventKind> {
        self.events.iter().filter(move |event| event.reaches(id)).map(|event| &event.kind)
    }

    /// Whether the pointer is on a widget, or on a node that is focusable or draggable, or was pressed
    /// on one and is still held. A game then leaves it alone.
    pub fn took_pointer(&self) -> bool {
        self.took_pointer
    }

    /// Whether a key or a gamepad's button has done something here, a text field has the focus, or a
    /// modal is open.
    pub fn took_keys(&self) -> bool {
        self.took_keys
    }

    /// Whether the pointer is on a node. What it carries does not count.
    pub fn hovered(&self, scene: &Scene, id: NodeId) -> bool {
        self.hover_path(scene).contains(&id)
    }

    /// Whether the pointer was pressed on a node, and is still down.
    pub fn held(&self, id: NodeId) -> bool {
        self.hold.as_ref().is_some_and(|hold| hold.path.contains(&id))
    }

    /// While a node is dragged, how far the pointer has moved in the world since the last update.
    pub fn dragged(&self, id: NodeId) -> Option<Vec2> {
        let step =
            |kind: &UiEventKind| if let UiEventKind::Drag(by) = kind { Some(*by) } else { None };
        let is_dragged = self.held(id) && self.hold.as_ref().is_some_and(|hold| hold.is_drag);
        self.events_of(id)
            .filter_map(step)
            .reduce(|a, b| a + b)
            .or(is_dragged.then_some(Vec2::ZERO))
    }

    /// The [draggable](crate::UiRules::draggable) node that the pointer carries.
    pub fn carried(&self) -> Option<NodeId> {
        if let Grip::Carry(carry) = &self.hold.as_ref()?.grip { Some(carry.id) } else { None }
    }

    /// The rows of a [`List`] that have come into view since this was last asked, each after its
    /// index. Give each a text, or children.
    pub fn new_rows(scene: &mut Scene, list: NodeId) -> Result<Vec<(usize, NodeId)>, Error> {
        scene.node(list)?.get::<List>()?;
        scene.lay_out()?;
        Ok(with_arranger(scene, |it: &mut UiArranger, _| it.take_new_rows(list))
            .unwrap_or_default())
    }

    /// The node of a list's row, while that is in view.
    pub fn row(scene: &Scene, list: NodeId, index: usize) -> Option<NodeId> {
        arranger(scene)?.rows(list).find(|(at, _)| *at == index).map(|(_, id)| id)
    }
}
