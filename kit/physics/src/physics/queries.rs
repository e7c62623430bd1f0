//! Asks what is along a ray, at a point or in a shape.
//!
//! A query knows of all that has been added, attached or removed. A node that has only been moved is
//! where the last step left it.

use glam::{Affine2, Vec2};
use rapier2d::geometry::{Collider, ColliderHandle, Ray, SharedShape};
use rapier2d::math::Pose;
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::pipeline::{self, QueryPipeline};
use rustc_hash::FxHashSet;
use twinpipe_core::{NodeId, Scene};

use super::Physics;
use crate::error::check_vector;
use crate::frame::{from_rapier, to_rapier};
use crate::shapes::{Pieces, join};
use crate::tag::{Role, Solidity, Tag};
use crate::world::World;
use crate::{ColliderShape, Error};

/// Which colliders a query finds. A mask of groups converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryFilter {
    /// It finds those in any of these groups, at first all.
    pub groups: u32,
    /// Whether it finds sensors, which at first it does not.
    pub sensors: bool,
    /// The node of a collider or a body that it passes over, such as the one that asks.
    pub except: Option<NodeId>,
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::ALL
    }
}

impl From<u32> for QueryFilter {
    fn from(groups: u32) -> Self {
        Self::ALL.groups(groups)
    }
}

impl QueryFilter {
    /// Finds all but sensors.
    pub const ALL: Self = Self { groups: u32::MAX, sensors: false, except: None };

    crate::setters! {
        groups: u32,
        sensors: bool,
        except: NodeId,
    }
}

/// The first thing that a ray or a shape meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The node of the collider.
    pub node: NodeId,
    /// The node of its body or character; for scenery, `node` itself.
    pub body: NodeId,
    /// Where they meet, in the world.
    pub point: Vec2,
    /// Out of the collider there. It is zero for a ray that starts inside.
    pub normal: Vec2,
    /// How far the ray or the shape has gone.
    pub distance: f32,
}

impl Physics {
    /// The first collider on the line between two points of the world.
    pub fn cast_ray(
        &mut self,
        scene: &mut Scene,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: impl Into<QueryFilter>,
    ) -> Result<Option<Hit>, Error> {
        let (from, to) = (checked(from)?, checked(to)?);
        let direction = (to - from).normalize_or(Vec2::X);
        let ray = Ray::new(to_rapier(from), to_rapier(direction));
        Ok(self.query(scene, filter.into(), |world, queries| {
            let (collider, hit) = queries.cast_ray_and_get_normal(&ray, from.distance(to), true)?;
            let (node, body) = world.nodes_of(collider)?;
            let distance = hit.time_of_impact;
            let normal = if distance > 0.0 { from_rapier(hit.normal) } else { Vec2::ZERO };
            Some(Hit { node, body, point: from + direction * distance, normal, distance })
        }))
    }

    /// The first collider that a shape meets as its origin goes from one point to another.
    pub fn cast_shape(
        &mut self,
        scene: &mut Scene,
        shape: &ColliderShape,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: impl Into<QueryFilter>,
    ) -> Result<Option<Hit>, Error> {
        let (from, to) = (checked(from)?, checked(to)?);
        let (pose, shape) = placed(shape, from)?;
        let direction = to_rapier((to - from).normalize_or(Vec2::X));
        let options = ShapeCastOptions::with_max_time_of_impact(from.distance(to));
        Ok(self.query(scene, filter.into(), |world, queries| {
            let (collider, hit) = queries.cast_shape(&pose, direction, &*shape, options)?;
            let (node, body) = world.nodes_of(collider)?;
            let (point, normal) = (from_rapier(hit.witness1), from_rapier(hit.normal1));
            Some(Hit { node, body, point, normal, distance: hit.time_of_impact })
        }))
    }

    /// The nodes of the colliders that hold a point of the world.
    pub fn at_point(
        &mut self,
        scene: &mut Scene,
        point: impl Into<Vec2>,
        filter: impl Into<QueryFilter>,
    ) -> Result<Vec<NodeId>, Error> {
        let point = to_rapier(checked(point)?);
        Ok(self.query(scene, filter.into(), |world, queries| {
            nodes_of(world, queries.intersect_point(point))
        }))
    }

    /// The nodes of the colliders that overlap a shape whose origin is at a point of the world.
    pub fn overlapping(
        &mut self,
        scene: &mut Scene,
        shape: &ColliderShape,
        at: impl Into<Vec2>,
        filter: impl Into<QueryFilter>,
    ) -> Result<Vec<NodeId>, Error> {
        let (pose, shape) = placed(shape, checked(at)?)?;
        Ok(self.query(scene, filter.into(), |world, queries| {
            nodes_of(world, queries.intersect_shape(pose, &*shape))
        }))
    }

    fn query<T>(
        &mut self,
        scene: &mut Scene,
        filter: QueryFilter,
        ask: impl FnOnce(&World, &QueryPipeline) -> T,
    ) -> T {
        self.world_of(scene).read_attachments(scene);
        let world = &self.world;
        let passes = |handle, collider: &Collider| {
            let Some((tag, (node, body))) = Tag::of(collider).zip(world.nodes_of(handle)) else {
                return false;
            };
            tag.role != Role::Outline
                && tag.groups & filter.groups != 0
                && (filter.sensors || !collider.is_sensor())
                && filter.except.is_none_or(|except| except != node && except != body)
        };
        let filter = pipeline::QueryFilter::new().predicate(&passes);
        ask(world, &world.rapier.query_pipeline_with_filter(filter))
    }
}

fn invalid(why: String) -> Error {
    Error::InvalidQuery { why }
}

fn checked(point: impl Into<Vec2>) -> Result<Vec2, Error> {
    let point = point.into();
    check_vector("a point's coordinate", point).map(|()| point).map_err(invalid)
}

fn placed(shape: &ColliderShape, at: Vec2) -> Result<(Pose, SharedShape), Error> {
    shape.check().map_err(invalid)?;
    let mut pieces = Pieces::default();
    pieces.add_given(shape, &Affine2::IDENTITY, Solidity::Solid).map_err(invalid)?;
    let joined = join(pieces.of(Solidity::Solid));
    let (pose, shape) = joined.ok_or_else(|| invalid("its shape has no area".into()))?;
    Ok((Pose::translation(at.x, at.y) * pose, shape))
}

/// Each once.
fn nodes_of<'a>(
    world: &World,
    found: impl Iterator<Item = (ColliderHandle, &'a Collider)>,
) -> Vec<NodeId> {
    let mut seen = FxHashSet::default();
    let nodes = found.filter_map(|(handle, _)| Some(world.nodes_of(handle)?.0));
    nodes.filter(|node| seen.insert(*node)).collect()
}
