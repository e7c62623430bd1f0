//! Turns colliders' shapes, tiles and map objects into convex pieces, and those into rapier's shapes.

mod hull;
mod outline;
mod piece;
mod polygon;
mod source;
mod tiles;

pub(crate) use hull::{Gap, Hull, each_hull};
pub(crate) use piece::{Piece, Pieces, join};
pub(crate) use source::{Source, is_true, tile_shapes};
pub(crate) use tiles::{BlockKey, block_of, blocks_near, shapes_of_block};

use rapier2d::geometry::SharedShape;
use rapier2d::math::Pose;

use crate::tag::{Role, Solidity};

/// What becomes one of rapier's colliders.
pub(crate) struct Part {
    pub shape: SharedShape,
    /// Where the shape is in its node, whose stretch it already has.
    pub pose: Pose,
    pub solidity: Solidity,
    pub role: Role,
}
