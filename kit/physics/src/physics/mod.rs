//! What a game holds. The files here give it the methods that reach the world.

mod motion;
mod queries;

pub use queries::{Hit, QueryFilter};

use glam::Vec2;
use rapier2d::dynamics::RigidBodyHandle;
use rapier2d::pipeline::PhysicsWorld;
use twinpipe_core::{NodeId, Scene};

use crate::error::{check_range, check_vector};
use crate::world::World;
use crate::{Contact, ContactPhase, Error, debug};

/// The most time that one step simulates. It drops the rest.
pub const MAX_STEP_SECONDS: f32 = 4.0;

/// A shorter step counts as none, as dividing by it would make any move a huge speed.
const MIN_STEP_SECONDS: f32 = 1e-6;

/// Simulates the bodies, colliders and characters of one scene at a time.
///
/// Given another scene, or a clone, it starts again from that scene's attachments.
pub struct Physics {
    /// In units a second squared. At first it is 980, downwards.
    pub gravity: Vec2,
    /// Whether the outlines of colliders are drawn over the scene.
    pub debug: bool,
    world: World,
    /// How many worlds it has had before this one.
    worlds: u64,
    /// That of the last step.
    last_gravity: Vec2,
}

impl Default for Physics {
    fn default() -> Self {
        let gravity = Vec2::new(0.0, -980.0);
        Self { gravity, debug: false, world: World::new(None), worlds: 0, last_gravity: gravity }
    }
}

impl Physics {
    /// Lets time pass: [`read_scene`](Self::read_scene), [`simulate`](Self::simulate) and
    /// [`write_scene`](Self::write_scene). A game's loop calls it after each update.
    ///
    /// It reports the first fault among the nodes that were added, edited or moved, and steps the
    /// others all the same.
    pub fn step(&mut self, scene: &mut Scene, seconds: f32) -> Result<(), Error> {
        let read = self.read_scene(scene);
        let simulated = self.simulate(seconds);
        self.write_scene(scene);
        read.and(simulated)
    }

    /// The first part of a step: finds what the game has added, removed, edited, moved or paused.
    pub fn read_scene(&mut self, scene: &mut Scene) -> Result<(), Error> {
        let world = self.world_of(scene);
        world.read_attachments(scene);
        world.read_moves(scene);
        world.read_pauses(scene);
        world.take_fault()
    }

    /// The second: moves characters and steps rapier, in equal substeps of about 1/60 s at most.
    pub fn simulate(&mut self, seconds: f32) -> Result<(), Error> {
        check_range("its time", seconds, 0.0, f32::MAX)
            .and_then(|()| check_vector("its gravity", self.gravity))
            .map_err(|why| Error::InvalidStep { why })?;
        if std::mem::replace(&mut self.last_gravity, self.gravity) != self.gravity {
            self.world.rapier.wake_up_all(true);
        }
        let seconds = if seconds < MIN_STEP_SECONDS { 0.0 } else { seconds.min(MAX_STEP_SECONDS) };
        self.world.simulate(self.gravity, seconds);
        Ok(())
    }

    /// The third: moves the nodes of the bodies that moved, and draws the debug view. No node may
    /// have been moved since the first.
    pub fn write_scene(&mut self, scene: &mut Scene) {
        let debug = self.debug;
        let world = self.world_of(scene);
        world.write(scene);
        if debug {
            world.debug_view = Some(debug::show(scene, world.debug_view, &world.rapier));
        } else if let Some(view) = world.debug_view.take() {
            // The game may have removed it already.
            scene.remove(view).ok();
        }
    }

    /// The contacts that began or ended in the last step, in order.
    pub fn contacts(&self) -> &[Contact] {
        &self.world.touches.events
    }

    /// Those that began for a collider's or a body's node, [seen from](Contact::seen_from) it.
    pub fn began(&self, node: NodeId) -> Vec<Contact> {
        self.contacts_of(node, ContactPhase::Began)
    }

    /// Those that ended for it.
    pub fn ended(&self, node: NodeId) -> Vec<Contact> {
        self.contacts_of(node, ContactPhase::Ended)
    }

    /// All that have begun for it and not ended, oldest first.
    pub fn touching(&self, node: NodeId) -> Vec<Contact> {
        self.world.touches.of(node)
    }

    fn contacts_of(&self, node: NodeId, phase: ContactPhase) -> Vec<Contact> {
        let in_phase = self.contacts().iter().filter(|contact| contact.phase == phase);
        in_phase.filter_map(|contact| contact.seen_from(node)).collect()
    }

    /// Rapier's world, in the scene's units and in radians.
    pub fn rapier(&self) -> &PhysicsWorld {
        &self.world.rapier
    }

    /// The same, for editing. Each step sets its gravity and `dt`. Leave `user_data` at 0 in what you
    /// add, which then has no contact events and stops no character.
    pub fn rapier_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.world.rapier
    }

    /// Rapier's handle of a node's body, once a step has read that.
    pub fn rapier_body(&self, node: NodeId) -> Option<RigidBodyHandle> {
        self.world.members.body_of(node).map(|live| live.handle)
    }

    /// The world, which is a new one if the scene is.
    fn world_of(&mut self, scene: &Scene) -> &mut World {
        let identity = scene.identity();
        if self.world.scene.replace(identity).is_some_and(|before| before != identity) {
            self.world = World::new(Some(identity));
            self.worlds += 1;
        }
        &mut self.world
    }
}

impl std::fmt::Debug for Physics {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Physics({} nodes, gravity {})", self.world.members.len(), self.gravity)
    }
}
