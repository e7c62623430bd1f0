//! What a frame cost, and why.

use std::sync::LazyLock;
use std::time::Duration;

use twinpipe_gfx::{BreakReason, DrawCounts};
use web_time::Instant;

use crate::NodeId;

/// Which rules a pipeline batches by. The picture is the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Batching {
    /// The original engine's rules, and so its count of draw calls.
    Classic,
    /// As few draws and as little work as possible.
    #[default]
    Tuned,
}

impl Batching {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Classic, Self::Tuned];

    /// Its name in reports and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Tuned => "tuned",
        }
    }
}

/// A part of a frame's CPU time. Each is also a `tracing` span named `twinpipe`, with this phase's
/// name as a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Settling cameras, layouts, pins and the order of siblings.
    Prepare,
    /// Walking or visiting the tree, or following its changes.
    Traverse,
    /// Sorting, uploading and recording draws.
    Draw,
    /// Turning those into wgpu commands.
    Encode,
    /// Handing them to the driver.
    Submit,
}

impl Phase {
    /// In the order that they run.
    pub const ALL: [Self; 5] =
        [Self::Prepare, Self::Traverse, Self::Draw, Self::Encode, Self::Submit];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["prepare", "traverse", "draw", "encode", "submit"][self as usize]
    }

    /// Runs `work` inside this phase's span, and says how long it took.
    pub fn time<R>(self, work: impl FnOnce() -> R) -> (R, Duration) {
        self.time_by(PhaseClock::default(), work)
    }

    /// As [`time`](Self::time), on another clock than the wall's.
    pub fn time_by<R>(self, clock: PhaseClock, work: impl FnOnce() -> R) -> (R, Duration) {
        let _span = tracing::debug_span!("twinpipe", phase = self.name()).entered();
        clock.time(work)
    }
}

/// What phases are timed by: it gives the time since any fixed moment. The default is wall time.
#[derive(Clone, Copy, Debug)]
pub struct PhaseClock(pub fn() -> Duration);

impl Default for PhaseClock {
    fn default() -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self(|| START.elapsed())
    }
}

impl PhaseClock {
    /// Runs `work`, and says how long it took.
    pub fn time<R>(self, work: impl FnOnce() -> R) -> (R, Duration) {
        let start = self.0();
        (work(), self.0().saturating_sub(start))
    }
}

/// The start of a draw call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Break {
    /// The node that began it.
    pub node: NodeId,
    /// Why it could not be part of the draw before.
    pub reason: BreakReason,
}

/// Pixels that a frame wrote for an effect or for the lights. The same step of many small pictures
/// shares one of the GPU's render passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pass {
    /// Whose picture it was for; `None` for the camera's own, and for its lights.
    pub node: Option<NodeId>,
    /// The camera's index.
    pub camera: usize,
    /// An effect's name; `picture` for the content, `keep` for its copy into the cache, `backdrop` for a
    /// copy of what is below it, or `lights`.
    pub name: &'static str,
    /// Width and height.
    pub size: [u32; 2],
}

impl Pass {
    /// How many pixels it wrote.
    pub fn pixels(&self) -> u64 {
        self.size.into_iter().map(u64::from).product()
    }
}

/// Why a tuned pipeline built all its records again. No edit makes it do so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rebuild {
    /// What happened.
    pub reason: RebuildReason,
}

/// What forces a [`Rebuild`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RebuildReason {
    /// The pipeline had not seen this scene, or another renderer took its changes.
    MissedChanges,
}

impl RebuildReason {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::MissedChanges => "missed_changes",
        }
    }
}

/// One of a pipeline's own counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// `stages` for flow; `groups` or `commands` for queue.
    pub table: &'static str,
    /// The stage, group or command.
    pub name: &'static str,
    /// How many were run or processed.
    pub count: u64,
}

/// One line of a pipeline's account of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// How far it is nested.
    pub depth: usize,
    /// The node that it is about, if any.
    pub node: Option<NodeId>,
    /// What was done.
    pub text: String,
}

/// What one frame cost.
#[derive(Clone, Debug, Default)]
pub struct FrameStats {
    /// The scene's draws, masks included.
    pub draw_calls: u32,
    /// Quads in batched draws.
    pub quads: u64,
    /// Clears of a target or a viewport.
    pub clears: u32,
    /// Whole-texture copies that convert colours.
    pub blits: u32,
    /// What was drawn for effects and lights. A picture that was kept has none.
    pub passes: Vec<Pass>,
    /// All bytes sent to the GPU.
    pub upload_bytes: u64,
    /// Those of them that are vertices, instances or indices.
    pub vertex_bytes: u64,
    /// How many times the pipeline looked at a node.
    pub nodes_visited: u64,
    /// How many times a layout worked out a node's size, since the last frame.
    pub nodes_laid_out: u32,
    /// Why a tuned pipeline could not build on the last frame.
    pub rebuild: Option<Rebuild>,
    /// The pipeline's own counts.
    pub tallies: Vec<Tally>,
    /// The pipeline's account of the frame, if the renderer was asked for steps.
    pub steps: Vec<Step>,
    pub(crate) starts: Vec<Break>,
    times: [Duration; 5],
}

impl FrameStats {
    /// Why each draw but the first began, if the renderer was asked to explain.
    pub fn breaks(&self) -> &[Break] {
        self.starts.get(1..).unwrap_or_default()
    }

    /// As [`breaks`](Self::breaks), with the first draw too.
    pub fn draws(&self) -> &[Break] {
        &self.starts
    }

    /// One of the pipeline's own counts, such as `("commands", "triangles")`.
    pub fn tally(&self, table: &str, name: &str) -> Option<u64> {
        self.tallies
            .iter()
            .find(|tally| (tally.table, tally.name) == (table, name))
            .map(|tally| tally.count)
    }

    /// Adds a table of counts.
    pub fn add_tallies(&mut self, table: &'static str, names: &[&'static str], counts: &[u64]) {
        let tallies = names.iter().zip(counts).map(|(name, &count)| Tally { table, name, count });
        self.tallies.extend(tallies);
    }

    /// The wall time of one phase.
    pub fn time(&self, phase: Phase) -> Duration {
        self.times[phase as usize]
    }

    /// Adds to the time of one phase.
    pub fn add_time(&mut self, phase: Phase, time: Duration) {
        self.times[phase as usize] += time;
    }

    pub(crate) fn set_counts(&mut self, counts: DrawCounts) {
        self.draw_calls = counts.draw_calls;
        self.quads = counts.quads;
        self.clears = counts.clears;
        self.blits = counts.blits;
        self.upload_bytes = counts.upload_bytes;
        self.vertex_bytes = counts.vertex_bytes;
    }

    /// Back to nothing, keeping the allocations.
    pub fn reset(&mut self) {
        let Self { mut tallies, mut starts, mut passes, .. } = std::mem::take(self);
        tallies.clear();
        starts.clear();
        passes.clear();
        self.passes = passes;
        self.tallies = tallies;
        self.starts = starts;
    }
}
