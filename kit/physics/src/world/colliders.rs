//! Keeps rapier's colliders as their nodes describe them.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine2, Mat2};
use rapier2d::dynamics::{CoefficientCombineRule, RigidBodyHandle};
use rapier2d::geometry::{
    ActiveCollisionTypes, ColliderBuilder, ColliderHandle, Group, InteractionGroups,
    InteractionTestMode,
};
use rapier2d::math::Pose;
use rapier2d::pipeline::{ActiveEvents, ActiveHooks};
use twinpipe_content::TileLayer;
use twinpipe_core::{NodeId, NodeRef};

use super::World;
use crate::error::Check;
use crate::frame::Frame;
use crate::shapes::{BlockKey, Part, Pieces, Source, block_of, blocks_near, shapes_of_block};
use crate::tag::{MemberSlot, Role, Solidity, Tag};
use crate::{BodyKind, Collider, ColliderShape, Error};

/// Bodies rest this far from an outline. Rapier now and then loses a contact with a line at a
/// distance of about zero.
const OUTLINE_SKIN: f32 = 0.1;

/// The body that a collider belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Owner {
    pub node: NodeId,
    handle: RigidBodyHandle,
    is_dynamic: bool,
}

pub(crate) struct LiveCollider {
    collider: Collider,
    pub owner: Option<Owner>,
    /// Within its body, or else the world.
    frame: Frame,
    source: Option<Source>,
    /// Empty for tiles.
    pieces: Pieces,
    /// Rapier's colliders, each with its pose in the node. All but tiles are one block.
    blocks: BTreeMap<BlockKey, Vec<(ColliderHandle, Pose)>>,
}

impl LiveCollider {
    pub fn is_reshaped(&self, node: NodeRef) -> bool {
        self.source.as_ref().is_some_and(|source| !source.is_current(node))
    }

    fn solidity(&self) -> Solidity {
        Solidity::of(self.collider.sensor, self.collider.one_way)
    }

    /// Takes the points of its shape to those of rapier's.
    fn stretching(&self) -> Affine2 {
        Affine2::from_mat2(self.frame.stretch) * Affine2::from_translation(self.collider.offset)
    }

    fn layer(&self) -> Option<&TileLayer> {
        if let Some(Source::Tiles(layer)) = &self.source { Some(layer) } else { None }
    }

    fn builder(&self, member: MemberSlot, part: Part) -> ColliderBuilder {
        let Collider { friction, restitution, density, groups, collides_with, .. } = self.collider;
        let is_one_way = part.solidity == Solidity::OneWay;
        let is_sensor = part.solidity == Solidity::Sensor;
        let tag = Tag { member, role: part.role, is_one_way, groups, collides_with };
        let [groups, collides_with] = match part.role {
            Role::Filling => [Group::NONE; 2],
            _ => [groups, collides_with].map(Group::from_bits_retain),
        };
        let meets = match is_sensor {
            true => ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED,
            false => ActiveCollisionTypes::default(),
        };
        let hooks =
            if is_one_way { ActiveHooks::MODIFY_SOLVER_CONTACTS } else { ActiveHooks::empty() };
        ColliderBuilder::new(part.shape)
            .position(self.frame.pose() * part.pose)
            .friction(friction)
            .restitution(restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .density(if is_sensor { 0.0 } else { density })
            .sensor(is_sensor)
            .contact_skin(if part.role == Role::Outline { OUTLINE_SKIN } else { 0.0 })
            .collision_groups(InteractionGroups::new(
                groups,
                collides_with,
                InteractionTestMode::And,
            ))
            .active_collision_types(meets)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_hooks(hooks)
            .user_data(tag.to_user_data())
    }
}

impl World {
    /// `owner` is the nearest node with a body, which has been read.
    pub(super) fn read_collider(
        &mut self,
        slot: MemberSlot,
        node: NodeRef,
        owner: Option<NodeId>,
    ) -> Result<(), Error> {
        let invalid = |why| Error::InvalidCollider { node: node.path(), why };
        let collider = node.attached::<Collider>();
        let checked = collider.map_or(Ok(()), Collider::check).map_err(invalid);
        let placed = self.placing_of(slot, node, owner).filter(|_| checked.is_ok());
        let Some((collider, (owner, frame))) = collider.zip(placed) else {
            self.remove_collider(slot);
            return checked;
        };
        frame.check().map_err(|why| Error::InvalidPlace { node: node.path(), why })?;

        let kept = self.members[slot].collider.as_ref();
        if kept.is_some_and(|live| live.collider != *collider || live.owner != owner) {
            self.remove_collider(slot);
        }
        let kept = self.members[slot].collider.take();
        let stretch = kept.as_ref().map(|live| live.frame.stretch);
        let mut live = kept.unwrap_or_else(|| {
            Box::new(LiveCollider {
                collider: collider.clone(),
                owner,
                frame,
                source: None,
                pieces: Pieces::default(),
                blocks: BTreeMap::new(),
            })
        });
        let has_moved =
            (live.frame.position, live.frame.rotation) != (frame.position, frame.rotation);
        live.frame = frame;
        if has_moved {
            self.move_collider(&live);
        }
        let mut result = Ok(());
        if stretch != Some(frame.stretch) || live.is_reshaped(node) {
            result = self.reshape(slot, &mut live, node, stretch);
        }
        let member = &mut self.members[slot];
        member.has_source = live.source.is_some();
        member.collider = Some(live);
        result.map_err(invalid)
    }

    /// `None` if its body has been refused.
    fn placing_of(
        &self,
        slot: MemberSlot,
        node: NodeRef,
        owner: Option<NodeId>,
    ) -> Option<(Option<Owner>, Frame)> {
        let Some(id) = owner else { return Some((None, self.members[slot].frame())) };
        let member = &self.members[self.members.slot_of(id)?];
        let live = member.body.as_ref()?;
        let is_dynamic = live.body.kind == BodyKind::Dynamic;
        let owner = Owner { node: id, handle: live.handle, is_dynamic };
        Some((Some(owner), Frame::within(node, id, member.frame().stretch)))
    }

    fn move_collider(&mut self, live: &LiveCollider) {
        let body = live.owner.and_then(|owner| self.rapier.bodies.get(owner.handle));
        let body_pose = body.map_or(Pose::IDENTITY, |body| *body.position());
        for (handle, within) in live.blocks.values().flatten() {
            let Some(collider) = self.rapier.colliders.get_mut(*handle) else { continue };
            let pose = live.frame.pose() * within;
            collider.set_position_wrt_parent(pose);
            self.place_collider(*handle, body_pose * pose);
        }
    }

    /// Puts a collider at a pose in the world, where queries and characters find it at once.
    pub(super) fn place_collider(&mut self, handle: ColliderHandle, pose: Pose) {
        let rapier = &mut self.rapier;
        let collider = &mut rapier.colliders[handle];
        collider.set_position(pose);
        rapier.broad_phase.set_aabb(
            &rapier.integration_parameters,
            handle,
            collider.compute_aabb(),
        );
        self.is_edited = true;
    }

    /// Builds the shapes that have changed. `stretch` is what they had, if there were any.
    fn reshape(
        &mut self,
        slot: MemberSlot,
        live: &mut LiveCollider,
        node: NodeRef,
        stretch: Option<Mat2>,
    ) -> Check {
        let source = (live.collider.shape == ColliderShape::OfNode).then(|| Source::of(node));
        let before = std::mem::replace(&mut live.source, source);
        let base = match before {
            Some(Source::Tiles(layer)) if stretch == Some(live.frame.stretch) => Some(layer),
            _ => None,
        };
        let mut result = Ok(());
        if let Some(layer) = live.layer() {
            let keys: BTreeSet<BlockKey> = match base.filter(|base| is_edit_of(layer, base)) {
                Some(base) => layer
                    .changes_from(&base)
                    .into_iter()
                    .flat_map(|(c, _)| blocks_near(c))
                    .collect(),
                None => {
                    let filled = layer.tiles().map(|(cell, _)| block_of(cell));
                    filled.chain(live.blocks.keys().copied()).collect()
                }
            };
            live.pieces = Pieces::default();
            for key in keys {
                result = result.and(self.build_tiles(slot, live, key));
            }
        } else {
            let mut pieces = Pieces::default();
            let (to, solidity) = (live.stretching(), live.solidity());
            result = match &live.source {
                Some(source) => source.add_to(&mut pieces, node, &to, solidity),
                None => pieces.add_given(&live.collider.shape, &to, solidity),
            };
            // Most shapes that are mirrored come out the same.
            if pieces == live.pieces && pieces != Pieces::default() {
                return result;
            }
            for key in live.blocks.keys().copied().collect::<Vec<_>>() {
                self.replace_block(slot, live, key, Vec::new());
            }
            self.replace_block(slot, live, [0, 0], pieces.parts());
            live.pieces = pieces;
        }
        live.owner.into_iter().for_each(|owner| self.weigh(owner.handle));
        result
    }

    fn build_tiles(&mut self, slot: MemberSlot, live: &mut LiveCollider, key: BlockKey) -> Check {
        let Some(layer) = live.layer() else { return Ok(()) };
        let has_mass = live.owner.is_some_and(|owner| owner.is_dynamic);
        let (parts, result) =
            shapes_of_block(layer, key, &live.stretching(), live.solidity(), has_mass);
        self.replace_block(slot, live, key, parts);
        result
    }

    fn replace_block(
        &mut self,
        slot: MemberSlot,
        live: &mut LiveCollider,
        key: BlockKey,
        parts: Vec<Part>,
    ) {
        for (handle, _) in live.blocks.remove(&key).unwrap_or_default() {
            self.rapier.remove_collider(handle);
            self.is_edited = true;
        }
        for part in parts {
            let within = part.pose;
            let body = live.owner.map(|owner| owner.handle);
            let handle = self.rapier.insert_collider(live.builder(slot, part), body);
            self.place_collider(handle, *self.rapier.colliders[handle].position());
            live.blocks.entry(key).or_default().push((handle, within));
        }
    }

    pub(super) fn remove_collider(&mut self, slot: MemberSlot) {
        let member = &mut self.members[slot];
        let Some(live) = member.collider.take() else { return };
        member.has_source = false;
        for (handle, _) in live.blocks.into_values().flatten() {
            self.rapier.remove_collider(handle);
        }
        live.owner.into_iter().for_each(|owner| self.weigh(owner.handle));
        self.is_edited = true;
    }
}

/// Whether a layer differs from another in nothing but its cells.
fn is_edit_of(layer: &TileLayer, base: &TileLayer) -> bool {
    let mut tilesets = layer.tilesets().iter().zip(base.tilesets());
    (layer.grid(), layer.style.offset) == (base.grid(), base.style.offset)
        && tilesets.all(|(one, other)| std::sync::Arc::ptr_eq(one, other))
}
