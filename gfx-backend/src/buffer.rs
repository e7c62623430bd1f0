use std::ops::Range;

use bytemuck::Pod;

use crate::Error;
use crate::upload::Uploads;

/// How many elements share one dirty mark.
pub(crate) const BLOCK: usize = 64;

/// Clean bytes between two dirty blocks are uploaded too when that is cheaper than a second copy.
const MERGE_GAP_BYTES: usize = 16 << 10;

/// An array with a GPU copy that grows and shrinks with it, and receives only what changed.
pub(crate) struct MirroredBuffer<T> {
    label: &'static str,
    usage: wgpu::BufferUsages,
    data: Vec<T>,
    dirty: Vec<bool>,
    any_dirty: bool,
    ranges: Vec<Range<usize>>,
    /// Scratch space for [`gather`](Self::gather).
    gathered: Vec<T>,
    gpu: Option<wgpu::Buffer>,
}

/// Sets elements of an array with a GPU copy, in any order.
pub struct Scattered<'a, T> {
    data: &'a mut [T],
    dirty: &'a mut [bool],
}

impl<T> Scattered<'_, T> {
    /// Sets one, and marks it for upload.
    #[inline]
    pub fn set(&mut self, index: u32, value: T) {
        self.data[index as usize] = value;
        self.dirty[index as usize / BLOCK] = true;
    }

    /// As [`set`](Self::set), unless it has that value already.
    #[inline]
    pub(crate) fn update(&mut self, index: u32, value: T)
    where
        T: PartialEq,
    {
        if self.data[index as usize] != value {
            self.set(index, value);
        }
    }
}

impl<T: Pod> MirroredBuffer<T> {
    pub fn new(label: &'static str, usage: wgpu::BufferUsages) -> Self {
        let (data, dirty, ranges, gathered) = Default::default();
        Self { label, usage, data, dirty, any_dirty: false, ranges, gathered, gpu: None }
    }

    #[inline]
    pub fn data(&self) -> &[T] {
        &self.data
    }

    pub fn gpu(&self) -> Option<&wgpu::Buffer> {
        self.gpu.as_ref()
    }

    /// Sets the length. New elements are zero and dirty.
    pub fn resize(&mut self, len: usize) {
        let old = self.data.len();
        if len > self.data.capacity() {
            self.data.reserve_exact(len.max(old + old / 8) - old);
        }
        self.data.resize(len, T::zeroed());
        self.dirty.resize(len.div_ceil(BLOCK), false);
        if len < self.data.capacity() / 4 {
            self.data.shrink_to_fit();
        }
        self.edit(old.min(len)..len);
    }

    /// Some elements, marked for upload.
    #[inline]
    pub fn edit(&mut self, range: Range<usize>) -> &mut [T] {
        match range.len() {
            0 => return &mut [],
            1 => self.dirty[range.start / BLOCK] = true,
            _ => self.dirty[range.start / BLOCK..range.end.div_ceil(BLOCK)].fill(true),
        }
        self.any_dirty = true;
        &mut self.data[range]
    }

    #[inline]
    pub fn scattered(&mut self) -> Scattered<'_, T> {
        self.any_dirty = true;
        Scattered { data: &mut self.data, dirty: &mut self.dirty }
    }

    /// Replaces the elements of `whole` with those at `sources`, followed by zeros.
    pub fn gather(&mut self, whole: Range<usize>, sources: &[u32]) {
        let mut gathered = std::mem::take(&mut self.gathered);
        gathered.clear();
        gathered.extend(sources.iter().map(|source| self.data[*source as usize]));
        gathered.resize(whole.len(), T::zeroed());
        self.edit(whole).copy_from_slice(&gathered);
        self.gathered = gathered;
    }

    /// Makes the array equal to `data`, marking only the blocks that differ.
    pub fn assign(&mut self, data: &[T]) {
        self.resize(data.len());
        for (start, block) in (0..).step_by(BLOCK).zip(data.chunks(BLOCK)) {
            let range = start..start + block.len();
            let bytes = bytemuck::cast_slice::<T, u8>;
            if bytes(&self.data[range.clone()]) != bytes(block) {
                self.edit(range).copy_from_slice(block);
            }
        }
    }

    /// The mark of each block, or none where nothing has changed since the last upload.
    pub fn dirty_blocks(&self) -> &[bool] {
        if self.any_dirty { &self.dirty } else { &[] }
    }

    /// Brings the GPU copy up to date, with at least `min_bytes` of room.
    pub fn upload(&mut self, uploads: &mut Uploads, min_bytes: u64) -> Result<(), Error> {
        let bytes: &[u8] = bytemuck::cast_slice(&self.data);
        let needed = (bytes.len() as u64).max(min_bytes);
        let fits = |gpu: &wgpu::Buffer| (needed..=4 * needed.max(4096)).contains(&gpu.size());
        let gpu = match self.gpu.take().filter(fits) {
            Some(gpu) => self.gpu.insert(gpu),
            None if needed == 0 => return Ok(()),
            None => {
                let roomy = (needed + needed / 4).next_multiple_of(256);
                let size = roomy.min(uploads.device.max_buffer_size()).max(needed);
                self.dirty.fill(true);
                self.any_dirty = true;
                self.gpu.insert(uploads.device.create_buffer(self.label, size, self.usage)?)
            }
        };
        if !std::mem::take(&mut self.any_dirty) {
            return Ok(());
        }
        self.ranges.clear();
        let block_bytes = BLOCK * size_of::<T>();
        for (block, _) in self.dirty.iter().enumerate().filter(|(_, dirty)| **dirty) {
            let range = block * block_bytes..((block + 1) * block_bytes).min(bytes.len());
            match self.ranges.last_mut() {
                Some(last) if range.start - last.end <= MERGE_GAP_BYTES => last.end = range.end,
                _ => self.ranges.push(range),
            }
        }
        self.dirty.fill(false);
        uploads.write_ranges(gpu, 0, bytes, &self.ranges)
    }
}
