//! Plays scenes, or any contenders, until each has been measured.

use std::time::Duration;

use twinpipe_core::pipeline::PreparedFrame;
use twinpipe_gfx::block_on;
use web_time::Instant;

use super::{Contender, FrameCost, Length, Lockstep, Measurement, Report, Rounds, Row, cpu_clock};
use crate::{Device, Mode, Result, Scene};

const USUAL_LENGTH: Length = Length { least: 6, most: 200, time: Duration::from_millis(1500) };

/// Compares the pipelines on a copy of a scene, in which its handles stay valid.
///
/// `update` is called once before each frame, and every way draws that same frame. Print the report
/// for a table. [`GameLoop::compare`](crate::GameLoop::compare) does the same for a whole game.
pub fn compare(scene: &Scene, update: impl FnMut(&mut Scene) -> Result) -> Result<Report> {
    let mut comparison = Comparison::new(&Device::headless()?);
    comparison.add("scene", scene, update)?;
    Ok(comparison.finish())
}

/// A comparison of several scenes, or one with other settings than [`compare`]'s.
pub struct Comparison<'a> {
    device: Device,
    length: Length,
    modes: Vec<Mode>,
    progress: Box<dyn FnMut(f32) + 'a>,
    report: Report,
}

impl<'a> Comparison<'a> {
    /// With nothing measured yet.
    pub fn new(device: &Device) -> Self {
        Self {
            device: device.clone(),
            length: USUAL_LENGTH,
            modes: Mode::all().collect(),
            progress: Box::new(drop),
            report: Report::new(device),
        }
    }

    /// Measures this many frames. Otherwise it is 6 to 200: as many as fit in a second and a half.
    #[must_use]
    pub fn frames(self, frames: impl Into<Option<u32>>) -> Self {
        let length = frames.into().map_or(USUAL_LENGTH, |frames| Length::exactly(frames.max(1)));
        Self { length, ..self }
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
        update: impl FnMut(&mut Scene) -> Result,
    ) -> Result<&Measurement> {
        block_on("`Comparison::add_async`", self.add_async(name, scene, update))
    }

    /// As [`add`](Self::add), in a browser too.
    pub async fn add_async(
        &mut self,
        name: &str,
        scene: &Scene,
        mut update: impl FnMut(&mut Scene) -> Result,
    ) -> Result<&Measurement> {
        let mut copy = scene.clone();
        let mut lockstep = Lockstep::new(&self.device, self.modes.clone(), self.length);
        while self.goes_on(&lockstep.rounds) {
            let (updated, update_time) = cpu_clock().time(|| update(&mut copy));
            updated?;
            let size = copy.design_pixels();
            let mut frame = PreparedFrame::new(&mut copy, size, cpu_clock())?;
            for way in lockstep.rounds.begin() {
                let cost = lockstep.time(way, &mut frame, update_time)?;
                lockstep.rounds.record(way, self.finished(cost).await?);
            }
            frame.finish();
        }
        lockstep.inspect(&mut copy)?;
        let measured = lockstep.finish(name, self.length.least).await?;
        let measurement = Measurement { nodes: scene.node_count(), ..measured };
        Ok(self.report.measurements.push_mut(measurement))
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
        let mut rounds = Rounds::new(contenders.len(), self.length);
        while self.goes_on(&rounds) {
            for index in rounds.begin() {
                let cost = contenders[index].frame()?;
                rounds.record(index, self.finished(cost).await?);
            }
        }
        let mut rows = Vec::new();
        for (index, contender) in contenders.iter_mut().enumerate() {
            let portrait = contender.portrait().await?;
            rows.push(Row::new(
                contender.names(),
                rounds.costs(index),
                self.length.least,
                portrait,
            ));
        }
        Ok(self.report.measurements.push_mut(Measurement { workload: name.into(), nodes, rows }))
    }

    /// Takes in what was measured in another way, such as by [`GameLoop::compare`](crate::GameLoop::compare).
    pub fn add_report(&mut self, report: Report) {
        self.report.measurements.extend(report.measurements);
    }

    /// All that was measured.
    pub fn finish(self) -> Report {
        self.report
    }

    fn goes_on(&mut self, rounds: &Rounds) -> bool {
        let progress = rounds.progress();
        (self.progress)(progress);
        progress < 1.0
    }

    /// Waits for the GPU in a browser, where a contender cannot.
    async fn finished(&self, mut cost: FrameCost) -> Result<FrameCost> {
        if cfg!(target_family = "wasm") {
            let submitted = Instant::now();
            self.device.finished().await?;
            cost.wall += submitted.elapsed();
        }
        Ok(cost)
    }
}
