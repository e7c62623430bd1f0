//! Says why a frame takes the draw calls that it does, and what would save some.

mod advice;
mod packing;
mod passes;
mod remedies;

use std::collections::{BTreeMap, HashMap};
use std::fmt;

pub use passes::ExplainedPass;
use remedies::Original;
pub use remedies::Saving;

use crate::{
    Batching, BreakReason, Device, FrameStats, Mode, NodeId, NodeRef, Renderer, Result, Scene,
    units,
};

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
    /// Whether most of those nodes take their place in the order from a `y_sort`.
    pub is_y_sorted: bool,
    /// The batching that they began under.
    pub batching: Batching,
    /// A change that was tried, saved draws and kept the picture. Only [`explain`] fills this.
    pub saving: Option<Saving>,
}

/// Draws a scene and explains its draw calls. Each saving is measured, by changing a copy of the
/// scene and drawing that. A change that shows in the picture is not offered.
pub fn explain(device: &Device, scene: &Scene, mode: Mode) -> Result<Explanation> {
    let mut renderer = Renderer::new(device, mode);
    let size = scene.design_pixels();
    renderer.inspect.breaks = true;
    let mut explanation =
        Explanation::of(scene, mode, renderer.render_offscreen(&mut scene.clone(), size)?);
    // A browser cannot wait for a picture.
    let picture =
        cfg!(not(target_family = "wasm")).then(|| renderer.read_offscreen()).transpose()?;
    let original = Original { scene, picture, draw_calls: explanation.draw_calls };
    for cause in &mut explanation.causes {
        cause.saving = original.try_remedies(&mut renderer, cause.reason)?;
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
        let mut y_sorted = YSorted::default();
        for start in stats.breaks() {
            let fresh = || BreakCause {
                reason: start.reason,
                draws: 0,
                examples: Vec::new(),
                is_y_sorted: false,
                batching: mode.batching,
                saving: None,
            };
            let (cause, sorted) = by_reason.entry(start.reason).or_insert_with(|| (fresh(), 0));
            let node = scene.node(start.node).ok();
            *sorted += usize::from(node.is_some_and(|node| y_sorted.holds(node)));
            cause.draws += 1;
            cause.is_y_sorted = 2 * *sorted > cause.draws;
            let node = node.filter(|_| cause.examples.len() < EXAMPLES);
            cause.examples.extend(node.map(|node| (node.path(), texture_names(node))));
        }
        let mut causes: Vec<BreakCause> = by_reason.into_values().map(|(cause, _)| cause).collect();
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.draws));
        let passes = stats.passes.iter().map(|pass| ExplainedPass::of(scene, pass)).collect();
        Self { mode, draw_calls: stats.draw_calls, causes, passes, other_modes: Vec::new() }
    }
}

/// For each node that has been passed, whether it or an ancestor sorts its children by y.
#[derive(Default)]
struct YSorted(HashMap<NodeId, bool>);

impl YSorted {
    fn holds(&mut self, node: NodeRef) -> bool {
        let mut passed = Vec::new();
        let answer = node.lineage().skip(1).find_map(|above| {
            passed.push(above.id());
            self.0.get(&above.id()).copied().or(above.y_sort().then_some(true))
        });
        let is_sorted = answer.unwrap_or(false);
        self.0.extend(passed.into_iter().map(|id| (id, is_sorted)));
        is_sorted
    }
}

fn texture_names(node: NodeRef) -> Vec<String> {
    let mut names: Vec<String> = node.textures().iter().map(|texture| texture.name()).collect();
    names.truncate(3);
    names
}

fn draws(count: impl Into<u64>) -> String {
    units::counted(count, "draw call", "draw calls")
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
                let saved = units::count(self.draw_calls - draw_calls);
                writeln!(
                    f,
                    "  Measured: {change}, the frame takes {}, saving {saved}. The picture is the same.",
                    draws(*draw_calls)
                )?;
            }
        }
        passes::write(&self.passes, f)?;
        let others: Vec<_> = self
            .other_modes
            .iter()
            .map(|(mode, count)| format!("{mode} {}", units::count(*count)))
            .collect();
        if others.is_empty() {
            Ok(())
        } else {
            writeln!(f, "\nDraw calls the other ways: {}.", others.join("; "))
        }
    }
}
