use std::pin::Pin;
use std::time::Duration;

use web_time::Instant;

use super::cpu_clock;
use crate::{Device, Explanation, Image, Phase, Renderer, Result};

/// A program that a [`Comparison`](crate::measure::Comparison) measures.
pub trait Contender {
    /// Its pipeline and its batching, as rows name them. The second may be empty.
    fn names(&self) -> [&'static str; 2];

    /// Updates, draws and, except in a browser, waits for the GPU.
    fn frame(&mut self) -> Result<FrameCost>;

    /// Shows the last frame again, with no update.
    fn portrait(&mut self) -> Pending<'_, Portrait>;
}

/// A result that has to wait for the GPU: write `Box::pin(async { … })`.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + 'a>>;

/// What one frame of a [`Contender`] cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    /// The calling thread's CPU time from the game's update through the submit. It is the wall
    /// time of that span where the system has no fine clock for a thread.
    pub cpu: Duration,
    /// The wall time from the same start until the GPU was done; 0 if nothing could wait for that.
    pub wall: Duration,
    /// The GPU's own time, where the device has timestamps. A browser gives an earlier frame's.
    pub gpu: Option<Duration>,
    /// The part of `cpu` that the game's update took.
    pub update: Duration,
    /// The part that each [`Phase`] took.
    pub phases: [Duration; 5],
    /// The scene's draws.
    pub draw_calls: u32,
    /// The [passes](crate::FrameStats::passes) of effects and lights.
    pub passes: u32,
    /// All bytes sent to the GPU.
    pub upload_bytes: u64,
    /// The bytes of textures and buffers that the contender holds, its target included.
    pub gpu_bytes: u64,
    /// How many times the pipeline looked at a node.
    pub nodes_visited: u64,
}

impl FrameCost {
    /// The counts and phases of a renderer's last frame, which came after an update of this length.
    pub(super) fn of(renderer: &Renderer, update: Duration) -> Self {
        let stats = renderer.stats();
        Self {
            update,
            phases: Phase::ALL.map(|phase| stats.time(phase)),
            draw_calls: stats.draw_calls,
            passes: stats.passes.len() as u32,
            upload_bytes: stats.upload_bytes,
            gpu_bytes: renderer.device().memory_bytes(),
            nodes_visited: stats.nodes_visited,
            ..Self::default()
        }
    }

    /// Times `work`, which ends by submitting, and then waits for the device. In a browser, the
    /// comparison does the waiting. A [`Stopwatch`](super::Stopwatch) gives the GPU's time too.
    pub fn measure(device: &Device, work: impl FnOnce() -> Result<Self>) -> Result<Self> {
        Self::measure_with(device, work, || ())
    }

    /// `meanwhile` runs while the GPU works, and is no part of the CPU time.
    pub(super) fn measure_with(
        device: &Device,
        work: impl FnOnce() -> Result<Self>,
        meanwhile: impl FnOnce(),
    ) -> Result<Self> {
        let wall = Instant::now();
        let (cost, cpu) = cpu_clock().time(work);
        let cost = cost?;
        meanwhile();
        if cfg!(not(target_family = "wasm")) {
            device.wait()?;
        }
        Ok(Self { cpu, wall: wall.elapsed(), ..cost })
    }
}

/// What a [`Contender`] drew.
#[derive(Clone, Debug)]
pub struct Portrait {
    /// The picture.
    pub picture: Image,
    /// The same with each draw in a colour of its own, and why each began.
    pub inspection: Option<(Image, Explanation)>,
}

impl From<Image> for Portrait {
    fn from(picture: Image) -> Self {
        Self { picture, inspection: None }
    }
}
