//! What has happened to nodes in an update.

use glam::Vec2;
use smallvec::SmallVec;
use twinpipe_core::{NodeId, NodeRef, Scene};

/// A node and its ancestors, as they were at some moment.
pub(super) type Path = SmallVec<[NodeId; 8]>;

pub(super) fn path_of(scene: &Scene, id: NodeId) -> Path {
    scene.node(id).into_iter().flat_map(NodeRef::lineage).map(NodeRef::id).collect()
}

/// Something that happened to a node. It bubbles: it counts for each of the node's ancestors too.
#[derive(Clone, Debug, PartialEq)]
pub struct UiEvent {
    /// What happened.
    pub kind: UiEventKind,
    pub(super) path: Path,
}

impl UiEvent {
    /// The node that it happened to, and then its ancestors.
    pub fn path(&self) -> &[NodeId] {
        &self.path
    }

    /// Whether it happened to a node or to one of its descendants.
    pub fn reaches(&self, id: NodeId) -> bool {
        self.path.contains(&id)
    }
}

/// What a [`UiEvent`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiEventKind {
    /// The left button or a finger went down on it.
    Press,
    /// That came up, wherever the pointer is by now.
    Release,
    /// Both happened on it, or Enter, Space or a gamepad's button while it had the focus.
    Click,
    /// The right button went down on it.
    RightClick,
    /// The wheel turned over it by this many notches.
    Wheel(Vec2),
    /// The pointer that was pressed on it moved this far in the world.
    Drag(Vec2),
    /// This [draggable](crate::UiRules::draggable) node was let go over it.
    Drop(NodeId),
    /// The player changed its widget's value.
    Change,
    /// Enter was pressed in its text field.
    Submit,
    /// The player closed its modal.
    Dismiss,
    /// This link of its label was clicked.
    Link(String),
    /// This row of its list was clicked or confirmed.
    Row(usize),
}
