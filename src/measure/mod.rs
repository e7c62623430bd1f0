//! Draws one scene every way, in alternation, and reports what each way cost.

mod baseline;
mod contender;
mod cpu_clock;
#[cfg(feature = "report")]
mod html;
mod report;
mod samples;

use std::time::Duration;

use twinpipe_gfx::block_on;
use web_time::Instant;

pub use baseline::{Baseline, Rise};
pub use contender::{Contender, FrameCost, Pending, Playback, Portrait};
pub use report::{Measurement, Report, Row};
pub use samples::Samples;

use crate::{Device, Mode, Result, Scene};

/// Frames that are drawn first and not measured: they compile shaders and fill caches.
const WARM_UP_FRAMES: u32 = 3;
/// Unless a count is set, frames are measured until a workload has had this long.
const TIME_FOR_A_WORKLOAD: Duration = Duration::from_millis(1500);
const FRAMES: std::ops::RangeInclusive<u32> = 6..=200;

/// Compares the pipelines on a game's own scene, calling `update` before each frame.
///
/// Each way of drawing gets a clone of both, and handles stay valid in the clones. Print the
/// report for a table.
pub fn compare(scene: &Scene, update: impl FnMut(&mut Scene) -> Result + Clone) -> Result<Report> {
    let mut comparison = Comparison::new(&Device::headless()?);
    comparison.add("scene", scene, update)?;
    Ok(comparison.finish())
}

/// A comparison of several scenes, or one with other settings than [`compare`]'s.
pub struct Comparison<'a> {
    device: Device,
    frames: Option<u32>,
    modes: Vec<Mode>,
    progress: Box<dyn FnMut(f32) + 'a>,
    report: Report,
}

impl<'a> Comparison<'a> {
    /// With nothing measured yet.
    pub fn new(device: &Device) -> Self {
        let report = Report {
            adapter: device.adapter_name(),
            is_software: device.is_software(),
            measurements: Vec::new(),
        };
        let modes = Mode::all().collect();
        Self { device: device.clone(), frames: None, modes, progress: Box::new(drop), report }
    }

    /// Measures this many frames. Otherwise it is 6 to 200: as many as fit in a second and a half.
    #[must_use]
    pub fn frames(self, frames: impl Into<Option<u32>>) -> Self {
        Self { frames: frames.into().map(|frames| frames.max(1)), ..self }
    }

    /// Measures one more way of drawing, such as a [custom pipeline](crate::Pipeline::custom).
    #[must_use]
    pub fn beside(mut self, mode: impl Into<Mode>) -> Self {
        self.modes.push(mode.into());
        self
    }

    /// Calls `progress` with how much of the current scene is done, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, progress: impl FnMut(f32) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Measures a scene under a name, as [`compare`] does.
    pub fn add(
        &mut self,
        name: &str,
        scene: &Scene,
        update: impl FnMut(&mut Scene) -> Result + Clone,
    ) -> Result<&Measurement> {
        block_on("`Comparison::add_async`", self.add_async(name, scene, update))
    }

    /// As [`add`](Self::add), in a browser too.
    pub async fn add_async(
        &mut self,
        name: &str,
        scene: &Scene,
        update: impl FnMut(&mut Scene) -> Result + Clone,
    ) -> Result<&Measurement> {
        let playback =
            |mode| Box::new(Playback::new(&self.device, mode, scene.clone(), update.clone())) as _;
        let contenders = self.modes.iter().copied().map(playback).collect();
        self.add_contenders_async(name, scene.node_count(), contenders).await
    }

    /// Measures any programs that draw the same frames.
    pub fn add_contenders(
        &mut self,
        name: &str,
        nodes: usize,
        contenders: Vec<Box<dyn Contender + '_>>,
    ) -> Result<&Measurement> {
        let measured = self.add_contenders_async(name, nodes, contenders);
        block_on("`Comparison::add_contenders_async`", measured)
    }

    /// As [`add_contenders`](Self::add_contenders), in a browser too.
    pub async fn add_contenders_async(
        &mut self,
        name: &str,
        nodes: usize,
        mut contenders: Vec<Box<dyn Contender + '_>>,
    ) -> Result<&Measurement> {
        let start = Instant::now();
        let mut costs = vec![Vec::new(); contenders.len()];
        let least = self.frames.unwrap_or(*FRAMES.start());
        for frame in 1..=WARM_UP_FRAMES + self.frames.unwrap_or(*FRAMES.end()) {
            // Each takes its turn at going first, so that none always inherits the same cache.
            for turn in 0..contenders.len() {
                let index = (turn + frame as usize) % contenders.len();
                let mut cost = contenders[index].frame()?;
                if cfg!(target_family = "wasm") {
                    let submitted = Instant::now();
                    self.device.finished().await?;
                    cost.wall += submitted.elapsed();
                }
                costs[index].extend((frame > WARM_UP_FRAMES).then_some(cost));
            }
            let by_time = start.elapsed().div_duration_f32(TIME_FOR_A_WORKLOAD);
            let by_count = frame as f32 / (WARM_UP_FRAMES + least) as f32;
            let done = if self.frames.is_some() { by_count } else { by_count.min(by_time) };
            (self.progress)(done.min(1.0));
            if done >= 1.0 {
                break;
            }
        }
        let mut rows = Vec::new();
        for (contender, costs) in contenders.iter_mut().zip(costs) {
            rows.push(Row::new(&mut **contender, &costs, least as usize).await?);
        }
        let measurement = Measurement { workload: name.into(), nodes, rows };
        (self.progress)(1.0);
        Ok(self.report.measurements.push_mut(measurement))
    }

    /// All that was measured.
    pub fn finish(self) -> Report {
        self.report
    }
}
