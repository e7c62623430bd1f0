//! The CPU time of chosen threads, which leaves out those of a software driver.

#![expect(unsafe_code, reason = "only libc can read another thread's clock")]

use std::sync::Mutex;
use std::time::Duration;

static CLOCKS: Mutex<Vec<libc::clockid_t>> = Mutex::new(Vec::new());

/// Adds the calling thread to the [`total`]. It must live as long as the process.
pub fn enrol() {
    let mut clock = 0;
    // SAFETY: the calling thread is alive, and `clock` is valid for the write.
    let status = unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock) };
    assert_eq!(status, 0, "this system has no CPU clocks for threads");
    CLOCKS.lock().expect("no thread has panicked").push(clock);
}

/// The CPU time that the enrolled threads have had.
pub fn total() -> Duration {
    let read = |&clock| {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is valid for the write. A stale clock only gives an error.
        let status = unsafe { libc::clock_gettime(clock, &mut time) };
        assert_eq!(status, 0, "a measured thread has ended");
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    };
    CLOCKS.lock().expect("no thread has panicked").iter().map(read).sum()
}
