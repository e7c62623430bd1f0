use std::sync::Arc;

use super::block_on;
use crate::{Device, Error, Target};

/// The swap chain of a window.
pub struct WindowSurface {
    create: Box<dyn Fn() -> Result<wgpu::Surface<'static>, Error>>,
    surface: Option<wgpu::Surface<'static>>,
    /// What the surface is set up for: device generation, size and vsync.
    configured: Option<(u64, [u32; 2], bool)>,
    /// Whether the last image no longer suited the window.
    is_suboptimal: bool,
    /// Whether presenting waits for the display.
    pub vsync: bool,
}

/// One image of a swap chain.
pub struct SurfaceFrame {
    texture: wgpu::SurfaceTexture,
    view: wgpu::TextureView,
}

impl Device {
    /// Opens a device that can present to a window, and that window's swap chain.
    ///
    /// The device keeps `display` for as long as any texture has a copy on it. Only the swap chain
    /// keeps the window, so that dropping that lets the window close.
    pub fn for_window(
        display: impl wgpu::wgt::WgpuHasDisplayHandle,
        window: Arc<impl wgpu::DisplayAndWindowHandle + 'static>,
    ) -> Result<(Self, WindowSurface), Error> {
        let descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
        let instance = wgpu::Instance::new(descriptor);
        let surface = WindowSurface::new(&instance, move || window.clone().into())?;
        let requested = Self::request_from(&instance, surface.wgpu());
        Ok((block_on("`Device::for_canvas`", requested)?, surface))
    }
}

impl WindowSurface {
    pub(super) fn new(
        instance: &wgpu::Instance,
        target: impl Fn() -> wgpu::SurfaceTarget<'static> + 'static,
    ) -> Result<Self, Error> {
        let instance = instance.clone();
        let create =
            move || instance.create_surface(target()).map_err(|e| Error::Surface(e.into()));
        Ok(Self {
            surface: Some(create()?),
            create: Box::new(create),
            configured: None,
            is_suboptimal: false,
            vsync: true,
        })
    }

    pub(super) fn wgpu(&self) -> Option<&wgpu::Surface<'static>> {
        self.surface.as_ref()
    }

    /// The next image to draw into, or `None` when this frame should be skipped: the window is
    /// empty or hidden, or the surface is outdated or lost and will be set up again.
    pub fn acquire(
        &mut self,
        device: &Device,
        size: [u32; 2],
    ) -> Result<Option<SurfaceFrame>, Error> {
        use wgpu::CurrentSurfaceTexture as Current;
        if size.contains(&0) {
            return Ok(None);
        }
        if self.configured.is_some_and(|(generation, ..)| generation != device.generation()) {
            self.lose();
        }
        let surface = match &self.surface {
            Some(surface) => surface,
            None => self.surface.insert((self.create)()?),
        };
        let wanted = (device.generation(), size, self.vsync);
        if self.configured != Some(wanted) {
            configure(surface, device, size, self.vsync)?;
            self.configured = Some(wanted);
        }
        let outdated = Some((device.generation(), [0; 2], self.vsync));
        let texture = match surface.get_current_texture() {
            Current::Success(texture) => {
                self.is_suboptimal = false;
                texture
            }
            Current::Suboptimal(texture) => {
                // Once is enough: some systems go on saying so, however it is set up.
                if !std::mem::replace(&mut self.is_suboptimal, true) {
                    self.configured = outdated;
                }
                texture
            }
            Current::Timeout | Current::Occluded => return Ok(None),
            Current::Outdated => {
                self.configured = outdated;
                return Ok(None);
            }
            Current::Lost | Current::Validation => {
                self.lose();
                return device.check().map(|()| None);
            }
        };
        let view = texture.texture.create_view(&Default::default());
        Ok(Some(SurfaceFrame { texture, view }))
    }

    /// Lets go of the surface, as when the system takes it away. The next frame makes a new one.
    pub fn lose(&mut self) {
        self.surface = None;
        self.configured = None;
    }
}

fn configure(
    surface: &wgpu::Surface,
    device: &Device,
    [width, height]: [u32; 2],
    vsync: bool,
) -> Result<(), Error> {
    device.check_texture_size([width, height], || "the window".into())?;
    let unsupported = || Error::Surface("the device cannot present to it".into());
    let adapter = device.adapter().ok_or_else(unsupported)?;
    let mut config = surface.get_default_config(adapter, width, height).ok_or_else(unsupported)?;
    // Colours blend as stored, so a plain format spares the frame a conversion.
    let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    let formats = surface.get_capabilities(adapter).formats;
    config.format = formats.into_iter().find(|f| plain.contains(f)).unwrap_or(config.format);
    config.present_mode =
        if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
    surface.configure(device.wgpu(), &config);
    device.check()
}

impl SurfaceFrame {
    /// The image as a target, cleared to the scene's background.
    pub fn target(&self) -> Target<'_> {
        Target::new(&self.view).cleared()
    }

    /// Shows the image, once the work that draws it has been submitted.
    pub fn present(self, device: &Device) {
        // On WebGL2, wgpu presents through the last pass's scissor. Any later commands reset that.
        #[cfg(target_family = "wasm")]
        if device.0.health.webgl.get().is_some() {
            let mut encoder = device.wgpu().create_command_encoder(&Default::default());
            encoder.insert_debug_marker("twinpipe present");
            device.queue().submit([encoder.finish()]);
        }
        device.queue().present(self.texture);
    }
}
