//! Says why a frame takes the draw calls that it does, and what would save some.

mod passes;
mod remedies;

use std::collections::BTreeMap;
use std::fmt;

pub use passes::ExplainedPass;
pub use remedies::Saving;

use crate::{BreakReason, Device, FrameStats, Mode, NodeRef, Renderer, Result, Scene};

/// How many of a cause's nodes an [`Explanation`] names.
const EXAMPLES: usize = 8;

/// A frame's draw calls, grouped by what began them. It prints as a short report.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// How the frame was drawn.
    pub mode: Mode,
    /// The first of them needs no cause.
    pub draw_calls: u32,
    /// The most costly first.
    pub causes: Vec<BreakCause>,
    /// What was drawn for effects and lights, in the order of the tree.
    pub passes: Vec<ExplainedPass>,
    /// The draw calls of the same frame when drawn each other way. Only [`explain`] fills this.
    pub other_modes: Vec<(Mode, u32)>,
}

/// All the draws of a frame that began for one reason.
#[derive(Clone, Debug, PartialEq)]
pub struct BreakCause {
    /// The reason.
    pub reason: BreakReason,
    /// How many draws.
    pub draws: usize,
    /// The first few nodes that began them: each one's path, and the names of its textures.
    pub examples: Vec<(String, Vec<String>)>,
    /// A change that was tried, and did save draws. Only [`explain`] fills this.
    pub saving: Option<Saving>,
}

/// Draws a scene and explains its draw calls. Each saving is measured, by changing a copy of the
/// scene and drawing that.
pub fn explain(device: &Device, scene: &Scene, mode: Mode) -> Result<Explanation> {
    let mut renderer = Renderer::new(device, mode);
    let size = scene.design_pixels();
    renderer.inspect.breaks = true;
    let mut explanation =
        Explanation::of(scene, mode, renderer.render_offscreen(&mut scene.clone(), size)?);
    for cause in &mut explanation.causes {
        cause.saving =
            remedies::try_remedy(&mut renderer, scene, cause.reason, explanation.draw_calls)?;
    }
    for other in Mode::all().filter(|other| *other != mode) {
        renderer.set_mode(other);
        explanation
            .other_modes
            .push((other, renderer.render_offscreen(&mut scene.clone(), size)?.draw_calls));
    }
    Ok(explanation)
}

impl Explanation {
    /// From the stats of a frame that was drawn with [`Inspect::breaks`](crate::Inspect::breaks).
    pub fn of(scene: &Scene, mode: Mode, stats: &FrameStats) -> Self {
        let mut by_reason = BTreeMap::new();
        for start in stats.breaks() {
            let fresh = || BreakCause {
                reason: start.reason,
                draws: 0,
                examples: Vec::new(),
                saving: None,
            };
            let cause = by_reason.entry(start.reason).or_insert_with(fresh);
            cause.draws += 1;
            let node = scene.node(start.node).ok().filter(|_| cause.examples.len() < EXAMPLES);
            cause.examples.extend(node.map(|node| (node.path(), texture_names(node))));
        }
        let mut causes: Vec<BreakCause> = by_reason.into_values().collect();
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.draws));
        let passes = stats.passes.iter().map(|pass| ExplainedPass::of(scene, pass)).collect();
        Self { mode, draw_calls: stats.draw_calls, causes, passes, other_modes: Vec::new() }
    }
}

fn texture_names(node: NodeRef) -> Vec<String> {
    let mut names: Vec<String> = node.textures().iter().map(|texture| texture.name()).collect();
    names.truncate(3);
    names
}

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

    /// What to do about it, in a sentence.
    pub fn advice(&self) -> &'static str {
        match self.reason {
            BreakReason::Texture => {
                "Pack the textures into one atlas, or keep nodes with the same texture together."
            }
            BreakReason::Sampler => {
                "Use tuned batching, load the textures with one way of sampling, or keep each way together."
            }
            BreakReason::Blend => "Keep nodes with the same blend together, or use one blend.",
            BreakReason::Material => {
                "Keep nodes with the same material together, and vary them by their own colour, flash and values, not by uniform."
            }
            BreakReason::VertexFormat => {
                "Merge small meshes and batches, and keep them from between sprites."
            }
            BreakReason::BufferFull => {
                "Use tuned batching or draw less; at one draw in thousands of quads, this is cheap."
            }
            BreakReason::Mask => {
                "In tuned, an upright rectangle that holds only 2D quads needs no stencil; otherwise use fewer masks."
            }
            BreakReason::Group => {
                "Order by z_index in place of global_z, or use tuned batching; between 2D and 3D it is needed."
            }
            BreakReason::GlobalZ => {
                "Order by z_index, keep equal global_z together, or use tuned batching."
            }
            BreakReason::Camera => {
                "Keep the nodes of each layer together; one draw for each camera is needed."
            }
            BreakReason::Custom => "Keep callbacks together, and from between sprites.",
            BreakReason::Plane => {
                "Use tuned batching, or put 2D nodes that share a plane under one node with the 3D transform."
            }
            BreakReason::Effect => {
                "Keep nodes with effects together, or give one ancestor the effect; a picture's own draws are made only when it changes."
            }
        }
    }
}

fn draws(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 draw call".into(),
        count => format!("{count} draw calls"),
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.mode, draws(self.draw_calls))?;
        writeln!(f, "{}", if self.causes.is_empty() { ", and no batch breaks." } else { "." })?;
        for cause in &self.causes {
            writeln!(f, "\n{}: {}", cause.reason.name(), draws(cause.draws as u64))?;
            writeln!(f, "  {}", cause.description())?;
            for (path, textures) in &cause.examples {
                writeln!(f, "{}", format!("    {path}  {}", textures.join(", ")).trim_end())?;
            }
            if cause.draws > cause.examples.len() {
                writeln!(f, "    and {} more", cause.draws - cause.examples.len())?;
            }
            writeln!(f, "  What to do: {}", cause.advice())?;
            if let Some(Saving { change, draw_calls }) = &cause.saving {
                let saved = self.draw_calls - draw_calls;
                writeln!(
                    f,
                    "  Measured: {change}, the frame takes {}, saving {saved}.",
                    draws(*draw_calls)
                )?;
            }
        }
        passes::write(&self.passes, f)?;
        let others: Vec<_> =
            self.other_modes.iter().map(|(mode, count)| format!("{mode} {count}")).collect();
        if others.is_empty() {
            Ok(())
        } else {
            writeln!(f, "\nDraw calls the other ways: {}.", others.join(", "))
        }
    }
}
