//! The contract between a scene and what lays its nodes out.
//!
//! A scene has no arranger until a node asks for one, by its [`Rules`] or its
//! [drawable](crate::UserDrawable::ARRANGER). Such nodes are *watched*: the arranger hears of their
//! edits, so a scene at rest costs it nothing.

use std::any::Any;
use std::fmt::Debug;

use crate::{Error, NodeId, Scene};

/// Makes an arranger. A scene has room for one.
pub type NewArranger = fn() -> Box<dyn Arranger>;

/// What a node tells an arranger. Only that arranger reads it.
pub trait Rules: Any + Debug + Send + Sync {
    /// The arranger that follows them.
    fn new_arranger(&self) -> NewArranger;
}

/// Places and sizes nodes, before they are drawn.
pub trait Arranger: Any + Send + Sync {
    /// Brings the scene up to date with these notes, and with its cameras. It is called again
    /// while its own edits leave more. Returns how many nodes it laid out.
    fn arrange(&mut self, scene: &mut Scene, notes: &[Note]) -> Result<u32, Error>;

    /// Lets time pass.
    fn advance(&mut self, scene: &mut Scene, seconds: f32);

    /// A copy, for a copy of the scene.
    fn clone_box(&self) -> Box<dyn Arranger>;
}

impl Clone for Box<dyn Arranger> {
    fn clone(&self) -> Self {
        (**self).clone_box()
    }
}

/// Something that has happened to a node. Its handle may be stale by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A watched node was added, removed, hidden or shown, or has other rules, another drawable or
    /// another box.
    Edited(NodeId),
    /// A watched node gained or lost children.
    Children(NodeId),
    /// A node has another parent, and may have watched descendants.
    Reparented(NodeId),
}
