use twinpipe_gfx::index_types;

use crate::slot::NodeSlot;
use crate::tree::Tree;
use crate::{Error, MAX_MASK_DEPTH};

index_types! {
    /// Names one of the masks or pictures that a pipeline has met. They count from 1.
    pub struct MaskIndex;
}

impl MaskIndex {
    /// The default: the outside of all masks.
    pub const NONE: Self = Self(0);
}

/// The stencil masks and the pictures of a classic frame, in tree order.
pub struct MaskTable(Vec<Record>);

#[derive(Clone, Copy, Default)]
struct Record {
    outer: MaskIndex,
    stencil: u8,
    layers: u32,
    is_picture: bool,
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
    pub fn open(
        &mut self,
        tree: &Tree,
        slot: NodeSlot,
        outer: MaskIndex,
    ) -> Result<MaskIndex, Error> {
        if usize::from(self.stencil(outer)) >= MAX_MASK_DEPTH {
            return Err(Error::MaskDepth { node: tree.path(slot), limit: MAX_MASK_DEPTH });
        }
        self.0.push(Record {
            outer,
            stencil: self.stencil(outer) + 1,
            layers: tree.layers(slot),
            is_picture: false,
        });
        Ok(MaskIndex::from_index(self.0.len() - 1))
    }

    /// Adds a node's picture inside `outer`, and returns its index. It is closed as a mask is.
    pub fn open_picture(&mut self, tree: &Tree, slot: NodeSlot, outer: MaskIndex) -> MaskIndex {
        self.0.push(Record {
            outer,
            stencil: self.stencil(outer),
            layers: tree.layers(slot),
            is_picture: true,
        });
        MaskIndex::from_index(self.0.len() - 1)
    }

    /// Whether an index names a picture.
    pub fn is_picture(&self, mask: MaskIndex) -> bool {
        self.0[mask].is_picture
    }

    /// Notes the layers of something inside a mask.
    #[inline]
    pub fn note(&mut self, mask: MaskIndex, layers: u32) {
        self.0[mask].layers |= layers;
    }

    /// Ends a mask, once all inside it has been noted. Returns the mask round it.
    pub fn close(&mut self, mask: MaskIndex) -> MaskIndex {
        let Record { outer, layers, .. } = self.0[mask];
        self.note(outer, layers);
        outer
    }

    /// The stencil value inside a mask.
    #[inline]
    pub fn stencil(&self, mask: MaskIndex) -> u8 {
        self.0[mask].stencil
    }

    /// A mask's own layers and those of everything inside it.
    pub fn layers(&self, mask: MaskIndex) -> u32 {
        self.0[mask].layers
    }

    /// The mask round a mask.
    pub fn outer(&self, mask: MaskIndex) -> MaskIndex {
        self.0[mask].outer
    }
}
