//! Cuts the time between frames into updates.

use std::time::Duration;

use crate::{Result, SceneError};

/// The most seconds that one frame lets pass. After a longer stall the game goes on from where it
/// was, so that nothing jumps through a wall.
pub const MAX_DELTA: f32 = 0.1;
/// The most fixed steps in one frame. Further ones are dropped, so that a game that cannot keep up
/// slows down instead of falling ever further behind.
pub const MAX_STEPS_PER_FRAME: u32 = 32;
/// The shortest fixed step, in seconds.
pub const MIN_FIXED_STEP: f32 = 0.001;

/// The frame time of a headless step, and of a window's first frame.
pub(super) const USUAL_DELTA: f32 = 1.0 / 60.0;
/// The share of a step that may be missing, since three `f32` 90ths need not make a 30th.
const ROUNDING: f64 = 1e-4;

pub(super) struct Clock {
    fixed_step: Option<f32>,
    /// Time that has passed, in fixed steps that have not been run.
    owed: f64,
    /// Summed as `f64`, which does not drift.
    elapsed: f64,
}

/// One frame's share of time.
pub(super) struct Tick {
    pub frame_delta: f32,
    pub updates: u32,
    pub update_delta: f32,
    pub step_fraction: f32,
}

impl Clock {
    pub fn new(fixed_step: Option<f32>) -> Result<Self> {
        if let Some(step) = fixed_step.filter(|step| !(MIN_FIXED_STEP..=f32::MAX).contains(step)) {
            let why = format!("{step} must be a number of seconds from {MIN_FIXED_STEP} up");
            return Err(SceneError::Invalid { what: "fixed step", why }.into());
        }
        Ok(Self { fixed_step, owed: 0.0, elapsed: 0.0 })
    }

    pub fn tick(&mut self, seconds: f32) -> Tick {
        let frame_delta = if seconds > 0.0 { seconds.min(MAX_DELTA) } else { 0.0 };
        let Some(step) = self.fixed_step else {
            return Tick { frame_delta, updates: 1, update_delta: frame_delta, step_fraction: 1.0 };
        };
        self.owed += f64::from(frame_delta) / f64::from(step);
        let due = (self.owed + ROUNDING).floor();
        self.owed = (self.owed - due).max(0.0);
        let updates = (due as u32).min(MAX_STEPS_PER_FRAME);
        Tick { frame_delta, updates, update_delta: step, step_fraction: self.owed as f32 }
    }

    /// Counts an update, and returns the time since the start.
    pub fn spend(&mut self, seconds: f32) -> f32 {
        self.elapsed += f64::from(seconds);
        self.elapsed as f32
    }
}

/// What the loop measures of a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    /// The seconds since the frame before, not clamped.
    #[cfg_attr(not(feature = "text"), expect(dead_code, reason = "only the overlay reads it"))]
    pub interval: f32,
    pub update: Duration,
}
