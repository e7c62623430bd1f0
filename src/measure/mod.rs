//! Draws one scene every way, in alternation, and reports what each way cost.

mod baseline;
mod comparison;
mod contender;
mod cpu_clock;
mod difference;
#[cfg(feature = "report")]
mod html;
mod lockstep;
mod matchup;
mod measurement;
mod playback;
mod report;
mod rounds;
mod row;
mod samples;
mod stopwatch;
mod summary;

pub use baseline::{Baseline, Gate, Rise};
pub use comparison::{Comparison, compare};
pub use contender::{Contender, FrameCost, Pending, Portrait};
pub(crate) use cpu_clock::cpu_clock;
pub use difference::Difference;
pub(crate) use lockstep::Lockstep;
pub use measurement::Measurement;
pub use playback::Playback;
pub use report::Report;
pub use rounds::WARM_UP_FRAMES;
pub(crate) use rounds::{Length, Rounds};
pub use row::{Figure, Row};
pub use samples::Samples;
pub use stopwatch::Stopwatch;
pub use summary::Summary;
