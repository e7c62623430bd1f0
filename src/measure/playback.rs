use twinpipe_core::pipeline::PreparedFrame;

use super::{Contender, FrameCost, Pending, Portrait, Stopwatch, cpu_clock};
use crate::{Device, Explanation, Inspect, Mode, Renderer, Result, Scene, Target};

/// What a [`Portrait`]'s second picture is drawn with.
pub(super) const TINTED: Inspect =
    Inspect { breaks: true, tint_batches: true, steps: false, draw_limit: None };

/// A scene and its update function, drawn one way.
pub struct Playback<U> {
    /// As the last update left it.
    pub scene: Scene,
    /// Its stats are the last frame's.
    pub renderer: Renderer,
    update: U,
    stopwatch: Stopwatch,
}

impl<U: FnMut(&mut Scene) -> Result> Playback<U> {
    /// With no frame drawn yet.
    pub fn new(device: &Device, mode: Mode, scene: Scene, update: U) -> Self {
        let renderer = Renderer::new(&device.apart(), mode);
        Self { scene, renderer, update, stopwatch: Stopwatch::new(device) }
    }
}

impl<U: FnMut(&mut Scene) -> Result> Contender for Playback<U> {
    fn names(&self) -> [&'static str; 2] {
        self.renderer.mode().names()
    }

    fn frame(&mut self) -> Result<FrameCost> {
        let Self { scene, renderer, update, stopwatch } = self;
        stopwatch.time(|encoder| {
            let (updated, update_time) = cpu_clock().time(|| update(scene));
            updated?;
            let size = scene.design_pixels();
            let view = renderer.offscreen_view(size)?;
            let mut frame = PreparedFrame::new(scene, size, cpu_clock())?;
            renderer.encode_prepared(&mut frame, None, encoder, Target::new(&view).cleared())?;
            frame.finish();
            Ok(FrameCost::of(renderer, update_time))
        })
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        let Self { scene, renderer, .. } = self;
        Box::pin(async {
            let picture = renderer.read_offscreen_async().await?;
            renderer.inspect = TINTED;
            let tinted = renderer.capture_async(scene).await;
            renderer.inspect = Inspect::default();
            let explanation = Explanation::of(scene, renderer.mode(), renderer.stats());
            Ok(Portrait { picture, inspection: Some((tinted?, explanation)) })
        })
    }
}
