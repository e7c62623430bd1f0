//! The smaller copies of a texture.

use glam::UVec4;

/// Each of its texels is the mean of those that it covers in the level before.
pub(crate) struct Level {
    pub bytes: Vec<u8>,
    pub size: [u32; 2],
}

impl Level {
    /// The levels below a texture of this size, down to one texel. They start black.
    pub fn chain(size: [u32; 2]) -> Vec<Self> {
        let sizes = (1..=size[0].max(size[1]).ilog2()).map(|n| size.map(|side| (side >> n).max(1)));
        sizes
            .map(|size| Self { bytes: vec![0; size[0] as usize * size[1] as usize * 4], size })
            .collect()
    }

    /// Follows a change to a region of the level before. Regions are left, top, right and bottom,
    /// and its own is returned.
    pub fn update(&mut self, larger: &[u8], larger_size: [u32; 2], changed: [u32; 4]) -> [u32; 4] {
        let (from, to) = (larger_size, self.size);
        let covered =
            |axis: usize, i: u32| i * from[axis] / to[axis]..(i + 1) * from[axis] / to[axis];
        let covering = |axis: usize, texel: u32| ((texel + 1) * to[axis] - 1) / from[axis];
        let [left, top] = [0, 1].map(|axis| covering(axis, changed[axis]));
        let [right, bottom] = [0, 1].map(|axis| covering(axis, changed[axis + 2] - 1) + 1);

        let texels = larger.as_chunks::<4>().0;
        let widen = |index: u32| UVec4::from_array(texels[index as usize].map(u32::from));
        let own = self.bytes.as_chunks_mut::<4>().0;
        for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
            let (columns, rows) = (covered(0, x), covered(1, y));
            let count = (columns.len() * rows.len()) as u32;
            let indices = rows.flat_map(|row| columns.clone().map(move |x| row * from[0] + x));
            let mean = (indices.map(widen).sum::<UVec4>() + count / 2) / count;
            own[(y * to[0] + x) as usize] = mean.to_array().map(|channel| channel as u8);
        }
        [left, top, right, bottom]
    }
}
