//! What an action works on.

use std::sync::Arc;

use glam::Vec2;

use super::Callback;
use crate::{Camera, Clip, Error, NamedEvent, NodeId, NodeMut};

/// As much of a scene as an action can edit while the scene's actions are borrowed.
pub(super) struct Target<'a> {
    pub node: NodeMut<'a>,
    pub cameras: &'a mut [Camera],
    /// Where a camera with no position looks.
    pub middle: Vec2,
    pub outbox: &'a mut Outbox,
}

/// What actions leave for the scene.
#[derive(Default)]
pub(super) struct Outbox {
    /// Those of the last advance.
    pub events: Vec<NamedEvent>,
    /// What the action in hand needs the whole scene for.
    pub errands: Vec<Errand>,
}

pub(super) enum Errand {
    /// Gives a game's own setter the share of its change that is made.
    Set(Callback, f32),
    Fail(Box<Error>),
}

impl Target<'_> {
    /// The same, for another node, unless that is gone.
    pub fn for_node(&mut self, id: NodeId) -> Option<Target<'_>> {
        let slot = self.node.tree.slot_of(id).ok()?;
        let node = NodeMut { tree: self.node.tree, slot };
        Some(Target { node, cameras: self.cameras, middle: self.middle, outbox: self.outbox })
    }

    pub fn fire(&mut self, name: &Arc<str>) {
        let node = self.node.read().id();
        self.outbox.events.push(NamedEvent { node, name: name.clone(), details: None });
    }

    #[inline]
    pub fn fire_on_frame(&mut self, clip: &Clip, frame: u32) {
        clip.events_on(frame).for_each(|name| self.fire(name));
    }

    /// An error ends the action.
    pub fn report(&mut self, result: Result<(), Error>) {
        self.outbox.errands.extend(result.err().map(|error| Errand::Fail(error.into())));
    }
}
