//! One comparison of a game, frame by frame.

use std::time::Duration;

use twinpipe_core::pipeline::PreparedFrame;

use crate::measure::{FrameCost, Length, Lockstep, Report, WARM_UP_FRAMES, cpu_clock};
use crate::{Device, Mode, Renderer, Result, Scene, SceneError, Target};

pub struct Run {
    length: Length,
    /// Absent until a frame is drawn. It begins again on a device that replaces a lost one.
    begun: Option<(Device, Lockstep)>,
}

impl Run {
    pub fn new(length: Length) -> Box<Self> {
        Box::new(Self { length, begun: None })
    }

    fn lockstep(&self) -> Option<&Lockstep> {
        self.begun.as_ref().map(|(_, lockstep)| lockstep)
    }

    pub fn progress(&self) -> f32 {
        self.lockstep().map_or(0.0, |lockstep| lockstep.rounds.progress())
    }

    pub fn measured(&self) -> u32 {
        self.lockstep().map_or(0, |lockstep| lockstep.rounds.measured())
    }

    pub fn cut_short(&mut self) {
        self.length = Length::exactly(1);
        self.begun.iter_mut().for_each(|(_, lockstep)| lockstep.rounds.length = self.length);
    }

    /// A frame with no `update` is not measured.
    pub fn draw(
        &mut self,
        own: &mut Renderer,
        scene: &mut Scene,
        target: Target,
        update: Option<Duration>,
    ) -> Result {
        let device = own.device();
        self.begun.take_if(|(begun_on, _)| begun_on.generation() != device.generation());
        let begin = || (device.clone(), Lockstep::new(device, Mode::all(), self.length));
        let (_, lockstep) = self.begun.get_or_insert_with(begin);
        // A browser's frame cannot wait for the GPU, and so has no frame time.
        let can_wait = cfg!(not(target_family = "wasm"));
        let mut frame = PreparedFrame::new(scene, target.size(), cpu_clock())?;
        match update {
            None => lockstep.follow(&mut frame)?,
            Some(update) => {
                if can_wait {
                    device.wait()?;
                }
                for way in lockstep.rounds.begin() {
                    let cost = lockstep.time(way, &mut frame, update)?;
                    let wall = if can_wait { cost.wall } else { Duration::ZERO };
                    lockstep.rounds.record(way, FrameCost { wall, ..cost });
                }
            }
        }
        own.submit(|own, encoder| own.encode_prepared(&mut frame, None, encoder, target))?;
        frame.finish();
        Ok(())
    }

    pub fn inspect(&mut self, scene: &mut Scene) -> Result {
        self.begun.as_mut().map_or(Ok(()), |(_, lockstep)| lockstep.inspect(scene))
    }

    pub async fn report(self, name: &str) -> Result<Report> {
        let measured = self.measured();
        let Some((device, lockstep)) = self.begun.filter(|_| measured > 0) else {
            let why =
                format!("it ended within its first {WARM_UP_FRAMES} frames, which only warm up");
            return Err(SceneError::Invalid { what: "comparison", why }.into());
        };
        let measurements = vec![lockstep.finish(name, measured).await?];
        Ok(Report { measurements, ..Report::new(&device) })
    }
}
