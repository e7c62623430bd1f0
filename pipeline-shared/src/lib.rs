//! What a tuned pipeline keeps between frames, where both keep the same: each node's quads, masks and
//! planes, and for each camera a list of the quads that it draws.
//!
//! A pipeline brings the rest: the transform and opacity of each node, and the order of the lists.

mod ancestry;
mod batches;
mod camera_list;
mod delta;
mod geometry;
mod joining;
mod listing;
mod meshes;
mod order;
mod out_of_view;
mod placements;
mod retained;
mod scopes;
mod submit;
mod visibility;

pub use ancestry::Ancestry;
pub use delta::Delta;
pub use joining::{ItemIndex, Joiner};
pub use listing::{Listing, NodeQuads, Orderer};
pub use order::ZKey;
pub use retained::Retained;
pub use submit::{ListSlice, Replacement};
pub use visibility::Culling;
