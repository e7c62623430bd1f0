//! What a node asks of the arranger that lays it out, and what that hears of it.
//!
//! A scene has no arranger until a node asks for one, by its [`Rules`] or its
//! [drawable](crate::UserDrawable::ARRANGER). Such nodes are *watched*: the arranger hears of their
//! edits, so a scene at rest costs it nothing.

use std::any::Any;
use std::fmt::Debug;

use crate::NodeId;

/// Names a type of [`Arranger`](crate::arrange::Arranger). A scene has room for one.
#[derive(Clone, Copy, Debug)]
pub struct ArrangerKind(pub(crate) fn() -> Box<dyn Any>);

/// What a node tells an arranger. Only that arranger reads it.
pub trait Rules: Any + Debug + Send + Sync {
    /// The arranger that follows them.
    fn arranger(&self) -> ArrangerKind;
}

/// Something that has happened to a node. Its handle may be stale by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A watched node was added, removed, hidden or shown, or has other rules, other layers,
    /// another drawable or another box.
    Edited(NodeId),
    /// A watched node gained or lost children.
    Children(NodeId),
    /// A node has another parent, and may have watched descendants.
    Reparented(NodeId),
}
