//! A rapier world, and what ties it to the nodes of one scene.

mod bodies;
mod characters;
mod colliders;
mod events;
mod members;
mod reading;
mod simulating;
mod writing;

pub(crate) use bodies::{LiveBody, Velocity, has_body};

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::dynamics::RigidBodyHandle;
use rapier2d::geometry::ColliderHandle;
use rapier2d::pipeline::PhysicsWorld;
use rustc_hash::FxHashMap;
use twinpipe_core::NodeId;

use crate::Error;
use crate::contacts::{TouchKey, Touches};
use crate::tag::MemberSlot;
use members::{Ancestor, Members};

/// How many of the scene's units rapier takes for a metre. Its tolerances follow from this: bodies
/// at rest overlap by a sixth of a unit, and sleep below 1.6 units a second.
const LENGTH_UNIT: f32 = 32.0;

pub(crate) struct World {
    /// The identity of its scene.
    pub scene: Option<u64>,
    pub rapier: PhysicsWorld,
    pub members: Members,
    pub touches: Touches,
    /// The bodies that have a force on them for the next step.
    pub forced: Vec<RigidBodyHandle>,
    pub debug_view: Option<NodeId>,
    /// Whether all of the scene's nodes have been looked at once.
    has_scanned: bool,
    /// The nodes above members, whose moves are theirs too.
    ancestors: BTreeMap<NodeId, Ancestor>,
    /// The kinematic bodies and the characters.
    driven: BTreeSet<MemberSlot>,
    /// The bodies under another body, after their depths.
    nested: BTreeSet<(usize, MemberSlot)>,
    /// What each touching pair of rapier's colliders holds.
    pairs: FxHashMap<[ColliderHandle; 2], TouchKey>,
    /// The bodies that have moved since their nodes were written, some more than once.
    stirred: Vec<RigidBodyHandle>,
    /// Whether rapier has yet to hear of something added, removed or teleported.
    is_edited: bool,
    has_frozen_bodies: bool,
    /// The first fault of a node that has yet to be reported. The other nodes go on.
    fault: Option<Error>,
}

impl World {
    pub fn new(scene: Option<u64>) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.integration_parameters.length_unit = LENGTH_UNIT;
        Self {
            scene,
            rapier,
            members: Members::default(),
            touches: Touches::default(),
            forced: Vec::new(),
            debug_view: None,
            has_scanned: false,
            ancestors: BTreeMap::new(),
            driven: BTreeSet::new(),
            nested: BTreeSet::new(),
            pairs: FxHashMap::default(),
            stirred: Vec::new(),
            is_edited: false,
            has_frozen_bodies: false,
            fault: None,
        }
    }

    fn note(&mut self, result: Result<(), Error>) {
        if self.fault.is_none() {
            self.fault = result.err();
        }
    }

    pub fn take_fault(&mut self) -> Result<(), Error> {
        self.fault.take().map_or(Ok(()), Err)
    }
}
