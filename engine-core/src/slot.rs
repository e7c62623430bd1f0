use twinpipe_gfx::{OwnerIndex, index_types};

index_types! {
    /// A node's index in the tree's columns. It is reused once the node is removed.
    #[derive(bytemuck::Pod, bytemuck::Zeroable)]
    pub struct NodeSlot;
}

impl NodeSlot {
    /// That of the root.
    pub const ROOT: Self = Self(0);
    /// Stands for no slot, and is past the end of every column.
    pub const NONE: Self = Self(u32::MAX);

    /// The node as the graphics layer knows it.
    #[inline(always)]
    pub const fn as_owner(self) -> OwnerIndex {
        OwnerIndex::new(self.0)
    }

    /// The node that the graphics layer means.
    #[inline(always)]
    pub const fn of_owner(owner: OwnerIndex) -> Self {
        Self(owner.get())
    }
}
