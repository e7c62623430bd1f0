//! Classic geometry: four 20-byte vertices a quad, rewritten every frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use crate::canvas::{Request, Work};
use crate::pipelines::Feed;
use crate::primitive::quad_flags::{DISTANCE_FIELD, ROUNDED_BOX};
use crate::{
    Canvas, Cause, DrawState, Error, Paint, Placed, Primitives, Quad, QuadState, Rect, RoundedBox,
    Shading, Tint, Vertex,
};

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

/// What the original's vertex has no room for. Only a draw in which some quad needs it has it.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct VertexExtras {
    values: [f32; 4],
    /// Those of a rounded box, or a distance field's range.
    lengths: [f32; 4],
    box_axes: [f32; 4],
    box_tints: [Tint; 2],
    flash: [u8; 4],
    flags: u32,
}

pub(crate) const EXTRAS_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<VertexExtras>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![
        9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Uint32x2, 13 => Unorm8x4, 14 => Uint32
    ],
};

/// What a quad takes in the vertex buffer, and in the buffer of frames.
pub(crate) const QUAD_BYTES: [u64; 2] =
    [size_of::<[Vertex; 4]>() as u64, size_of::<Frames>() as u64];

const PAGE_QUADS: u32 = 2 * VertexStream::WINDOW_QUADS;
/// Vertices are sent on in pieces small enough to stay in the processor's cache.
const SPILL_QUADS: usize = 2048;

/// What an owner adds to its geometry.
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    /// Its transform within its plane.
    pub world: Affine2,
    /// Its colour and opacity.
    pub tint: Tint,
    /// Its flash and its values.
    pub shading: Shading,
}

/// One quad for a [`VertexStream`].
pub struct StreamQuad {
    vertices: [Vertex; 4],
    extras: Option<VertexExtras>,
}

impl Appearance {
    /// Gives some geometry as quads of the owner's plane, until `take` fails.
    #[inline]
    pub fn each_quad<E>(
        &self,
        Placed { paint, region }: &Placed,
        primitives: Primitives,
        mut take: impl FnMut(StreamQuad) -> Result<(), E>,
    ) -> Result<(), E> {
        let extras = self.extras(paint);
        let needed = Some(extras).filter(|extras| *extras != VertexExtras::default());
        match primitives {
            Primitives::Quads(quads) => quads.iter().try_for_each(|quad| {
                let uvs = quad.within(*region).corner_uvs();
                let vertices = vertices(quad.corners(&self.world), uvs, quad.tint.times(self.tint));
                take(StreamQuad { vertices, extras: needed })
            }),
            Primitives::Triangles(triangles) => triangles.strips().try_for_each(|strip| {
                let vertices =
                    strip.map(|corner| self.place(triangles.vertices[corner as usize], *region));
                take(StreamQuad { vertices, extras: needed })
            }),
            Primitives::RoundedBox(figure) => take(self.rounded_box(figure, extras)),
        }
    }

    #[inline]
    fn extras(&self, paint: &Paint) -> VertexExtras {
        let Shading { flash, values } = self.shading;
        VertexExtras {
            values: if paint.material.is_some() { values } else { [0.0; 4] },
            lengths: [paint.distance_range, 0.0, 0.0, 0.0],
            flash: if flash.a > 0 { flash.to_array() } else { [0; 4] },
            flags: if paint.distance_range > 0.0 { DISTANCE_FIELD } else { 0 },
            ..VertexExtras::default()
        }
    }

    fn place(&self, vertex: Vertex, region: Rect) -> Vertex {
        let Affine2 { matrix2, translation } = self.world;
        let Vec2 { x, y } = vertex.position;
        Vertex {
            position: matrix2.x_axis * x + matrix2.y_axis * y + translation,
            uv: region.at(vertex.uv),
            tint: vertex.tint.times(self.tint),
        }
    }

    /// Each vertex is at the middle, and the shader moves it out: only that knows a pixel's size.
    fn rounded_box(&self, figure: &RoundedBox, extras: VertexExtras) -> StreamQuad {
        let placed = self.world * figure.transform;
        let corners = Rect { min: -figure.half_size, max: figure.half_size }.corners();
        let extras = VertexExtras {
            lengths: figure.lengths(),
            box_axes: placed.matrix2.to_cols_array(),
            box_tints: [figure.fill, figure.stroke],
            flags: ROUNDED_BOX,
            ..extras
        };
        let vertices = vertices([placed.translation; 4], corners, self.tint);
        StreamQuad { vertices, extras: Some(extras) }
    }
}

/// Some quads of a [`VertexStream`] that one draw can reach.
#[derive(Clone, Debug)]
pub struct VertexRange {
    page: usize,
    base: u32,
    quads: Range<u32>,
    /// Where their extras begin, if any has some.
    extras: Option<usize>,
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
    /// One for each quad of the ranges that need any, and where those not yet taken begin.
    extras: Vec<VertexExtras>,
    extras_taken: usize,
}

impl VertexStream {
    /// The most quads that 16-bit indices reach.
    pub const WINDOW_QUADS: u32 = 16_384;

    /// Starts a frame, and frees the pages that the last one did not reach.
    pub fn reset(&mut self) {
        self.pages.truncate(self.page + 1);
        self.unsent.clear();
        self.unsent_frames.clear();
        self.extras.clear();
        (self.page, self.base, self.taken, self.sent, self.extras_taken) = (0, 0, 0, 0, 0);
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
    pub fn push(&mut self, quad: StreamQuad, paint: &Paint) {
        if let Some(extras) = quad.extras {
            self.pad_extras();
            self.extras.push(extras);
        }
        self.unsent.push(quad.vertices);
        if paint.material.is_some() {
            self.unsent_frames.resize(self.unsent.len() - 1, Frames::default());
            self.unsent_frames.push([paint.frame; 4]);
        }
    }

    fn pad_extras(&mut self) {
        let untaken = (self.end() - self.taken) as usize;
        self.extras.resize(self.extras_taken + untaken, VertexExtras::default());
    }

    /// Adds untransformed quads with no material or shading, each with its node's transform and tint, for as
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
            Some(vertices(crate::quad::corners(&world, quad.bounds), quad.corner_uvs(), tint))
        }));
        self.unsent.len() - before
    }

    /// The quads pushed since this was last called, if any.
    pub fn take(&mut self) -> Option<VertexRange> {
        let extras = (self.extras.len() > self.extras_taken).then_some(self.extras_taken);
        if extras.is_some() {
            self.pad_extras();
            self.extras_taken = self.extras.len();
        }
        let end = self.end();
        let quads = std::mem::replace(&mut self.taken, end) - self.base..end - self.base;
        (!quads.is_empty()).then_some(VertexRange {
            page: self.page,
            base: self.base,
            quads,
            extras,
        })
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
        range: &VertexRange,
        shared: &QuadState,
        state: DrawState,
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
            shared.material.as_ref().map(|_| self.buffer(canvas, range.page, 1)).transpose()?;
        let buffers = [Some(self.buffer(canvas, range.page, 0)?), frames];
        let VertexRange { mut base, mut quads, extras, .. } = range.clone();
        let extras = extras.map(|first| {
            // Extras are counted from the range's first quad, so its vertices must be too.
            base += quads.start;
            quads = 0..quads.len() as u32;
            let each_corner = self.extras[first..][..quads.len()].iter().map(|extras| [*extras; 4]);
            canvas.push_attributes(each_corner)
        });
        canvas.record(Request {
            work: Work::Stream { buffers, indices, base, quads, extras },
            feed: Feed::Stream { has_extras: extras.is_some() },
            textures: &[&shared.texture],
            material: shared.material.as_ref(),
            blend: shared.blend,
            ..Request::new(state, Some(cause))
        })
    }
}
