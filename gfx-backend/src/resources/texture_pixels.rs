//! The pixels that a texture keeps, and which of them have changed.

use std::collections::VecDeque;

use super::cut_out::CutOuts;

#[derive(Default)]
pub(crate) struct Pixels {
    pub bytes: Vec<u8>,
    pub revision: u64,
    /// Whether the program has changed them since they were made or reloaded.
    pub(super) is_edited: bool,
    /// Whether some geometry shows a copy of them, which any change outdates as a resize does.
    pub(super) is_copied: bool,
    /// Round all that was ever updated, for as long as the rest is transparent from the start.
    written: Option<[u32; 4]>,
    /// The latest updates as left, top, right and bottom; the newest is last.
    recent: VecDeque<[u32; 4]>,
    pub(super) cut_outs: CutOuts,
}

impl Pixels {
    const REMEMBERED_UPDATES: usize = 256;

    pub(super) fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }

    pub(super) fn blank([width, height]: [u32; 2]) -> Self {
        let bytes = vec![0; width as usize * height as usize * 4];
        Self { written: Some([width, height, 0, 0]), ..Self::new(bytes) }
    }

    /// The part of a region that a copy which began transparent needs.
    pub fn written_in(&self, region: [u32; 4]) -> Option<[u32; 4]> {
        let [left, top, right, bottom] = self.written.unwrap_or(region);
        let part =
            [left.max(region[0]), top.max(region[1]), right.min(region[2]), bottom.min(region[3])];
        (part[0] < part[2] && part[1] < part[3]).then_some(part)
    }

    /// Notes that a region has changed.
    pub(super) fn note_update(&mut self, region: [u32; 4]) {
        if self.recent.len() == Self::REMEMBERED_UPDATES {
            self.recent.pop_front();
        }
        self.recent.push_back(region);
        self.written = self.written.map(|written| union(written, region));
        self.revision += 1;
    }

    pub(super) fn replace(&mut self, bytes: Vec<u8>) {
        self.bytes = bytes;
        self.written = None;
        self.recent.clear();
        self.revision += 1;
    }

    /// The nearest texel for each of a picture of another size.
    pub fn stretched(&self, size: [u32; 2], [width, height]: [u32; 2]) -> Vec<[u8; 4]> {
        let texels = self.bytes.as_chunks().0;
        let rows = (0..height).map(|y| y * size[1] / height * size[0]);
        let indices = rows.flat_map(|row| (0..width).map(move |x| row + x * size[0] / width));
        indices.map(|index| texels[index as usize]).collect()
    }

    /// Regions that cover all updates after a revision; everything, after none.
    pub fn changed_since(&self, revision: Option<u64>, [width, height]: [u32; 2]) -> Vec<[u32; 4]> {
        /// Copying one more region costs about as much as this many texels.
        const COPY_COST: u32 = 4096;
        let missed = revision.map(|revision| (self.revision - revision) as usize);
        let Some(first) = missed.and_then(|missed| self.recent.len().checked_sub(missed)) else {
            return vec![[0, 0, width, height]];
        };
        let area = |[left, top, right, bottom]: [u32; 4]| (right - left) * (bottom - top);
        let mut regions: Vec<[u32; 4]> = Vec::new();
        for &new in self.recent.range(first..) {
            let is_near =
                |old: &&mut _| area(union(**old, new)) <= area(**old) + area(new) + COPY_COST;
            match regions.iter_mut().rfind(is_near) {
                Some(near) => *near = union(*near, new),
                None => regions.push(new),
            }
        }
        regions
    }
}

fn union(a: [u32; 4], b: [u32; 4]) -> [u32; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}
