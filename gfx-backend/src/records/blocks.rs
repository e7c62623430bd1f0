//! Gives out stretches of a table that stay put until they are given back.

/// A stretch of a table. Sizes go in four steps a doubling, so that a freed block fits another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Block {
    pub first: u32,
    pub class: u8,
}

impl Block {
    #[inline]
    pub fn capacity(self) -> u32 {
        match u32::from(self.class) {
            small @ ..8 => small,
            class => (4 + class % 4) << (class / 4 - 1),
        }
    }
}

/// The least class that holds this many.
#[inline]
fn class_of(len: u32) -> u8 {
    if len < 8 {
        return len as u8;
    }
    let shift = len.ilog2() - 2;
    (4 * shift + len.div_ceil(1 << shift)) as u8
}

pub(super) struct Blocks {
    /// Where each free block begins, by its class.
    free: Vec<Vec<u32>>,
    end: u32,
}

impl Default for Blocks {
    /// The first element is never given out.
    fn default() -> Self {
        Self { free: Vec::new(), end: 1 }
    }
}

impl Blocks {
    /// How long the table must be.
    #[inline]
    pub fn end(&self) -> usize {
        self.end as usize
    }

    /// The block that was last given back is the first to be given again.
    #[inline]
    pub fn take(&mut self, len: u32) -> Block {
        let class = class_of(len);
        let freed = self.free.get_mut(usize::from(class)).and_then(Vec::pop);
        let block = Block { first: freed.unwrap_or(self.end), class };
        if freed.is_none() {
            self.end += block.capacity();
        }
        block
    }

    #[inline]
    pub fn give_back(&mut self, block: Block) {
        let class = usize::from(block.class);
        if class >= self.free.len() {
            self.free.resize_with(class + 1, Vec::new);
        }
        self.free[class].extend((class > 0).then_some(block.first));
    }
}
