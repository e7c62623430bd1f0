//! Every byte that reaches the GPU passes through here, and is counted here.
//!
//! Copies go through the frame's encoder and not the queue, so that two renders in one submit
//! each see their own data.

use std::ops::Range;

use wgpu::util::StagingBelt;

use super::attachments::color_attachment;
use super::{Owned, unique_id};
use crate::shaders::{BlitKind, Conversion};
use crate::{Device, Error};

const STAGING_CHUNK: u64 = 1 << 18;
/// What Direct3D asks of the place that a texture is copied from.
const TEXTURE_COPY_ALIGNMENT: u64 = 512;

/// What one frame issued.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawCounts {
    /// The scene's draws, masks included.
    pub draw_calls: u32,
    /// Quads in batched draws.
    pub quads: u64,
    /// Clears of a target or a viewport.
    pub clears: u32,
    /// Whole-texture copies that convert colours.
    pub blits: u32,
    /// All bytes sent to the GPU.
    pub upload_bytes: u64,
    /// Those of them that are vertices, indices or the records of quads and nodes.
    pub vertex_bytes: u64,
}

/// Staging memory that lasts from frame to frame.
pub(crate) struct Staging {
    belt: StagingBelt,
    /// The largest single allocation that the belt has served, and may still hold memory for.
    largest: u64,
    frames_far_below: u32,
}

impl Staging {
    pub fn new(device: &Device) -> Self {
        let belt = StagingBelt::new(device.wgpu().clone(), STAGING_CHUNK);
        Self { belt, largest: 0, frames_far_below: 0 }
    }

    fn reserve(&mut self, bytes: u64, alignment: u64, device: &Device) -> wgpu::BufferSlice<'_> {
        // Rounded up so that a slowly growing scene can keep using the same staging buffer.
        let rounded = bytes.next_multiple_of((bytes.next_power_of_two() / 16).max(4));
        let reserved = rounded.min(device.max_buffer_size());
        self.largest = self.largest.max(reserved);
        let size = |bytes| wgpu::BufferSize::new(bytes).expect("sizes here are above zero");
        self.belt.allocate(size(reserved), size(alignment))
    }
}

/// The copies of one frame.
pub(crate) struct Uploads<'a> {
    pub device: &'a Device,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub counts: DrawCounts,
    /// A number that no other frame has.
    pub frame: u64,
    staging: &'a mut Staging,
}

impl<'a> Uploads<'a> {
    pub fn new(
        device: &'a Device,
        encoder: &'a mut wgpu::CommandEncoder,
        staging: &'a mut Staging,
    ) -> Self {
        Self { device, encoder, staging, counts: DrawCounts::default(), frame: unique_id() }
    }

    /// Copies `bytes` to `offset` in `buffer`.
    pub fn write(&mut self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) -> Result<(), Error> {
        self.write_ranges(buffer, offset, bytes, std::slice::from_ref(&(0..bytes.len())))
    }

    /// Copies some ranges of `bytes` to the same places after `offset` in `buffer`.
    pub fn write_ranges(
        &mut self,
        buffer: &wgpu::Buffer,
        offset: u64,
        bytes: &[u8],
        ranges: &[Range<usize>],
    ) -> Result<(), Error> {
        let total: u64 = ranges.iter().map(|range| range.len() as u64).sum();
        if total == 0 {
            return Ok(());
        }
        let slice = self.staging.reserve(total, wgpu::COPY_BUFFER_ALIGNMENT, self.device);
        let mut view = slice.get_mapped_range_mut().map_err(|_| self.device.staging_failure())?;
        let mut at = 0;
        for range in ranges {
            view.slice(at..at + range.len()).copy_from_slice(&bytes[range.clone()]);
            let (from, to) = (slice.offset() + at as u64, offset + range.start as u64);
            self.encoder.copy_buffer_to_buffer(
                slice.buffer(),
                from,
                buffer,
                to,
                range.len() as u64,
            );
            at += range.len();
        }
        self.counts.upload_bytes += total;
        if buffer.usage().intersects(wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX) {
            self.counts.vertex_bytes += total;
        }
        Ok(())
    }

    /// Draws all of `from` onto `to`, a view with the given format. Only [`Conversion::Dim`] reads
    /// the second source.
    pub fn blit(
        &mut self,
        from: [&wgpu::TextureView; 2],
        to: &wgpu::TextureView,
        format: wgpu::TextureFormat,
        conversion: Conversion,
    ) {
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("twinpipe blit"),
            color_attachments: &[color_attachment(to, None)],
            ..Default::default()
        });
        let kind = BlitKind { conversion, format, samples: to.texture().sample_count() };
        self.device.0.blitter.draw(self.device.wgpu(), &mut pass, from, kind);
        self.counts.blits += 1;
    }

    /// Copies a rectangle (x, y, width, height) of a target to the same place of one of the engine's
    /// textures. It is drawn, since their formats may differ.
    pub fn copy_pixels(
        &mut self,
        from: &wgpu::TextureView,
        to: &wgpu::TextureView,
        [x, y, width, height]: [u32; 4],
    ) {
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("twinpipe backdrop"),
            color_attachments: &[color_attachment(to, None)],
            ..Default::default()
        });
        pass.set_scissor_rect(x, y, width, height);
        let conversion = Conversion::Unchanged { is_laid_over: false };
        let kind = BlitKind { conversion, format: to.texture().format(), samples: 1 };
        self.device.0.blitter.draw(self.device.wgpu(), &mut pass, [from; 2], kind);
    }

    /// A new buffer that holds `bytes`.
    pub fn buffer_with(
        &mut self,
        label: &str,
        usage: wgpu::BufferUsages,
        bytes: &[u8],
    ) -> Result<Owned<wgpu::Buffer>, Error> {
        let buffer = self.device.create_buffer(label, bytes.len() as u64, usage)?;
        self.write(&buffer, 0, bytes).map(|()| buffer)
    }

    /// Copies records to a rectangle of the data texture: part of a row, or whole rows. `bytes`
    /// may end within the last texel.
    pub fn write_texels(
        &mut self,
        to: wgpu::TexelCopyTextureInfo,
        [width, height]: [u32; 2],
        bytes: &[u8],
    ) -> Result<(), Error> {
        let row = width * 16;
        let whole = row as usize * height as usize;
        let slice = self.staging.reserve(whole as u64, TEXTURE_COPY_ALIGNMENT, self.device);
        let mut view = slice.get_mapped_range_mut().map_err(|_| self.device.staging_failure())?;
        view.slice(..bytes.len()).copy_from_slice(bytes);
        view.slice(bytes.len()..whole).copy_from_slice(&[0; 16][..whole - bytes.len()]);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: slice.offset(),
            bytes_per_row: (height > 1).then_some(row),
            rows_per_image: None,
        };
        let from = wgpu::TexelCopyBufferInfo { buffer: slice.buffer(), layout };
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        self.encoder.copy_buffer_to_texture(from, to, size);
        self.counts.upload_bytes += whole as u64;
        self.counts.vertex_bytes += whole as u64;
        Ok(())
    }

    /// Fills a region (x, y, width, height) of one mipmap level, row by row.
    pub fn write_texture(
        &mut self,
        texture: &wgpu::Texture,
        mip_level: u32,
        [x, y, width, height]: [u32; 4],
        mut fill_row: impl FnMut(u32, &mut [u8]),
    ) -> Result<(), Error> {
        const BAND_BYTES: u32 = 1 << 20;
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let mut row = vec![0; width as usize * 4];
        for top in (0..height).step_by((BAND_BYTES / stride) as usize) {
            let rows = (BAND_BYTES / stride).min(height - top);
            let slice =
                self.staging.reserve((stride * rows).into(), TEXTURE_COPY_ALIGNMENT, self.device);
            let mut view =
                slice.get_mapped_range_mut().map_err(|_| self.device.staging_failure())?;
            for line in 0..rows {
                fill_row(top + line, &mut row);
                let start = (line * stride) as usize;
                view.slice(start..start + row.len()).copy_from_slice(&row);
            }
            let layout = wgpu::TexelCopyBufferLayout {
                offset: slice.offset(),
                bytes_per_row: Some(stride),
                rows_per_image: None,
            };
            let origin = wgpu::Origin3d { x, y: y + top, z: 0 };
            self.encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: slice.buffer(), layout },
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
                wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
            );
        }
        let bytes = u64::from(width) * u64::from(height) * 4;
        self.staging.largest = self.staging.largest.max(bytes);
        self.counts.upload_bytes += bytes;
        Ok(())
    }
}

impl Drop for Uploads<'_> {
    /// Also after an error: the copies recorded so far are still submitted.
    fn drop(&mut self) {
        const PATIENCE: u32 = 120;
        let staging = &mut *self.staging;
        staging.belt.finish_and_recall_on_submit(self.encoder);
        // A level's first upload must not pin its staging memory for good.
        let far_below = staging.largest > 4 * self.counts.upload_bytes.max(STAGING_CHUNK);
        staging.frames_far_below = if far_below { staging.frames_far_below + 1 } else { 0 };
        if staging.frames_far_below > PATIENCE {
            *staging = Staging::new(self.device);
        } else {
            staging.belt.discard_free_chunks();
        }
    }
}
