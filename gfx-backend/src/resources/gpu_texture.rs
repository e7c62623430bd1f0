//! A texture's copy on one device.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::device::{Owned, TEXTURE_FORMAT, create_texture, unique_id};
use crate::pixels::Level;
use crate::{Device, Sampling};

/// A view to sample, and a number that identifies it.
#[derive(Clone)]
pub(crate) struct BoundTexture {
    pub id: u64,
    pub view: wgpu::TextureView,
}

pub(crate) struct GpuTexture {
    pub bound: BoundTexture,
    /// The pixels' revision or, for a host's texture, the frame in which it was last converted.
    pub revision: u64,
    /// The smaller levels of a mipmap, kept so that an update redoes only its own share of each.
    pub levels: Vec<Level>,
    _memory: Owned<wgpu::TextureView>,
    bytes: u64,
    device_total: Arc<AtomicU64>,
}

impl GpuTexture {
    pub fn new(device: &Device, size: [u32; 2], sampling: Sampling) -> Self {
        let levels = if sampling.mipmaps { Level::chain(size) } else { Vec::new() };
        let view = create_texture(device, size, TEXTURE_FORMAT, levels.len() as u32 + 1, 1);
        let bytes = u64::from(size[0]) * u64::from(size[1]) * 4;
        let device_total = device.0.texture_bytes.clone();
        device_total.fetch_add(bytes, Ordering::Relaxed);
        let bound = BoundTexture { id: unique_id(), view: view.clone() };
        Self { bound, revision: 0, levels, _memory: view, bytes, device_total }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.bound.view.texture().width(), self.bound.view.texture().height()]
    }
}

impl Drop for GpuTexture {
    fn drop(&mut self) {
        self.device_total.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
