//! GPU memory that is counted while its owner has it, and freed when that drops it.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Device;

/// A buffer or a texture, whose clones last no longer than a frame.
///
/// On WebGPU, dropping one frees nothing until the browser collects garbage, and that feels no
/// pressure from GPU memory.
#[derive(Debug)]
pub(crate) struct Owned<T: Memory> {
    memory: T,
    bytes: u64,
    device_total: Arc<AtomicU64>,
}

impl<T: Memory> Owned<T> {
    pub(super) fn new(device: &Device, memory: T, bytes: u64) -> Self {
        let device_total = device.0.memory_bytes.clone();
        device_total.fetch_add(bytes, Ordering::Relaxed);
        Self { memory, bytes, device_total }
    }
}

#[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "wgpu frees it"))]
pub(crate) trait Memory: Clone + 'static {
    fn free(&self);
}

impl Memory for wgpu::Buffer {
    fn free(&self) {
        self.destroy();
    }
}

impl Memory for wgpu::TextureView {
    fn free(&self) {
        self.texture().destroy();
    }
}

impl<T: Memory> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.memory
    }
}

impl<T: Memory> Drop for Owned<T> {
    fn drop(&mut self) {
        self.device_total.fetch_sub(self.bytes, Ordering::Relaxed);
        // The frame that is being recorded may use it, and is submitted first.
        #[cfg(target_family = "wasm")]
        {
            let memory = self.memory.clone();
            twinpipe_web::later(move || memory.free());
        }
    }
}
