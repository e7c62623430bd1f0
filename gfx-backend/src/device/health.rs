//! What has gone wrong with an engine-owned device.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

/// Why a device is of no more use.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Loss {
    Lost,
    /// What could not be made stays invalid, so this too takes a new device.
    OutOfMemory,
}

#[derive(Default)]
pub(super) struct Health {
    loss: OnceLock<Loss>,
    pub first_error: Mutex<Option<wgpu::Error>>,
    /// wgpu does not notice when this is lost.
    #[cfg(target_family = "wasm")]
    pub webgl: OnceLock<web_sys::WebGl2RenderingContext>,
}

impl Health {
    /// Takes over a device's handlers.
    pub fn watching(device: &wgpu::Device) -> Arc<Self> {
        let health = Arc::<Self>::default();
        let on_loss = health.clone();
        device.set_device_lost_callback(move |_, message| {
            // wgpu loses the device over most failed allocations, and only its words tell.
            let is_memory = message.to_lowercase().contains("out of memory");
            _ = on_loss.loss.set(if is_memory { Loss::OutOfMemory } else { Loss::Lost });
        });
        let on_error = health.clone();
        device.on_uncaptured_error(Arc::new(move |error| match error {
            wgpu::Error::OutOfMemory { .. } => _ = on_error.loss.set(Loss::OutOfMemory),
            _ => _ = on_error.first_error.lock().get_or_insert(error),
        }));
        health
    }

    pub fn loss(&self) -> Option<Loss> {
        #[cfg(target_family = "wasm")]
        if self.webgl.get().is_some_and(|context| context.is_context_lost()) {
            _ = self.loss.set(Loss::Lost);
        }
        self.loss.get().copied()
    }
}
