use std::ops::Range;

use super::Owned;
use super::upload::Uploads;
use crate::Error;

/// How many bytes are compared, and uploaded, together.
const BLOCK_BYTES: usize = 256;
/// Clean bytes between two changed blocks are uploaded too when that is cheaper than a second copy.
const MERGE_GAP_BYTES: usize = 16 << 10;

/// Bytes that are written anew in each frame. The GPU gets only what differs from the last.
pub(crate) struct FrameBuffer {
    label: &'static str,
    usage: wgpu::BufferUsages,
    bytes: Vec<u8>,
    uploaded: Vec<u8>,
    ranges: Vec<Range<usize>>,
    gpu: Option<Owned<wgpu::Buffer>>,
}

impl FrameBuffer {
    pub fn new(label: &'static str, usage: wgpu::BufferUsages) -> Self {
        Self {
            label,
            usage,
            bytes: Vec::new(),
            uploaded: Vec::new(),
            ranges: Vec::new(),
            gpu: None,
        }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    /// Where the next bytes go.
    fn end(&self) -> u32 {
        self.bytes.len() as u32
    }

    #[inline]
    fn extend(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Adds values, and returns the offset of the first.
    pub fn push<T: bytemuck::Pod>(&mut self, values: impl Iterator<Item = T>) -> u32 {
        let offset = self.end();
        values.for_each(|value| self.extend(bytemuck::bytes_of(&value)));
        offset
    }

    /// Adds bytes where a uniform binding may begin, and returns their offset.
    pub fn push_uniform(&mut self, bytes: &[u8]) -> u32 {
        /// What every device allows.
        const ALIGNMENT: usize = 256;
        self.bytes.resize(self.bytes.len().next_multiple_of(ALIGNMENT), 0);
        let offset = self.end();
        self.extend(bytes);
        offset
    }

    /// `None` until something has been uploaded.
    pub fn gpu(&self) -> Option<&wgpu::Buffer> {
        self.gpu.as_deref()
    }

    /// Brings the GPU copy up to date, with `spare` bytes of room after it.
    pub fn upload(&mut self, uploads: &mut Uploads, spare: usize) -> Result<(), Error> {
        let needed = (self.bytes.len() + spare) as u64;
        let fits =
            |gpu: &Owned<wgpu::Buffer>| (needed..=4 * needed.max(4096)).contains(&gpu.size());
        let gpu = match self.gpu.take().filter(fits) {
            Some(gpu) => self.gpu.insert(gpu),
            None if needed == 0 => return Ok(()),
            None => {
                let roomy = (needed + needed / 4).next_multiple_of(256);
                let size = roomy.min(uploads.device.max_buffer_size()).max(needed);
                self.uploaded = Vec::new();
                self.gpu.insert(uploads.device.create_buffer(self.label, size, self.usage)?)
            }
        };
        self.ranges.clear();
        for start in (0..self.bytes.len()).step_by(BLOCK_BYTES) {
            let block = start..(start + BLOCK_BYTES).min(self.bytes.len());
            if self.uploaded.get(block.clone()) == Some(&self.bytes[block.clone()]) {
                continue;
            }
            match self.ranges.last_mut() {
                Some(last) if block.start - last.end <= MERGE_GAP_BYTES => last.end = block.end,
                _ => self.ranges.push(block),
            }
        }
        uploads.write_ranges(gpu, 0, &self.bytes, &self.ranges)?;
        std::mem::swap(&mut self.bytes, &mut self.uploaded);
        Ok(())
    }
}
