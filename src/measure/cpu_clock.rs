//! The best clock that the system has for the calling thread's work.

use twinpipe_core::pipeline::PhaseClock;

/// The thread's CPU time. Where the system has no fine clock of that, as Windows and browsers have
/// not, it is wall time.
pub fn cpu_clock() -> PhaseClock {
    #[cfg(not(target_family = "wasm"))]
    if *thread_clock::IS_FINE {
        return PhaseClock(|| cpu_time::ThreadTime::now().as_duration());
    }
    PhaseClock::default()
}

#[cfg(not(target_family = "wasm"))]
mod thread_clock {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    pub static IS_FINE: LazyLock<bool> = LazyLock::new(|| {
        let start = cpu_time::ThreadTime::try_now();
        start.is_ok_and(|start| is_fine(|| start.elapsed()))
    });

    /// Whether it moves within each of several short spans of work. Windows's moves every 15.6 ms.
    fn is_fine(clock: impl Fn() -> Duration) -> bool {
        const SPAN: Duration = Duration::from_micros(20);
        (0..8).all(|_| {
            let before = clock();
            let start = Instant::now();
            while start.elapsed() < SPAN {}
            clock() > before
        })
    }
}
