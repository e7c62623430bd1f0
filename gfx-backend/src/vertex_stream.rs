//! Classic geometry: four 20-byte vertices a quad, rewritten every frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use crate::canvas::{Request, Work};
use crate::pipelines::Feed;
use crate::{Canvas, Cause, Error, Paint, Quad, QuadState, Stage, Tint};

/// A vertex of [`VertexFormat::sprite`](crate::VertexFormat::sprite).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec2,
    uv: Vec2,
    tint: Tint,
}

#[inline(always)]
fn vertices(positions: [Vec2; 4], uvs: [Vec2; 4], tint: Tint) -> [Vertex; 4] {
    let vertex = |corner: usize| Vertex { position: positions[corner], uv: uvs[corner], tint };
    [vertex(0), vertex(1), vertex(2), vertex(3)]
}

/// A second vertex buffer, read only by materials, tells them which frame a vertex belongs to.
type Frames = [[u16; 4]; 4];

pub(crate) const FRAME_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: 8,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![8 => Uint16x4],
};

/// What a quad takes in the vertex buffer, and in the buffer of frames.
pub(crate) const QUAD_BYTES: [u64; 2] =
    [size_of::<[Vertex; 4]>() as u64, size_of::<Frames>() as u64];

const PAGE_QUADS: u32 = 2 * VertexStream::WINDOW_QUADS;
/// Vertices are sent on in pieces small enough to stay in the processor's cache.
const SPILL_QUADS: usize = 2048;

/// Some quads of a [`VertexStream`] that one draw can reach.
#[derive(Clone, Debug)]
pub struct VertexRange {
    page: usize,
    base: u32,
    quads: Range<u32>,
}

/// A frame's vertices, written in windows of as many as 16-bit indices reach.
#[derive(Default)]
pub struct VertexStream {
    /// Each page's vertices and, once a material has needed them, its frames.
    pages: Vec<[Option<wgpu::Buffer>; 2]>,
    indices: Option<wgpu::Buffer>,
    page: usize,
    /// Places in that page, in quads: of the window, of the quads not yet taken, and of `unsent`.
    base: u32,
    taken: u32,
    sent: u32,
    unsent: Vec<[Vertex; 4]>,
    unsent_frames: Vec<Frames>,
}

impl VertexStream {
    /// The most quads that 16-bit indices reach.
    pub const WINDOW_QUADS: u32 = 16_384;

    /// Starts a frame, and frees the pages that the last one did not reach.
    pub fn reset(&mut self) {
        self.pages.truncate(self.page + 1);
        self.unsent.clear();
        self.unsent_frames.clear();
        (self.page, self.base, self.taken, self.sent) = (0, 0, 0, 0);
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
            (self.page, self.sent) = (self.page + 1, 0);
        }
        (self.base, self.taken) = (self.end(), self.end());
        Ok(())
    }

    /// Adds a quad to the window, which must have room.
    #[inline]
    pub fn push(&mut self, quad: &Quad, paint: &Paint, world: &Affine2, tint: Tint) {
        self.unsent.push(vertices(quad.corners(world), quad.corner_uvs(), quad.tint.times(tint)));
        if paint.material.is_some() {
            self.unsent_frames.resize(self.unsent.len() - 1, Frames::default());
            self.unsent_frames.push([paint.frame; 4]);
        }
    }

    /// Adds untransformed quads with no material, each with its node's transform and tint, for as
    /// long as `next` gives them and up to `most`. Returns how many it added.
    #[inline]
    pub fn push_while(
        &mut self,
        most: usize,
        mut next: impl FnMut(usize) -> Option<(Quad, Affine2, Tint)>,
    ) -> usize {
        let before = self.unsent.len();
        self.unsent.extend((0..most.min(SPILL_QUADS)).map_while(|index| {
            let (quad, world, tint) = next(index)?;
            Some(vertices(
                crate::quad::corners(&world, quad.bounds, false),
                quad.corner_uvs(),
                tint,
            ))
        }));
        self.unsent.len() - before
    }

    /// The quads pushed since this was last called, if any.
    pub fn take(&mut self) -> Option<VertexRange> {
        let end = self.end();
        let quads = std::mem::replace(&mut self.taken, end) - self.base..end - self.base;
        (!quads.is_empty()).then_some(VertexRange { page: self.page, base: self.base, quads })
    }

    /// Uploads what has been pushed if that is enough to be worth a copy.
    #[inline]
    pub fn spill(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        if self.unsent.len() < SPILL_QUADS { Ok(()) } else { self.upload(canvas) }
    }

    /// Uploads all that has been pushed.
    pub fn upload(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        for stream in 0..2 {
            let is_empty = [self.unsent.is_empty(), self.unsent_frames.is_empty()][stream];
            if !is_empty {
                let buffer = self.buffer(canvas, self.page, stream)?;
                let bytes =
                    [bytemuck::cast_slice(&self.unsent), bytemuck::cast_slice(&self.unsent_frames)];
                canvas.uploads.write(
                    &buffer,
                    u64::from(self.sent) * QUAD_BYTES[stream],
                    bytes[stream],
                )?;
            }
        }
        self.sent = self.end();
        self.unsent.clear();
        self.unsent_frames.clear();
        Ok(())
    }

    fn buffer(
        &mut self,
        canvas: &Canvas,
        page: usize,
        stream: usize,
    ) -> Result<wgpu::Buffer, Error> {
        self.pages.resize(self.pages.len().max(page + 1), [None, None]);
        let slot = &mut self.pages[page][stream];
        if let Some(buffer) = slot {
            return Ok(buffer.clone());
        }
        let (size, usage) =
            (u64::from(PAGE_QUADS) * QUAD_BYTES[stream], wgpu::BufferUsages::VERTEX);
        Ok(slot.insert(canvas.uploads.device.create_buffer("vertex page", size, usage)?).clone())
    }

    /// Draws a range. Its vertices may be uploaded later in the frame.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        (range, state): (&VertexRange, &QuadState),
        stage: Stage,
        cause: Cause,
    ) -> Result<(), Error> {
        let indices = match &self.indices {
            Some(indices) => indices.clone(),
            None => {
                let quad = |first: u16| [0, 1, 2, 2, 1, 3].map(|corner| first + corner);
                let pattern: Vec<_> = (0..=u16::MAX).step_by(4).map(quad).collect();
                let (usage, bytes) = (wgpu::BufferUsages::INDEX, bytemuck::cast_slice(&pattern));
                self.indices
                    .insert(canvas.uploads.buffer_with("quad indices", usage, bytes)?)
                    .clone()
            }
        };
        let frames =
            state.material.as_ref().map(|_| self.buffer(canvas, range.page, 1)).transpose()?;
        let buffers = [Some(self.buffer(canvas, range.page, 0)?), frames];
        let work = Work::Stream { buffers, indices, base: range.base, quads: range.quads.clone() };
        let (feed, cause) = (Feed::Stream, Some(cause));
        canvas.record(Request { work, feed, state, stage, uniform: None, clip_page: 0, cause })
    }
}
