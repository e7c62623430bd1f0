//! Sound is mixed into memory, and the samples are checked. No test opens a device.

mod crowds;
mod decoding;
mod driving;
mod pausing;
mod placing;
mod playing;
mod rig;
