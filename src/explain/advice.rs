//! What each reason for a break means, and what can be done about it without changing the picture.

use super::BreakCause;
use crate::{Batching, BreakReason};

impl BreakCause {
    /// What happened, in a sentence.
    pub fn description(&self) -> &'static str {
        match self.reason {
            BreakReason::Texture => {
                "A node needed a texture that the draw before it could not bind."
            }
            BreakReason::Sampler => {
                "Neighbours in the draw order differ in filter, wrap or mipmaps."
            }
            BreakReason::Blend => "Neighbours in the draw order differ in blend.",
            BreakReason::Material => {
                "Neighbours in the draw order differ in shader or in its values."
            }
            BreakReason::VertexFormat => {
                "A drawable brought its own buffers, or followed one that did."
            }
            BreakReason::BufferFull => "A draw ran out of 16-bit indices.",
            BreakReason::Mask => {
                "A mask wrote the stencil, which takes two draws and splits its neighbours."
            }
            BreakReason::Group => "Drawing went on to the next of the five groups.",
            BreakReason::GlobalZ => "Neighbours in the tree differ in global_z.",
            BreakReason::Camera => "Another camera began, or neighbours are on different layers.",
            BreakReason::Custom => "A callback drew, or had just drawn.",
            BreakReason::Plane => "2D content lies under another 3D transform than its neighbour.",
            BreakReason::Effect => {
                "A subtree that is drawn apart began or was shown, or lights were drawn."
            }
        }
    }

    /// What to do about it, in a sentence. None of it changes the picture.
    pub fn advice(&self) -> String {
        let steps = [self.switch_to_tuned(), self.own_step(), self.regrouping()];
        let steps: Vec<&str> = steps.into_iter().flatten().collect();
        let mut advice = match steps.join("; or ") {
            none if none.is_empty() => "The picture needs these draws.".into(),
            steps => format!("{}{}.", steps[..1].to_uppercase(), &steps[1..]),
        };
        if self.is_y_sorted && follows_order(self.reason) {
            advice += " These nodes are sorted by y, so their order must stay.";
        }
        advice
    }

    fn switch_to_tuned(&self) -> Option<&'static str> {
        use BreakReason::{Blend, BufferFull, Camera, GlobalZ, Group, Plane, Sampler, Texture};
        let step = match self.reason {
            Sampler | BufferFull | GlobalZ | Plane => "use tuned batching, where this ends no draw",
            Texture => "use tuned batching, which binds many textures at once",
            Blend => "use tuned batching, which draws alpha and additive blends together",
            Group => "use tuned batching, where only a change between 2D and 3D ends a draw",
            Camera => "use tuned batching, where only another camera ends a draw",
            _ => return None,
        };
        (self.batching == Batching::Classic).then_some(step)
    }

    fn own_step(&self) -> Option<&'static str> {
        Some(match self.reason {
            BreakReason::Texture => "pack textures that are sampled alike into one atlas",
            BreakReason::Material => {
                "write the looks as one shader, and choose among them by each node's colour, flash and values"
            }
            BreakReason::VertexFormat => "merge small meshes and batches that follow each other",
            BreakReason::Mask => {
                "give masks that are upright rectangles `Mask::rect`, for which tuned needs no stencil round 2D quads"
            }
            BreakReason::Effect => {
                "keep still what is in each picture, whose own draws are made only when it changes"
            }
            _ => return None,
        })
    }

    /// Only nodes that never overlap can change places, and those that are sorted by y do overlap.
    fn regrouping(&self) -> Option<&'static str> {
        (follows_order(self.reason) && !self.is_y_sorted)
            .then_some("keep nodes that are drawn alike together in the tree, where they never overlap the rest")
    }
}

/// Whether another order of the same nodes could break less often.
pub(super) fn follows_order(reason: BreakReason) -> bool {
    use BreakReason::{Blend, Custom, Material, Sampler, Texture, VertexFormat};
    matches!(reason, Texture | Sampler | Blend | Material | VertexFormat | Custom)
}
