//! A GIF file's frames.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, Limits};

use super::flipbook::{Canvas, Painted, Timeline};
use crate::budget::{Budget, PIXEL, Price, area};
use crate::error::Cause;

/// Beside its pixels.
const FRAME: Price = Price { what: "frames", bytes: 16 << 10 };

pub(super) fn paint(bytes: &[u8], canvas: &Canvas) -> Result<Painted, Cause> {
    let timeline = Timeline { seconds: durations(bytes)?, ..Timeline::default() };
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    decoder.set_limits(Limits::no_limits())?;
    let mut frames = decoder.into_frames();
    canvas.paint(timeline, &mut |_| {
        Ok(frames.next().ok_or("it is cut short")??.into_buffer().into_raw())
    })
}

/// Read without decoding any frame, so that one too long is refused quickly.
fn durations(bytes: &[u8]) -> Result<Vec<f32>, Cause> {
    let mut options = ::gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut reader = options.read_info(bytes)?;
    let mut budget = Budget::default();
    let mut seconds = Vec::new();
    while let Some(frame) = reader.read_next_frame()? {
        budget.charge(FRAME, 1)?;
        budget.charge(PIXEL, area([frame.width, frame.height].map(u32::from)))?;
        // Browsers take a hundredth of a second or less for a tenth, and files are made to suit them.
        seconds.push(if frame.delay <= 1 { 0.1 } else { f32::from(frame.delay) / 100.0 });
    }
    if seconds.is_empty() { Err("it has no frames".into()) } else { Ok(seconds) }
}
