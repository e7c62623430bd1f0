use crate::tree::Tree;
use crate::{Error, MAX_MASK_DEPTH};

/// Stands for the outside of all masks.
pub const NO_MASK: u32 = 0;

/// The stencil masks of a classic frame, in tree order.
pub struct MaskTable(Vec<Record>);

#[derive(Clone, Copy, Default)]
struct Record {
    outer: u32,
    stencil: u8,
    layers: u32,
}

impl Default for MaskTable {
    fn default() -> Self {
        Self(vec![Record::default()])
    }
}

impl MaskTable {
    /// Forgets all masks.
    pub fn clear(&mut self) {
        self.0.truncate(1);
    }

    /// Adds a node's mask inside `outer`, and returns its index.
    pub fn open(&mut self, tree: &Tree, slot: u32, outer: u32) -> Result<u32, Error> {
        if usize::from(self.stencil(outer)) >= MAX_MASK_DEPTH {
            return Err(Error::MaskDepth { node: tree.path(slot), limit: MAX_MASK_DEPTH });
        }
        self.0.push(Record { outer, stencil: self.stencil(outer) + 1, layers: tree.layers(slot) });
        Ok(self.0.len() as u32 - 1)
    }

    /// Notes the layers of something inside a mask.
    #[inline]
    pub fn note(&mut self, mask: u32, layers: u32) {
        self.0[mask as usize].layers |= layers;
    }

    /// Ends a mask, once all inside it has been noted. Returns the mask round it.
    pub fn close(&mut self, mask: u32) -> u32 {
        let Record { outer, layers, .. } = self.0[mask as usize];
        self.note(outer, layers);
        outer
    }

    /// The stencil value inside a mask.
    #[inline]
    pub fn stencil(&self, mask: u32) -> u8 {
        self.0[mask as usize].stencil
    }

    /// A mask's own layers and those of everything inside it.
    pub fn layers(&self, mask: u32) -> u32 {
        self.0[mask as usize].layers
    }

    /// The mask round a mask.
    pub fn outer(&self, mask: u32) -> u32 {
        self.0[mask as usize].outer
    }
}
