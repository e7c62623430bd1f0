//! Classic geometry: four 20-byte vertices a quad, rewritten every frame.

mod indices;
mod quad;
mod quad_state;

use std::ops::Range;

use glam::Affine2;

use crate::canvas::{QUAD_BYTES, Request, Work};
use crate::device::Owned;
use crate::primitives::corners;
use crate::shaders::{Frames, VertexExtras, VertexInput};
use crate::{Canvas, Cause, DrawState, Error, Paint, Quad, Tint, Vertex};
use indices::QuadIndices;
use quad::vertices;

pub use quad::StreamQuad;
pub use quad_state::{PlainState, QuadState};

/// The buffers of a page.
const VERTICES: usize = 0;
const FRAMES: usize = 1;
const EXTRAS: usize = 2;
const PAGE_QUADS: u32 = 2 * VertexStream::WINDOW_QUADS;
/// Vertices are sent on in pieces small enough to stay in the processor's cache.
const SPILL_QUADS: usize = 2048;

/// Some quads of a [`VertexStream`] that one draw can reach.
#[derive(Clone, Debug)]
pub struct VertexRange {
    page: usize,
    base: u32,
    quads: Range<u32>,
    has_extras: bool,
}

#[derive(Default)]
struct Page {
    /// Each is made when it is first needed.
    buffers: [Option<Owned<wgpu::Buffer>>; 3],
    /// How many quads may have extras that are not zeros, and whether an earlier frame wrote them.
    extras_end: u32,
    are_extras_stale: bool,
}

/// A frame's vertices, written in windows of as many as 16-bit indices reach.
#[derive(Default)]
pub struct VertexStream {
    pages: Vec<Page>,
    indices: QuadIndices,
    page: usize,
    /// Places in that page, in quads: of the window, of the quads not yet taken, and of `unsent`.
    base: u32,
    taken: u32,
    sent: u32,
    unsent: Vec<[Vertex; 4]>,
    unsent_frames: Vec<Frames>,
    unsent_extras: Vec<[VertexExtras; 4]>,
    /// The places in the page of those, in runs.
    extras_runs: Vec<Range<u32>>,
    /// Whether any quad that is not yet taken has extras.
    has_extras: bool,
}

impl VertexStream {
    /// The most quads that 16-bit indices reach.
    pub const WINDOW_QUADS: u32 = indices::WINDOW_QUADS;

    /// Starts a frame, and frees the pages that the last one did not reach.
    pub fn reset(&mut self) {
        self.pages.truncate(self.page + 1);
        self.pages.iter_mut().for_each(|page| page.are_extras_stale = true);
        self.clear_unsent();
        self.page = 0;
        self.base = 0;
        self.taken = 0;
        self.sent = 0;
        self.has_extras = false;
    }

    fn clear_unsent(&mut self) {
        self.unsent.clear();
        self.unsent_frames.clear();
        self.unsent_extras.clear();
        self.extras_runs.clear();
    }

    #[inline]
    fn end(&self) -> u32 {
        self.sent + self.unsent.len() as u32
    }

    /// How many quads the current window holds.
    #[inline]
    pub fn window_len(&self) -> u32 {
        self.end() - self.base
    }

    /// Starts an empty window. The quads before it must have been [taken](Self::take).
    pub fn begin_window(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        if self.end() + Self::WINDOW_QUADS > PAGE_QUADS {
            self.upload(canvas)?;
            self.page += 1;
            self.sent = 0;
        }
        self.base = self.end();
        self.taken = self.end();
        Ok(())
    }

    /// Adds a quad to the window, which must have room.
    #[inline]
    pub fn push(&mut self, quad: StreamQuad, paint: &Paint) {
        if let Some(extras) = quad.extras {
            self.push_extras(extras);
        }
        self.unsent.push(quad.vertices);
        if paint.material.is_some() {
            self.unsent_frames.resize(self.unsent.len() - 1, Frames::default());
            self.unsent_frames.push([paint.frame; 4]);
        }
    }

    fn push_extras(&mut self, extras: VertexExtras) {
        /// Copying zeros for this many quads costs less than another copy.
        const WIDEST_GAP: u32 = 8;
        let place = self.end();
        match self.extras_runs.last_mut().filter(|run| place - run.end <= WIDEST_GAP) {
            Some(run) => {
                self.unsent_extras.extend((run.end..place).map(|_| [VertexExtras::default(); 4]));
                run.end = place + 1;
            }
            None => self.extras_runs.push(place..place + 1),
        }
        self.unsent_extras.push([extras; 4]);
        self.has_extras = true;
    }

    /// Adds untransformed quads with no material or shading, each with its node's transform and
    /// tint, for as long as `next` gives them and up to `most`. Returns how many it added.
    #[inline]
    pub fn push_while(
        &mut self,
        most: usize,
        mut next: impl FnMut(usize) -> Option<(Quad, Affine2, Tint)>,
    ) -> usize {
        let before = self.unsent.len();
        self.unsent.extend((0..most.min(SPILL_QUADS)).map_while(|index| {
            let (quad, world, tint) = next(index)?;
            Some(vertices(corners(&world, quad.bounds), quad.corner_uvs(), tint))
        }));
        self.unsent.len() - before
    }

    /// The quads pushed since this was last called, if any.
    pub fn take(&mut self) -> Option<VertexRange> {
        let has_extras = std::mem::take(&mut self.has_extras);
        let end = self.end();
        let quads = std::mem::replace(&mut self.taken, end) - self.base..end - self.base;
        (!quads.is_empty()).then_some(VertexRange {
            page: self.page,
            base: self.base,
            quads,
            has_extras,
        })
    }

    /// Uploads what has been pushed if that is enough to be worth a copy.
    #[inline]
    pub fn spill(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        if self.unsent.len() < SPILL_QUADS { Ok(()) } else { self.upload(canvas) }
    }

    /// Uploads all that has been pushed.
    pub fn upload(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        let sent = u64::from(self.sent);
        if !self.unsent.is_empty() {
            let buffer = self.buffer(canvas, self.page, VERTICES)?;
            let bytes = bytemuck::cast_slice(&self.unsent);
            canvas.uploads.write(&buffer, sent * QUAD_BYTES[VERTICES], bytes)?;
        }
        if !self.unsent_frames.is_empty() {
            let buffer = self.buffer(canvas, self.page, FRAMES)?;
            let bytes = bytemuck::cast_slice(&self.unsent_frames);
            canvas.uploads.write(&buffer, sent * QUAD_BYTES[FRAMES], bytes)?;
        }
        if !self.extras_runs.is_empty() {
            self.upload_extras(canvas)?;
        }
        self.sent = self.end();
        self.clear_unsent();
        Ok(())
    }

    fn upload_extras(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        let buffer = self.buffer(canvas, self.page, EXTRAS)?;
        let page = &mut self.pages[self.page];
        let offset = |quads: u32| u64::from(quads) * QUAD_BYTES[EXTRAS];
        if std::mem::take(&mut page.are_extras_stale) && page.extras_end > 0 {
            canvas.uploads.encoder.clear_buffer(&buffer, 0, Some(offset(page.extras_end)));
        }
        let mut rest = &self.unsent_extras[..];
        for run in &self.extras_runs {
            let extras = rest.split_off(..run.len()).expect("each run has its extras");
            canvas.uploads.write(&buffer, offset(run.start), bytemuck::cast_slice(extras))?;
            page.extras_end = run.end;
        }
        Ok(())
    }

    fn buffer(&mut self, canvas: &Canvas, page: usize, kind: usize) -> Result<wgpu::Buffer, Error> {
        self.pages.resize_with(self.pages.len().max(page + 1), Page::default);
        let slot = &mut self.pages[page].buffers[kind];
        if let Some(buffer) = slot {
            return Ok(buffer.clone());
        }
        let size = u64::from(PAGE_QUADS) * QUAD_BYTES[kind];
        let usage = wgpu::BufferUsages::VERTEX;
        Ok(slot.insert(canvas.uploads.device.create_buffer("vertex page", size, usage)?).clone())
    }

    /// Draws a range. Its vertices may be uploaded later in the frame.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        range: &VertexRange,
        shared: &QuadState,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let (indices, format) = self.indices.reaching(canvas, range.quads.end)?;
        let VertexRange { page, base, quads, has_extras } = range.clone();
        let mut buffer_if =
            |is_read: bool, kind| is_read.then(|| self.buffer(canvas, page, kind)).transpose();
        let buffers = [
            buffer_if(true, VERTICES)?,
            buffer_if(shared.material.is_some(), FRAMES)?,
            buffer_if(has_extras, EXTRAS)?,
        ];
        canvas.record(Request {
            work: Work::Stream { buffers, indices, format, base, quads },
            input: VertexInput::Stream { has_extras },
            textures: &[&shared.texture],
            material: shared.material.as_ref(),
            blend: shared.blend,
            ..Request::new(state, Some(cause))
        })
    }
}
