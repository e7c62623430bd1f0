//! Reads and changes how the body or character on a node moves. Each method works as soon as the
//! node is in the scene.

use glam::Vec2;
use rapier2d::dynamics::RigidBody;
use twinpipe_core::{NodeId, NodeRef, Scene};

use super::Physics;
use crate::error::{Check, check_number, check_range, check_vector, node_of};
use crate::frame::to_rapier;
use crate::tag::Tag;
use crate::world::{LiveBody, Velocity, has_body};
use crate::{Body, BodyKind, Character, CharacterState, Error, Joint, JointId};

/// The greatest force or impulse: a great mass times a great speed.
const MAX_PUSH: f32 = 1e20;

impl Physics {
    /// The velocity of a body or a character, in the world's units a second. That of a kinematic body
    /// leaves out the moves of its node.
    pub fn velocity(&self, scene: &Scene, node: NodeId) -> Result<Vec2, Error> {
        Ok(self.read_velocity(scene, node)?.linear)
    }

    /// Sets it. A fixed body ignores this.
    pub fn set_velocity(
        &mut self,
        scene: &Scene,
        node: NodeId,
        velocity: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let linear = velocity.into();
        let (live, rigid) = self.body_mut(scene, node, check_vector("the velocity", linear))?;
        live.set_velocity(rigid, Velocity { linear, ..live.velocity(rigid) });
        Ok(())
    }

    /// How fast a body turns, in degrees a second.
    pub fn angular_velocity(&self, scene: &Scene, node: NodeId) -> Result<f32, Error> {
        Ok(self.read_velocity(scene, node)?.angular)
    }

    /// Sets that. A fixed body or a character ignores this.
    pub fn set_angular_velocity(
        &mut self,
        scene: &Scene,
        node: NodeId,
        angular: f32,
    ) -> Result<(), Error> {
        let check = check_number("the angular velocity", angular);
        let (live, rigid) = self.body_mut(scene, node, check)?;
        live.set_velocity(rigid, Velocity { angular, ..live.velocity(rigid) });
        Ok(())
    }

    /// The areas of a body's colliders times their densities, or 1 if that comes to nothing.
    pub fn mass(&mut self, scene: &Scene, node: NodeId) -> Result<f32, Error> {
        Ok(self.body_mut(scene, node, Ok(()))?.1.mass())
    }

    /// Adds an impulse divided by its [`mass`](Self::mass) to the velocity of a dynamic body or a
    /// character.
    pub fn apply_impulse(
        &mut self,
        scene: &Scene,
        node: NodeId,
        impulse: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let impulse = impulse.into();
        let mass = self.mass(scene, node)?;
        let check = check_vector("the impulse over the mass", impulse / mass);
        let (live, rigid) = self.body_mut(scene, node, check)?;
        if live.body.kind == BodyKind::Dynamic || live.character.is_some() {
            let before = live.velocity(rigid);
            live.set_velocity(rigid, Velocity { linear: before.linear + impulse / mass, ..before });
        }
        Ok(())
    }

    /// The same at a point of the world, so that a dynamic body turns too.
    pub fn apply_impulse_at(
        &mut self,
        scene: &Scene,
        node: NodeId,
        impulse: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let (impulse, point) = (impulse.into(), point.into());
        self.body_mut(scene, node, check_vector("the point", point))?;
        self.apply_impulse(scene, node, impulse)?;
        let (_, rigid) = self.body_mut(scene, node, Ok(()))?;
        let arm = to_rapier(point) - rigid.center_of_mass();
        rigid.apply_torque_impulse(arm.perp_dot(to_rapier(impulse)), true);
        Ok(())
    }

    /// Pushes a dynamic body throughout the next step.
    pub fn apply_force(
        &mut self,
        scene: &Scene,
        node: NodeId,
        force: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let force = force.into();
        let check = check_push("the force", force.x).and(check_push("the force", force.y));
        let (live, rigid) = self.body_mut(scene, node, check)?;
        rigid.add_force(to_rapier(force), true);
        let handle = live.handle;
        self.world.forced.push(handle);
        Ok(())
    }

    /// Turns a dynamic body throughout the next step. A torque is a force times its arm.
    pub fn apply_torque(&mut self, scene: &Scene, node: NodeId, torque: f32) -> Result<(), Error> {
        let (live, rigid) = self.body_mut(scene, node, check_push("the torque", torque))?;
        rigid.add_torque(torque, true);
        let handle = live.handle;
        self.world.forced.push(handle);
        Ok(())
    }

    /// How a character stands. Before its first step, it is in the air.
    pub fn character(&self, scene: &Scene, node: NodeId) -> Result<CharacterState, Error> {
        let found = node_of(scene, node)?;
        if found.attached::<Character>().is_none() {
            return Err(Error::NoCharacter { node: found.path() });
        }
        let live = self.live_body(scene, node).and_then(|(live, _)| live.character.as_ref());
        Ok(live.map(|live| live.state).unwrap_or_default())
    }

    /// Has a character fall through the one-way platform that it stands on. Returns whether it stands
    /// on one.
    pub fn drop_through(&mut self, scene: &Scene, node: NodeId) -> Result<bool, Error> {
        self.character(scene, node)?;
        self.body_mut(scene, node, Ok(()))?;
        let world = &mut self.world;
        let slot = world.members.slot_of(node);
        let Some(live) = slot.and_then(|slot| world.members.character_mut(slot)) else {
            return Ok(false);
        };
        let ground = live.footing.and_then(|(ground, _)| world.rapier.colliders.get(ground));
        live.drops = ground.and_then(Tag::of).is_some_and(|tag| tag.is_one_way);
        Ok(live.drops)
    }

    /// Holds two bodies together, until [`unjoin`](Self::unjoin) or the removal of either.
    pub fn join(
        &mut self,
        scene: &Scene,
        node: NodeId,
        other: NodeId,
        joint: Joint,
    ) -> Result<JointId, Error> {
        let mut find = |id| {
            let (live, rigid) = self.body_mut(scene, id, Ok(()))?;
            Ok((live.handle, live.target.unwrap_or(*rigid.position())))
        };
        let (first, first_pose) = find(node)?;
        let (second, second_pose) = find(other)?;
        let built = match node == other {
            true => Err("they are one body".into()),
            false => joint.build(&first_pose, &second_pose),
        };
        let (node, other) = (node_of(scene, node)?, node_of(scene, other)?);
        let joint = built.map_err(|why| Error::InvalidJoint {
            node: node.path(),
            other: other.path(),
            why,
        })?;
        let handle = self.world.rapier.insert_impulse_joint(first, second, joint);
        Ok(JointId { handle, world: self.worlds })
    }

    /// Removes a joint, and returns whether it was still there.
    pub fn unjoin(&mut self, joint: JointId) -> bool {
        joint.world == self.worlds && self.world.rapier.remove_impulse_joint(joint.handle).is_some()
    }

    fn read_velocity(&self, scene: &Scene, id: NodeId) -> Result<Velocity, Error> {
        let node = node_with_body(scene, id)?;
        if let Some((live, rigid)) = self.live_body(scene, id) {
            return Ok(live.velocity(rigid));
        }
        let moves = |body: &&Body| body.kind != BodyKind::Fixed;
        let body = node.attached().filter(moves).filter(|_| node.attached::<Character>().is_none());
        let initial =
            |body: &Body| Velocity { linear: body.velocity, angular: body.angular_velocity };
        Ok(body.map(initial).unwrap_or_default())
    }

    /// `None` until the node has been read.
    fn live_body(&self, scene: &Scene, node: NodeId) -> Option<(&LiveBody, &RigidBody)> {
        let live = self.world.members.body_of(node);
        let live = live.filter(|_| self.world.scene == Some(scene.identity()))?;
        Some((live, self.world.rapier.bodies.get(live.handle)?))
    }

    /// Reads a node now. `check` is of what is about to be done to it.
    fn body_mut(
        &mut self,
        scene: &Scene,
        id: NodeId,
        check: Check,
    ) -> Result<(&mut LiveBody, &mut RigidBody), Error> {
        let node = node_with_body(scene, id)?;
        check.map_err(|why| Error::InvalidMotion { node: node.path(), why })?;
        let world = self.world_of(scene);
        let is_new = world.members.body_of(id).is_none();
        world.read_node(node)?;
        if is_new {
            // For the colliders that give it its mass.
            world.read_subtree(node);
        }
        let slot = world.members.slot_of(id);
        let live = slot.and_then(|slot| world.members[slot].body.as_deref_mut());
        let found = live.and_then(|live| {
            let rigid = world.rapier.bodies.get_mut(live.handle)?;
            Some((live, rigid))
        });
        found.ok_or_else(|| Error::NoBody { node: node.path() })
    }
}

fn node_with_body(scene: &Scene, id: NodeId) -> Result<NodeRef<'_>, Error> {
    let node = node_of(scene, id)?;
    if has_body(node) { Ok(node) } else { Err(Error::NoBody { node: node.path() }) }
}

fn check_push(what: &str, value: f32) -> Check {
    check_range(what, value, -MAX_PUSH, MAX_PUSH)
}
