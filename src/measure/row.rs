//! What one way of drawing cost, over all its frames.

use std::time::Duration;

use super::{FrameCost, Portrait, Samples};
use crate::{Phase, units};

/// One scene, drawn one way.
///
/// Its counts are from the frames that every run measures, so that runs can be compared.
#[derive(Clone, Debug)]
pub struct Row {
    /// `flow`, `queue`, or another contender's name.
    pub pipeline: &'static str,
    /// `classic` or `tuned`; empty for other contenders.
    pub batching: &'static str,
    /// The most in any frame.
    pub draw_calls: u32,
    /// The most [`FrameCost::passes`] in any frame.
    pub passes: u32,
    /// The median frame's.
    pub upload_bytes: u64,
    /// The most [`FrameCost::gpu_bytes`] in any frame.
    pub gpu_bytes: u64,
    /// The median frame's.
    pub nodes_visited: u64,
    /// [`FrameCost::cpu`] of each frame.
    pub cpu: Samples,
    /// [`FrameCost::wall`] of each frame that has it.
    pub wall: Samples,
    /// [`FrameCost::gpu`] of each frame that has it.
    pub gpu: Samples,
    /// The median milliseconds of the game's update, and then of each [`Phase`], by name.
    pub phases: Vec<(&'static str, f64)>,
    /// The last frame.
    pub portrait: Portrait,
}

/// Something that tables show of each [`Row`].
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// Its heading.
    pub name: &'static str,
    /// Its value with its unit, or a dash where it was not measured.
    pub text: fn(&Row) -> String,
}

impl Figure {
    /// In the order of the tables.
    pub const ALL: [Self; 9] = [
        Self { name: "CPU time", text: |row| median(&row.cpu) },
        Self { name: "CPU p99", text: |row| units::milliseconds(row.cpu.quantile(0.99)) },
        Self { name: "CPU worst", text: |row| units::milliseconds(row.cpu.worst()) },
        Self { name: "GPU time", text: |row| median(&row.gpu) },
        Self { name: "frame time", text: |row| median(&row.wall) },
        Self { name: "draw calls", text: |row| units::count(row.draw_calls) },
        Self { name: "passes", text: |row| units::count(row.passes) },
        Self { name: "uploaded", text: |row| units::bytes(row.upload_bytes) },
        Self { name: "GPU memory", text: |row| units::bytes(row.gpu_bytes) },
    ];
}

fn median(samples: &Samples) -> String {
    if samples.0.is_empty() { "–".into() } else { units::milliseconds(samples.median()) }
}

impl Row {
    /// Counts are taken from the first `counted` frames.
    pub(super) fn new(
        [pipeline, batching]: [&'static str; 2],
        costs: &[FrameCost],
        counted: u32,
        portrait: Portrait,
    ) -> Self {
        let counted = || costs.iter().take(counted as usize);
        let middle = |count: fn(&FrameCost) -> u64| {
            let mut counts: Vec<u64> = counted().map(count).collect();
            counts.sort_unstable();
            counts.get(counts.len() / 2).copied().unwrap_or(0)
        };
        let times =
            |time: &dyn Fn(&FrameCost) -> Duration| costs.iter().map(time).collect::<Samples>();
        let of_phase =
            |phase: Phase| (phase.name(), times(&|cost| cost.phases[phase as usize]).median());
        let update = ("update", times(&|cost| cost.update).median());
        Self {
            pipeline,
            batching,
            draw_calls: counted().map(|cost| cost.draw_calls).max().unwrap_or(0),
            passes: counted().map(|cost| cost.passes).max().unwrap_or(0),
            upload_bytes: middle(|cost| cost.upload_bytes),
            gpu_bytes: counted().map(|cost| cost.gpu_bytes).max().unwrap_or(0),
            nodes_visited: middle(|cost| cost.nodes_visited),
            cpu: times(&|cost| cost.cpu),
            wall: costs.iter().map(|cost| cost.wall).filter(|wall| !wall.is_zero()).collect(),
            gpu: costs.iter().filter_map(|cost| cost.gpu).collect(),
            phases: [update].into_iter().chain(Phase::ALL.map(of_phase)).collect(),
            portrait,
        }
    }

    /// Its pipeline and batching.
    pub fn name(&self) -> String {
        format!("{} {}", self.pipeline, self.batching).trim_end().into()
    }
}
