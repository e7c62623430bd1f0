//! The ways to reach a node that is in a scene.

mod effects;
mod placing;
mod read;
mod world;
mod write;

pub use placing::Placer;
pub use read::NodeRef;
pub(crate) use world::Transform;
pub use write::NodeMut;
