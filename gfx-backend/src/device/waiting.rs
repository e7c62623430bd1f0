//! Waits for the GPU: by blocking where a thread may, and by taking turns in a browser.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Device, Error};

/// A page that has waited for this many turns rests before each further one, to free its core.
const QUICK_TURNS: u32 = 50;

/// Runs a future to its end. A browser cannot, so there the error says what to use `instead`.
pub fn block_on<T, E: From<Error>>(
    instead: &'static str,
    future: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    cfg_select! {
        target_family = "wasm" => {
            drop(future);
            Err(Error::CannotWait { instead }.into())
        }
        _ => {
            _ = instead;
            pollster::block_on(future)
        }
    }
}

/// Raised by one of wgpu's callbacks.
#[derive(Clone, Default)]
pub(super) struct Signal(Arc<AtomicBool>);

impl Signal {
    pub fn raise(self) {
        self.0.store(true, Ordering::Release);
    }

    fn is_raised(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}

impl Device {
    /// Blocks until the GPU has finished all submitted work.
    ///
    /// A browser cannot: there, use [`finished`](Self::finished).
    pub fn wait(&self) -> Result<(), Error> {
        block_on("`Device::finished`", self.take_turn())
    }

    /// As [`wait`](Self::wait), on any platform.
    pub async fn finished(&self) -> Result<(), Error> {
        let signal = Signal::default();
        let done = signal.clone();
        self.queue().on_submitted_work_done(|| done.raise());
        self.until(&signal).await
    }

    pub(super) async fn until(&self, signal: &Signal) -> Result<(), Error> {
        let mut turns = 0_u32;
        while !signal.is_raised() {
            turns += 1;
            if turns > QUICK_TURNS {
                #[cfg(target_family = "wasm")]
                twinpipe_web::rest().await;
            }
            self.take_turn().await?;
        }
        self.check()
    }

    /// Lets the GPU finish, or in a browser get on, and runs the callbacks that are then due.
    async fn take_turn(&self) -> Result<(), Error> {
        let how = cfg_select! {
            target_family = "wasm" => {{
                twinpipe_web::next_task().await;
                wgpu::PollType::Poll
            }}
            _ => wgpu::PollType::wait_indefinitely(),
        };
        let polled = self.wgpu().poll(how);
        self.check()?;
        polled.map(drop).map_err(|error| Error::Gpu(error.into()))
    }
}
