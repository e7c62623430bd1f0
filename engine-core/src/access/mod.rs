//! The ways to reach a node that is in a scene.

mod effects;
mod read;
mod world;
mod write;

pub use read::NodeRef;
pub(crate) use world::Transform;
pub use write::NodeMut;
