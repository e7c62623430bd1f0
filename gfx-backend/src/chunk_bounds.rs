//! Culls instanced quads a chunk at a time.

use std::ops::Range;

use crate::Rect;
use crate::buffer::BLOCK;

/// A chunk is measured only once it has been still for this many frames. Until then it counts as
/// in view, so quads that keep moving pay nothing for culling.
const FRAMES_TO_SETTLE: u8 = 4;
/// A chunk waits twice as long after each measure that was undone, up to this, so that quads which
/// move now and then pay little.
const MAX_FRAMES_TO_SETTLE: u8 = 64;
/// Fewer quads out of view than this are cheaper to draw than to skip with another draw call.
const MIN_GAP: usize = 4 * BLOCK;

#[derive(Default)]
pub(crate) struct ChunkBounds {
    bounds: Vec<Rect>,
    waits: Vec<Wait>,
    any_waiting: bool,
}

#[derive(Clone, Copy)]
struct Wait {
    /// Frames until the chunk is measured; 0 once it is.
    left: u8,
    /// What `left` starts from after a change.
    patience: u8,
}

impl Wait {
    /// Has no branch, because changes come at random.
    #[inline]
    fn after(self, has_changed: bool) -> Self {
        let is_undone = has_changed & (self.left == 0);
        Self {
            left: if has_changed { self.patience + 1 } else { self.left },
            patience: (self.patience << u8::from(is_undone)).min(MAX_FRAMES_TO_SETTLE),
        }
    }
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
        self.waits.resize(count, Wait { left: 1, patience: FRAMES_TO_SETTLE });
        self.any_waiting |= count > known;
        if changed.iter().any(|marks| !marks.is_empty()) {
            self.any_waiting = true;
            for (chunk, wait) in self.waits.iter_mut().enumerate().take(known) {
                let marks = changed.map(|marks| marks.get(chunk).is_some_and(|mark| *mark));
                *wait = wait.after(marks[0] | marks[1] | marks[2]);
            }
        }
        if !std::mem::take(&mut self.any_waiting) {
            return;
        }
        let chunks = self.waits.iter_mut().zip(&mut self.bounds).enumerate();
        for (chunk, (wait, bounds)) in chunks.filter(|(_, (wait, _))| wait.left > 0) {
            wait.left -= 1;
            self.any_waiting |= wait.left > 0;
            *bounds = match wait.left {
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
