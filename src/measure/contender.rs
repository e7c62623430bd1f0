use std::pin::Pin;
use std::time::Duration;

use web_time::Instant;

use super::cpu_clock;
use crate::{Device, Explanation, Image, Inspect, Mode, Phase, Renderer, Result, Scene};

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
    /// The wall time from the same start until the GPU was done.
    pub wall: Duration,
    /// The wall time of the game's update.
    pub update: Duration,
    /// The wall time of each [`Phase`].
    pub phases: [Duration; 5],
    /// The scene's draws.
    pub draw_calls: u32,
    /// All bytes sent to the GPU.
    pub upload_bytes: u64,
}

impl FrameCost {
    /// Times `work`, which ends by submitting, and then waits for the device. In a browser, the
    /// comparison does the waiting.
    pub fn measure(device: &Device, work: impl FnOnce() -> Result<Self>) -> Result<Self> {
        let wall = Instant::now();
        let (cost, cpu) = cpu_clock::time(work);
        let cost = cost?;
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

/// A scene and its update function, drawn one way.
pub struct Playback<U> {
    /// As the last update left it.
    pub scene: Scene,
    /// Its stats are the last frame's.
    pub renderer: Renderer,
    update: U,
}

impl<U: FnMut(&mut Scene) -> Result> Playback<U> {
    /// With no frame drawn yet.
    pub fn new(device: &Device, mode: Mode, scene: Scene, update: U) -> Self {
        Self { scene, renderer: Renderer::new(device, mode), update }
    }
}

impl<U: FnMut(&mut Scene) -> Result> Contender for Playback<U> {
    fn names(&self) -> [&'static str; 2] {
        let Mode { pipeline, batching } = self.renderer.mode();
        [pipeline.name(), batching.name()]
    }

    fn frame(&mut self) -> Result<FrameCost> {
        FrameCost::measure(&self.renderer.device().clone(), || {
            let start = Instant::now();
            (self.update)(&mut self.scene)?;
            let update = start.elapsed();
            let size = self.scene.design_pixels();
            let stats = self.renderer.render_offscreen(&mut self.scene, size)?;
            let draw_calls = stats.draw_calls;
            let upload_bytes = stats.upload_bytes;
            let phases = Phase::ALL.map(|phase| stats.time(phase));
            Ok(FrameCost { update, phases, draw_calls, upload_bytes, ..FrameCost::default() })
        })
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        let Self { scene, renderer, .. } = self;
        Box::pin(async {
            let picture = renderer.read_offscreen_async().await?;
            renderer.inspect = Inspect { breaks: true, tint_batches: true, ..Inspect::default() };
            let tinted = renderer.capture_async(scene).await;
            renderer.inspect = Inspect::default();
            let explanation = Explanation::of(scene, renderer.mode(), renderer.stats());
            Ok(Portrait { picture, inspection: Some((tinted?, explanation)) })
        })
    }
}
