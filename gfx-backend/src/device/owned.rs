//! GPU memory that is freed when its owner drops it.

use std::ops::Deref;

/// A buffer or a texture, whose clones last no longer than a frame.
///
/// On WebGPU, dropping one frees nothing until the browser collects garbage, and that feels no
/// pressure from GPU memory.
#[derive(Debug)]
pub(crate) struct Owned<T: Memory>(pub(super) T);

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
        &self.0
    }
}

#[cfg(target_family = "wasm")]
impl<T: Memory> Drop for Owned<T> {
    /// The frame that is being recorded may use it, and is submitted first.
    fn drop(&mut self) {
        let memory = self.0.clone();
        twinpipe_web::later(move || memory.free());
    }
}
