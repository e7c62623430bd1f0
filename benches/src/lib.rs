//! twinpipe's workloads, and the hand-written wgpu floor that they are measured against.
//!
//! A workload uses only the engine's public API, and the game's update is part of each frame.

mod bodies;
mod floor;
pub mod plan;
mod workloads;

pub use bodies::{Bodies, Stirring};
pub use floor::Floor;
pub use workloads::{INVENTORY_QUADS_IN_VIEW, Script, Workload};
