//! Which nodes touch, and when that began and ended.

use std::collections::hash_map::Entry;

use glam::Vec2;
use rustc_hash::FxHashMap;
use twinpipe_core::NodeId;

/// What has become of a [`Contact`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactPhase {
    /// The two have come to touch.
    Began,
    /// They have parted, or one was removed, and so its handle may be stale.
    Ended,
}

/// Two colliders that touch, or a sensor and what overlaps it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Whether it began or ended.
    pub phase: ContactPhase,
    /// The node of one collider.
    pub node: NodeId,
    /// The node of the other.
    pub other: NodeId,
    /// The node of the body or character that `node` belongs to; for scenery, `node` itself.
    pub body: NodeId,
    /// The same for `other`.
    pub other_body: NodeId,
    /// Whether either is a sensor.
    pub sensor: bool,
    /// From `other` towards `node`, as it began. A sensor has none.
    pub normal: Option<Vec2>,
    /// How hard they met: mass times change of speed. It is 0 unless one is dynamic.
    pub impulse: f32,
}

impl Contact {
    /// The same with `node` on this side, if it is one of the colliders or of their bodies.
    pub fn seen_from(&self, node: NodeId) -> Option<Self> {
        if self.node == node || self.body == node {
            return Some(*self);
        }
        (self.other == node || self.other_body == node).then(|| Self {
            node: self.other,
            other: self.node,
            body: self.other_body,
            other_body: self.body,
            normal: self.normal.map(|normal| -normal),
            ..*self
        })
    }

    pub(crate) fn key(&self) -> TouchKey {
        TouchKey([self.node.min(self.other), self.node.max(self.other)], self.sensor)
    }
}

/// Two nodes, and whether they touch as sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TouchKey([NodeId; 2], bool);

struct Touch {
    contact: Contact,
    /// A node may have many of rapier's colliders, and a character reports its touches too.
    holds: u32,
    /// How many began before it.
    order: u64,
}

/// Makes one contact of all the ways in which two nodes touch.
#[derive(Default)]
pub(crate) struct Touches {
    touches: FxHashMap<TouchKey, Touch>,
    begun: u64,
    /// They wait for the end of a substep, so that one hold can take over from another.
    released: Vec<TouchKey>,
    pub events: Vec<Contact>,
}

impl Touches {
    pub fn hold(&mut self, contact: Contact) -> TouchKey {
        let key = contact.key();
        let order = self.begun;
        let touch = self.touches.entry(key).or_insert_with(|| {
            self.begun += 1;
            self.events.push(contact);
            Touch { contact, holds: 0, order }
        });
        touch.holds += 1;
        key
    }

    pub fn release(&mut self, key: TouchKey) {
        self.released.push(key);
    }

    /// Ends the contacts that nothing holds any more.
    pub fn settle(&mut self) {
        for key in self.released.drain(..) {
            let Entry::Occupied(mut touch) = self.touches.entry(key) else { continue };
            touch.get_mut().holds -= 1;
            if touch.get().holds == 0 {
                let began = touch.remove().contact;
                self.events.push(Contact { phase: ContactPhase::Ended, impulse: 0.0, ..began });
            }
        }
    }

    /// Those of a node, oldest first.
    pub fn of(&self, node: NodeId) -> Vec<Contact> {
        let own = |touch: &Touch| Some((touch.order, touch.contact.seen_from(node)?));
        let mut found: Vec<_> = self.touches.values().filter_map(own).collect();
        found.sort_unstable_by_key(|(order, _)| *order);
        found.into_iter().map(|(_, contact)| contact).collect()
    }
}
