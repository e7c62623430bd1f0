//! What physics refuses, and the checks that find it.

use glam::Vec2;
use twinpipe_core::{NodeId, NodeRef};

/// The largest size, coordinate, speed or other setting. Past it, an `f32` has no fractions.
pub const MAX_PHYSICS_VALUE: f32 = 1e7;

/// What physics refuses. A `node` is a path, as [`NodeRef::path`] gives.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Error {
    #[error("{0:?} is stale: its node was removed, or belongs to another scene")]
    StaleHandle(NodeId),
    #[error("`{node}` has no `Body` or `Character` attached")]
    NoBody { node: String },
    #[error("`{node}` has no `Character` attached")]
    NoCharacter { node: String },
    #[error("the body of `{node}` is not valid: {why}")]
    InvalidBody { node: String, why: String },
    #[error("the collider of `{node}` is not valid: {why}")]
    InvalidCollider { node: String, why: String },
    #[error("the character of `{node}` is not valid: {why}")]
    InvalidCharacter { node: String, why: String },
    #[error("the place of `{node}` in the world is not valid: {why}")]
    InvalidPlace { node: String, why: String },
    #[error("`{node}` cannot be moved so: {why}")]
    InvalidMotion { node: String, why: String },
    #[error("`{node}` cannot be joined to `{other}`: {why}")]
    InvalidJoint { node: String, other: String, why: String },
    #[error("the query is not valid: {why}")]
    InvalidQuery { why: String },
    #[error("physics cannot step: {why}")]
    InvalidStep { why: String },
}

/// The node of a handle.
pub(crate) fn node_of(scene: &twinpipe_core::Scene, id: NodeId) -> Result<NodeRef<'_>, Error> {
    scene.node(id).map_err(|_| Error::StaleHandle(id))
}

/// Fails with the rule that a value breaks.
pub(crate) type Check = Result<(), String>;

pub(crate) fn check_range(what: &str, value: f32, least: f32, most: f32) -> Check {
    match (least..=most).contains(&value) {
        true => Ok(()),
        false => Err(format!("{what} is {value}, and must be from {least} to {most}")),
    }
}

pub(crate) fn check_number(what: &str, value: f32) -> Check {
    check_range(what, value, -MAX_PHYSICS_VALUE, MAX_PHYSICS_VALUE)
}

pub(crate) fn check_amount(what: &str, value: f32) -> Check {
    check_range(what, value, 0.0, MAX_PHYSICS_VALUE)
}

pub(crate) fn check_vector(what: &str, value: Vec2) -> Check {
    check_number(what, value.x)?;
    check_number(what, value.y)
}
