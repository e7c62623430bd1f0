//! Times the calling thread's work, with the best clock that the system has for it.

use std::time::Duration;

use web_time::Instant;

/// Runs `work`, and gives the thread's CPU time for it. Where the system has no fine clock of
/// that, as Windows and browsers have not, it gives the wall time.
pub fn time<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    #[cfg(not(target_family = "wasm"))]
    if *thread_clock::IS_FINE {
        let start = cpu_time::ThreadTime::now();
        return (work(), start.elapsed());
    }
    let start = Instant::now();
    (work(), start.elapsed())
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
