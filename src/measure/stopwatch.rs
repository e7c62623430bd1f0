use twinpipe_gfx::GpuTimer;

use super::{FrameCost, cpu_clock};
use crate::{Device, Phase, Result};

/// Submits a [contender](super::Contender)'s frames, and times them on the CPU and on the GPU.
pub struct Stopwatch {
    device: Device,
    timer: Option<GpuTimer>,
    /// For the next frame. Made just before it, they would warm wgpu's code and flatter its time.
    marks: Option<[wgpu::CommandBuffer; 2]>,
}

impl Stopwatch {
    /// For frames on this device.
    pub fn new(device: &Device) -> Self {
        let timer = GpuTimer::new(device);
        Self { device: device.clone(), marks: timer.as_ref().map(GpuTimer::marks), timer }
    }

    /// As [`FrameCost::measure`], for work that records a frame and leaves the submit to this.
    pub fn time(
        &mut self,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<FrameCost>,
    ) -> Result<FrameCost> {
        let Self { device, timer, marks } = self;
        let own_marks = marks.take();
        let frame = || {
            let mut encoder = device.wgpu().create_command_encoder(&Default::default());
            let recorded = record(&mut encoder);
            let (_, time) = Phase::Submit.time_by(cpu_clock(), || match own_marks {
                Some([first, last]) => device.queue().submit([first, encoder.finish(), last]),
                None => device.queue().submit([encoder.finish()]),
            });
            let mut cost = recorded?;
            cost.phases[Phase::Submit as usize] = time;
            device.check()?;
            Ok(cost)
        };
        let make_marks = || *marks = timer.as_ref().map(GpuTimer::marks);
        let cost = FrameCost::measure_with(device, frame, make_marks)?;
        Ok(FrameCost { gpu: timer.as_ref().and_then(GpuTimer::take), ..cost })
    }
}
