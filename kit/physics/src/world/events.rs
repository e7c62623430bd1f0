//! What rapier tells and asks during its step: contacts, and what one-way platforms stop.

use std::sync::{Mutex, PoisonError};

use glam::Vec2;
use rapier2d::dynamics::{RigidBodyHandle, RigidBodySet, SoftBodySet, SoftBodyTearEvent};
use rapier2d::geometry::{ColliderHandle, ColliderSet, CollisionEvent, ContactPair};
use rapier2d::math::Vector;
use rapier2d::pipeline::{ContactModificationContext, EventHandler, PhysicsHooks};
use twinpipe_core::NodeId;

use super::World;
use crate::frame::{from_rapier, to_rapier};
use crate::tag::Tag;
use crate::{Contact, ContactPhase};

/// A one-way platform holds up a body that is at most this deep in it.
const ONE_WAY_DEPTH: f32 = 2.0;

/// And whose contact with it points up by at least this, which is a slope of 60 degrees.
const ONE_WAY_RISE: f32 = 0.5;

/// Rapier's events, each with the normal that points to its first collider.
#[derive(Default)]
struct Collector(Mutex<Vec<(CollisionEvent, Option<Vec2>)>>);

impl EventHandler for Collector {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let normal = pair.filter(|_| event.started()).and_then(|pair| {
            let mut manifolds = pair.solver_manifolds().iter();
            let touching = manifolds.find(|manifold| !manifold.data.solver_contacts.is_empty())?;
            let sign = if pair.collider1 == event.collider1() { -1.0 } else { 1.0 };
            Some(from_rapier(touching.data.normal) * sign)
        });
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((event, normal));
    }

    // No collider asks for either of these.
    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

struct OneWay {
    up: Vector,
    seconds: f32,
}

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let is_one_way = |handle| Tag::of(&context.colliders[handle]).is_some_and(|t| t.is_one_way);
        let platforms = [context.collider1, context.collider2].map(is_one_way);
        let velocity = |body: Option<RigidBodyHandle>| {
            body.map_or(Vector::ZERO, |body| context.bodies[body].linvel())
        };
        let closing = velocity(context.rigid_body1) - velocity(context.rigid_body2);
        let Some(manifold) = context.rigid_mut() else { return };
        let normal = *manifold.normal;
        let rise = normal.dot(self.up);
        let is_on_top = platforms[0] && rise > ONE_WAY_RISE || platforms[1] && rise < -ONE_WAY_RISE;
        // What is falling may have sunk as far as it goes in a step.
        let depth = ONE_WAY_DEPTH + closing.dot(normal).max(0.0) * self.seconds;
        let is_shallow = manifold.solver_contacts.iter().all(|contact| contact.dist > -depth);
        if platforms != [false; 2] && !(is_on_top && is_shallow) {
            manifold.solver_contacts.clear();
        }
    }
}

impl World {
    /// One step of rapier's own. With no time, it only finds what touches.
    pub(super) fn step_rapier(&mut self, gravity: Vec2, seconds: f32) {
        self.rapier.gravity = to_rapier(gravity);
        self.rapier.integration_parameters.dt = seconds;
        let hooks = OneWay { up: to_rapier((-gravity).normalize_or(Vec2::Y)), seconds };
        let collector = Collector::default();
        self.rapier.step_with_events(&hooks, &collector);
        self.is_edited = false;

        for (event, normal) in collector.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
            let [one, other] = [event.collider1(), event.collider2()];
            let is_in_order = one.into_raw_parts() < other.into_raw_parts();
            let pair = if is_in_order { [one, other] } else { [other, one] };
            let begun = event.started().then(|| self.contact(one, other, normal)).flatten();
            let ended = match begun {
                Some(contact) => {
                    let solved = self.rapier.narrow_phase.contact_pair(one, other);
                    let impulse = solved.map_or(0.0, ContactPair::total_impulse_magnitude);
                    self.pairs.insert(pair, self.touches.hold(Contact { impulse, ..contact }))
                }
                None => self.pairs.remove(&pair),
            };
            ended.into_iter().for_each(|key| self.touches.release(key));
        }
    }

    /// One that begins between two colliders, if both are nodes'.
    pub(super) fn contact(
        &self,
        one: ColliderHandle,
        other: ColliderHandle,
        normal: Option<Vec2>,
    ) -> Option<Contact> {
        let (node, body) = self.nodes_of(one)?;
        let (other_node, other_body) = self.nodes_of(other)?;
        Some(Contact {
            phase: ContactPhase::Began,
            node,
            other: other_node,
            body,
            other_body,
            sensor: [one, other].iter().any(|handle| self.rapier.colliders[*handle].is_sensor()),
            normal,
            impulse: 0.0,
        })
    }

    /// The node of a collider, and that of its body or else the same again.
    pub fn nodes_of(&self, collider: ColliderHandle) -> Option<(NodeId, NodeId)> {
        let member = self.members.get(Tag::of(self.rapier.colliders.get(collider)?)?.member)?;
        let owner = member.collider.as_ref()?.owner;
        Some((member.node, owner.map_or(member.node, |owner| owner.node)))
    }
}
