//! One texture that holds every table, because WebGL2 has no storage buffers.
//!
//! Stretches of changed texels are copied in. Scattered ones are drawn in as points, so that any
//! number of them costs one copy and one draw.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::table::{BLOCK_TEXELS, Column, MarkedBlock, TEXEL_BYTES};
use crate::device::{Owned, Uploads, color_attachment, create_texture, unique_id};
use crate::resources::BoundTexture;
use crate::shaders::{PipelineSpec, create_pipeline};
use crate::{Device, Error};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
/// Up to this many copies cost less than the pass that draws points.
const FEW_COPIES: usize = 10;
/// Drawing a point costs about as much as copying this many texels.
const POINT_COST: usize = 6;
/// A copy of up to this many texels costs little more than one of a single texel.
const SHORT_COPY: usize = 256;

/// A texel and its place. Mirrors `Point` in `scatter.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Point {
    value: [u32; 4],
    index: u32,
}

#[derive(Default)]
pub(super) struct DataTexture {
    texture: Option<BoundTexture>,
    memory: Option<Owned<wgpu::TextureView>>,
    blocks: usize,
    /// The first stands for the texture's size.
    points: Vec<Point>,
    point_buffer: Option<Owned<wgpu::Buffer>>,
}

fn blocks_of(column: &Column) -> usize {
    column.bytes.len().div_ceil(BLOCK_TEXELS * TEXEL_BYTES)
}

/// Whether copying a block's marked texels, and those between them, beats drawing each.
fn is_dense(block: &MarkedBlock) -> bool {
    block.count() > SHORT_COPY && block.span().len() < POINT_COST * block.count()
}

impl DataTexture {
    pub fn bound(&self) -> &BoundTexture {
        self.texture.as_ref().expect("records are uploaded before they are drawn")
    }

    /// A power of two.
    pub fn width(&self) -> u32 {
        self.bound().view.texture().width()
    }

    pub fn upload(&mut self, uploads: &mut Uploads, columns: &mut [Column]) -> Result<(), Error> {
        let needed: usize = columns.iter().map(blocks_of).sum();
        let is_outgrown = |column: &Column| blocks_of(column) > column.mirror.blocks.len();
        if columns.iter().any(is_outgrown) || needed < self.blocks / 4 {
            self.lay_out(uploads, columns)?;
        }
        let draws_points = columns
            .iter()
            .flat_map(|column| column.mirror.marked())
            .filter(|block| !is_dense(block))
            .enumerate()
            .any(|(index, block)| index == FEW_COPIES || block.span().len() > 4 * SHORT_COPY);

        self.points.clear();
        self.points.push(Point::zeroed());
        for column in columns {
            self.send(uploads, column, draws_points)?;
            column.mirror.clear();
        }
        if draws_points {
            self.draw_points(uploads)?;
        }
        Ok(())
    }

    /// Moves every column to a new texture, where each has room to grow.
    fn lay_out(&mut self, uploads: &mut Uploads, columns: &mut [Column]) -> Result<(), Error> {
        let limit = uploads.device.max_texture_side();
        let width = BLOCK_TEXELS.min(1 << limit.ilog2());
        let rows = |blocks: usize| (blocks * BLOCK_TEXELS / width) as u32;
        // Moving a large texture is dear, so there a column has room before it is first used.
        let least = usize::from(columns.iter().map(blocks_of).sum::<usize>() > 4 * columns.len());
        let tight = |column: &Column| blocks_of(column).max(least);
        let roomy = |column: &Column| tight(column) + blocks_of(column) / 3;
        let has_room = rows(columns.iter().map(roomy).sum()) <= limit;
        let room = |column: &Column| if has_room { roomy(column) } else { tight(column) };

        self.blocks = columns.iter().map(room).sum();
        if rows(self.blocks) > limit {
            let bytes = |rows: u32| u64::from(rows) * (width * TEXEL_BYTES) as u64;
            return Err(Error::BufferTooLarge {
                bytes: bytes(rows(self.blocks)),
                limit: bytes(limit),
            });
        }
        let view = create_texture(uploads.device, [width as u32, rows(self.blocks)], FORMAT, 1, 1);
        // Cleared whole, which is cheaper than having wgpu fill in round the first copy.
        uploads.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[color_attachment(&view, Some(crate::Color::TRANSPARENT))],
            ..Default::default()
        });
        let mut next = 0;
        for column in columns {
            let new = next..next + room(column);
            let old = std::mem::replace(&mut column.mirror.blocks, new.clone());
            next = new.end;
            let height = rows(old.len().min(blocks_of(column)));
            if let Some(earlier) = self.texture.as_ref().filter(|_| height > 0) {
                uploads.encoder.copy_texture_to_texture(
                    corner(&earlier.view, 0, rows(old.start)),
                    corner(&view, 0, rows(new.start)),
                    wgpu::Extent3d { width: width as u32, height, depth_or_array_layers: 1 },
                );
            }
        }
        self.texture = Some(BoundTexture { id: unique_id(), view: view.clone() });
        self.memory = Some(view);
        Ok(())
    }

    /// Copies a column's marked texels, or adds them to the points.
    fn send(
        &mut self,
        uploads: &mut Uploads,
        column: &Column,
        draws_points: bool,
    ) -> Result<(), Error> {
        let (whole, rest) = column.bytes.as_chunks::<TEXEL_BYTES>();
        let last: [u8; TEXEL_BYTES] =
            std::array::from_fn(|byte| rest.get(byte).copied().unwrap_or(0));
        let mut stretch: Option<Range<usize>> = None;
        for block in column.mirror.marked() {
            if draws_points && !is_dense(&block) {
                block.each_texel(|texel| {
                    let value = bytemuck::pod_read_unaligned(whole.get(texel).unwrap_or(&last));
                    self.points.push(Point { value, index: column.mirror.start() + texel as u32 });
                });
                continue;
            }
            let span = block.span();
            if let Some(apart) = stretch.take_if(|stretch| span.start - stretch.end > SHORT_COPY) {
                self.copy(uploads, column, apart)?;
            }
            stretch.get_or_insert(span.clone()).end = span.end;
        }
        stretch.map_or(Ok(()), |stretch| self.copy(uploads, column, stretch))
    }

    /// A copy is a rectangle, so a stretch takes up to three: a row's end, whole rows, and a row's
    /// beginning.
    fn copy(
        &self,
        uploads: &mut Uploads,
        column: &Column,
        mut texels: Range<usize>,
    ) -> Result<(), Error> {
        let width = self.width() as usize;
        while !texels.is_empty() {
            let at = column.mirror.start() as usize + texels.start;
            let across = texels.len().min(width - at % width);
            let down = if across == width { texels.len() / width } else { 1 };
            let end = texels.start + across * down;
            let bytes = texels.start * TEXEL_BYTES..(end * TEXEL_BYTES).min(column.bytes.len());
            let to = corner(&self.bound().view, (at % width) as u32, (at / width) as u32);
            uploads.write_texels(to, [across as u32, down as u32], &column.bytes[bytes])?;
            texels.start = end;
        }
        Ok(())
    }

    fn draw_points(&mut self, uploads: &mut Uploads) -> Result<(), Error> {
        let size = self.bound().view.texture().size();
        self.points[0].value = [size.width, size.height, 0, 0];
        let bytes: &[u8] = bytemuck::cast_slice(&self.points);
        let needed = bytes.len() as u64;
        let buffer = match self.point_buffer.take().filter(|buffer| buffer.size() >= needed) {
            Some(buffer) => buffer,
            None => {
                uploads.device.create_buffer("points", 2 * needed, wgpu::BufferUsages::VERTEX)?
            }
        };
        uploads.write(&buffer, 0, bytes)?;
        let mut pass = uploads.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("twinpipe records"),
            color_attachments: &[color_attachment(&self.bound().view, None)],
            ..Default::default()
        });
        pass.set_pipeline(scatter_pipeline(uploads.device));
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.set_vertex_buffer(1, buffer.slice(..));
        pass.draw(1..self.points.len() as u32, 0..1);
        self.point_buffer = Some(buffer);
        Ok(())
    }
}

fn corner(view: &wgpu::TextureView, x: u32, y: u32) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x, y, z: 0 };
    wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() }
}

pub(super) fn scatter_pipeline(device: &Device) -> &wgpu::RenderPipeline {
    device.0.pipelines.scatter.get_or_init(|| {
        let layout = |step_mode, attributes| {
            let array_stride = size_of::<Point>() as u64;
            Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
        };
        let point = wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32];
        let size = wgpu::vertex_attr_array![2 => Uint32x2];
        let topology = wgpu::PrimitiveTopology::PointList;
        let spec = PipelineSpec {
            source: include_str!("../shaders/wgsl/scatter.wgsl"),
            layout: &device.wgpu().create_pipeline_layout(&Default::default()),
            buffers: &[
                layout(wgpu::VertexStepMode::Vertex, &point),
                layout(wgpu::VertexStepMode::Instance, &size),
            ],
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            samples: 1,
            target: FORMAT.into(),
        };
        create_pipeline(device.wgpu(), spec)
    })
}
