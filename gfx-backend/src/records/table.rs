//! Arrays that remember which of their texels the GPU has not seen.

use std::ops::Range;

use bytemuck::Pod;

/// The bytes of one texel of the data texture.
pub(super) const TEXEL_BYTES: usize = 16;
/// Room in the data texture is given out in blocks of this many texels: whole rows.
pub(super) const BLOCK_TEXELS: usize = 4096;
const BLOCK_WORDS: usize = BLOCK_TEXELS / 64;

/// Grows by an eighth, where `Vec` would double: memory a sprite is one of the engine's promises.
#[inline]
pub fn grow_to<T: Clone>(column: &mut Vec<T>, len: usize, fresh: T) {
    if len > column.len() {
        if len > column.capacity() {
            column.reserve_exact((len - column.len()).max(16 + column.len() / 8));
        }
        column.resize(len, fresh);
    }
}

/// An array's place in the data texture, and which of its texels are outdated there.
#[derive(Default)]
pub struct Mirror {
    pub(super) blocks: Range<usize>,
    /// A bit for each texel, and whether each block has any.
    texels: Vec<[u64; BLOCK_WORDS]>,
    touched: Vec<bool>,
}

impl Mirror {
    /// Marks some elements of an array of `T`.
    #[inline]
    pub fn mark<T>(&mut self, elements: Range<usize>) {
        let first = elements.start * size_of::<T>() / TEXEL_BYTES;
        let end = (elements.end * size_of::<T>()).div_ceil(TEXEL_BYTES);
        if end == first + 1 {
            self.mark_word(first / 64, 1 << (first % 64));
        } else if !elements.is_empty() {
            self.mark_texels(first..end);
        }
    }

    fn mark_texels(&mut self, texels: Range<usize>) {
        for word in texels.start / 64..texels.end.div_ceil(64) {
            let below = texels.start.saturating_sub(word * 64);
            let above = (word * 64 + 64).saturating_sub(texels.end);
            self.mark_word(word, (u64::MAX << below) & (u64::MAX >> above));
        }
    }

    #[inline]
    fn mark_word(&mut self, word: usize, bits: u64) {
        let block = word / BLOCK_WORDS;
        if block >= self.touched.len() {
            self.grow(block + 1);
        }
        self.texels[block][word % BLOCK_WORDS] |= bits;
        self.touched[block] = true;
    }

    #[cold]
    fn grow(&mut self, blocks: usize) {
        self.texels.resize(blocks, [0; BLOCK_WORDS]);
        self.touched.resize(blocks, false);
    }

    /// The texel of the data texture at which the array begins.
    pub(super) fn start(&self) -> u32 {
        (self.blocks.start * BLOCK_TEXELS) as u32
    }

    /// The blocks that have marks.
    pub(super) fn marked(&self) -> impl Iterator<Item = MarkedBlock<'_>> {
        let touched = (0..self.touched.len()).filter(|block| self.touched[*block]);
        touched.map(|block| MarkedBlock { first: block * BLOCK_TEXELS, words: &self.texels[block] })
    }

    pub(super) fn clear(&mut self) {
        for (words, touched) in self.texels.iter_mut().zip(&mut self.touched) {
            if std::mem::take(touched) {
                words.fill(0);
            }
        }
    }
}

/// The marks of one block, of which there is at least one.
pub(super) struct MarkedBlock<'a> {
    first: usize,
    words: &'a [u64; BLOCK_WORDS],
}

impl MarkedBlock<'_> {
    pub fn count(&self) -> usize {
        self.words.iter().filter(|word| **word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// From the first marked texel to the last.
    pub fn span(&self) -> Range<usize> {
        let first = self.words.iter().position(|word| *word != 0).unwrap_or(0);
        let last = self.words.iter().rposition(|word| *word != 0).unwrap_or(0);
        let start = first * 64 + self.words[first].trailing_zeros() as usize;
        let end = last * 64 + 64 - self.words[last].leading_zeros() as usize;
        self.first + start..self.first + end
    }

    #[inline]
    pub fn each_texel(&self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.words.iter().copied().enumerate() {
            while word != 0 {
                visit(self.first + index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

/// An array and its mirror, as the data texture takes them.
pub struct Column<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) mirror: &'a mut Mirror,
}

impl<'a> Column<'a> {
    /// For an array that is kept elsewhere.
    pub fn new<T: Pod>(elements: &'a [T], mirror: &'a mut Mirror) -> Self {
        Self { bytes: bytemuck::cast_slice(elements), mirror }
    }
}

/// Word by word: a new value is made in pieces, and reading it back whole would stall the processor.
#[inline(always)]
fn differs(old: &[u8], new: &[u8]) -> bool {
    let [old, new] =
        [old, new].map(|bytes| bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes));
    old.zip(new).fold(0, |all, (old, new)| all | old ^ new) != 0
}

/// An array that has a copy in the data texture. Writing what it already holds uploads nothing.
pub(super) struct Table<T> {
    elements: Vec<T>,
    mirror: Mirror,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { elements: Vec::new(), mirror: Mirror::default() }
    }
}

impl<T> std::ops::Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.elements
    }
}

impl<T: Pod> Table<T> {
    /// Makes it at least this long. New elements are zero, as the data texture is.
    #[inline]
    pub fn grow_to(&mut self, len: usize) {
        grow_to(&mut self.elements, len, T::zeroed());
    }

    /// Sets one element.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        let element = &mut self.elements[index];
        if size_of::<T>() <= TEXEL_BYTES {
            if differs(bytemuck::bytes_of(element), bytemuck::bytes_of(&value)) {
                *element = value;
                self.mirror.mark::<T>(index..index + 1);
            }
            return;
        }
        let old = bytemuck::bytes_of(element).as_chunks::<TEXEL_BYTES>().0;
        let new = bytemuck::bytes_of(&value).as_chunks::<TEXEL_BYTES>().0;
        for (texel, _) in
            (index * old.len()..).zip(old.iter().zip(new)).filter(|(_, (a, b))| differs(*a, *b))
        {
            self.mirror.mark::<[u8; TEXEL_BYTES]>(texel..texel + 1);
        }
        *element = value;
    }

    /// Sets the elements from `first` on. They are uploaded together if any of them differs.
    #[inline]
    pub fn set_all(&mut self, first: usize, values: impl ExactSizeIterator<Item = T>) {
        let mut writer = self.range_writer(first..first + values.len());
        values.enumerate().for_each(|(index, value)| writer.set(index, value));
    }

    /// Some elements, which are uploaded together if any of them is set to something new.
    #[inline(always)]
    pub(super) fn range_writer(&mut self, range: Range<usize>) -> RangeWriter<'_, T> {
        let elements = &mut self.elements[range.clone()];
        RangeWriter { elements, range, mirror: &mut self.mirror, is_new: false }
    }

    /// Some elements, which are uploaded whatever is done to them.
    #[inline]
    pub fn edit(&mut self, range: Range<usize>) -> &mut [T] {
        self.mirror.mark::<T>(range.clone());
        &mut self.elements[range]
    }

    /// An element, of which only the last texel may be changed. That is uploaded.
    #[inline]
    pub(super) fn edit_end(&mut self, index: usize) -> &mut T {
        let end = (index + 1) * size_of::<T>();
        self.mirror.mark::<u8>(end - 1..end);
        &mut self.elements[index]
    }

    /// For [`Records::upload`](super::Records::upload).
    pub fn column(&mut self) -> Column<'_> {
        Column::new(&self.elements, &mut self.mirror)
    }

    pub(super) fn start(&self) -> u32 {
        self.mirror.start()
    }
}

pub(super) struct RangeWriter<'a, T> {
    elements: &'a mut [T],
    range: Range<usize>,
    mirror: &'a mut Mirror,
    is_new: bool,
}

impl<T: Pod> RangeWriter<'_, T> {
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        let element = &mut self.elements[index];
        // Once one is new, the rest need not be read.
        if self.is_new || differs(bytemuck::bytes_of(element), bytemuck::bytes_of(&value)) {
            self.is_new = true;
            *element = value;
        }
    }
}

impl<T> Drop for RangeWriter<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.is_new {
            self.mirror.mark::<T>(self.range.clone());
        }
    }
}

/// A table whose elements are given out and taken back. Index 0 is never given, and means none.
pub(super) struct Pool<T> {
    pub table: Table<T>,
    free: Vec<u32>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { table: Table::default(), free: Vec::new() }
    }
}

impl<T: Pod> Pool<T> {
    pub fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            let index = self.table.len().max(1);
            self.table.grow_to(index + 1);
            index as u32
        })
    }

    pub fn give_back(&mut self, index: u32) {
        self.free.extend((index != 0).then_some(index));
    }

    /// Whether any element has ever been given out.
    pub fn was_used(&self) -> bool {
        !self.table.is_empty()
    }
}
