//! A device, and what is sent to it or drawn on with it.

mod attachments;
#[cfg(target_family = "wasm")]
mod browser;
mod frame_buffer;
mod frame_cache;
mod health;
mod open;
mod owned;
mod resident;
mod surface;
mod target;
mod timer;
mod upload;
mod waiting;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Error;
use crate::shaders::{Blitter, Pipelines};

pub(crate) use attachments::{TEXTURE_FORMAT, color_attachment, create_texture};
pub(crate) use frame_buffer::FrameBuffer;
pub(crate) use frame_cache::FrameCache;
use health::{Health, Loss};
pub(crate) use owned::Owned;
pub(crate) use resident::Resident;
pub use surface::{SurfaceFrame, WindowSurface};
pub use target::{Offscreen, Target};
pub use timer::GpuTimer;
pub use upload::DrawCounts;
pub(crate) use upload::{Staging, Uploads};
pub use waiting::block_on;

/// A wgpu device and queue, with the pipelines compiled for them. Clones share everything.
#[derive(Clone)]
pub struct Device(pub(crate) Arc<DeviceInner>);

#[derive(Clone)]
pub(crate) struct DeviceInner {
    device: wgpu::Device,
    queue: wgpu::Queue,
    limits: wgpu::Limits,
    generation: u64,
    /// Absent when the device is a host's.
    pub(crate) owned: Option<(wgpu::Instance, wgpu::Adapter)>,
    health: Arc<Health>,
    pub(crate) pipelines: Arc<Pipelines>,
    blitter: Arc<Blitter>,
    pub(crate) texture_bytes: Arc<AtomicU64>,
    memory_bytes: Arc<AtomicU64>,
}

/// A number that no other device, texture or shader in this process has.
pub(crate) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Device {
    /// Borrows a host's device. The host keeps its error and device-lost handlers.
    pub fn from_host(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self::assemble(device.clone(), queue.clone(), None, Arc::default())
    }

    fn assemble(
        device: wgpu::Device,
        queue: wgpu::Queue,
        owned: Option<(wgpu::Instance, wgpu::Adapter)>,
        health: Arc<Health>,
    ) -> Self {
        Self(Arc::new(DeviceInner {
            pipelines: Arc::new(Pipelines::new(&device)),
            blitter: Arc::new(Blitter::new(&device)),
            limits: device.limits(),
            generation: unique_id(),
            texture_bytes: Arc::default(),
            memory_bytes: Arc::default(),
            device,
            queue,
            owned,
            health,
        }))
    }

    /// The same device, with GPU copies of assets and a count of memory that are its own. What is
    /// drawn on it uploads all that it needs, whatever has been drawn on this one.
    #[must_use]
    pub fn apart(&self) -> Self {
        Self(Arc::new(DeviceInner {
            texture_bytes: Arc::default(),
            memory_bytes: Arc::default(),
            ..DeviceInner::clone(&self.0)
        }))
    }

    /// The wgpu device.
    pub fn wgpu(&self) -> &wgpu::Device {
        &self.0.device
    }

    /// The wgpu queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.0.queue
    }

    /// Differs between any two devices: GPU objects made under another generation are useless.
    pub fn generation(&self) -> u64 {
        self.0.generation
    }

    /// The adapter's name and backend, for reports.
    pub fn adapter_name(&self) -> String {
        let info = self.0.device.adapter_info();
        // A browser may keep the name to itself.
        let name = if info.name.is_empty() { "unnamed" } else { &info.name };
        format!("{name} ({:?})", info.backend)
    }

    /// Whether the CPU does the rasterising.
    pub fn is_software(&self) -> bool {
        self.0.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The bytes that textures and atlas pages take on this device now.
    pub fn texture_bytes(&self) -> u64 {
        self.0.texture_bytes.load(Ordering::Relaxed)
    }

    /// The bytes of all the engine's textures, targets and buffers on this device now. It leaves out
    /// staging memory and the driver's padding.
    pub fn memory_bytes(&self) -> u64 {
        self.0.memory_bytes.load(Ordering::Relaxed)
    }

    /// Whether an engine-owned device has been lost, or has run out of memory.
    pub fn is_lost(&self) -> bool {
        // The loss is only reported during a poll, whose own result says nothing more.
        if self.0.owned.is_some() {
            let _ = self.0.device.poll(wgpu::PollType::Poll);
        }
        self.0.health.loss().is_some()
    }

    /// Reports a loss or a lack of memory, or else the first other error since the last check.
    pub fn check(&self) -> Result<(), Error> {
        let error = self.0.health.first_error.lock().take();
        match self.0.health.loss() {
            Some(Loss::Lost) => Err(Error::DeviceLost),
            Some(Loss::OutOfMemory) => {
                Err(Error::OutOfMemory { texture_bytes: self.texture_bytes() })
            }
            None => error.map_or(Ok(()), |error| Err(Error::Gpu(error.into()))),
        }
    }

    /// Why there is no staging memory. Only a host's own handlers hear why its device has none.
    pub(crate) fn staging_failure(&self) -> Error {
        let loss = self.is_lost().then(|| self.check().err());
        loss.flatten().unwrap_or(Error::NoStagingMemory)
    }

    pub(crate) fn check_texture_size(
        &self,
        [width, height]: [u32; 2],
        name: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        let limit = self.max_texture_side();
        if width.max(height) > limit {
            return Err(Error::TextureTooLarge { name: name(), width, height, limit });
        }
        Ok(())
    }

    pub(crate) fn max_texture_side(&self) -> u32 {
        self.0.limits.max_texture_dimension_2d
    }

    pub(crate) fn max_buffer_size(&self) -> u64 {
        self.0.limits.max_buffer_size
    }

    pub(crate) fn create_buffer(
        &self,
        label: &str,
        size: u64,
        usage: wgpu::BufferUsages,
    ) -> Result<Owned<wgpu::Buffer>, Error> {
        let limit = self.max_buffer_size();
        if size > limit {
            return Err(Error::BufferTooLarge { bytes: size, limit });
        }
        let buffer = self.0.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Ok(Owned::new(self, buffer, size))
    }
}

impl std::fmt::Debug for Device {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Device").field(&self.adapter_name()).finish()
    }
}
