//! Named events, and the timers that fire them.

use std::sync::Arc;

use super::{Action, ActionId};
use crate::{Error, NamedEvent, NodeId, Scene};

impl Action {
    /// Fires an event.
    pub fn event(name: impl Into<Arc<str>>) -> Self {
        Self::Event(name.into())
    }

    /// A timer: waits, and fires an event.
    pub fn after(seconds: f32, name: impl Into<Arc<str>>) -> Self {
        Self::delay(seconds).then(Self::event(name))
    }

    /// A timer that does so again and again.
    pub fn every(seconds: f32, name: impl Into<Arc<str>>) -> Self {
        Self::after(seconds, name).forever()
    }
}

impl Scene {
    /// Fires an event once some of the scene's time has passed.
    pub fn after(&mut self, seconds: f32, name: impl Into<Arc<str>>) -> Result<ActionId, Error> {
        self.run(self.root(), Action::after(seconds, name))
    }

    /// Fires an event each time that so much has passed, until it is [cancelled](Self::cancel).
    pub fn every(&mut self, seconds: f32, name: impl Into<Arc<str>>) -> Result<ActionId, Error> {
        self.run(self.root(), Action::every(seconds, name))
    }

    /// Those that the last [`advance`](Self::advance) fired, so each shows in one update of a game.
    pub fn events(&self) -> &[NamedEvent] {
        &self.animations.outbox.events
    }

    /// Whether one of those has this name.
    pub fn fired(&self, name: &str) -> bool {
        self.events().iter().any(|event| *event.name == *name)
    }

    /// The node of each of those that has this name. The scene may be edited meanwhile.
    pub fn fired_by(&self, name: &str) -> Vec<NodeId> {
        self.events().iter().filter(|event| *event.name == *name).map(|event| event.node).collect()
    }

    pub(in crate::scene) fn forget_events(&mut self) {
        self.animations.outbox.events.clear();
    }
}
