//! Opens devices that the engine owns.

use super::block_on;
use super::health::Health;
use crate::{Device, Error};

impl Device {
    /// Opens a device with no window. `WGPU_BACKEND` and `WGPU_POWER_PREF` steer the choice.
    ///
    /// A browser cannot wait for one: there, use [`request`](Self::request).
    pub fn headless() -> Result<Self, Error> {
        block_on("`Device::request`", Self::request())
    }

    /// As [`headless`](Self::headless), on any platform. A browser gives WebGPU where it has that,
    /// and WebGL2 otherwise.
    pub async fn request() -> Result<Self, Error> {
        cfg_select! {
            target_family = "wasm" => Ok(Self::for_canvas(twinpipe_web::new_canvas()).await?.0),
            _ => {
                let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
                Self::request_from(&wgpu::Instance::new(descriptor), None).await
            }
        }
    }

    /// Opens a device on a host's instance, for a surface of the host's if one is given. WebGL2 has
    /// no device without one.
    pub async fn request_from(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await;
        let adapter = adapter.map_err(|error| Error::NoAdapter(error.into()))?;
        // Asking for no more than WebGL2 has makes wgpu refuse anything that would not run there.
        let offered = adapter.limits();
        let required_limits = wgpu::Limits {
            max_buffer_size: offered.max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(offered)
        };
        // Only a comparison uses them, but it may begin in any frame.
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let descriptor =
            wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) = opened.map_err(|error| refusal(&adapter, error))?;

        let health = Health::watching(&device);
        Ok(Self::assemble(device, queue, Some((instance.clone(), adapter)), health))
    }

    /// The adapter of an engine-owned device, which a host's surface is configured by.
    pub fn adapter(&self) -> Option<&wgpu::Adapter> {
        self.0.owned.as_ref().map(|(_, adapter)| adapter)
    }

    /// Opens a new device in place of a lost one. Assets upload themselves to it on first use.
    pub fn replacement(&self) -> Result<Self, Error> {
        let (instance, _) = self.0.owned.as_ref().ok_or(Error::HostsDevice)?;
        block_on("`Device::request` to replace a lost device", Self::request_from(instance, None))
    }
}

/// On OpenGL 3.3 with compute shaders, wgpu 31 fails to build its checks of indirect calls. Turning
/// those off is no cure: it then binds every texture and uniform to slot 0.
fn refusal(adapter: &wgpu::Adapter, error: wgpu::RequestDeviceError) -> Error {
    let wgpu::AdapterInfo { backend, driver_info, .. } = adapter.get_info();
    match backend == wgpu::Backend::Gl && driver_info.starts_with("3.3") {
        true => Error::UnusableOpenGl { driver: driver_info, source: error.into() },
        false => Error::NoDevice(error.into()),
    }
}
