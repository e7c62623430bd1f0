//! Keeps rapier's bodies as their nodes describe them.

use glam::Vec2;
use rapier2d::dynamics::{RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};
use rapier2d::math::Pose;
use twinpipe_core::{NodeRef, Scene};

use super::World;
use super::characters::LiveCharacter;
use crate::frame::{Frame, from_rapier, to_rapier};
use crate::tag::MemberSlot;
use crate::{Body, BodyKind, Character, Error};

pub(crate) fn has_body(node: NodeRef) -> bool {
    node.attached::<Body>().is_some() || node.attached::<Character>().is_some()
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Velocity {
    pub linear: Vec2,
    /// In degrees a second.
    pub angular: f32,
}

pub(crate) struct LiveBody {
    pub handle: RigidBodyHandle,
    /// A character's is a plain kinematic one.
    pub body: Body,
    pub character: Option<LiveCharacter>,
    /// Its velocity, while rapier keeps none for it: it is kinematic, or frozen.
    pub held: Velocity,
    /// Where its node has gone, for a kinematic body to follow in the next step.
    pub target: Option<Pose>,
    pub is_frozen: bool,
}

impl LiveBody {
    /// Whether rapier moves it.
    pub fn is_free(&self) -> bool {
        self.body.kind == BodyKind::Dynamic && !self.is_frozen
    }

    pub fn velocity(&self, rigid: &RigidBody) -> Velocity {
        match &self.character {
            Some(character) => Velocity { linear: character.state.velocity, angular: 0.0 },
            None if self.is_free() => Velocity {
                linear: from_rapier(rigid.linvel()),
                angular: rigid.angvel().to_degrees(),
            },
            None => self.held,
        }
    }

    pub fn set_velocity(&mut self, rigid: &mut RigidBody, velocity: Velocity) {
        if let Some(character) = &mut self.character {
            character.state.velocity = velocity.linear;
        } else if self.is_free() {
            rigid.set_linvel(to_rapier(velocity.linear), true);
            rigid.set_angvel(velocity.angular.to_radians(), true);
        } else if self.body.kind != BodyKind::Fixed {
            self.held = velocity;
        }
    }

    /// Gives rapier's body the description, and then a velocity.
    fn configure(&mut self, rigid: &mut RigidBody, velocity: Velocity) {
        let body_type = match self.body.kind {
            BodyKind::Dynamic if self.is_free() => RigidBodyType::Dynamic,
            BodyKind::Dynamic | BodyKind::Fixed => RigidBodyType::Fixed,
            BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
        };
        rigid.set_body_type(body_type, true);
        rigid.set_gravity_scale(self.body.gravity_scale, true);
        rigid.set_linear_damping(self.body.damping);
        rigid.set_angular_damping(self.body.angular_damping);
        rigid.lock_rotations(self.body.lock_rotation, true);
        rigid.enable_ccd(self.body.ccd);
        self.held = Velocity::default();
        self.set_velocity(rigid, velocity);
    }
}

/// The body that a node describes, and its character.
fn description(node: NodeRef) -> Result<Option<(Body, Option<Character>)>, Error> {
    if let Some(character) = node.attached::<Character>() {
        character.check().map_err(|why| Error::InvalidCharacter { node: node.path(), why })?;
        return Ok(Some((Body::kinematic(), Some(*character))));
    }
    let Some(body) = node.attached::<Body>() else { return Ok(None) };
    body.check().map_err(|why| Error::InvalidBody { node: node.path(), why })?;
    Ok(Some((*body, None)))
}

impl World {
    /// `before` is where the node was when it was last read or written.
    pub(super) fn read_body(
        &mut self,
        slot: MemberSlot,
        node: NodeRef,
        before: &Frame,
        frame: &Frame,
    ) -> Result<(), Error> {
        let Some((body, character)) = description(node)? else {
            self.remove_body(slot);
            return Ok(());
        };
        let live = self.members[slot].body.as_ref();
        if !live.is_some_and(|live| self.rapier.bodies.contains(live.handle)) {
            self.add_body(slot, body, frame);
        }
        self.describe_body(slot, body, character);

        let has_moved = frame.position != before.position;
        if let Some(live) = &mut self.members[slot].body
            && (has_moved || frame.rotation != before.rotation)
        {
            let handle = live.handle;
            match &mut live.character {
                None if body.kind == BodyKind::Kinematic => {
                    live.target = Some(frame.pose());
                    return Ok(());
                }
                Some(character) if has_moved => character.footing = None,
                _ => {}
            }
            self.teleport(handle, frame.pose());
        }
        Ok(())
    }

    fn add_body(&mut self, slot: MemberSlot, body: Body, frame: &Frame) {
        let builder = RigidBodyBuilder::fixed().pose(frame.pose()).user_data(slot.to_user_data());
        let mut rigid = builder.build();
        let mut live = LiveBody {
            handle: RigidBodyHandle::invalid(),
            body,
            character: None,
            held: Velocity::default(),
            target: None,
            is_frozen: false,
        };
        live.configure(
            &mut rigid,
            Velocity { linear: body.velocity, angular: body.angular_velocity },
        );
        live.handle = self.rapier.insert_body(rigid);
        self.weigh(live.handle);
        self.members[slot].body = Some(Box::new(live));
        self.is_edited = true;
    }

    fn describe_body(&mut self, slot: MemberSlot, body: Body, character: Option<Character>) {
        let member = &mut self.members[slot];
        let Some(live) = &mut member.body else { return };
        if live.body != body || live.character.as_ref().map(|live| live.character) != character {
            let rigid = &mut self.rapier.bodies[live.handle];
            let velocity = live.velocity(rigid);
            live.body = body;
            match (&mut live.character, character) {
                (Some(live), Some(character)) => live.character = character,
                (before, character) => {
                    let before = std::mem::replace(before, character.map(LiveCharacter::new));
                    before.into_iter().for_each(|before| before.let_go(&mut self.touches));
                }
            }
            live.configure(rigid, velocity);
            if body.kind != BodyKind::Kinematic || character.is_some() {
                live.target.take().into_iter().for_each(|pose| rigid.set_position(pose, true));
            }
            self.is_edited = true;
        }
        member.is_simulated = body.kind == BodyKind::Dynamic || character.is_some();
        match body.kind {
            BodyKind::Kinematic => self.driven.insert(slot),
            _ => self.driven.remove(&slot),
        };
    }

    pub(super) fn remove_body(&mut self, slot: MemberSlot) {
        let member = &mut self.members[slot];
        let Some(live) = member.body.take() else { return };
        member.is_simulated = false;
        live.character.into_iter().for_each(|character| character.let_go(&mut self.touches));
        self.rapier.remove_body(live.handle);
        self.driven.remove(&slot);
        self.is_edited = true;
    }

    /// Queries and characters find it there at once.
    pub(super) fn teleport(&mut self, handle: RigidBodyHandle, pose: Pose) {
        let Some(rigid) = self.rapier.bodies.get_mut(handle) else { return };
        rigid.set_position(pose, true);
        for collider in rigid.colliders().to_vec() {
            let within = self.rapier.colliders[collider].position_wrt_parent().copied();
            self.place_collider(collider, pose * within.unwrap_or_default());
        }
    }

    /// Works out a body's mass now, as an impulse may come before the next step.
    pub(super) fn weigh(&mut self, handle: RigidBodyHandle) {
        let Some(rigid) = self.rapier.bodies.get_mut(handle) else { return };
        let has_mass = rigid.colliders().iter().any(|own| self.rapier.colliders[*own].mass() > 0.0);
        // Rapier would leave a body with no mass hanging in the air.
        rigid.set_additional_mass(if has_mass { 0.0 } else { 1.0 }, true);
        rigid.recompute_mass_properties_from_colliders(&self.rapier.colliders);
    }

    /// Freezes the bodies in paused subtrees, and thaws the others.
    pub fn read_pauses(&mut self, scene: &Scene) {
        // While the whole scene stands still, every node's speed is 0 and says nothing.
        let stands_still = scene.scaled_time(f32::EPSILON) == 0.0;
        if stands_still || !scene.has_own_times() && !self.has_frozen_bodies {
            return;
        }
        self.has_frozen_bodies = false;
        let mut changed = Vec::new();
        for (slot, member) in self.members.iter() {
            let Some(live) = &member.body else { continue };
            let is_paused = scene.has_own_times() && scene.speed_of(member.node) == 0.0;
            self.has_frozen_bodies |= is_paused;
            changed.extend((is_paused != live.is_frozen).then_some(slot));
        }
        for slot in changed {
            let Some(live) = &mut self.members[slot].body else { continue };
            let Some(rigid) = self.rapier.bodies.get_mut(live.handle) else { continue };
            let velocity = live.velocity(rigid);
            live.is_frozen = !live.is_frozen;
            live.configure(rigid, velocity);
        }
    }
}
