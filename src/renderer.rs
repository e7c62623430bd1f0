use twinpipe_core::RenderPipeline;
use twinpipe_core::pipeline::{Drawer, PhaseClock, PreparedFrame, PrivateIndex};
use twinpipe_gfx::{CanvasResources, Inspection, Offscreen};

use crate::{Device, FrameStats, GraphicsError, Image, Mode, Phase, Result, Scene, Target};

/// Draws scenes through one pipeline on one device.
///
/// It keeps what it derives from a scene, so give each scene that is drawn every frame a renderer
/// of its own. Sharing one is right, but rebuilds at each change of scene.
pub struct Renderer {
    /// What to find out about each frame.
    pub inspect: Inspect,
    resources: CanvasResources,
    mode: Mode,
    pipeline: Box<dyn RenderPipeline>,
    offscreen: Option<Offscreen>,
    stats: FrameStats,
}

/// Ways of looking into a frame. All are off by default, and then cost nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inspect {
    /// Record why each draw began, for [`FrameStats::breaks`].
    pub breaks: bool,
    /// Record the pipeline's [`steps`](FrameStats::steps).
    pub steps: bool,
    /// Tint each draw with a colour of its own.
    pub tint_batches: bool,
    /// Show only this many draws; the rest are still counted.
    pub draw_limit: Option<u32>,
}

impl Renderer {
    /// On a device of its own with no window, with the pipeline of [`Mode::from_env`].
    pub fn headless() -> Result<Self> {
        Ok(Self::new(&Device::headless()?, Mode::from_env()?))
    }

    /// On a device, with a [`Mode`] or a [`Pipeline`](crate::Pipeline).
    pub fn new(device: &Device, mode: impl Into<Mode>) -> Self {
        let mode = mode.into();
        Self {
            inspect: Inspect::default(),
            resources: CanvasResources::new(device),
            mode,
            pipeline: mode.create(),
            offscreen: None,
            stats: FrameStats::default(),
        }
    }

    /// The device. It changes when a lost one is [replaced](Self::recover).
    pub fn device(&self) -> &Device {
        self.resources.device()
    }

    /// Its pipeline and batching.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Switches pipeline or batching from the next frame on.
    pub fn set_mode(&mut self, mode: impl Into<Mode>) {
        let mode = mode.into();
        if mode != self.mode {
            self.mode = mode;
            self.pipeline = mode.create();
        }
    }

    /// What the last frame cost.
    pub fn stats(&self) -> &FrameStats {
        &self.stats
    }

    /// Records a frame into a host's encoder, which must then be submitted, even after an error.
    /// Any number of frames may share one submit.
    pub fn encode(
        &mut self,
        scene: &mut Scene,
        encoder: &mut wgpu::CommandEncoder,
        target: Target,
    ) -> Result<&FrameStats> {
        let mut frame = PreparedFrame::new(scene, target.size(), PhaseClock::default())?;
        self.encode_prepared(&mut frame, None, encoder, target)?;
        frame.finish();
        Ok(&self.stats)
    }

    /// As [`encode`](Self::encode), for a frame that other renderers may draw too.
    pub(crate) fn encode_prepared(
        &mut self,
        frame: &mut PreparedFrame,
        index: Option<&mut PrivateIndex>,
        encoder: &mut wgpu::CommandEncoder,
        target: Target,
    ) -> Result {
        let Inspect { breaks, steps, tint_batches, draw_limit } = self.inspect;
        self.stats.reset();
        let canvas =
            self.resources.begin(encoder, Inspection { causes: breaks, tint_batches, draw_limit });
        let pipeline = &mut *self.pipeline;
        let drawer = Drawer { pipeline, index, stats: &mut self.stats, lists_steps: steps };
        Ok(frame
            .draw(drawer, canvas, target)
            .inspect_err(|_| self.pipeline = self.mode.create())?)
    }

    /// Draws a frame and submits it.
    pub fn render(&mut self, scene: &mut Scene, target: Target) -> Result<&FrameStats> {
        self.submit(|renderer, encoder| renderer.encode(scene, encoder, target).map(drop))
    }

    /// Submits what `encode` records, even if that fails.
    pub(crate) fn submit(
        &mut self,
        encode: impl FnOnce(&mut Self, &mut wgpu::CommandEncoder) -> Result,
    ) -> Result<&FrameStats> {
        let mut encoder = self.device().wgpu().create_command_encoder(&Default::default());
        let encoded = encode(self, &mut encoder);
        let (_, time) = Phase::Submit.time(|| self.device().queue().submit([encoder.finish()]));
        self.stats.add_time(Phase::Submit, time);
        encoded?;
        self.device().check()?;
        Ok(&self.stats)
    }

    /// Replaces an engine-owned device that has been lost. Returns whether it did; targets must
    /// then be made again, but scenes and their assets need nothing.
    pub fn recover(&mut self) -> Result<bool> {
        let is_lost = self.device().is_lost();
        if is_lost {
            *self = Self {
                inspect: self.inspect,
                ..Self::new(&self.device().replacement()?, self.mode)
            };
        }
        Ok(is_lost)
    }

    /// Draws a frame on a target of its own with this size in pixels, and does not wait for it.
    pub fn render_offscreen(&mut self, scene: &mut Scene, size: [u32; 2]) -> Result<&FrameStats> {
        self.recover()?;
        let view = self.offscreen_view(size)?;
        self.render(scene, Target::new(&view).cleared())
    }

    /// That of its own target, which is made again for another size.
    pub(crate) fn offscreen_view(&mut self, size: [u32; 2]) -> Result<wgpu::TextureView> {
        let kept = self.offscreen.take().filter(|offscreen| offscreen.suits(self.device(), size));
        let offscreen = kept.map_or_else(|| Offscreen::new(self.device(), size), Ok)?;
        Ok(self.offscreen.insert(offscreen).view().clone())
    }

    #[cfg(feature = "measure")]
    pub(crate) fn pipeline(&self) -> &dyn RenderPipeline {
        &*self.pipeline
    }

    /// Draws a frame at the scene's design size, and returns the picture.
    pub fn capture(&mut self, scene: &mut Scene) -> Result<Image> {
        self.capture_at(scene, scene.design_pixels())
    }

    /// Draws a frame with this size in pixels, and returns the picture.
    pub fn capture_at(&mut self, scene: &mut Scene, size: [u32; 2]) -> Result<Image> {
        self.render_offscreen(scene, size)?;
        self.read_offscreen()
    }

    /// Waits for the last frame that was drawn offscreen, and returns its picture.
    pub fn read_offscreen(&self) -> Result<Image> {
        Ok(self.drawn_offscreen()?.read()?)
    }

    /// As [`capture`](Self::capture), in a browser too.
    pub async fn capture_async(&mut self, scene: &mut Scene) -> Result<Image> {
        self.render_offscreen(scene, scene.design_pixels())?;
        self.read_offscreen_async().await
    }

    /// As [`read_offscreen`](Self::read_offscreen), in a browser too.
    pub async fn read_offscreen_async(&self) -> Result<Image> {
        Ok(self.drawn_offscreen()?.read_async().await?)
    }

    fn drawn_offscreen(&self) -> Result<&Offscreen, GraphicsError> {
        let undrawn = || GraphicsError::Target("no frame has been drawn offscreen".into());
        self.offscreen.as_ref().ok_or_else(undrawn)
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Renderer({}, {:?})", self.mode, self.device())
    }
}
