use twinpipe_gfx::GpuTimer;

use super::{FrameCost, cpu_clock};
use crate::{Device, Phase, Result};

/// Submits a [contender](super::Contender)'s frames, and times them on the CPU and on the GPU.
pub struct Stopwatch {
    device: Device,
    timer: Option<GpuTimer>,
}

impl Stopwatch {
    /// For frames on this device.
    pub fn new(device: &Device) -> Self {
        Self { device: device.clone(), timer: GpuTimer::new(device) }
    }

    /// As [`FrameCost::measure`], for work that records a frame and leaves the submit to this.
    pub fn time(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<FrameCost>,
    ) -> Result<FrameCost> {
        let Self { device, timer } = self;
        // These are made first, so that they are no part of the frame's CPU time.
        let marks = timer.as_ref().map(GpuTimer::marks);
        let cost = FrameCost::measure(device, || {
            let mut encoder = device.wgpu().create_command_encoder(&Default::default());
            let recorded = record(&mut encoder);
            let (_, time) = Phase::Submit.time_by(cpu_clock(), || match marks {
                Some([first, last]) => device.queue().submit([first, encoder.finish(), last]),
                None => device.queue().submit([encoder.finish()]),
            });
            let mut cost = recorded?;
            cost.phases[Phase::Submit as usize] = time;
            device.check()?;
            Ok(cost)
        })?;
        let Some(timer) = timer else { return Ok(cost) };
        timer.request()?;
        if cfg!(not(target_family = "wasm")) {
            device.wait()?;
        }
        Ok(FrameCost { gpu: timer.take(), ..cost })
    }
}
