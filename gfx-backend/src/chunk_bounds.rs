//! Culls instanced quads a chunk at a time.

use std::ops::Range;

use crate::Rect;
use crate::buffer::BLOCK;

/// A chunk is measured only once it has been still for this many frames. Until then it counts as
/// in view, so quads that keep moving pay nothing for culling.
const FRAMES_TO_SETTLE: u8 = 4;
/// Fewer quads out of view than this are cheaper to draw than to skip with another draw call.
const MIN_GAP: usize = 4 * BLOCK;

#[derive(Default)]
pub(crate) struct ChunkBounds {
    bounds: Vec<Rect>,
    /// Frames until each chunk is measured; 0 once it is.
    waits: Vec<u8>,
    any_waiting: bool,
}

impl ChunkBounds {
    /// Notes which chunks changed in this frame, and measures the new and the settled ones.
    pub fn update(
        &mut self,
        quads: usize,
        changed: [&[bool]; 3],
        measure: impl Fn(Range<usize>) -> Rect,
    ) {
        let (known, count) = (self.bounds.len(), quads.div_ceil(BLOCK));
        self.bounds.resize(count, Rect::EVERYTHING);
        self.waits.resize(count, 1);
        self.any_waiting |= count > known;
        for changed in changed.into_iter().filter(|changed| !changed.is_empty()) {
            self.any_waiting = true;
            for (wait, changed) in self.waits.iter_mut().zip(changed).take(known) {
                *wait = if *changed { FRAMES_TO_SETTLE + 1 } else { *wait };
            }
        }
        if !std::mem::take(&mut self.any_waiting) {
            return;
        }
        let chunks = self.waits.iter_mut().zip(&mut self.bounds).enumerate();
        for (chunk, (wait, bounds)) in chunks.filter(|(_, (wait, _))| **wait > 0) {
            *wait -= 1;
            self.any_waiting |= *wait > 0;
            *bounds = match wait {
                0 => measure(chunk * BLOCK..((chunk + 1) * BLOCK).min(quads)),
                _ => Rect::EVERYTHING,
            };
        }
    }

    /// The parts of `quads` that may show in `view`.
    pub fn visible(&self, quads: Range<usize>, view: Rect) -> impl Iterator<Item = Range<usize>> {
        let first = quads.start / BLOCK;
        let chunks = self.bounds[first..quads.end.div_ceil(BLOCK)].iter().zip(first..);
        let mut shown = chunks
            .filter(move |(bounds, _)| bounds.overlaps(view))
            .map(|(_, i)| i * BLOCK)
            .peekable();
        std::iter::from_fn(move || {
            let start = shown.next()?;
            let mut end = start + BLOCK;
            while let Some(next) = shown.next_if(|next| next - end < MIN_GAP) {
                end = next + BLOCK;
            }
            Some(start.max(quads.start)..end.min(quads.end))
        })
    }
}
