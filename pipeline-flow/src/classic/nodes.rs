use twinpipe_core::pipeline::Placement;
use twinpipe_gfx::Tint;

use super::dynamic_atlas::RenderData;

/// What the stages keep, by slot.
#[derive(Default)]
pub(super) struct Nodes {
    pub placements: Vec<Placement>,
    pub locals: Vec<[f32; 6]>,
    pub tints: Vec<Tint>,
    /// Only a plain sprite keeps its geometry here; other drawables keep their own.
    pub data: Vec<Option<RenderData>>,
}
