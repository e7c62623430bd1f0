//! Times commands on the GPU's own clock.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::{Owned, TEXTURE_FORMAT, color_attachment, create_texture};
use crate::{Color, Device};

const STAMPS: u32 = 2;
const STAMP_BYTES: u64 = STAMPS as u64 * wgpu::QUERY_SIZE as u64;

/// Times what is submitted between two [marks](Self::marks).
pub struct GpuTimer {
    device: Device,
    stamps: wgpu::QuerySet,
    resolved: Owned<wgpu::Buffer>,
    /// Some devices take a timestamp only at the edge of a pass, so each mark clears this.
    texel: Owned<wgpu::TextureView>,
    latest: Arc<Mutex<Option<Duration>>>,
}

impl GpuTimer {
    /// `None` where the device has no timestamp queries.
    pub fn new(device: &Device) -> Option<Self> {
        if !device.wgpu().features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return None;
        }
        let stamps = device.wgpu().create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("twinpipe timer"),
            ty: wgpu::QueryType::Timestamp,
            count: STAMPS,
        });
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        Some(Self {
            device: device.clone(),
            stamps,
            resolved: device.create_buffer("timestamps", STAMP_BYTES, usage).ok()?,
            texel: create_texture(device, [1, 1], TEXTURE_FORMAT, 1, 1),
            latest: Arc::default(),
        })
    }

    /// Commands to go first and last in one submit. Its time comes once the device has finished.
    pub fn marks(&self) -> [wgpu::CommandBuffer; 2] {
        let [first, mut last] = [0, 1].map(|index| self.stamp(index));
        self.read_back(&mut last);
        [first.finish(), last.finish()]
    }

    fn stamp(&self, index: u32) -> wgpu::CommandEncoder {
        let mut encoder = self.device.wgpu().create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[color_attachment(&self.texel, Some(Color::BLACK))],
            timestamp_writes: Some(wgpu::RenderPassTimestampWrites {
                query_set: &self.stamps,
                beginning_of_pass_write_index: None,
                end_of_pass_write_index: Some(index),
            }),
            ..Default::default()
        });
        encoder
    }

    fn read_back(&self, encoder: &mut wgpu::CommandEncoder) {
        let buffer = self.device.wgpu().create_buffer(&wgpu::BufferDescriptor {
            label: Some("timestamps, to be read"),
            size: STAMP_BYTES,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        encoder.resolve_query_set(&self.stamps, 0..STAMPS, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &buffer, 0, STAMP_BYTES);
        let nanoseconds_a_tick = f64::from(self.device.queue().get_timestamp_period());
        let latest = self.latest.clone();
        encoder.map_buffer_on_submit(&buffer.clone(), wgpu::MapMode::Read, .., move |_| {
            let nanoseconds = ticks_between(&buffer).map(|ticks| ticks as f64 * nanoseconds_a_tick);
            *latest.lock() = nanoseconds.map(|time| Duration::from_nanos(time as u64));
        });
    }

    /// The newest time that has come since this was last called.
    pub fn take(&self) -> Option<Duration> {
        self.latest.lock().take()
    }
}

/// `None` where the device skipped a stamp, or its clock began again between them.
fn ticks_between(buffer: &wgpu::Buffer) -> Option<u64> {
    let bytes = buffer.get_mapped_range(..).ok()?;
    let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
    end.checked_sub(start).filter(|_| start > 0)
}
